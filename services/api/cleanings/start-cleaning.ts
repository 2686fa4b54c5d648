import { randomUUID } from 'node:crypto';
import type { CleaningRequest, StartedCleaning } from '../../../shared/contracts/cleanings.ts';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import { firstRow } from '../../../shared/db/pool.ts';
import type { JobEdges } from '../../../shared/jobs/revive-jobs.ts';
import { loadCleaning, readyCandidate } from '../../../shared/recipes/cleaning-record.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { createJob } from '../sources/create-job.ts';
import { startJob } from '../tables/start-jobs.ts';

export async function startPreview(
  edges: JobEdges,
  table: TableRecord,
  { preset, recipe }: CleaningRequest,
): Promise<StartedCleaning> {
  const id = randomUUID();
  const { jobId } = await startJob(edges, async (tx) => {
    const job = await createJob(tx, { kind: 'preview', sourceId: table.sourceId, input: { cleaningId: id } });
    await tx.query('INSERT INTO cleanings (id, table_id, job_id, preset, recipe) VALUES ($1, $2, $3, $4, $5)', [
      id,
      table.id,
      job.id,
      preset,
      recipe,
    ]);
    return job;
  });
  return { id, jobId };
}

/** Asking twice gives the same job, unless that one failed. */
export function startApply(edges: JobEdges, cleaningId: string): Promise<StartedJob> {
  return startJob(edges, async (tx) => {
    await tx.query('SELECT FROM cleanings WHERE id = $1 FOR NO KEY UPDATE', [cleaningId]);
    const cleaning = await loadCleaning(tx, cleaningId);
    const earlier = await firstRow<{ id: string }>(tx, `SELECT id FROM jobs WHERE id = $1 AND status <> 'failed'`, [
      cleaning.applyJobId,
    ]);
    if (earlier) return { id: earlier.id, kind: 'apply' };

    if (cleaning.status !== 'applied') readyCandidate(cleaning);
    const job = await createJob(tx, { kind: 'apply', sourceId: cleaning.sourceId, input: { cleaningId } });
    await tx.query('UPDATE cleanings SET apply_job_id = $2 WHERE id = $1', [cleaningId, job.id]);
    return job;
  });
}
