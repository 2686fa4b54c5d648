import type { Checked } from './checked.ts';
import { settledBy } from './join-faults.ts';
import type { Cut, Term, Trace } from './trace.ts';

/**
 * The LIMITs that took rows away before these terms summed them up. One that only chose the groups, or looked up a
 * single row, leaves each figure whole.
 */
export async function cutsUnder(terms: readonly Term[], trace: Trace, { counts, tables }: Checked): Promise<Cut[]> {
  const [only, another] = trace.stored.keys();
  const rowCount = another ? undefined : tables.find(({ name }) => name === only?.table)?.version.rowCount;
  const cuts: Cut[] = [];
  for (const { cut, among, fixed } of new Set(terms.flatMap(({ overCuts }) => overCuts))) {
    if (rowCount !== undefined && (cut.keeps ?? 0) >= rowCount) continue;
    const known = await settledBy(trace, counts, fixed);
    const isAllThereIs = fixed.length === 0 && among.every((rows) => cut.among.includes(rows));
    if (isAllThereIs || !cut.among.every(({ id }) => known.has(id))) cuts.push(cut);
  }
  return cuts;
}
