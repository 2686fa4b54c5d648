import { isTimeLike } from '../../../shared/contracts/chart-types.ts';
import { formatCell } from '../../../shared/contracts/format.ts';
import { addDays, daysBetween, daysOf, periodFrom } from '../../../shared/contracts/periods.ts';
import type { Grain } from '../../../shared/contracts/plans.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';

const MAX_PERIODS = 1500;

export interface Timeline {
  /** Missing where there are times of day. */
  grain?: Grain;
  /** For each label, its first day or its time. */
  starts: (string | null)[];
  /** They are days that each stand for a longer period, as month-ends do, and so keep their own labels. */
  areSamples?: boolean;
}

/** Where labels are dates, or the names of periods. `name` is their column's. */
export function timelineOf(labels: readonly Cell[], name: string, given: Grain | undefined): Timeline | undefined {
  const filled = labels.filter((label) => label !== null);
  const areYears = /year|年/i.test(name) && filled.every((label) => /^[12]\d{3}$/.test(label));
  if (filled.length === 0 || !(areYears || filled.every(isTimeLike))) return undefined;
  const starts = labels.map((label) => label && (daysOf(label)?.[0] ?? formatCell(label, { type: 'timestamp' }, 'en')));
  const days = [...new Set(starts.filter((start) => start !== null))];
  if (days.some((day) => Number.isNaN(Date.parse(day)))) return undefined;
  if (days.some((day) => !daysOf(day))) return { starts };
  const sorted = days.toSorted();
  const step = Math.min(...sorted.slice(1).map((day, place) => daysBetween(sorted[place] ?? day, day)));
  const areAlike =
    days.every((day) => day.slice(8) === days[0]?.slice(8)) || days.every((day) => addDays(day, 1).endsWith('-01'));
  const sampled = step >= 365 ? 'year' : step >= 89 && days.length > 2 ? 'quarter' : 'month';
  const periodOf = (day: string | null): string | null => day && (daysOf(periodFrom(day, sampled))?.[0] ?? day);
  if (
    !given &&
    filled[0] &&
    filled[0].length >= 10 &&
    days.length > 1 &&
    areAlike &&
    days.some((day) => periodOf(day) !== day)
  )
    return { starts: starts.map(periodOf), grain: sampled, areSamples: true };
  const all = (pattern: RegExp, least: number): boolean =>
    days.length >= least && days.every((day) => pattern.test(day));
  const isWeekly = days.length > 2 && days.every((day) => daysBetween(days[0] ?? day, day) % 7 === 0);
  const [first = ''] = filled;
  const named = areYears ? 'year' : first.includes('Q') ? 'quarter' : first.length === 7 ? 'month' : undefined;
  const guessed = all(/-01-01$/, 2)
    ? 'year'
    : all(/-(?:01|04|07|10)-01$/, 3)
      ? 'quarter'
      : all(/-01$/, 2)
        ? 'month'
        : isWeekly
          ? 'week'
          : 'day';
  return { starts, grain: given ?? named ?? guessed };
}

/** The first days of all the periods from one to another. Undefined if they are too many to give each a place. */
export function periodsBetween(first: string, last: string, grain: Grain): string[] | undefined {
  const days = [];
  for (let day = first; day <= last; day = addDays(daysOf(periodFrom(day, grain))?.[1] ?? last, 1)) {
    if (days.push(day) > MAX_PERIODS) return undefined;
  }
  return days;
}
