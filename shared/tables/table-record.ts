import { AppError, notFound } from '../contracts/errors.ts';
import type { Audience } from '../contracts/masks.ts';
import { say } from '../contracts/words/say.ts';
import { allRows, oneRow, prepared, type Queryable, type Transaction } from '../db/pool.ts';
import { maskedTable } from '../masks/masked-table.ts';
import type { TableRecord } from './loaded-table.ts';
import type { Version } from './version.ts';

export type { TableRecord };

const SELECT = `
  SELECT t.id, t.source_id AS "sourceId", t.name, t.description, t.revision, v.lineage->'notes' AS "importNotes", s.namespace,
    v.lineage->'keyedNotes' AS "keyedNotes", m.marks, s.kind = 'demo' AS "isDemo",
    EXISTS (SELECT FROM source_masks WHERE source_id = t.source_id AND has_masked) AS "mayQuoteMasked",
    jsonb_array_length(v.lineage->'steps') AS "stepCount", t.last_row_id AS "lastRowId", t.last_column_id AS "lastColumnId", t.column_descriptions AS "columnDescriptions",
    jsonb_strip_nulls(jsonb_build_object('timeZone', s.time_zone, 'decimalMark', v.lineage->'decimalMark')) AS locale,
    jsonb_build_object('id', v.id, 'columns', v.columns, 'rowCount', v.row_count, 'bytes', v.bytes) AS version,
    CASE WHEN v.profile_stale_after IS NULL THEN 'fresh'
         WHEN j.status = 'running' OR (j.status = 'waiting' AND NOT j.input ? 'isAutomatic') THEN 'running'
         WHEN j.status = 'failed' THEN 'failed'
         ELSE 'stale' END AS "profileStatus",
    EXISTS (SELECT FROM history h WHERE h.table_id = t.id AND NOT h.undone) AS "canUndo",
    EXISTS (SELECT FROM history h WHERE h.table_id = t.id AND h.undone) AS "canRedo",
         CASE WHEN d.table_id IS NOT NULL THEN d.report || jsonb_build_object('sql', d.sql, 'error', d.error,
           'status', CASE WHEN d.is_stale THEN 'stale' WHEN d.error IS NULL THEN 'fresh' ELSE 'failed' END,
           'madeAt', d.made_at, 'inputIds', d.inputs) END AS derived,
         CASE WHEN d.table_id IS NULL AND jsonb_array_length(v.lineage->'files') = 1 THEN jsonb_build_object('id', v.lineage#>'{files,0,uploadId}',
           'name', v.lineage#>'{files,0,fileName}', 'sheet', v.lineage#>'{files,0,sheet}') END AS file
  FROM tables t
  JOIN sources s ON s.id = t.source_id
  JOIN versions v ON v.id = t.version_id
  LEFT JOIN table_masks m ON m.table_id = t.id
  LEFT JOIN derivations d ON d.table_id = t.id
  LEFT JOIN jobs j ON j.id = t.profile_job_id`;

export async function loadTable(db: Queryable, id: string, audience: Audience = 'full'): Promise<TableRecord> {
  const [table] = await allRows<TableRecord>(db, prepared(`${SELECT} WHERE t.id = $1`), [id]);
  if (!table) throw notFound('table');
  return audience === 'full' ? table : maskedTable(table);
}

export async function listTables(db: Queryable, sourceId: string, audience: Audience = 'full'): Promise<TableRecord[]> {
  const tables = await allRows<TableRecord>(db, prepared(`${SELECT} WHERE t.source_id = $1 ORDER BY t.position`), [
    sourceId,
  ]);
  return audience === 'full' ? tables : tables.map(maskedTable);
}

export function loadVersion(db: Queryable, id: string): Promise<Version> {
  return oneRow<Version>(db, 'SELECT id, columns, row_count AS "rowCount", bytes::float8 FROM versions WHERE id = $1', [
    id,
  ]);
}

/** Holds off every other writer of the table until `tx` ends. */
export async function lockTable(tx: Transaction, id: string): Promise<TableRecord> {
  // The source first, as whoever deletes it has it first.
  await tx.query('SELECT FROM sources WHERE id = (SELECT source_id FROM tables WHERE id = $1) FOR KEY SHARE', [id]);
  await tx.query('SELECT FROM tables WHERE id = $1 FOR NO KEY UPDATE', [id]);
  return loadTable(tx, id);
}

export function checkRevision(table: TableRecord, seen: number): void {
  if (table.revision !== seen) {
    throw new AppError('REVISION_CONFLICT', say('table.changed'));
  }
}

export function checkFree(tables: readonly TableRecord[], name: string): void {
  if (tables.some((table) => table.name === name))
    throw new AppError('INVALID_VALUE', say('table.nameTaken', { table: name }));
}
