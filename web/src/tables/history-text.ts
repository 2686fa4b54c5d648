import type { EventKind, HistoryEntry } from '../../../shared/contracts/history.ts';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { MERGE_NAMES, recipeName } from '../cleaning/impact-text.ts';
import { t } from '../language/language.ts';
import { TYPE_NAMES } from '../ui/cells.tsx';
import { count, formatNumber, formatTime } from '../ui/format.ts';

const quotedCell = (cell: Cell): string => (cell === null ? t('empty', '空') : `"${shorten(cell, 40)}"`);

const ACTIONS: Record<EventKind, string> = {
  ...MERGE_NAMES,
  import: t('Import', '导入'),
  reimport: t('Import again', '重新导入'),
  clean: t('Clean ·', '清洗 ·'),
  editCell: t('Edit', '修改'),
  editCells: t('Edit a block of cells', '修改一片单元格'),
  addRow: t('Add a row', '添加一行'),
  deleteRows: t('Delete rows', '删除行'),
};

export function historyTitle(entry: HistoryEntry): string {
  const { kind, file, cell } = entry;
  const subject = cell
    ? `${t(`row ${cell.rowId}`, `第 ${cell.rowId} 行`)} ${cell.column ?? ''}`.trim()
    : kind === 'clean'
      ? recipeName(entry)
      : file && (file.sheet ? `${file.name} (${file.sheet})` : file.name);
  return `${ACTIONS[kind]} ${subject ?? ''}`.trim();
}

function optionsText({
  encoding,
  delimiter,
  headerLine,
  titleRows,
  headerRows,
  footerRows,
  firstColumn,
  lastColumn,
  types = {},
}: ImportOptions): (string | false | undefined)[] {
  return [
    encoding,
    delimiter && t(`separated by ${JSON.stringify(delimiter)}`, `以 ${JSON.stringify(delimiter)} 分隔`),
    titleRows !== undefined && t(`title: ${count(titleRows, 'row')}`, `标题 ${count(titleRows, 'row')}`),
    headerRows !== undefined && t(`header: ${count(headerRows, 'row')}`, `表头 ${count(headerRows, 'row')}`),
    headerLine !== undefined && t(`header on row ${headerLine}`, `表头在第 ${headerLine} 行`),
    footerRows !== undefined && t(`footer: ${count(footerRows, 'row')}`, `表尾 ${count(footerRows, 'row')}`),
    !!firstColumn && t(`from column ${firstColumn}`, `从第 ${firstColumn} 列起`),
    !!lastColumn && t(`to column ${lastColumn}`, `到第 ${lastColumn} 列止`),
    ...Object.entries(types).map(([column, type]) =>
      t(`${column} as ${TYPE_NAMES[type]}`, `${column} 按${TYPE_NAMES[type]}读取`),
    ),
  ];
}

export function historyDetail({ kind, at, rowsBefore, rowsAfter, file, cell }: HistoryEntry): string {
  const from =
    kind === 'import' || rowsBefore === null || rowsBefore === rowsAfter ? '' : `${formatNumber(rowsBefore)} → `;
  const change = cell
    ? `${quotedCell(cell.before)} → ${quotedCell(cell.after)}`
    : rowsAfter !== null && from + count(rowsAfter, 'row');
  return [formatTime(at), change, ...optionsText(file?.options ?? {})].filter(Boolean).join(' · ');
}
