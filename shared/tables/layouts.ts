import { meaningOf } from './match-columns.ts';
import type { StoredColumn } from './version.ts';

/** How one set of headers was mapped: each to the id of a column, or to null if it was left out. */
export type Layout = Record<string, number | null>;

/** A column that a file adds is staged under an id from here on, since the table may change while the file waits. */
export const FIRST_STAGED_ID = 1_000_000_000;

export const headerKey = (header: string): string => meaningOf({ name: header, header });

export function isSameHeaders(a: readonly string[], b: readonly string[]): boolean {
  return a.map(headerKey).sort().join('\0') === b.map(headerKey).sort().join('\0');
}

/** What a mapping calls a file's column: its header, or its name where that is blank or not its own alone. */
export function labelOf({ header, name }: StoredColumn, all: readonly StoredColumn[]): string {
  const isOwn = header !== null && all.filter((other) => other.header?.trim() === header.trim()).length === 1;
  return isOwn ? header.trim() : name;
}
