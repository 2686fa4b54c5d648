import type { Node } from 'libpg-query';
import { namesOf, referenceOf } from '../../../../shared/sql/query-shape.ts';
import type { RanQuery } from '../../sql/run-query.ts';
import { columnOf } from './column-of.ts';

const MAX_DEPTH = 20;

/** Where their signs are. Division by a constant is left alone, since that is how years are cut into decades. */
export function wholeDivisions(ran: RanQuery): number[] {
  return ran.shape.operations
    .filter(({ name, rexpr }) => namesOf(name)[0] === '/' && rexpr && !('A_Const' in rexpr))
    .filter(({ lexpr, rexpr }) => isWhole(ran, lexpr) && isWhole(ran, rexpr))
    .map(({ location = 0 }) => location);
}

function isWhole(ran: RanQuery, node: Node | undefined, depth = 0): boolean {
  if (!node || depth > MAX_DEPTH) return false;
  const are = (...parts: (Node | undefined)[]): boolean => parts.every((part) => isWhole(ran, part, depth + 1));
  if ('A_Const' in node) return 'ival' in node.A_Const;
  if ('A_Expr' in node) return are(node.A_Expr.lexpr, node.A_Expr.rexpr);
  if ('CoalesceExpr' in node) return are(...(node.CoalesceExpr.args ?? []));
  if ('SubLink' in node) return are(node.SubLink.subselect);
  if ('SelectStmt' in node) return are(node.SelectStmt.targetList?.[0]);
  if ('ResTarget' in node) return are(node.ResTarget.val);
  if (!('FuncCall' in node)) return columnOf(ran, referenceOf(node))?.type === 'integer';
  const [name, [first] = []] = [namesOf(node.FuncCall.funcname).at(-1), node.FuncCall.args];
  // The sum of a bigint column is numeric, but a sum of ones and zeros is not.
  if (name === 'sum' && first && 'CaseExpr' in first) {
    return (first.CaseExpr.args ?? []).every((when) => 'CaseWhen' in when && isWholeConstant(when.CaseWhen.result));
  }
  return name === 'count' || ((name === 'min' || name === 'max') && are(first));
}

const isWholeConstant = (node?: Node): boolean => !!node && 'A_Const' in node && 'ival' in node.A_Const;
