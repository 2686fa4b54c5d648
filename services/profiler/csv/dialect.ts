import Papa from 'papaparse';
import { amountReadings } from '../../../shared/values/amounts.ts';
import { isReadable } from '../../../shared/values/convention-survey.ts';
import { isBlank } from '../sheet.ts';

export interface Dialect {
  delimiter: string;
  /** CRLF is read as LF, so that a file which mixes the two still splits into its rows. */
  newline: '\n' | '\r';
  /** Excel's `sep=;` line, which is not part of the table. */
  hasSepLine: boolean;
  /** It was copied out of a chat, with a line of backticks before and after it. */
  isFenced: boolean;
  /** The header and nearly all rows have a space after each delimiter, which is no part of the next value. */
  isSpaced: boolean;
}

/** For a file of one column. No text holds it, so nothing is split. */
export const NO_DELIMITER = '\0';

/** In order of preference: a comma is the likeliest to be part of a value. */
const DELIMITERS = ['\t', ';', '|', ','];
const SAMPLE_ROWS = 200;

export function findDialect(sample: string, chosen: string | undefined): Dialect {
  const newline = Papa.parse(sample, { delimiter: ',', preview: 1 }).meta.linebreak === '\r' ? '\r' : '\n';
  const named = /^"?sep=(.)"?[,;\t]*[\r\n]/i.exec(sample)?.[1];
  const delimiter = chosen ?? named ?? likeliestDelimiter(sample, newline);
  const later = sampleRows(sample, delimiter, newline).flatMap((row) => row.slice(1).filter((cell) => !isBlank(cell)));
  return {
    delimiter,
    newline,
    hasSepLine: named !== undefined,
    isFenced: sample.startsWith('```'),
    isSpaced:
      later[0]?.startsWith(' ') === true && later.filter((cell) => cell.startsWith(' ')).length >= 0.9 * later.length,
  };
}

function sampleRows(sample: string, delimiter: string, newline: Dialect['newline']): string[][] {
  // Quotes that are not doubled would run rows together, so those inside a cell are left out.
  const text = sample.replace(/(?<=[^",;\t|\r\n ])"(?=[^",;\t|\r\n])/g, '');
  return Papa.parse<string[]>(text, { delimiter, newline, preview: SAMPLE_ROWS }).data.filter(
    (row) => !row.every(isBlank) && !isFence(row) && !/^# (?!of )/.test(row[0] as string),
  );
}

function likeliestDelimiter(sample: string, newline: Dialect['newline']): string {
  const scored = DELIMITERS.map((delimiter) => {
    const rows = sampleRows(sample, delimiter, newline);
    const isInValues = delimiter === ',' ? isColumnOfNumbers(rows) : delimiter === '\t' && isPadding(sample);
    return { delimiter, score: isInValues ? 0 : score(rows) };
  });
  const best = scored.reduce((best, next) => (next.score > best.score ? next : best));
  return best.score > 0 ? best.delimiter : NO_DELIMITER;
}

/** How many rows a delimiter splits alike, or 0 if it only turns up in the odd value. */
function score(rows: string[][]): number {
  // Nothing but this delimiter: an empty sheet, as Excel saves it.
  if (rows.length === 0) return 1;
  const rowsByWidth = new Map<number, number>();
  for (const { length } of rows) {
    if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
  }
  const [width = 0, alike = 0] = [...rowsByWidth].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  const first = rows.findIndex(({ length }) => length === width);
  // A sentence above the table may have just as many commas, each with a space after it.
  const start = Math.max(
    first,
    rows.findIndex((row) => row.length === width && row.slice(1).some((cell) => !cell.startsWith(' '))),
  );
  const body = rows.slice(start, rows.findLastIndex(({ length }) => length === width) + 1);
  const notes = rows.length - start - body.length;
  const isTable =
    alike > Math.max(1, notes / 2) && body.filter(({ length }) => length > 1).length >= 0.75 * body.length;
  // A decimal comma splits as many rows as the delimiter does, but no header.
  const isNames = (row: string[] = []): boolean =>
    row.length >= width && !/\d/.test(row.join(' ').replace(/\b(?:(?:19|20)\d\d|[a-z]+\d\d?)\b/gi, ''));
  const isHeaded = isTable && (isNames(rows[start]) || isNames(rows[start - 1]));
  return (rows[0]?.length ?? 0) > 1 || isTable ? alike * (isHeaded ? 1.5 : 1) : 0;
}

/** Payment services put a tab beside a long number, so that Excel leaves it alone. None then stands between two values. */
function isPadding(sample: string): boolean {
  return /\t"?,|,"?\t/.test(sample) && !/(?<![\t\r\n,]|^|,"|^")\t+(?![\t\r\n,]|"(?:,|$)|$)/m.test(sample);
}

/** One heading over 1,5 and 2,25 is one column of decimal commas, not a title over two columns. */
function isColumnOfNumbers([heading, ...body]: string[][]): boolean {
  return heading?.length === 1 && body.every((row) => isReadable(amountReadings(row.join(',').trim()).values));
}

export function isFence(row: readonly string[]): boolean {
  return row.length === 1 && /^```\w*\r?$/.test(row[0] as string);
}
