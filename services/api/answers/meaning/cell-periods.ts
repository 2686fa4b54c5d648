import type { Days } from '../../../../shared/contracts/periods.ts';
import { ALL_DAYS, daysOf, overlap, periodFrom } from '../../../../shared/contracts/periods.ts';
import type { Grain } from '../../../../shared/contracts/plans.ts';
import type { QueryResult } from '../../../../shared/contracts/queries.ts';
import { daysOfWritten, findPeriods } from '../../../../shared/language/find-periods.ts';
import { isDate } from '../../../../shared/plans/resolve-condition.ts';
import type { Meaning } from './meaning.ts';
/** Stands in where a result has months or quarters and no year. It is a leap year. */
export const NO_YEAR = '1204';

export function grainInName(name: string): Grain | undefined {
  const grains = [
    ['quarter', /(?:^|_)(?:quarter|qtr)(?:_start)?$|季度$/],
    ['month', /(?:^|_)month(?:_num|_number|_no|_start)?$|月份?$/],
    ['week', /(?:^|_)week(?:_start)?$|周$/],
    ['year', /(?:^|_)(?:year|yr|fy)$|年[份度]?$/],
  ] as const;
  return /(?:^|_)(?:per|this|last|previous|prior|next)_/.test(name)
    ? undefined
    : grains.find(([, sign]) => sign.test(name))?.[0];
}

/** The days that a cell or a constant stands for: a date, the first day of its period, 2025-Q1, April, or 4 for a month. */
export function daysOfCell(cell: string, grain: Grain | undefined, year = NO_YEAR): Days | null {
  const day = /^\d{4}-\d\d-\d\d(?= |$)/.exec(cell)?.[0];
  if (day) return daysOf(periodFrom(day, grain ?? 'day'));
  if (/^\d{1,2}$/.test(cell))
    return grain === 'month' || grain === 'quarter' ? daysOf(`${year}-${grain === 'month' ? '' : 'Q'}${cell}`) : null;
  if (/^\d{4}$/.test(cell)) return grain === 'year' ? daysOf(cell) : null;
  const [found] = findPeriods(cell.trim());
  return found?.text === cell.trim() ? daysOfWritten(found, year) : null;
}

function spacingOf(firstDays: readonly string[]): Grain {
  if (new Set(firstDays).size < 3) return 'month';
  const months = new Set(firstDays.map((day) => Number(day.slice(5, 7))));
  if (months.size === 1) return 'year';
  return [...months].every((month) => month % 3 === 1) ? 'quarter' : 'month';
}

/** Dates that are all first days are months, unless the query says what they are. */
function grainOfDates(cells: readonly string[], name: string): Grain | undefined {
  if (!cells.every((cell) => /^\d{4}-\d\d-01(?: 00:00:00\S*)?$/.test(cell)))
    return grainInName(name) === 'week' ? 'week' : undefined;
  return grainInName(name) ?? (cells.length > 1 ? spacingOf(cells) : undefined);
}

/** The period of each row, if the result has one, and the columns that tell it. */
export function periodsOfRows(
  { columns, rows }: QueryResult,
  meaning: Meaning,
): { places: number[]; days: (Days | null)[]; grain?: Grain } | null {
  const timed = columns.flatMap(({ name, type }, place) => {
    const cells = rows.flatMap((row) => row[place] ?? []);
    const { summary, grain: told, names = [] } = meaning.columns[place] ?? {};
    const named = [name, ...(names.length <= 2 ? names : [])].flatMap((one) => grainInName(one) ?? [])[0];
    const grain = told ?? (isDate({ type }) ? grainOfDates(cells, name) : named);
    if (summary && !isDate({ type })) return [];
    return cells.length > 0 && cells.slice(0, 20).every((cell) => daysOfCell(cell, grain)) ? { place, grain } : [];
  });
  const years = timed.find(({ grain }) => grain === 'year');
  const finest = timed.find((one) => one !== years) ?? years;
  if (!finest) return null;
  const scope = meaning.columns.map((column) => column.scope.days).find(Boolean) ?? ALL_DAYS;
  const [first = '', last = ''] = overlap(scope, meaning.dataDays ?? ALL_DAYS) ?? [];
  const onlyYear = first.slice(0, 4) === last.slice(0, 4) ? first.slice(0, 4) : undefined;
  const days = rows.map((row) => {
    const year = (years && row[years.place]?.slice(0, 4)) ?? onlyYear;
    return daysOfCell(row[finest.place] ?? '', finest.grain, year);
  });
  return { places: [...new Set([finest.place, years?.place ?? finest.place])], days, grain: finest.grain };
}
