import { percentSql } from './expressions.ts';
import type { Sorting } from './sortings.ts';
import { directed, sortingsOf } from './sortings.ts';

// Shares, changes and running totals, over groups that have been aggregated.

import { sql } from 'kysely';
import type { Grain } from '../contracts/plans.ts';
import { ratioSql } from './expressions.ts';
import type { Output, ResolvedPlan, Value } from './resolve-plan.ts';
import type { Sql } from './sql-builder.ts';

const INTERVALS: Record<Grain, string> = {
  day: '1 day',
  week: '7 days',
  month: '1 month',
  quarter: '3 months',
  year: '1 year',
};

interface Cells {
  groups: Sql[];
  cellOf(value: Value): Sql;
  totalOf(value: Value): Sql;
}

export function runningOrder(resolved: ResolvedPlan, { groups, cellOf }: Omit<Cells, 'totalOf'>): Sql {
  const { periods, outputs } = resolved;
  const sortings: Sorting[] =
    periods.length > 0 ? periods.map((by) => ({ by, isDescending: false })) : sortingsOf(resolved);
  const keys = sortings.map((sorting) => {
    const { measure, by = 0 } = sorting;
    return directed(measure === undefined ? (groups[by] as Sql) : cellOf((outputs[measure] as Output).value), sorting);
  });
  return sql.join(keys);
}

export function shownSql(
  { measure: { show }, value, earlier }: Output,
  resolved: ResolvedPlan,
  { groups, cellOf, totalOf }: Cells,
): Sql {
  const cell = cellOf(value);
  if (!show) return cell;
  if (show === 'percent') return percentSql(value, cellOf);
  if (show === 'shareOfTotal') return ratioSql(sql`(100 * ${cell})`, totalOf(value));

  const { periods } = resolved;
  const others = groups.filter((_, place) => !periods.includes(place));
  const within = periods.length > 0 && others.length > 0 ? sql`PARTITION BY ${sql.join(others)} ` : sql``;
  if (!earlier) {
    return groups.length > 0
      ? sql`sum(${cell}) OVER (${within}ORDER BY ${runningOrder(resolved, { groups, cellOf })})`
      : cell;
  }

  const place = periods[0] as number;
  // A year before a week is 52 weeks, which also start on a Monday.
  const isWeekly = resolved.groups[place]?.grain === 'week' && earlier.back === 'year';
  const back = sql`INTERVAL ${sql.lit(isWeekly ? '364 days' : INTERVALS[earlier.back])} PRECEDING`;
  const before = sql`first_value(${cellOf(earlier.value)}) OVER (${within}ORDER BY ${groups[place]} RANGE BETWEEN ${back} AND ${back})`;
  return sql`CASE WHEN ${groups[place]} IS NOT NULL THEN ${ratioSql(sql`(100 * (${cell} - ${before}))`, sql`abs(${before})`)} END`;
}
