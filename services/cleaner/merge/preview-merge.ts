import type { Impact, MergeReport } from '../../../shared/contracts/cleanings.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import { say, sentencesOf } from '../../../shared/contracts/words/say.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { inSnapshot } from '../../../shared/db/transaction.ts';
import type { JobRun } from '../../../shared/jobs/run-job.ts';
import { noteMaskedColumns } from '../../../shared/masks/combined-marks.ts';
import type { CleaningRecord } from '../../../shared/recipes/cleaning-record.ts';
import type { FileLimits } from '../../../shared/storage/file-limits.ts';
import { loadLineage } from '../../../shared/tables/lineage.ts';
import { loadProfile, publishProfile } from '../../../shared/tables/stored-profile.ts';
import { loadTable, loadVersion } from '../../../shared/tables/table-record.ts';
import { summarise } from '../impact.ts';
import { currentProfile, savePreview } from '../preview.ts';
import type { MergeJob } from './plan.ts';
import { planTakeOut } from './plan.ts';
import { planFile } from './plan-file.ts';
import { summariseMerge } from './summarise-merge.ts';
import { findSurprises } from './surprises.ts';
import { writeMerged } from './write-merged.ts';
export interface MergePreview {
  impact: Impact;
  report: MergeReport;
  hasRecipe: boolean;
}

/** Previews a file's joining a table, or leaving it. The caller holds the table's lock. */
export async function previewMerge(
  { tx, reportProgress, job: { isLarge = false } }: JobRun<'preview' | 'apply'>,
  db: Database,
  limits: FileLimits,
  { id, tableId, stagedId, merge }: CleaningRecord & { merge: MergeReport },
): Promise<MergePreview> {
  const { mode } = merge;
  const { job, plan, merged } = await inSnapshot(db, async (snapshot) => {
    const table = await loadTable(snapshot, tableId);
    const current = await currentProfile(snapshot, table);
    if (current.sketch) await publishProfile(tx, table, current);
    const lineage = await loadLineage(snapshot, table.version.id);
    const job: MergeJob = { tx, snapshot, table, reportProgress, limits, isLarge, lineage, profile: current.profile };
    if (mode !== 'takeOut' && !stagedId) throw new AppError('UPLOAD_EXPIRED', say('upload.gone'));
    const plan = await (mode === 'takeOut'
      ? planTakeOut(job, merge.fileId)
      : planFile(job, mode, await loadVersion(snapshot, stagedId as string)));
    return { job, plan, merged: await writeMerged(job, plan) };
  });

  const { table, lineage, profile: before } = job;
  const { candidate, run } = merged;
  const after = await loadProfile(tx, { ...table, version: candidate });
  const comparison = { tx, table, mode, candidate, before, after };
  const summary = await summariseMerge(comparison);
  const keyedWarnings = await findSurprises({ ...comparison, lineage, plan, merged, summary });
  const report = { ...merge, warnings: sentencesOf(keyedWarnings), keyedWarnings, summary };
  const inputRows = (plan.arrival?.version.rowCount ?? 0) + (mode === 'replace' ? 0 : before.rowCount);
  const impact = summarise(run, table.version, { inputRows, before, after });

  if (stagedId) await noteMaskedColumns(tx, table, stagedId);
  await tx.query('UPDATE cleanings SET merge = $2 WHERE id = $1', [id, report]);
  await savePreview(tx, id, {
    table,
    before: { profile: before },
    candidate,
    impact,
    recipe: { version: 1, steps: lineage.steps },
  });
  return { impact, report, hasRecipe: lineage.steps.length > 0 };
}
