import { Readable } from 'node:stream';
import ExcelJS from 'exceljs';
import { describe, importNotes } from '../../services/profiler/import-report.ts';
import { openSheets } from '../../services/profiler/open-sheets.ts';
import { tablesIn } from '../../services/profiler/read-tables.ts';
import { SheetImport } from '../../services/profiler/sheet-import.ts';
import { TableProfiler } from '../../shared/profile/table-profiler.ts';
import { fileLimitsSchema } from '../../shared/storage/file-limits.ts';

const limits = fileLimitsSchema.parse({});

/** The tables of a file, as the importer would store them. It needs no database, so properties can try hundreds. */
export async function readFile(content, options = {}, chunkBytes = 65_536) {
  const bytes = Buffer.from(content);
  function* chunks({ start, end } = { start: 0, end: bytes.length - 1 }) {
    for (let at = start; at <= end; at += chunkBytes) yield bytes.subarray(at, Math.min(end + 1, at + chunkBytes));
  }
  const file = {
    name: 'data',
    size: bytes.length,
    read: (range) => Readable.from(chunks(range), { objectMode: true }),
  };
  const tables = [];
  for (const sheet of await openSheets(file, options, limits)) {
    const read = (place) =>
      SheetImport.open(sheet, { options: place ?? options, limits, timeZone: 'UTC', reportProgress() {} });
    for await (const reading of tablesIn(read)) {
      let [columns, rows] = [[], []];
      for (let pass = reading.pass(); pass; pass = pass.correction()) {
        [columns, rows] = [pass.columns, []];
        for await (const batch of pass.batches) for (const { cells } of batch) rows.push(cells);
      }
      tables.push({
        columns,
        headers: columns.map(({ header }) => header),
        types: columns.map(({ type }) => type),
        rows,
        notes: importNotes(reading).map(({ message }) => message),
        description: describe(reading.heading),
      });
    }
  }
  return tables;
}

/** What would put a caveat on any answer from a table that `readFile` gave. */
export function warningsOf({ columns, rows }) {
  const profiler = new TableProfiler(columns, { timeZone: 'UTC' });
  for (const cells of rows) profiler.add(cells);
  return profiler.finish().problems.flatMap(({ column, key, count }) => (column === null ? `${key} ${count}` : []));
}

export function workbookOf(rows, merges = []) {
  const book = new ExcelJS.Workbook();
  const sheet = book.addWorksheet('Sheet1');
  sheet.addRows(rows);
  for (const range of merges) sheet.mergeCells(range);
  return book.xlsx.writeBuffer();
}

export function bookOf(sheets) {
  const book = new ExcelJS.Workbook();
  for (const [name, rows] of Object.entries(sheets)) book.addWorksheet(name).addRows(rows);
  return book.xlsx.writeBuffer();
}
