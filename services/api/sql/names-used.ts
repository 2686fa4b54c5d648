import type { Node } from 'libpg-query';

/** By name alone, so a column counts for every table of the query that has one so called. */
export interface NamesUsed {
  tables: Set<string>;
  /** Holds `*` if the query selects every column. */
  columns: Set<string>;
  summed: Set<string>;
}

const lastName = (nodes: Node[] = []): string =>
  nodes.map((node) => ('String' in node ? (node.String.sval ?? '') : '*')).at(-1) ?? '';

export function namesUsed(statement: Node): NamesUsed {
  const used: NamesUsed = { tables: new Set(), columns: new Set(), summed: new Set() };
  const pending: [tree: unknown, isSummed: boolean][] = [[statement, false]];
  for (const [tree, isSummed] of pending) {
    if (typeof tree !== 'object' || tree === null) continue;
    const node = tree as Node;
    if ('RangeVar' in node) used.tables.add(node.RangeVar.relname ?? '');
    if ('ColumnRef' in node) used.columns.add(lastName(node.ColumnRef.fields));
    if ('ColumnRef' in node && isSummed) used.summed.add(lastName(node.ColumnRef.fields));
    const startsSum = 'FuncCall' in node && ['sum', 'avg'].includes(lastName(node.FuncCall.funcname));
    for (const child of Object.values(tree)) pending.push([child, isSummed || startsSum]);
  }
  return used;
}
