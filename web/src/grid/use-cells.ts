import { type Cell, MAX_BLOCK_CELLS, type RowPage, type Table } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { count } from '../ui/format.ts';
import { useChanges } from './change-queue.ts';
import type { Area, Position } from './moves.ts';
import type { RowWindow } from './use-rows.ts';
import { type Block, textIn } from './write-block.ts';

/** The grid's cells as the user knows them: the rows that were read, under all that has been typed since. */
export interface Cells {
  /** With the rows that are still being added. */
  rowCount: number;
  rowAt(row: number): RowPage['rows'][number] | undefined;
  /** Undefined until its row has been read. */
  cellAt(position: Position): Cell | undefined;
  isRefused(position: Position): boolean;
  /** Where an area is, by the rows that are on screen now. It throws if that cannot be written to. */
  blockAt(area: Area): Omit<Block, 'texts'>;
}

export function useCells(table: Table, view: string, read: RowWindow | undefined, rowCount: number): Cells {
  const [{ waiting, saved, refused }] = useChanges(table);
  const typed = [
    ...saved.filter(({ revision }) => revision > (read?.revision ?? table.revision)),
    ...waiting.flatMap((action) => (action.kind === 'write' ? action.block : [])),
  ];
  const rowAt: Cells['rowAt'] = (row) => read?.rows[row - read.start];
  const textAt = (blocks: readonly Block[], { row, column }: Position): string | undefined =>
    textIn(blocks, view, row, rowAt(row)?.id, table.columns[column]?.name ?? '');
  return {
    rowCount: Math.max(
      rowCount,
      ...typed.map((block) => (view === '' && block.view === '' ? block.row + block.rowIds.length : 0)),
    ),
    rowAt,
    cellAt(position) {
      const text = textAt(typed, position);
      if (text !== undefined) return text || null;
      return position.row >= rowCount ? null : rowAt(position.row)?.cells[position.column];
    },
    isRefused: (position) =>
      textAt(
        refused.map(({ block }) => block),
        position,
      ) !== undefined,
    blockAt({ top, left, height, width }) {
      if (left + width > table.columns.length)
        throw new Error(t('This goes past the last column.', '超出了最后一列。'));
      if (height * width > MAX_BLOCK_CELLS) {
        const most = count(MAX_BLOCK_CELLS, 'cell');
        throw new Error(
          t(
            `Change ${most} at most at a time. For more, clean the table or append a file.`,
            `一次最多修改 ${most}。更多的请用清洗或追加文件。`,
          ),
        );
      }
      return {
        row: top,
        view,
        rowIds: Array.from({ length: height }, (_, index) => rowAt(top + index)?.id),
        columns: table.columns.slice(left, left + width).map(({ name }) => name),
      };
    },
  };
}
