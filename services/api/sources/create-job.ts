import { randomUUID } from 'node:crypto';
import type { Queryable } from '../../../shared/db/pool.ts';
import type { JobKind, JobRecord } from '../../../shared/jobs/job.ts';
import { LARGE_TABLE_BYTES } from '../../../shared/jobs/job.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';

export async function createJob<Kind extends JobKind>(
  db: Queryable,
  { id = randomUUID(), kind, sourceId, input, isLarge = false, lane }: Omit<JobRecord<Kind>, 'id'> & { id?: string },
): Promise<JobRecord<Kind>> {
  await db.query('INSERT INTO jobs (id, kind, source_id, input, is_large, lane) VALUES ($1, $2, $3, $4, $5, $6)', [
    id,
    kind,
    sourceId,
    input,
    isLarge,
    lane,
  ]);
  return { id, kind, sourceId, input };
}

/** For a job that goes through all of a table's rows. */
export function over({ sourceId, version }: TableRecord): Pick<JobRecord, 'sourceId' | 'isLarge'> {
  // A table takes about twice the room of its file.
  return { sourceId, isLarge: version.bytes > LARGE_TABLE_BYTES };
}

export const mergesOf = (tableId: string): string => `merges of ${tableId}`;
