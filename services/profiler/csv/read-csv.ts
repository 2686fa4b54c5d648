import { AppError } from '../../../shared/contracts/errors.ts';
import { withoutGuard } from '../../../shared/contracts/formula-guard.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { isBlank, type SheetBatch, type SheetRow, type StoredFile } from '../sheet.ts';
import type { Dialect } from './dialect.ts';
import { isFence } from './dialect.ts';
import { decode } from './encoding.ts';
import { splitRows } from './split-rows.ts';

/** Without a bound, one unclosed quote would gather the rest of the file into a single cell. */
const MAX_ROW_LENGTH = 16 * 1024 * 1024;

function countLines(text: string, newline: string, end = text.length): number {
  let lines = 0;
  for (let at = text.indexOf(newline); at >= 0 && at < end; at = text.indexOf(newline, at + 1)) lines++;
  return lines;
}

export async function* readCsv(file: StoredFile, encoding: string, dialect: Dialect): AsyncGenerator<SheetBatch> {
  const { newline } = dialect;
  let pending = '';
  let line = 1;
  let gap = 0;
  let parseAt = 0;

  const takeRows = (isLast: boolean, progress: number): SheetBatch => {
    const { rows: all, cursor, faultAt } = splitRows(pending, dialect, isLast);
    if (faultAt !== undefined) throw quoteError(line + countLines(pending, newline, faultAt));
    const hasLongRows = countLines(pending, newline, cursor) !== all.length;
    const hasGuards = pending.includes("'");
    pending = pending.slice(cursor);

    const rows: SheetRow[] = [];
    for (const cells of all) {
      const start = line;
      line += hasLongRows ? 1 + countLines(cells.join(''), newline) : 1;
      const last = cells[cells.length - 1];
      if (last?.endsWith('\r')) cells[cells.length - 1] = last.replace(/\r{1,2}$/, '');
      if (dialect.isFenced || dialect.isSpaced) unwrap(cells, dialect);
      if (cells.every(isBlank) || (start === 1 && dialect.hasSepLine)) gap++;
      else {
        rows.push({ line: start, gap, cells: hasGuards ? cells.map(withoutGuard) : cells, spans: undefined });
        gap = 0;
      }
    }
    return { rows, progress };
  };

  for await (const { text, faultAt, bytesRead } of decode(file, encoding)) {
    const lineAt = (at: number): number => line + countLines(pending, newline) + countLines(text, newline, at);
    if (text.includes('\0')) {
      throw new AppError('UNSUPPORTED', say('csv.binary', { line: lineAt(text.indexOf('\0')) }));
    }
    if (faultAt >= 0) {
      throw new AppError('MALFORMED_CSV', say('csv.badBytes', { line: lineAt(faultAt), encoding }));
    }
    pending += text;
    if (pending.length < parseAt) continue;
    yield takeRows(false, bytesRead / file.size);
    if (pending.length > MAX_ROW_LENGTH) {
      throw new AppError('TOO_LARGE', say('csv.longRow', { line }));
    }
    // A long row is parsed again only once it has doubled, which keeps the work linear.
    parseAt = Math.min(2 * pending.length, MAX_ROW_LENGTH);
  }
  // The line end lets a closing quote be followed by spaces or CR, as it may on any other line.
  pending += newline;
  yield takeRows(true, 1);
}

function unwrap(row: string[], { isFenced, isSpaced }: Dialect): void {
  if (isFenced && isFence(row)) row.length = 0;
  for (let index = 1; isSpaced && index < row.length; index++) row[index] = (row[index] as string).replace(/^ /, '');
}

function quoteError(line: number): AppError {
  return new AppError('MALFORMED_CSV', say('csv.openQuote', { line }));
}
