import { needsCast } from '../relationships/facts.ts';
import { claimName } from '../tables/names.ts';
import { filterSql, groupSql } from './expressions.ts';
import type { JoinStep } from './join-paths.ts';
import { pathKey } from './join-paths.ts';
import type { Filter } from './resolve-condition.ts';
import type { Group } from './resolve-plan.ts';
import type { SourceModel } from './source-model.ts';
import { columnIn } from './source-model.ts';
import type { Query, Sql } from './sql-builder.ts';
import { builder } from './sql-builder.ts';
// Joins a table to those that its groups and conditions are in, so that each of its rows comes once for each of its groups.

import { sql } from 'kysely';

/** A condition of `some` or `none` has a branch to itself, so that it says nothing of the other conditions' rows. */
interface Existence {
  place: number;
  isAbsent: boolean;
}

interface Node {
  table: string;
  alias: string;
  children: Map<string, Node & { step: JoinStep; existence?: Existence }>;
  filters: Filter[];
  groups: Group[];
}

export interface JoinedRows {
  /** With nothing selected yet. */
  query: Query;
  cells: Map<Group, Sql>;
}

const has = (node: Node, what: 'filters' | 'groups'): boolean =>
  node[what].length > 0 || [...node.children.values()].some((child) => has(child, what));

export function joinedRows(
  model: SourceModel,
  table: string,
  filters: readonly Filter[],
  groups: readonly Group[],
): JoinedRows {
  const aliases = new Set<string>();
  const newNode = (name: string): Node => ({
    table: name,
    alias: claimName(name, 'rows', aliases),
    children: new Map(),
    filters: [],
    groups: [],
  });
  const root = newNode(table);
  const nodeAt = (path: readonly JoinStep[], existence?: Existence): Node =>
    (existence ? path : shortened(model, path)).reduce((node: Node, step) => {
      const own = node === root ? existence : undefined;
      const key = `${pathKey([step])} ${own?.place}`;
      const child = node.children.get(key) ?? { ...newNode(step.enters.table), step, existence: own };
      node.children.set(key, child);
      return child;
    }, root);
  for (const [place, filter] of filters.entries()) {
    const existence = filter.within && { place, isAbsent: filter.test === 'none' };
    for (const one of [filter, ...(filter.within ?? [])]) nodeAt(one.field.path, existence).filters.push(one);
  }
  for (const group of groups) nodeAt(group.path).groups.push(group);
  return attach(model, from(root), root);
}

/** An invoice and a ticket share their account's id, so the accounts need not be read if every such id is among them. */
function shortened(model: SourceModel, path: readonly JoinStep[]): readonly JoinStep[] {
  const place = path.findIndex(({ relationship, leaves, enters, isToOne }, index) => {
    const next = path[index + 1];
    if (
      !isToOne ||
      !next ||
      enters !== relationship.to ||
      next.leaves !== next.relationship.to ||
      next.leaves.column !== enters.column
    )
      return false;
    const types = new Set(
      [leaves, enters, next.enters].map(({ table, column }) => columnIn(model, table, column).type),
    );
    return types.size === 1 && [relationship, next.relationship].some(({ facts }) => facts?.unmatchedRows === 0);
  });
  const [up, down] = [path[place], path[place + 1]];
  return up && down ? [...path.slice(0, place), { ...down, leaves: up.leaves }, ...path.slice(place + 2)] : path;
}

const named = ({ table, alias }: Node): string => (table === alias ? table : `${table} as ${alias}`);
const from = (node: Node): Query => builder.selectFrom(named(node)) as Query;

/** Adds a node's conditions, and all that hangs from it, to a query that has the node's table already. */
function attach(model: SourceModel, start: Query, node: Node): JoinedRows {
  const cells = new Map(node.groups.map((group) => [group, groupSql(sql.id(node.alias, group.column.name), group)]));
  let query = node.filters
    .filter(({ within }) => !within)
    .reduce((soFar, filter) => soFar.where(filterSql(node.alias, filter)), start);

  for (const child of node.children.values()) {
    const { leaves, enters, isToOne } = child.step;
    const isCast = needsCast(
      columnIn(model, leaves.table, leaves.column).type,
      columnIn(model, enters.table, enters.column).type,
    );
    const keyIn = (alias: string, column: string): Sql =>
      isCast ? sql`${sql.id(alias, column)}::text` : sql.id(alias, column);
    const [ours, theirs] = [keyIn(node.alias, leaves.column), keyIn(child.alias, enters.column)];
    const on = (key: Sql): Sql<boolean> => sql<boolean>`${key} = ${ours}`;
    // A condition needs a related row. Without one, a row that has none stays, in an empty group.
    const join = (has(child, 'filters') ? query.innerJoin : query.leftJoin).bind(query) as Join;

    if (isToOne && !child.existence) {
      const joined = attach(
        model,
        join(named(child), (clause) => clause.on(on(theirs))),
        child,
      );
      query = joined.query;
      for (const entry of joined.cells) cells.set(...entry);
      continue;
    }
    const inner = attach(model, from(child), child);
    if (!has(child, 'groups')) {
      const found = sql<boolean>`EXISTS ${inner.query.select(sql`1`.as('found')).where(on(theirs))}`;
      query = query.where(child.existence?.isAbsent ? sql<boolean>`NOT ${found}` : found);
      continue;
    }
    // Each key with each of its groups once, however many rows lead there.
    const names = new Set(['join_key']);
    const columns = [...inner.cells].map(([group, cell]) => ({
      group,
      cell,
      name: claimName(group.column.name, 'value', names),
    }));
    const pairs = inner.query
      .distinct()
      .select([sql`${theirs}`.as('join_key'), ...columns.map(({ cell, name }) => sql`${cell}`.as(name))]);
    query = join(pairs.as(child.alias), (clause) => clause.on(on(sql.id(child.alias, 'join_key'))));
    for (const { group, name } of columns) cells.set(group, sql.id(child.alias, name));
  }
  return { query, cells };
}

/** Kysely types a join by its table's name, which is only known here as the plan is compiled. */
type Join = (table: unknown, on: (clause: { on(test: Sql<boolean>): unknown }) => unknown) => Query;
