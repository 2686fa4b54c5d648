// Combining reads another table's file, so the masks of that table's columns go to the columns that the file fills.

import type { Transaction } from '../db/pool.ts';
import { FIRST_STAGED_ID, labelOf } from '../tables/layouts.ts';
import { loadLineage } from '../tables/lineage.ts';
import { matchColumns } from '../tables/match-columns.ts';
import type { TableRecord } from '../tables/table-record.ts';
import { listTables, loadTable, loadVersion } from '../tables/table-record.ts';
import type { StoredColumn } from '../tables/version.ts';
import { changeMarks } from './keep-marks.ts';

/** The staged file's columns that another table masks. They are kept with the file, which may outlast that table. */
export async function noteMaskedColumns(
  tx: Transaction,
  table: TableRecord,
  stagedId: string,
): Promise<StoredColumn[]> {
  if (!table.mayQuoteMasked) return [];
  const { columns } = await loadVersion(tx, stagedId);
  const { files, layouts = [], maskedIds } = await loadLineage(tx, stagedId);
  const [staged] = files;
  const sheets = staged?.sheets?.map(({ name }) => name) ?? [staged?.sheet];
  const ids = new Set<number | null | undefined>(maskedIds);
  for (const { id, file, version, marks } of await listTables(tx, table.sourceId)) {
    if (id === table.id || !file || file.id !== staged?.uploadId || !sheets.includes(file.sheet)) continue;
    const own = (await loadLineage(tx, version.id)).columns;
    const { pairs } = matchColumns(own, columns);
    for (const column of own.filter((one) => marks?.[one.id]?.since)) {
      if (layouts.length === 0) ids.add(pairs.get(column.name)?.id);
      for (const layout of layouts) ids.add(layout[labelOf(column, own)]);
    }
  }
  const masked = columns.filter(({ id }) => ids.has(id));
  if (masked.length > 0)
    await tx.query('UPDATE versions SET lineage = lineage || $2 WHERE id = $1', [
      stagedId,
      { maskedIds: masked.map(({ id }) => id) },
    ]);
  return masked;
}

/** For the transaction in which the file has joined the table. A column that an owner has cleared stays clear. */
export async function markCombined(tx: Transaction, before: TableRecord, stagedId: string): Promise<void> {
  const masked = await noteMaskedColumns(tx, before, stagedId);
  if (masked.length === 0) return;
  const { version, marks } = await loadTable(tx, before.id);
  const heirs = (await loadLineage(tx, version.id)).columns.filter(
    (column) =>
      !marks?.[column.id] &&
      masked.some(({ id, name }) => (id < FIRST_STAGED_ID ? id === column.id : name === column.name)),
  );
  await changeMarks(tx, before.sourceId, {
    tableId: before.id,
    chosen: Object.fromEntries(heirs.map(({ id }) => [id, true])),
  });
}
