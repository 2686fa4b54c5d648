import type { Profile, TableProfile } from '../contracts/profile.ts';
import { firstRow, prepared, type Queryable, type Transaction } from '../db/pool.ts';
import { maskedProfile } from '../masks/masked-table.ts';
import { rankProblems } from '../profile/problems.ts';
import type { Profiled } from '../profile/table-profiler.ts';
import { TableProfiler } from '../profile/table-profiler.ts';
import { totalIdsOf, withHiddenTotals } from './hidden-totals.ts';
import { readVersion } from './read-version.ts';
import { writeSketch } from './sketches.ts';
import type { TableRecord } from './table-record.ts';

const UNKNOWN: TableProfile = {
  rowCount: 0,
  duplicateRows: 0,
  duplicateRowsOnceClean: 0,
  totalRows: 0,
  identifiers: [],
  keys: [],
  columns: [],
  problems: [],
};

export async function loadProfile(db: Queryable, table: Pick<TableRecord, 'version' | 'revision'>): Promise<Profile> {
  const stored = await firstRow<{ profile: TableProfile; staleAfter: number | null }>(
    db,
    prepared('SELECT profile, profile_stale_after AS "staleAfter" FROM versions WHERE id = $1'),
    [table.version.id],
  );
  // Outside a snapshot, a refresh may have replaced the version since its table was loaded.
  const { profile, staleAfter } = stored ?? { profile: UNKNOWN, staleAfter: table.revision };
  // Problems follow from the facts, so those that were stored without their keys can be worded again.
  const problems = profile.problems.every(({ key }) => key) ? profile.problems : rankProblems(profile);
  return {
    ...maskedProfile({ ...profile, problems }, table.version.columns),
    revision: staleAfter ?? table.revision,
    stale: staleAfter !== null,
  };
}

/** `table` must have been loaded in `snapshot`, so that its revision is that of the rows. */
export async function computeProfile(
  snapshot: Transaction,
  table: TableRecord,
  reportProgress?: (fraction: number) => void,
): Promise<Profiled> {
  const profiler = new TableProfiler(table.version.columns, table.locale);
  const totals = await totalIdsOf(snapshot, table.version);
  for await (const batch of readVersion(snapshot, table.version, { reportProgress })) {
    for (const { cells } of batch) profiler.add(cells);
  }
  const { profile, sketch } = profiler.finishWithSketch();
  return { profile: withHiddenTotals(profile, totals.length), sketch };
}

/** Stores a profile of `table` as it was loaded. If it has changed since, the profile is stale from the start. */
export async function publishProfile(
  tx: Transaction,
  table: TableRecord,
  { profile, sketch }: Profiled,
): Promise<void> {
  const stored = await writeSketch(tx, table.id, sketch);
  await tx.query('SELECT FROM tables WHERE id = $1 FOR SHARE', [table.id]);
  await tx.query(
    `UPDATE versions SET profile = $2, sketches = sketches || $4,
       profile_stale_after = nullif($3, (SELECT revision FROM tables WHERE id = table_id))
     WHERE id = $1 AND profile_stale_after <= $3`,
    [table.version.id, profile, table.revision, { profile: stored }],
  );
}
