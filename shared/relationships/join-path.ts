import type { Relationship } from '../contracts/sources.ts';

interface Join {
  table: string;
  on: Relationship;
}

/** The fewest joins that lead from any table of `joined` to any of `wanted`. Empty if nothing leads there. */
export function joinPath(
  relationships: readonly Relationship[],
  joined: readonly string[],
  wanted: readonly string[],
): Join[] {
  const paths = new Map<string, Join[]>(joined.map((table) => [table, []]));
  for (const [reached, path] of paths) {
    if (path.length > 0 && wanted.includes(reached)) return path;
    for (const on of relationships) {
      const table = on.from.table === reached ? on.to.table : on.to.table === reached ? on.from.table : reached;
      if (!paths.has(table)) paths.set(table, [...path, { table, on }]);
    }
  }
  return [];
}

/** What follows FROM to join the first table with each of the others that can be reached. Null if none can. */
export function joinClause(
  relationships: readonly Relationship[],
  [first, ...others]: readonly string[],
): string | null {
  if (first === undefined) return null;
  const joins: Join[] = [];
  for (const _ of others) joins.push(...joinPath(relationships, [first, ...joins.map(({ table }) => table)], others));
  const written = joins.map(
    ({ table, on: { from, to } }) => `JOIN ${table} ON ${from.table}.${from.column} = ${to.table}.${to.column}`,
  );
  return joins.length > 0 ? [first, ...written].join(' ') : null;
}
