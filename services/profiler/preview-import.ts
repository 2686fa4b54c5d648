import { AppError } from '../../shared/contracts/errors.ts';
import type { ImportOptions, ImportPreview, RowRole } from '../../shared/contracts/imports.ts';
import { shorten } from '../../shared/contracts/text.ts';
import { knownEncodings } from './csv/encoding.ts';
import { skippedRows } from './import-report.ts';
import { BodyReader } from './layout/body-reader.ts';
import { findHeading, type Top } from './layout/heading.ts';
import { findArea, SAMPLE_ROWS } from './layout/read-top.ts';
import { totalsAmong } from './layout/totals.ts';
import { emptyFile, type OpenedUpload } from './open-upload.ts';
import { SheetImport } from './sheet-import.ts';

const SHOWN = { rows: 100, columns: 30, length: 60 };

/** The first rows of a file as an import would take them. What would make it fail is part of the answer. */
export async function previewImport(
  open: () => Promise<OpenedUpload>,
  sheetName: string | null | undefined,
): Promise<ImportPreview> {
  const preview: ImportPreview = { rows: [], columns: [], encodings: knownEncodings() };
  try {
    const { sheets, settings } = await open();
    const sheet = sheets.find(({ name }) => sheetName === undefined || name === sheetName);
    if (!sheet) throw emptyFile();
    Object.assign(preview, sheet.format ?? { encodings: [] });
    const area = await findArea(sheet, settings.options, settings.limits);
    preview.rows = withRoles(area.top, settings.options);
    preview.columns = new SheetImport(area, settings).typer
      .plan()
      .map(({ stored: { name, header, type } }) => ({ name, header: header && shorten(header, SHOWN.length), type }));
  } catch (error) {
    if (!(error instanceof AppError) || error.status >= 500) throw error;
    preview.fault = error.toJSON();
  }
  return preview;
}

function withRoles(top: Top, options: ImportOptions): ImportPreview['rows'] {
  const heading = findHeading(top, options);
  const body = new BodyReader(heading, options);
  const data = body.push(top.rows, top.rows.length < SAMPLE_ROWS);
  const roles = new Map<number, RowRole>([
    ...heading.headerRows.map(({ line }) => [line, 'header'] as const),
    ...totalsAmong(data).map(({ line }) => [line, 'total'] as const),
    ...skippedRows(heading, body.skipped).map(({ row, role }) => [row.line, role] as const),
  ]);
  const kept = new Set(data);
  return top.rows.slice(0, SHOWN.rows).map((row) => ({
    line: row.line,
    role: roles.get(row.line) ?? (row.line <= heading.lastLine ? 'title' : kept.has(row) ? 'data' : 'note'),
    isImported: kept.has(row),
    cells: row.cells.slice(0, SHOWN.columns).map((cell) => shorten(cell, SHOWN.length)),
  }));
}
