import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { CellValue, stream } from 'exceljs';
import type { Sheet } from '../../shared/contracts/boards.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import { excelFormat } from '../../shared/contracts/format.ts';
import { type Cell, type Column, type ColumnType, isNumeric } from '../../shared/contracts/tables.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { Row } from '../../shared/tables/version.ts';

const EXCEL_ROWS = 1_048_575;
const EXCEL_CELL_LENGTH = 32_767;
const EXCEL_DIGITS = 15;
export function checkFitsExcel(rowCount: number): void {
  if (rowCount > EXCEL_ROWS) {
    throw new AppError('TOO_LARGE', say('export.manyRows'));
  }
}

/** Whatever Excel could not hold exactly goes as text, but for a quotient that `isShown` rounded anyway. */
function toExcel(cell: Cell, type: ColumnType, isShown = false): CellValue {
  if (cell === null) return null;
  if (type === 'boolean') return cell === 'true';
  if (isNumeric(type))
    return (!isShown && cell.replace(/^[-0.]+|\./g, '').length > EXCEL_DIGITS) || !Number.isFinite(Number(cell))
      ? cell
      : Number(cell);
  if (type !== 'text') {
    // A query's times are in their source's zone already.
    const time = cell.replace(/(?<=:\d\d)[+-][\d:]+$/, '');
    return time < '1900-03' || !/^\d{4}-[\d :-]{5,14}$/.test(time)
      ? cell
      : new Date(`${time.replace(' ', 'T')}${type === 'date' ? '' : 'Z'}`);
  }
  if (cell.length > EXCEL_CELL_LENGTH) {
    throw new AppError('TOO_LARGE', say('export.longCell'));
  }
  // As a run, it is written as an inline string; exceljs marks a plain one as the result of a formula.
  return { richText: [{ text: escapeForExcel(cell) }] };
}

/** exceljs would drop the control characters that XML forbids. */
function escapeForExcel(text: string): string {
  return text.replace(
    /_(?=x[\dA-F]{4}_)|[^\t\n -~\u0080-\ufffd]/gi,
    (char) => `_x${char.charCodeAt(0).toString(16).padStart(4, '0')}_`,
  );
}

/** Loaded on first use: it would add tens of megabytes to every import that shares the process. */
async function openWorkbook(out: Writable): Promise<stream.xlsx.WorkbookWriter> {
  const { default: ExcelJS } = await import('exceljs');
  return new ExcelJS.stream.xlsx.WorkbookWriter({ stream: out, useStyles: true });
}

/** Each has its title and what to read it with above its rows. */
export async function writeSheets(out: Writable, sheets: readonly Sheet[]): Promise<void> {
  const workbook = await openWorkbook(out);
  for (const [place, { title, notes, columns, rows }] of sheets.entries()) {
    // Excel takes 31 characters, not these, and no name twice.
    const name = `${place + 1} ${title.replace(/[\\/?*:[\]'\p{C}]/gu, ' ')}`
      .slice(0, 31)
      .replace(/[\ud800-\udbff]$/, '')
      .trim();
    const sheet = workbook.addWorksheet(name);
    sheet.columns = columns.map(({ format }, at) => ({
      width: 22,
      style: {
        numFmt: excelFormat(
          rows.map((row) => row[at] ?? null),
          format,
        ),
      },
    }));
    const bold = (texts: string[]): void =>
      Object.assign(sheet.addRow(texts.map((text) => toExcel(text, 'text'))), { font: { bold: true } }).commit();
    bold([title]);
    for (const note of [...notes, null]) sheet.addRow([toExcel(note, 'text')]).commit();
    bold(columns.map(({ header }) => header));
    for (const row of rows)
      sheet
        .addRow(
          columns.map(({ format }, at) =>
            toExcel(row[at] ?? null, format.type ?? 'text', /^-?\d{1,12}\./.test(row[at] ?? '')),
          ),
        )
        .commit();
    sheet.commit();
  }
  await workbook.commit();
}

export async function writeXlsx(
  out: Writable,
  columns: readonly Column[],
  batches: AsyncIterable<Row[]>,
): Promise<void> {
  const workbook = await openWorkbook(out);
  const sheet = workbook.addWorksheet('Data', { views: [{ state: 'frozen', ySplit: 1 }] });
  sheet.columns = columns.map(({ type }) => ({ width: 20, style: { numFmt: excelFormat([], { type }) } }));
  sheet.addRow(columns.map(({ header }) => toExcel(header, 'text'))).commit();
  for await (const batch of batches) {
    for (const { cells } of batch)
      sheet.addRow(columns.map(({ type }, index) => toExcel(cells[index] ?? null, type))).commit();
    await (out.writableNeedDrain ? once(out, 'drain') : setImmediate());
  }
  await workbook.commit();
}
