import { distance } from 'fastest-levenshtein';
import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
import type { Names } from '../contracts/words/sql-hints.ts';
import type { Version } from '../tables/version.ts';

/** The names that a query may use. */
export type Catalog = ReadonlyMap<string, readonly string[]>;

export function catalogOf(tables: readonly { name: string; version: Pick<Version, 'columns'> }[]): Catalog {
  return new Map(tables.map(({ name, version }) => [name, version.columns.map((column) => column.name)]));
}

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

export function tableList(catalog: Catalog): Keyed {
  return catalog.size === 0 ? say('hint.noTables') : say('hint.tables', listed([...catalog.keys()]));
}

export function listed(names: readonly string[]): Names {
  return { names: names.slice(0, MAX_LISTED), hasMore: names.length > MAX_LISTED };
}
