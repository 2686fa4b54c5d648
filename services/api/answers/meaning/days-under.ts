import type { Days } from '../../../../shared/contracts/periods.ts';
import { ALL_DAYS, addDays, daysBetween, overlap } from '../../../../shared/contracts/periods.ts';
import type { Grain } from '../../../../shared/contracts/plans.ts';
import type { Condition } from '../../../../shared/lineage/trace.ts';
import { daysOfCell, grainInName, NO_YEAR } from './cell-periods.ts';
import type { Known, Place, RowScope } from './meaning.ts';
import { daysAllowed } from './meaning.ts';

/** A column that has the first day of every month, and no other day, holds months. */
function grainOfColumn({ profiles }: Known, place: Place | undefined): Grain | undefined {
  const profile = profiles.get(place?.table ?? '');
  const { range, distinct = 0, topValues = [] } = profile?.columns.find(({ name }) => name === place?.column) ?? {};
  if (!range || profile?.stale || distinct < 2) return undefined;
  if (![range.min, range.max, ...topValues.map(({ value }) => value)].every((day) => /^\d{4}-\d\d-01$/.test(day)))
    return undefined;
  const months = Math.round(daysBetween(range.min, range.max) / 30.44) / (distinct - 1);
  return months === 1 ? 'month' : months === 3 ? 'quarter' : undefined;
}

/** Null unless its values are one unbroken run of days. */
function daysOfCondition({ term, test, values }: Condition, known: Known, year: string | undefined): Days | null {
  const grainOf = (value: string): Grain | undefined => {
    if (/^\d+$/.test(value)) return grainInName(term.bare?.column ?? '');
    return value.endsWith('-01') ? grainOfColumn(known, term.bare) : undefined;
  };
  const named = values.map((value) => daysOfCell(value.replace(/-?%$/, ''), term.grain ?? grainOf(value), year)).sort();
  const [first, last] = [named[0], named.at(-1)];
  const isRun = named.every(
    (one, place) =>
      one && !one[0].startsWith(NO_YEAR) && (place === 0 || addDays(named[place - 1]?.[1] ?? '', 1) === one[0]),
  );
  return first && last && isRun ? daysAllowed(test === 'like' ? 'in' : test, [first[0], last[1]]) : null;
}

/** The days that all these conditions on dates let through. */
export function daysUnder(conditions: readonly Condition[], known: Known): Omit<RowScope, 'filters'> {
  const year = conditions.find(
    ({ test, values }) => test === 'in' && values.length === 1 && /^\d{4}$/.test(values[0] ?? ''),
  )?.values[0];
  const each = conditions.map((condition) => daysOfCondition(condition, known, year));
  const told = each.filter((days) => days !== null);
  const days =
    told.length === 0 ? null : told.reduce((soFar: Days | null, one) => soFar && overlap(soFar, one), ALL_DAYS);
  // Conditions that share no day are those of two sides of a comparison.
  return { days, hasOtherDates: told.length < each.length || (told.length > 0 && !days) };
}
