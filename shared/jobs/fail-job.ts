import type { AppError } from '../contracts/errors.ts';
import type { Queryable } from '../db/pool.ts';

/** Does nothing once another attempt has taken the job over, or it has ended. */
export async function failJob(db: Queryable, job: { id: string; attempt: number }, error: AppError): Promise<void> {
  await db.query(
    `UPDATE jobs SET status = 'failed', error = $3
     WHERE id = $1 AND attempt = $2 AND status IN ('waiting', 'running')`,
    [job.id, job.attempt, JSON.stringify(error)],
  );
}
