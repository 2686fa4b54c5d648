import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import type { ExportFormat } from '../../../shared/contracts/tables.ts';
import type { Transaction } from '../../../shared/db/pool.ts';
import { inTransaction } from '../../../shared/db/transaction.ts';
import type { JobRecord } from '../../../shared/jobs/job.ts';
import type { JobEdges } from '../../../shared/jobs/revive-jobs.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { createJob } from '../sources/create-job.ts';

/** The message follows the commit, so that no worker looks for a job that is not there yet. */
export async function startJob(
  { db, queue }: JobEdges,
  create: (tx: Transaction) => Promise<Pick<JobRecord, 'id' | 'kind'>>,
): Promise<StartedJob> {
  const job = await inTransaction(db, create);
  await queue.send(job);
  return { jobId: job.id };
}

export function startProfile(edges: JobEdges, { id, sourceId }: TableRecord): Promise<StartedJob> {
  return startJob(edges, async (tx) => {
    const job = await createJob(tx, { kind: 'profile', sourceId, input: { tableId: id } });
    await tx.query('UPDATE tables SET profile_job_id = $2 WHERE id = $1', [id, job.id]);
    return job;
  });
}

export function startExport(edges: JobEdges, { id, sourceId }: TableRecord, format: ExportFormat): Promise<StartedJob> {
  return startJob(edges, (tx) => createJob(tx, { kind: 'export', sourceId, input: { tableId: id, format } }));
}
