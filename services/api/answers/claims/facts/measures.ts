import Big from 'big.js';
import type { Days } from '../../../../../shared/contracts/periods.ts';
import { ALL_DAYS, overlap } from '../../../../../shared/contracts/periods.ts';
import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import { daysOfWritten, findPeriods } from '../../../../../shared/language/find-periods.ts';
import { NO_YEAR } from '../../meaning/cell-periods.ts';
import type { Meaning, RowScope, ValueFilter } from '../../meaning/meaning.ts';
import type { Traits } from './column-traits.ts';
import type { Fact, Measure } from './facts.ts';
import type { Layout, MeasureColumn } from './layout.ts';
import { dimensionOfFilter, TOTAL_LABEL } from './layout.ts';

/** The period that a column's own name or conditions give it, as in `revenue_april`. */
interface ColumnPeriod {
  days: Days | null;
  inName?: WrittenPeriod;
  /** The other columns are of other periods. */
  isOwn: boolean;
}

/** The days that a column's conditions let through, as far as the data goes. */
function daysCovered({ days, hasOtherDates }: RowScope, { dataDays }: Meaning): Days | null {
  if (hasOtherDates) return null;
  return days ? (overlap(days, dataDays ?? ALL_DAYS) ?? days) : dataDays;
}

const yearOf = (days: Days | null): string =>
  days && days[0].slice(0, 4) === days[1].slice(0, 4) ? days[0].slice(0, 4) : NO_YEAR;

const hasBothEnds = (days: Days): boolean => !overlap([ALL_DAYS[0], ALL_DAYS[0]], days) && days[1] !== ALL_DAYS[1];

function periodOfColumn({ name, form, scope }: Traits, { meaning, time, measured }: Layout): ColumnPeriod {
  const [inName] = findPeriods(name.replaceAll('_', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase()));
  const covered = daysCovered(scope, meaning);
  const doScopesDiffer = measured.some(({ traits }) => `${traits.scope.days}` !== `${scope.days}`);
  const isOwn = !time && !form && (doScopesDiffer ? scope.days !== null : inName !== undefined && measured.length > 1);
  if (inName && !form && (!scope.days || !covered))
    return { days: daysOfWritten(inName, yearOf(covered)), inName, isOwn };
  return { days: isOwn && scope.days && hasBothEnds(scope.days) ? scope.days : covered, inName, isOwn };
}

function dimensionsApart({ traits, conditions }: MeasureColumn, { measured }: Layout): string[] {
  const isOfAll = (filter: ValueFilter): boolean =>
    measured.every((column) =>
      column.traits.scope.filters.some((other) => JSON.stringify(other) === JSON.stringify(filter)),
    );
  return conditions
    .filter((filter) => traits.scope.filters.includes(filter) && !isOfAll(filter))
    .map(dimensionOfFilter);
}

function factsInColumn(
  { traits, cells, conditions }: MeasureColumn,
  days: Days | null,
  { result, time, labelled }: Layout,
): Fact[] {
  const { resultId, columns, rows } = result;
  const fixed = conditions.map((filter) => [dimensionOfFilter(filter), filter.values] as const);
  return rows.flatMap((row, at) => {
    const digits = cells[at]?.digits;
    if (!digits) return [];
    const labels = labelled.map((place) => [columns[place]?.name ?? '', [row[place] ?? '']] as const);
    return {
      cell: { resultId, row: at, column: traits.name },
      value: Big(digits.replaceAll(',', '')).times(traits.scale),
      labels: new Map<string, readonly string[]>([...labels, ...fixed]),
      days: time ? (time.days[at] ?? null) : days,
      isTotal: rows.length > 1 && labels.some(([, [value]]) => TOTAL_LABEL.test(value)),
    };
  });
}

/** The same for columns that take one thing for different periods or labels. */
function familyOf({ name, form, scope, source }: Traits, apart: string[], { inName, isOwn }: ColumnPeriod): string {
  if (!isOwn && (apart.length === 0 || form)) return name;
  const thing =
    inName && !scope.days ? name.replaceAll('_', ' ').toLowerCase().replace(inName.text.toLowerCase(), '') : source;
  return JSON.stringify([thing, apart, isOwn]);
}

const withTwin = (first: Measure, twin: Measure, isOfOtherPeriod: boolean): Measure => ({
  ...first,
  scope: { ...first.scope, days: isOfOtherPeriod ? null : first.scope.days },
  qualifiers: first.qualifiers.filter((word) => twin.terms.has(word)),
  facts: [...first.facts, ...twin.facts],
});

export function measuresOf(layout: Layout): Measure[] {
  const families = new Map<string, Measure>();
  for (const column of layout.measured) {
    const period = periodOfColumn(column.traits, layout);
    const apart = dimensionsApart(column, layout);
    const measure = { ...column.traits, apart, facts: factsInColumn(column, period.days, layout) };
    const family = familyOf(column.traits, apart, period);
    const first = families.get(family);
    families.set(family, first ? withTwin(first, measure, period.isOwn) : measure);
  }
  return [...families.values()];
}
