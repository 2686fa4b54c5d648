// A total row is known by its label and its sums, both of which a step may disguise. So a version remembers its ids.

import type { Problem, TableProfile } from '../contracts/profile.ts';
import { say } from '../contracts/words/say.ts';
import { oneRow, type Queryable } from '../db/pool.ts';
import { loadLineage } from './lineage.ts';
import { physicalTable, type Version } from './version.ts';

/** The ids are read with every lineage, so they must stay few. */
export const MAX_TOTAL_IDS = 50_000;

export const isHiddenTotals = ({ key }: Problem): boolean => key === 'step.hiddenTotals';

export const hiddenTotalsIn = ({ problems }: TableProfile): number => problems.find(isHiddenTotals)?.count ?? 0;

/** `known` is how many of the profiled rows are remembered as totals. */
export function withHiddenTotals(profile: TableProfile, known: number): TableProfile {
  const count = known - profile.totalRows;
  if (count <= 0) return profile;
  const said = say('step.hiddenTotals', { count });
  const problem: Problem = { kind: 'totalRows', severity: 'high', column: null, examples: [], count, ...said };
  // Those that have kept their label would be told of twice.
  const others = profile.problems.filter((one) => one.key !== 'problem.doubtfulTotals' || one.count > count);
  return { ...profile, problems: [problem, ...others] };
}

/** Without the rows that have been deleted since. */
export async function totalIdsOf(db: Queryable, { id }: Version): Promise<number[]> {
  const { totalIds } = await loadLineage(db, id);
  if (!totalIds?.length) return [];
  const sql = `SELECT ARRAY(SELECT row_id::int FROM ${physicalTable(id)} WHERE row_id = ANY ($1)) AS ids`;
  return (await oneRow<{ ids: number[] }>(db, sql, [totalIds])).ids;
}
