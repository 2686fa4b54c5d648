import { AppError } from '../contracts/errors.ts';
import { say } from '../contracts/words/say.ts';
import { allRows } from '../db/pool.ts';
import { type FileStore, UPLOAD_FORM_SECONDS, uploadKey } from '../storage/file-store.ts';
import { failJob } from './fail-job.ts';
import type { WorkerEdges } from './job.ts';
import { type JobRecord, LEASE_SECONDS } from './job.ts';

export interface JobEdges extends WorkerEdges {
  files: FileStore;
}

type Unfinished = JobRecord & { attempt: number; uploadId: string | null; formExpired: boolean };

/** Queues the job again if its message or its worker seems lost. */
export function reviveIfOverdue(edges: JobEdges, jobId: string): Promise<void> {
  return revive(edges, 'id = $1 AND due_at < now()', [jobId]);
}

/** For a host that knows that none of its workers is alive, and so need not wait for their leases. */
export function reviveAll(edges: JobEdges): Promise<void> {
  return revive(edges, 'true', []);
}

async function revive({ db, files, queue }: JobEdges, condition: string, values: unknown[]): Promise<void> {
  // Twice the form's life, because an upload that starts in its last second may still be arriving.
  const jobs = await allRows<Unfinished>(
    db,
    `UPDATE jobs SET status = 'waiting', due_at = now() + interval '${LEASE_SECONDS}s'
     WHERE status IN ('waiting', 'running') AND ${condition}
     RETURNING id, kind, source_id AS "sourceId", attempt, input->>'uploadId' AS "uploadId",
       created_at < now() - interval '${2 * UPLOAD_FORM_SECONDS}s' AS "formExpired"`,
    values,
  );
  for (const job of jobs) {
    if (job.uploadId === null || (await files.size(uploadKey(job.sourceId, job.uploadId))) !== null) {
      await queue.send(job);
    } else if (job.formExpired) {
      await failJob(db, job, new AppError('UPLOAD_EXPIRED', say('upload.neverArrived')));
    }
  }
}
