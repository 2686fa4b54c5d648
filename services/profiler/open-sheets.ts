import { buffer } from 'node:stream/consumers';
import { AppError } from '../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../shared/contracts/imports.ts';
import { checkSize, type FileLimits } from '../../shared/storage/file-limits.ts';
import { openCsv } from './csv/open-csv.ts';
import type { Sheet, StoredFile } from './sheet.ts';
import { openWorkbook } from './xlsx/open-workbook.ts';

const SAVE_AGAIN = 'Open it in a spreadsheet program and save it as .xlsx or CSV.';
const SEND_A_TABLE = 'Upload a CSV, TSV or .xlsx file.';
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';

/** Matched against a file's first bytes, read as Latin-1. */
const OTHER_KINDS: [signature: RegExp, refusal: string][] = [
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s, `This file is an image, not a table. ${SEND_A_TABLE}`],
  [/^%PDF-/, `This file is a PDF document, not a table. ${SEND_A_TABLE}`],
  [/^(?:[^ -\xff]\x8b|7z\xbc\xaf|Rar!)/, 'This file is a compressed archive. Unpack it, and upload the table inside.'],
  [
    /^(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|table|\?xml|meta|head)/i,
    `This file is a web page or XML, whatever its name says. ${SAVE_AGAIN}`,
  ],
  [/^(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"[^"]*"\s*:/, `This file is JSON, not a table. ${SEND_A_TABLE}`],
];

/** Goes by what the file holds, since its name may say otherwise. */
export async function openSheets(file: StoredFile, options: ImportOptions, limits: FileLimits): Promise<Sheet[]> {
  if (file.size === 0) throw new AppError('EMPTY_FILE', 'The file is empty.');
  const start = (await buffer(file.read({ start: 0, end: Math.min(file.size, 512) - 1 }))).toString('latin1');

  if (start.startsWith('PK\x03\x04')) {
    checkSize('A workbook', file.size, limits.xlsxBytes);
    return openWorkbook(file, limits);
  }
  // Excel wraps a password-protected .xlsx in the container of its old format.
  if (start.startsWith(COMPOUND_FILE)) {
    throw new AppError(
      'UNSUPPORTED',
      /\.xls[xm]$/i.test(file.name)
        ? 'This workbook is encrypted with a password, or is a legacy .xls under another name. Save a copy as .xlsx or CSV, without a password.'
        : `This is a legacy Excel 97-2003 workbook (.xls). ${SAVE_AGAIN}`,
    );
  }
  const refusal = OTHER_KINDS.find(([signature]) => signature.test(start))?.[1];
  if (refusal) throw new AppError('UNSUPPORTED', refusal);

  checkSize('A CSV file', file.size, limits.csvBytes);
  return [await openCsv(file, options)];
}
