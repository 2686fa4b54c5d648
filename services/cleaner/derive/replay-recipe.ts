import { type Keyed, say } from '../../../shared/contracts/words/say.ts';
import { inSnapshot } from '../../../shared/db/transaction.ts';
import type { JobRun } from '../../../shared/jobs/run-job.ts';
import { shown } from '../../../shared/profile/finding.ts';
import { loadLineage } from '../../../shared/tables/lineage.ts';
import { loadProfile } from '../../../shared/tables/stored-profile.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { Version } from '../../../shared/tables/version.ts';
import { writeMerged } from '../merge/write-merged.ts';
import { reserveIds } from '../row-ids.ts';
import { roundsOf } from '../table-origin.ts';
import type { DeriveEdges } from './stage-result.ts';

/** Takes a query's new rows through the cleanings that its table has had. Nobody previews this, so what is odd is noted. */
export function replayRecipe(
  { job, tx, reportProgress }: JobRun<'derive' | 'refresh'>,
  { db, limits }: DeriveEdges,
  table: TableRecord,
  rows: Version,
): Promise<{ version: Version; notes: Keyed[] }> {
  return inSnapshot(db, async (snapshot) => {
    const before = await loadLineage(snapshot, table.version.id);
    const { blocks, span } = reserveIds(before.steps, 0, [1, rows.rowCount]);
    const lastColumnId = Math.max(table.lastColumnId, ...rows.columns.map(({ id }) => id));
    const { totalRows } = await loadProfile(snapshot, { ...table, version: rows });
    const rounds = roundsOf(before).map((round, place) =>
      place === 0 ? { ...round, marksTotals: totalRows > 0 } : round,
    );
    const { candidate, run } = await writeMerged(
      {
        tx,
        snapshot,
        reportProgress,
        limits,
        lineage: before,
        isLarge: job.isLarge ?? false,
        table: { ...table, lastRowId: 0, lastColumnId },
        profile: await loadProfile(snapshot, table),
      },
      {
        mode: 'replace',
        lineage: { ...before, columns: rows.columns, lastRowId: span[1] },
        origin: {
          segments: [{ versionId: rows.id, offset: 0, readings: {} }],
          rounds,
          blocks,
          firstRowId: span[0],
          since: table.revision,
        },
        arrival: null,
        rereads: true,
        warnings: [],
      },
    );
    const unread = run.outcomes.filter(({ unresolved }) => unresolved.count > 0);
    const notes = unread.map(({ stored, unresolved }) =>
      say('append.unread', { column: stored.name, ...shown(unresolved) }),
    );
    return { version: candidate, notes: [...run.notices(), ...notes] };
  });
}
