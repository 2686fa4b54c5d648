import { allRows, type Database } from '../db/pool.ts';
import { dropTrashedTables } from '../tables/drop-trashed-tables.ts';
import type { FileStore } from './file-store.ts';

export async function emptyTrash(db: Database, files: FileStore): Promise<void> {
  await dropTrashedTables(db);
  const trashed = await allRows<{ prefix: string }>(
    db,
    'SELECT prefix FROM trashed_files WHERE NOT emptied OR until < now()',
  );
  for (const { prefix } of trashed) {
    await files.removeAll(prefix);
    await db.query('DELETE FROM trashed_files WHERE prefix = $1 AND emptied', [prefix]);
    await db.query('UPDATE trashed_files SET emptied = true WHERE prefix = $1', [prefix]);
  }
}
