import { graveWarnings } from '../../shared/contracts/cleanings.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import type { Said } from '../../shared/contracts/words/say.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { Database, Transaction } from '../../shared/db/pool.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import { markCombined } from '../../shared/masks/combined-marks.ts';
import { spreadMarks } from '../../shared/masks/keep-marks.ts';
import { loadCleaning, readyCandidate } from '../../shared/recipes/cleaning-record.ts';
import { inferRelationships } from '../../shared/relationships/infer.ts';
import { recountLarge } from '../../shared/relationships/stored.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import type { Change } from '../../shared/tables/changes.ts';
import { commitChange } from '../../shared/tables/history.ts';
import { loadLineage } from '../../shared/tables/lineage.ts';
import { patchOf } from '../../shared/tables/patch.ts';
import type { TableRecord } from '../../shared/tables/table-record.ts';
import { lockTable } from '../../shared/tables/table-record.ts';
import { trashUnusedVersions } from '../../shared/tables/trash-unused-versions.ts';
import { previewMerge } from './merge/preview-merge.ts';

const SETTLED_ROWS = 50_000;

export async function applyCleaning(
  run: JobRun<'apply'>,
  db: Database,
  limits: FileLimits,
): Promise<{ revision: number }> {
  const { tx, job } = run;
  const table = await lockTable(tx, (await loadCleaning(tx, job.input.cleaningId)).tableId);
  // Read again under the lock: only now is its status final.
  const cleaning = await loadCleaning(tx, job.input.cleaningId);
  if (cleaning.status === 'applied') return { revision: table.revision };
  readyCandidate(cleaning);

  const { merge } = cleaning;
  if (merge && cleaning.baseRevision !== table.revision) {
    const { report } = await previewMerge(run, db, limits, { ...cleaning, merge });
    const about = ({ key, params }: Said): string => `${key} ${params?.column}`;
    const seen = new Set(merge.keyedWarnings?.map(about));
    const warning = graveWarnings(report).find((one) => !seen.has(about(one)));
    if (warning) throw new AppError('REVISION_CONFLICT', say('append.overtaken', { warning }));
  }
  await commitCleaning(tx, table, cleaning.id);
  return { revision: table.revision + 1 };
}

/** For a preview that was made on the locked table as it is. */
export async function commitCleaning(tx: Transaction, table: TableRecord, cleaningId: string): Promise<void> {
  const cleaning = await loadCleaning(tx, cleaningId);
  const after = readyCandidate(cleaning);
  const change: Change = (await patchOf(tx, after))
    ? { kind: 'patch', patchId: after, cleaningId }
    : { kind: 'version', before: table.version.id, after, cleaningId };
  const { merge } = cleaning;
  const { files } = await loadLineage(tx, merge?.mode === 'takeOut' ? table.version.id : after);
  const file = merge && (files.find(({ uploadId }) => uploadId === merge.fileId) ?? files.at(-1));

  await tx.query('UPDATE cleanings SET applied_at = now() WHERE id = $1', [cleaningId]);
  await commitChange(tx, table, change, { kind: merge?.mode ?? 'clean', cleaningId, file: file ?? undefined });
  if (cleaning.stagedId) await markCombined(tx, table, cleaning.stagedId);
  // A few more rows tell nothing new about a large table, and looking would cost a pass over it.
  if (change.kind === 'version' || table.version.rowCount < SETTLED_ROWS) {
    await inferRelationships(tx, table.sourceId, [table.id]);
    await spreadMarks(tx, table.sourceId);
  }
  if (change.kind === 'version') await recountLarge(tx, table.sourceId);
  await trashUnusedVersions(tx, table.id);
}
