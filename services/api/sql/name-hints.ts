// What to write instead, when PostgreSQL cannot find a name.
import type { Relationship } from '../../../shared/contracts/sources.ts';
import { joinClause, joinPath } from '../../../shared/relationships/join-path.ts';
import { type Catalog, listed, nearColumns } from './catalog.ts';
import { equatedColumns, type QueryShape } from './query-shape.ts';

export interface FailedQuery {
  sql: string;
  shape: QueryShape;
  catalog: Catalog;
  relationships: readonly Relationship[];
}

export function joinHint(relationships: readonly Relationship[], tables: readonly string[]): string | undefined {
  const clause = joinClause(relationships, tables);
  return clause ? `Join them like this: ${clause}.` : undefined;
}

export function missingColumnHint(failed: FailedQuery, qualifier: string | undefined, column: string): string {
  const { shape, catalog, relationships } = failed;
  const table = qualifier === undefined ? undefined : shape.aliases.get(qualifier);
  const searched = (table ? [table] : qualifier === undefined ? [...shape.tables] : []).filter((name) =>
    catalog.has(name),
  );
  const holders = [...catalog.keys()].filter((name) => catalog.get(name)?.includes(column));

  // A join on a column that is not there has skipped a table.
  const partner = equatedColumns(shape)
    .flatMap(([left, right]) => [[left, right] as const, [right, left] as const])
    .find(([one]) => one.qualifier === qualifier && one.column === column)?.[1].qualifier;
  const joinedTo = shape.aliases.get(partner ?? '');
  const skipped = table && joinedTo && joinHint(relationships, [table, joinedTo]);
  if (skipped) return skipped;
  const shared = catalog.get(joinedTo ?? '')?.filter((name) => catalog.get(table ?? '')?.includes(name)) ?? [];
  if (shared.length > 0 && table !== joinedTo) return `Join them on a column that both have: ${listed(shared)}`;

  const near = holders.length > 0 ? [] : nearColumns(catalog, column);
  const nearest = joinPath(relationships, searched, holders).at(-1)?.table;
  const isJoined = holders.some((name) => shape.tables.has(name));
  return [
    holders.length > 0 && `${column} is a column of ${listed(holders)}`,
    near.length > 0 && `Similar columns: ${near.join(', ')}.`,
    nearest && !isJoined && joinHint(relationships, [...searched, nearest]),
    ...searched.slice(0, 3).map((name) => `${name} has the columns ${listed(catalog.get(name) ?? [])}`),
  ]
    .filter(Boolean)
    .join(' ');
}

export function missingTableHint(
  { shape, catalog, relationships }: FailedQuery,
  qualifier: string,
): string | undefined {
  if (shape.tables.has(qualifier)) return undefined;
  if (catalog.has(qualifier)) return joinHint(relationships, [...shape.tables, qualifier]);
  return shape.aliases.size > 0 ? `The names in FROM are ${listed([...shape.aliases.keys()])}` : undefined;
}
