import { oneRow, type Queryable } from '../db/pool.ts';
import type { JobKind, JobRecord } from './job.ts';

export async function createJob<Kind extends JobKind>(
  db: Queryable,
  job: Omit<JobRecord<Kind>, 'id'>,
): Promise<JobRecord<Kind>> {
  const { id } = await oneRow<{ id: string }>(
    db,
    'INSERT INTO jobs (kind, source_id, input) VALUES ($1, $2, $3) RETURNING id',
    [job.kind, job.sourceId, job.input],
  );
  return { ...job, id };
}
