// What to write instead, when PostgreSQL cannot find a name.
import type { Relationship } from '../contracts/sources.ts';
import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
import { joinClause, joinPath } from '../relationships/join-path.ts';
import { type Catalog, listed, nearColumns } from './catalog.ts';
import { equatedColumns, type QueryShape } from './query-shape.ts';

export interface FailedQuery {
  sql: string;
  shape: QueryShape;
  catalog: Catalog;
  relationships: readonly Relationship[];
}

export function joinHint(relationships: readonly Relationship[], tables: readonly string[]): Keyed | undefined {
  const clause = joinClause(relationships, tables);
  return clause ? say('hint.join', { clause }) : undefined;
}

/** A join on a column that is not there has skipped a table, or mistaken the column that two tables share. */
export function missingJoinHint(
  { shape, catalog, relationships }: FailedQuery,
  qualifier: string | undefined,
  column: string,
): Keyed | undefined {
  const table = qualifier === undefined ? undefined : shape.aliases.get(qualifier);
  const partner = equatedColumns(shape)
    .flatMap(([left, right]) => [[left, right] as const, [right, left] as const])
    .find(([one]) => one.qualifier === qualifier && one.column === column)?.[1].qualifier;
  const joinedTo = shape.aliases.get(partner ?? '');
  if (!table || !joinedTo) return undefined;
  const shared = catalog.get(joinedTo)?.filter((name) => catalog.get(table)?.includes(name)) ?? [];
  const byShared = shared.length > 0 && table !== joinedTo ? say('hint.sharedColumns', listed(shared)) : undefined;
  return joinHint(relationships, [table, joinedTo]) ?? byShared;
}

export function missingColumnHints(failed: FailedQuery, qualifier: string | undefined, column: string): Keyed[] {
  const { shape, catalog, relationships } = failed;
  const table = qualifier === undefined ? undefined : shape.aliases.get(qualifier);
  const searched = (table ? [table] : qualifier === undefined ? [...shape.tables] : []).filter((name) =>
    catalog.has(name),
  );
  const holders = [...catalog.keys()].filter((name) => catalog.get(name)?.includes(column));

  const near = holders.length > 0 ? [] : nearColumns(catalog, column);
  const nearest = joinPath(relationships, searched, holders).at(-1)?.table;
  const isJoined = holders.some((name) => shape.tables.has(name));
  return [
    holders.length > 0 && say('hint.holders', { column, ...listed(holders) }),
    near.length > 0 && say('hint.similarColumns', listed(near)),
    nearest && !isJoined && joinHint(relationships, [...searched, nearest]),
    ...searched.slice(0, 3).map((name) => say('hint.columns', { table: name, ...listed(catalog.get(name) ?? []) })),
  ].flatMap((hint) => hint || []);
}

export function missingTableHint({ shape, catalog, relationships }: FailedQuery, qualifier: string): Keyed | undefined {
  if (shape.tables.has(qualifier)) return undefined;
  if (catalog.has(qualifier)) return joinHint(relationships, [...shape.tables, qualifier]);
  return shape.aliases.size > 0 ? say('hint.aliases', listed([...shape.aliases.keys()])) : undefined;
}
