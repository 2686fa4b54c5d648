import { oneRow, type Queryable } from '../db/pool.ts';

/** Moves everything that one user owns to another, in one statement. Returns how many sources that was. */
export async function handOver(db: Queryable, fromId: string, toId: string): Promise<number> {
  const { sources } = await oneRow<{ sources: number }>(
    db,
    `WITH moved AS (UPDATE sources SET owner_id = $2 WHERE owner_id = $1 RETURNING 1),
       talks AS (UPDATE conversations SET owner_id = $2 WHERE owner_id = $1)
     SELECT count(*)::int AS sources FROM moved`,
    [fromId, toId],
  );
  return sources;
}
