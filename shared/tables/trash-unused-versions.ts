import type { Transaction } from '../db/pool.ts';

const KEPT_PREVIEWS = 3;

/** Trashes a locked table's versions that neither it, its history nor a preview that can still be applied points at. */
export async function trashUnusedVersions(tx: Transaction, tableId: string): Promise<void> {
  await tx.query(
    `WITH open_previews AS (
       SELECT c.candidate_id, c.staged_id FROM cleanings c JOIN tables t ON t.id = c.table_id
       WHERE t.id = $1 AND c.base_revision = t.revision AND c.previewed_at > now() - interval '1 day'
       ORDER BY c.previewed_at DESC LIMIT $2)
     DELETE FROM versions v USING tables t
     WHERE t.id = $1 AND v.table_id = t.id AND v.id <> t.version_id
       AND NOT EXISTS (SELECT FROM history h WHERE h.table_id = t.id AND h.change->>'kind' = 'version'
                       AND v.id::text IN (h.change->>'before', h.change->>'after'))
       AND NOT EXISTS (SELECT FROM open_previews WHERE v.id IN (candidate_id, staged_id))
       AND NOT EXISTS (SELECT FROM cleanings c JOIN jobs j ON j.id = c.job_id
                       WHERE c.table_id = t.id AND c.staged_id = v.id AND c.previewed_at IS NULL AND j.status <> 'failed')`,
    [tableId, KEPT_PREVIEWS],
  );
}
