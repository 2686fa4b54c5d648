import { distance } from 'fastest-levenshtein';

/** The names that a query may use. */
export type Catalog = ReadonlyMap<string, readonly string[]>;

const MAX_SUGGESTIONS = 3;
const MAX_LISTED = 40;

/** Columns that `name` may be a slip for, as table.column. */
export function nearColumns(catalog: Catalog, name: string): string[] {
  const wanted = name.toLowerCase().replace(/^.*\./, '').replace(/\s+/g, '_');
  return [...catalog]
    .flatMap(([table, columns]) => columns.map((column) => ({ table, column, gap: distance(wanted, column) })))
    .filter(
      ({ column, gap }) =>
        gap <= Math.max(1, wanted.length / 3) ||
        (Math.min(wanted.length, column.length) > 2 && (column.includes(wanted) || wanted.includes(column))),
    )
    .sort((a, b) => a.gap - b.gap)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ table, column }) => `${table}.${column}`);
}

export function tableList(catalog: Catalog): string {
  const names = [...catalog.keys()];
  if (names.length === 0) return 'This source has no tables yet.';
  return `The tables are: ${listed(names)}`;
}

/** It ends a sentence. */
export function listed(names: readonly string[]): string {
  return `${names.slice(0, MAX_LISTED).join(', ')}${names.length > MAX_LISTED ? ', …' : '.'}`;
}
