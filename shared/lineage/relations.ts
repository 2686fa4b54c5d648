import type { Node, SelectStmt } from 'libpg-query';
import type { Catalog } from '../sql/catalog.ts';
import { constantOf } from '../sql/nodes.ts';
import { namesOf } from '../sql/query-shape.ts';
import type { Condition, Cut, Origin, Rows, Term, Trace } from './trace.ts';
import type { Setting } from './trace-terms.ts';

// The rows that a table or a part of a query yields, and what keys them.

export type Output = Term & { name: string };

export interface Relation {
  outputs: Output[];
  /** One row of each of these makes one of its own. */
  among: Rows[];
  conditions: Condition[];
  /** It leaves out rows for where they come, or for how large they are. */
  isPartial: boolean;
  cuts: Cut[];
  /** Set where the rows that it keeps are the first by one of its columns. */
  order?: { column: number; isDescending: boolean };
}

export const renamed = (outputs: Output[], names: Node[] | undefined): Output[] =>
  outputs.map((output, place) => ({ ...output, name: namesOf(names)[place] ?? output.name }));

/** Rows of which nothing is known but the names of their columns. */
export function opaque(
  trace: Trace,
  columns: readonly (Partial<Term> & { name: string })[],
  isDistinct: boolean,
): Relation {
  const rows = { id: trace.idOf() };
  const outputs = columns.map((column) => ({
    ...trace.termFrom(undefined, [], { ...column, owners: [rows] }),
    name: column.name,
  }));
  const ids = outputs.map(({ id }) => id);
  trace.settles([rows.id], ids);
  if (isDistinct) trace.settles(ids, [rows.id]);
  return { outputs, among: [rows], conditions: [], isPartial: false, cuts: [] };
}

/** Grouping, DISTINCT and LIMIT 1 each make rows of their own, with a key. */
export function rowsMade(
  { distinctClause, limitCount }: SelectStmt,
  { trace, among, groups, grouped, hasAggregate, conditions }: Setting,
  selected: Output[],
  keyOf: (node: Node) => Term[],
): Pick<Relation, 'outputs' | 'among' | 'conditions'> {
  const outputs = selected.map((output) => ({
    ...output,
    conditions: [...new Set([...output.conditions, ...conditions])],
    isGroup: output.isGroup || groups.includes(output.id),
  }));
  const ids = outputs.map(({ id }) => id);
  const distinctOn = distinctClause
    ?.filter((node) => Object.keys(node).length > 0)
    .flatMap(keyOf)
    .map(({ id }) => id);
  const keys = [
    ...(hasAggregate || groups.length > 0 ? [groups] : []),
    ...(distinctOn ? [distinctOn.length > 0 ? distinctOn : ids] : []),
    ...(constantOf(limitCount) === '1' ? [[]] : []),
  ];
  if (keys.length === 0) return { outputs, among, conditions };
  for (const key of keys) trace.settles(key, [grouped.id]);
  trace.settles([grouped.id], [...groups, ...ids]);
  return { outputs, among: [grouped], conditions: [] };
}

export function storedTable(table: string, trace: Trace, catalog: Catalog): Relation {
  const columns = catalog.get(table);
  // A recursive step's mention of itself.
  if (!columns) return opaque(trace, [], true);
  const rows = { id: trace.idOf(), table };
  const origins = columns.map((column): Origin => ({ rows, table, column, id: trace.idOf() }));
  trace.stored.set(rows, origins);
  trace.settles(
    [rows.id],
    origins.map(({ id }) => id),
  );
  const outputs = origins.map((bare) => ({
    ...trace.termFrom(undefined, [], {
      id: bare.id,
      bare,
      owners: [rows],
      origins: [bare],
      reads: [bare],
      needs: [bare],
    }),
    name: bare.column,
  }));
  return { outputs, among: [rows], conditions: [], isPartial: false, cuts: [] };
}

export function cutsOf({ limitCount, limitOffset, sortClause }: SelectStmt, among: Rows[]): Cut[] {
  const count = constantOf(limitCount);
  if (count === undefined && !limitOffset) return [];
  return [{ among, keeps: limitOffset ? undefined : Number(count), isOrdered: sortClause !== undefined }];
}
