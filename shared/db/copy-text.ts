// PostgreSQL's text format for COPY: tabs between cells, and backslash escapes.
import type { Cell } from '../contracts/tables.ts';

/** No stored cell is an empty string, so that can stand for NULL, which is what Array.join writes for it. */
export const COPY_FORMAT = `NULL ''`;

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const UNESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const [TAB, LINE_FEED, RETURN, BACKSLASH] = [9, 10, 13, 92];

interface CopyRow {
  id: number;
  cells: Cell[];
}

function join(rows: readonly CopyRow[]): Buffer {
  let text = '';
  for (const { id, cells } of rows) text += `${cells.join('\t')}\t${id}\n`;
  return Buffer.from(text);
}

/** Most batches need no escape, and one look at their bytes tells so sooner than a look at each cell. */
export function encodeRows(rows: readonly CopyRow[]): Buffer {
  const plain = join(rows);
  let special = 0;
  for (let at = plain.length - 1; at >= 0; at--) {
    const byte = plain[at] as number;
    if (byte <= RETURN ? byte === TAB || byte === LINE_FEED || byte === RETURN : byte === BACKSLASH) special++;
  }
  if (special === rows.length * ((rows[0]?.cells.length ?? 0) + 1)) return plain;
  const escaped = (cell: Cell): Cell => cell?.replace(/[\\\t\n\r]/g, (char) => ESCAPES[char] ?? char) ?? null;
  return join(rows.map(({ id, cells }) => ({ id, cells: cells.map(escaped) })));
}

/** Reads a line whose last field is the row's id. */
export function decodeRow(line: string): CopyRow {
  const cells: Cell[] = line.split('\t');
  const id = Number(cells.pop());
  const hasEscapes = line.includes('\\');
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index] as string;
    if (cell === '') cells[index] = null;
    else if (hasEscapes) cells[index] = cell.replace(/\\(.)/g, (_, char: string) => UNESCAPES[char] ?? char);
  }
  return { id, cells };
}
