import { sql } from 'kysely';
import type { ResolvedPlan } from './resolve-plan.ts';
import type { Sql } from './sql-builder.ts';

export interface Sorting {
  measure?: number;
  by?: number;
  isDescending: boolean;
}

export const directed = (cell: Sql, { isDescending }: Sorting): Sql =>
  isDescending ? sql`${cell} DESC NULLS LAST` : sql`${cell}`;

/** Periods run forwards, and other groups from the largest. The groups come last in any case, so that ties fall one way. */
export function sortingsOf({ plan, groups, periods }: ResolvedPlan): Sorting[] {
  if (groups.length === 0) return [];
  const asked = (plan.order ?? []).map(({ direction, ...place }) => ({ ...place, isDescending: direction === 'desc' }));
  const usual = asked.length === 0 && periods.length === 0 ? [{ measure: 0, isDescending: true }] : [];
  const rest = [...new Set([...periods, ...groups.keys()])].filter((place) => !asked.some(({ by }) => by === place));
  return [...asked, ...usual, ...rest.map((by) => ({ by, isDescending: false }))];
}

/** A running total with no period runs down the rows, so these are sorted by the values that it adds up. */
export const isRanked = ({ groups, periods, outputs }: ResolvedPlan): boolean =>
  groups.length > 0 && periods.length === 0 && outputs.some(({ measure }) => measure.show === 'runningTotal');
