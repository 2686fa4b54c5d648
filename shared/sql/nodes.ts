import type { Node, SelectStmt } from 'libpg-query';
import { namesOf } from './query-shape.ts';

export const selectIn = (node: Node | undefined): SelectStmt | undefined =>
  node && 'SelectStmt' in node ? node.SelectStmt : undefined;

export const itemsOf = (node: Node | undefined): Node[] => (node && 'List' in node ? (node.List.items ?? []) : []);

export const lastName = (nodes: Node[] | undefined): string => namesOf(nodes).at(-1) ?? '';

/** The text of a literal, under any cast. */
export function constantOf(node: Node | undefined): string | undefined {
  if (node && 'TypeCast' in node) return constantOf(node.TypeCast.arg);
  if (!node || !('A_Const' in node)) return undefined;
  const { ival, fval, sval, boolval } = node.A_Const;
  return ival
    ? String(ival.ival ?? 0)
    : boolval
      ? String(boolval.boolval ?? false)
      : sval
        ? (sval.sval ?? '')
        : fval?.fval;
}
