import type { A_Expr, Node } from 'libpg-query';
import type { Catalog } from './catalog.ts';

/** A column as a query writes it. */
export interface Reference {
  qualifier: string | undefined;
  column: string;
  /** In bytes. */
  offset: number;
}

/** What a query names. Its scopes are not told apart, so this serves advice, and never the guard. */
export interface QueryShape {
  statement: Node;
  /** The tables that it reads, by their aliases. Null where an alias stands for more than one thing. */
  aliases: Map<string, string | null>;
  tables: Set<string>;
  /** Holds `*` if the query selects every column. */
  columns: Set<string>;
  summed: Set<string>;
  references: Reference[];
  operations: A_Expr[];
  /** Those of them that are inside a sum or an average. */
  summedOperations: Set<A_Expr>;
  /** The columns that it sorts by, or takes the least or the greatest of. */
  ranked: Reference[];
  /** What each name that it gives with AS stands for. */
  targets: Map<string, Node[]>;
  /** It renames columns by their places, so any name may stand for anything. */
  hasColumnLists: boolean;
  /** It has a CTE, or a subquery in FROM. */
  hasDerivedTables: boolean;
}

export const namesOf = (nodes: Node[] = []): string[] =>
  nodes.map((node) => ('String' in node ? (node.String.sval ?? '') : '*'));

export function referenceOf(node: Node | undefined): Reference | undefined {
  if (!node || !('ColumnRef' in node)) return undefined;
  const [column = '', qualifier] = namesOf(node.ColumnRef.fields).reverse();
  return { qualifier, column, offset: node.ColumnRef.location ?? 0 };
}

export function shapeOf(statement: Node): QueryShape {
  const shape: QueryShape = {
    statement,
    aliases: new Map(),
    tables: new Set(),
    columns: new Set(),
    summed: new Set(),
    references: [],
    operations: [],
    summedOperations: new Set(),
    ranked: [],
    targets: new Map(),
    hasColumnLists: false,
    hasDerivedTables: false,
  };
  const pending: [tree: unknown, isSummed: boolean][] = [[statement, false]];
  for (const [tree, isSummed] of pending) {
    if (typeof tree !== 'object' || tree === null) continue;
    const node = tree as Node;
    if ('RangeVar' in node) {
      const { relname: table = '', alias: { aliasname = table } = {} } = node.RangeVar;
      const isTaken = shape.aliases.has(aliasname) && shape.aliases.get(aliasname) !== table;
      shape.aliases.set(aliasname, isTaken ? null : table);
      shape.tables.add(table);
    }
    const reference = referenceOf(node);
    if (reference) {
      shape.references.push(reference);
      shape.columns.add(reference.column);
      if (isSummed) shape.summed.add(reference.column);
    }
    if ('A_Expr' in node) shape.operations.push(node.A_Expr);
    if ('A_Expr' in node && isSummed) shape.summedOperations.add(node.A_Expr);
    const { name, val } = 'ResTarget' in node ? node.ResTarget : {};
    if (name && val && referenceOf(val)?.column !== name)
      shape.targets.set(name, [...(shape.targets.get(name) ?? []), val]);
    shape.hasDerivedTables ||= 'CommonTableExpr' in node || 'RangeSubselect' in node;
    shape.hasColumnLists ||= 'colnames' in node || 'aliascolnames' in node;
    const { funcname, args = [] } = 'FuncCall' in node ? node.FuncCall : {};
    const called = namesOf(funcname).at(-1) ?? '';
    const ranked = referenceOf('SortBy' in node ? node.SortBy.node : /^m(?:in|ax)$/.test(called) ? args[0] : undefined);
    if (ranked) shape.ranked.push(ranked);
    const startsSum = called === 'sum' || called === 'avg';
    for (const child of Object.values(tree)) pending.push([child, isSummed || startsSum]);
  }
  return shape;
}

/** The table that a reference reads from, where that is certain. */
export function tableOf(shape: QueryShape, catalog: Catalog, { qualifier, column }: Reference): string | undefined {
  const aliased = qualifier && shape.aliases.get(qualifier);
  // A CTE or a subquery hands a column on under its own name, unless the query gives that name to something else.
  const isHandedOn = shape.hasDerivedTables && !shape.hasColumnLists && !shape.targets.has(column);
  const named =
    aliased && catalog.has(aliased)
      ? [aliased]
      : isHandedOn || (!qualifier && !shape.hasDerivedTables)
        ? [...shape.tables]
        : [];
  const [table, another] = named.filter((name) => name && catalog.get(name)?.includes(column));
  return another ? undefined : (table ?? undefined);
}

/** The pairs of columns that it compares for equality, as joins do. */
export function equatedColumns({ operations }: QueryShape): [Reference, Reference][] {
  return operations.flatMap(({ name, lexpr, rexpr }): [Reference, Reference][] => {
    const [left, right] = [referenceOf(lexpr), referenceOf(rexpr)];
    return left && right && namesOf(name)[0] === '=' ? [[left, right]] : [];
  });
}

/** The clock and random(), as functions, as keywords, or as the words that a date can be cast from. */
const VOLATILE =
  /"SQLValueFunction"|"sval":"\s*(?:now|today|tomorrow|yesterday|random|\w+_timestamp)\b|"funcname":\[[^\]]*"age"/i;

export const readsClock = ({ statement }: QueryShape): boolean => VOLATILE.test(JSON.stringify(statement));
