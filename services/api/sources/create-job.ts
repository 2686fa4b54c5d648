import { randomUUID } from 'node:crypto';
import type { Queryable } from '../../../shared/db/pool.ts';
import type { JobKind, JobRecord } from '../../../shared/jobs/job.ts';

export async function createJob<Kind extends JobKind>(
  db: Queryable,
  { id = randomUUID(), kind, sourceId, input }: Omit<JobRecord<Kind>, 'id'> & { id?: string },
): Promise<JobRecord<Kind>> {
  await db.query('INSERT INTO jobs (id, kind, source_id, input) VALUES ($1, $2, $3, $4)', [id, kind, sourceId, input]);
  return { id, kind, sourceId, input };
}
