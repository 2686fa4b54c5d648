import { randomUUID } from 'node:crypto';
import type { CleaningRequest, MergeReport, StartedCleaning } from '../../../shared/contracts/cleanings.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Transaction } from '../../../shared/db/pool.ts';
import { firstRow } from '../../../shared/db/pool.ts';
import type { JobEdges } from '../../../shared/jobs/revive-jobs.ts';
import type { CleaningRecord } from '../../../shared/recipes/cleaning-record.ts';
import { loadCleaning, RECIPE_NAME, readyCandidate } from '../../../shared/recipes/cleaning-record.ts';
import { appendedFile, loadLineage } from '../../../shared/tables/lineage.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { createJob, mergesOf, over } from '../sources/create-job.ts';
import { startJob } from '../tables/start-jobs.ts';

export async function startPreview(
  edges: JobEdges,
  table: TableRecord,
  { preset, recipe }: CleaningRequest,
): Promise<StartedCleaning> {
  const id = randomUUID();
  const { jobId } = await startJob(edges, table.sourceId, async (tx) => {
    const job = await createJob(tx, { kind: 'preview', ...over(table), input: { cleaningId: id } });
    await tx.query(
      'INSERT INTO cleanings (id, table_id, job_id, preset, recipe, recipe_name) VALUES ($1, $2, $3, $4, $5, $6)',
      [id, table.id, job.id, preset, recipe && { version: recipe.version, steps: recipe.steps }, recipe?.name],
    );
    // Kept, so that the table's story still has it once the saved recipe is gone.
    await tx.query(`UPDATE cleanings c SET recipe_name = ${RECIPE_NAME} FROM sources s WHERE c.id = $1 AND s.id = $2`, [
      id,
      table.sourceId,
    ]);
    return job;
  });
  return { id, jobId };
}

export async function startTakeOut(edges: JobEdges, table: TableRecord, fileId: string): Promise<StartedCleaning> {
  const { fileName, rows } = appendedFile(await loadLineage(edges.db, table.version.id), fileId);
  const merge: MergeReport = { mode: 'takeOut', fileId, fileName, fileRows: rows[1] - rows[0] + 1, warnings: [] };
  const id = randomUUID();
  const { jobId } = await startJob(edges, table.sourceId, async (tx) => {
    const input = { cleaningId: id, onlyPreviews: true } as const;
    const job = await createJob(tx, { kind: 'preview', ...over(table), lane: mergesOf(table.id), input });
    await tx.query('INSERT INTO cleanings (id, table_id, job_id, merge) VALUES ($1, $2, $3, $4)', [
      id,
      table.id,
      job.id,
      merge,
    ]);
    return job;
  });
  return { id, jobId };
}

/** Previews a file that is still waiting once more, on the table as it is now. */
export function startRefresh(edges: JobEdges, { id, tableId, sourceId }: CleaningRecord): Promise<StartedJob> {
  return startJob(edges, sourceId, async (tx) => {
    const { status, merge, stagedId, jobId } = await lockCleaning(tx, id);
    if (status === 'previewing') return { id: jobId, kind: 'preview' };
    if (status === 'applied' || !merge || (!stagedId && merge.mode !== 'takeOut')) {
      throw new AppError('NOT_READY', say('append.notWaiting'));
    }
    const input = { cleaningId: id, onlyPreviews: true } as const;
    const job = await createJob(tx, { kind: 'preview', sourceId, lane: mergesOf(tableId), input });
    await tx.query(
      'UPDATE cleanings SET job_id = $2, previewed_at = NULL, candidate_id = NULL, discarded = false WHERE id = $1',
      [id, job.id],
    );
    return job;
  });
}

/** Asking twice gives the same job, unless that one failed. */
export function startApply(edges: JobEdges, { id: cleaningId, sourceId }: CleaningRecord): Promise<StartedJob> {
  return startJob(edges, sourceId, async (tx) => {
    const cleaning = await lockCleaning(tx, cleaningId);
    const earlier = await firstRow<{ id: string }>(tx, `SELECT id FROM jobs WHERE id = $1 AND status <> 'failed'`, [
      cleaning.applyJobId,
    ]);
    if (earlier) return { id: earlier.id, kind: 'apply' };
    if (cleaning.status !== 'applied') readyCandidate(cleaning);
    const lane = cleaning.merge ? mergesOf(cleaning.tableId) : undefined;
    const job = await createJob(tx, { kind: 'apply', sourceId, lane, input: { cleaningId } });
    await tx.query('UPDATE cleanings SET apply_job_id = $2 WHERE id = $1', [cleaningId, job.id]);
    return job;
  });
}

async function lockCleaning(tx: Transaction, id: string): Promise<CleaningRecord> {
  await tx.query('SELECT FROM cleanings WHERE id = $1 FOR NO KEY UPDATE', [id]);
  return loadCleaning(tx, id);
}
