import { oneRow, type Queryable } from '../db/pool.ts';

/** Every kept version, edit and original file, and the declared size of those that are on their way. */
export async function storageUsed(db: Queryable, userId: string): Promise<number> {
  const { bytes } = await oneRow<{ bytes: number }>(
    db,
    `SELECT ((SELECT coalesce(sum(v.bytes), 0) FROM versions v JOIN tables t ON t.id = v.table_id
              JOIN sources s ON s.id = t.source_id WHERE s.owner_id = $1)
           + (SELECT coalesce(sum(pg_column_size(frozen)), 0) FROM tiles JOIN boards b ON b.id = board_id WHERE b.owner_id = $1)
           + (SELECT coalesce(sum(t.edit_bytes), 0) FROM tables t JOIN sources s ON s.id = t.source_id WHERE s.owner_id = $1)
       + (SELECT coalesce(sum(u.bytes), 0) FROM uploads u JOIN sources s ON s.id = u.source_id WHERE s.owner_id = $1))::float8 AS bytes`,
    [userId],
  );
  return bytes;
}
