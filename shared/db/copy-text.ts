// PostgreSQL's text format for COPY: tabs between cells, \N for NULL, backslash escapes.
import type { Cell } from '../contracts/tables.ts';

const NEEDS_ESCAPE = /[\\\t\n\r]/;
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };
const UNESCAPES: Record<string, string> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

export function encodeCell(cell: Cell): string {
  if (cell === null) return '\\N';
  return NEEDS_ESCAPE.test(cell) ? cell.replace(/[\\\t\n\r]/g, (char) => ESCAPES[char] ?? char) : cell;
}

export function decodeCell(text: string): Cell {
  if (!text.includes('\\')) return text;
  return text === '\\N' ? null : text.replace(/\\(.)/g, (_, char: string) => UNESCAPES[char] ?? char);
}
