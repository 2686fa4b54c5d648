import { allRows, type Transaction } from '../db/pool.ts';
import { hasSqlState, SQLSTATE } from '../db/sqlstate.ts';
import { physicalTable } from './version.ts';

const KEPT_PREVIEWS = 3;

/**
 * Drops a locked table's versions that neither it, its history nor a preview that could still be applied points at.
 * One that a job is still reading is left for the next change.
 */
export async function dropUnusedVersions(tx: Transaction, tableId: string): Promise<void> {
  const unused = await allRows<{ id: string }>(
    tx,
    `SELECT v.id FROM versions v JOIN tables t ON t.id = v.table_id
     WHERE t.id = $1 AND v.id <> t.version_id
       AND NOT EXISTS (SELECT FROM history h WHERE h.table_id = t.id AND h.change->>'kind' = 'version'
                       AND v.id::text IN (h.change->>'before', h.change->>'after'))
       AND v.id NOT IN (SELECT candidate_id FROM cleanings c
                        WHERE c.table_id = t.id AND c.base_revision = t.revision AND candidate_id IS NOT NULL
                        ORDER BY c.previewed_at DESC LIMIT $2)`,
    [tableId, KEPT_PREVIEWS],
  );
  for (const { id } of unused) {
    try {
      await tx.query(
        `SAVEPOINT unused; LOCK ${physicalTable(id)} NOWAIT; DROP TABLE ${physicalTable(id)}; RELEASE unused`,
      );
      await tx.query('DELETE FROM versions WHERE id = $1', [id]);
    } catch (error) {
      if (!hasSqlState(error, SQLSTATE.lockNotAvailable)) throw error;
      await tx.query('ROLLBACK TO unused');
    }
  }
}
