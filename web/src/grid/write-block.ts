import type { BlockEdit, RowPage, Table } from '../../../shared/contracts/tables.ts';
import { get, post, send } from '../api/http.ts';
import { t } from '../language/language.ts';

/** What was typed or pasted, and where. */
export interface Block {
  /** The place of its first row, under the sort and filter of `view`. */
  row: number;
  view: string;
  /** Missing for rows that had not been read yet, or that lie past the end. */
  rowIds: (string | undefined)[];
  columns: string[];
  texts: string[][];
}

export async function fetchRows(tableId: string, view: string, start: number, count: number): Promise<RowPage['rows']> {
  const rows: RowPage['rows'] = [];
  for (let hasMore = true; hasMore && rows.length < count; ) {
    const limit = Math.min(1000, count - rows.length);
    const page = await get<RowPage>(`/tables/${tableId}/rows?limit=${limit}&offset=${start + rows.length}&${view}`);
    rows.push(...page.rows);
    hasMore = page.next !== null;
  }
  return rows;
}

export async function withRowIds(tableId: string, block: Block): Promise<Block> {
  if (!block.rowIds.includes(undefined)) return block;
  const rows = await fetchRows(tableId, block.view, block.row, block.rowIds.length);
  return { ...block, rowIds: block.rowIds.map((id, index) => id ?? rows[index]?.id) };
}

/** Rows past the end are added. */
export function writeBlock(tableId: string, revision: number, { view, rowIds, columns, texts }: Block): Promise<Table> {
  const edit: BlockEdit = { revision, cells: [], rows: [] };
  for (const [index, rowId] of rowIds.entries()) {
    const values = columns.map((column, place) => ({ column, value: texts[index]?.[place] || null }));
    if (rowId) edit.cells.push(...values.map((cell) => ({ ...cell, rowId })));
    else edit.rows.push(Object.fromEntries(values.map(({ column, value }) => [column, value])));
  }
  if (edit.rows.length > 0 && view !== '')
    throw new Error(
      t(
        'This goes past the last row. To add rows, take the sort and the filter off.',
        '超出了最后一行。如需添加行，请先取消排序和筛选。',
      ),
    );
  const [cell, ...others] = [...edit.cells, ...edit.rows];
  if (others.length > 0) return post(`/tables/${tableId}/edits`, edit);
  if (edit.rows.length > 0) return post(`/tables/${tableId}/rows`, { revision, values: cell });
  return send('PATCH', `/tables/${tableId}/rows/${cell?.rowId}`, { revision, ...cell });
}

/** What the latest of `blocks` that covers a cell puts in it. */
export function textIn(
  blocks: readonly Block[],
  view: string,
  row: number,
  rowId: string | undefined,
  column: string,
): string | undefined {
  for (const block of blocks.toReversed()) {
    const isByPlace = block.view === view && (rowId === undefined || block.rowIds[row - block.row] === undefined);
    const index =
      rowId !== undefined && block.rowIds.includes(rowId)
        ? block.rowIds.indexOf(rowId)
        : isByPlace
          ? row - block.row
          : -1;
    const text = block.texts[index]?.[block.columns.indexOf(column)];
    if (text !== undefined) return text;
  }
}
