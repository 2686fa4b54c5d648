import Papa from 'papaparse';
import type { Dialect } from './dialect.ts';

export interface Split {
  rows: string[][];
  /** How much of the text they take up. */
  cursor: number;
  /** Where a quote opens that no reading closes. The rows end before it. */
  faultAt?: number;
}

/** Unless it is the last, `text` may end inside a row, which is then left for later. */
export function splitRows(
  text: string,
  { delimiter, newline }: Pick<Dialect, 'delimiter' | 'newline'>,
  isLast: boolean,
): Split {
  const parse = (part: string, config: Papa.ParseConfig = {}): Split => {
    const parser = new Papa.Parser({ delimiter, newline, ...config });
    const { data: rows, errors, meta }: Papa.ParseResult<string[]> = parser.parse(part, 0, !isLast);
    // A quote that is still open in the unfinished last row may only be the edge of the chunk.
    return { rows, cursor: meta.cursor, faultAt: errors.find(({ row = 0 }) => row < rows.length)?.index };
  };
  const whole = parse(text);
  const hasWrappedDelimiter = text.includes('="') && whole.rows.some((row) => row.some(isHalfWrapped));
  if (whole.faultAt === undefined && !hasWrappedDelimiter) return whole;

  const rows: string[][] = [];
  let cursor = 0;
  while (cursor < text.length) {
    const {
      rows: [row],
      cursor: length,
      faultAt,
    } = parse(text.slice(cursor), { preview: 1, fastMode: false });
    if (!row) break;
    const end = text.indexOf(newline, cursor);
    const loose =
      (faultAt !== undefined || row.some(isHalfWrapped)) && splitLoosely(text.slice(cursor, end), delimiter);
    if (!loose && faultAt !== undefined) return { rows, cursor, faultAt: cursor + faultAt };
    rows.push(loose || row);
    cursor = loose ? end + 1 : cursor + length;
  }
  return { rows, cursor };
}

/** The start of ="Smith, John", which is no quoted cell to a parser. */
const isHalfWrapped = (cell: string): boolean => cell.startsWith('="') && !cell.includes('"', 2);

/** For one line whose quotes are not doubled, as in "Pipe 3/4" brass". Only a quote at the end of a cell closes it. */
function splitLoosely(written: string, delimiter: string): string[] | null {
  const line = written.trimEnd() + delimiter;
  const cells: string[] = [];
  for (let at = 0; at < line.length; ) {
    const opening = ['"', '="'].find((quote) => line.startsWith(quote, at));
    const closing = opening ? line.indexOf(`"${delimiter}`, at + opening.length) : -1;
    const end = closing < 0 ? line.indexOf(delimiter, at) : closing + 1;
    const cell = line.slice(at, end);
    // A cell may start with a quotation, but an odd quote is one that was left open.
    if (opening && closing < 0 && line.slice(at).split('"').length % 2 === 0) return null;
    cells.push(opening === '"' && closing >= 0 ? cell.slice(1, -1).replaceAll('""', '"') : cell);
    at = end + 1;
    if (opening && closing < 0) return [...cells, ...line.slice(at).split(delimiter).slice(0, -1)];
  }
  return cells;
}
