import type { A_Expr, Node } from 'libpg-query';
import { kindOfName } from '../language/concepts.ts';
import { columnOf, type ParsedQuery } from '../sql/column-of.ts';
import { constantOf, lastName } from '../sql/nodes.ts';
import { referenceOf } from '../sql/query-shape.ts';

const MAX_DEPTH = 12;

/** Where their signs are. */
export function wholeDivisions(query: ParsedQuery): number[] {
  return query.shape.operations
    .filter((operation) => lastName(operation.name) === '/' && !cutsIntoBands(query, operation))
    .filter(({ lexpr, rexpr }) => isWhole(query, lexpr) && isWhole(query, rexpr))
    .map(({ location = 0 }) => location);
}

/** Years are cut into decades by a constant. A count, money, or what is then added up is meant to keep its fraction. */
function cutsIntoBands({ shape }: ParsedQuery, division: A_Expr): boolean {
  const { lexpr, rexpr } = division;
  if (!rexpr || !('A_Const' in rexpr)) return false;
  const isMultipliedBack = shape.operations.some(
    ({ name, lexpr: left, rexpr: right }) =>
      lastName(name) === '*' &&
      [left, right].some((side) => side && 'A_Expr' in side && side.A_Expr === division) &&
      [left, right].some((side) => constantOf(side) === constantOf(rexpr)),
  );
  const isAmount =
    shape.summedOperations.has(division) ||
    (!!lexpr && 'FuncCall' in lexpr && lastName(lexpr.FuncCall.funcname) === 'count') ||
    (kindOfName(referenceOf(lexpr)?.column ?? '') === 'money' &&
      !JSON.stringify(shape.statement).includes('"groupClause"'));
  return isMultipliedBack || !isAmount;
}

function isWhole(query: ParsedQuery, node: Node | undefined, depth = 0, followed: readonly string[] = []): boolean {
  if (!node || depth > MAX_DEPTH) return false;
  const are = (...parts: (Node | undefined)[]): boolean =>
    parts.every((part) => isWhole(query, part, depth + 1, followed));
  if ('A_Const' in node) return 'ival' in node.A_Const;
  if ('A_Expr' in node) return are(node.A_Expr.lexpr, node.A_Expr.rexpr);
  if ('TypeCast' in node) return /^int[248]$/.test(lastName(node.TypeCast.typeName?.names));
  if ('CoalesceExpr' in node) return are(...(node.CoalesceExpr.args ?? []));
  if ('SubLink' in node) return are(node.SubLink.subselect);
  if ('SelectStmt' in node) return are(node.SelectStmt.targetList?.[0]);
  if ('ResTarget' in node) return are(node.ResTarget.val);
  if ('FuncCall' in node) {
    const [name, [first] = []] = [lastName(node.FuncCall.funcname), node.FuncCall.args];
    // The sum of a bigint column is numeric, but a sum of ones and zeros is not.
    if (name === 'sum' && first && 'CaseExpr' in first)
      return (first.CaseExpr.args ?? []).every((when) => 'CaseWhen' in when && isWholeConstant(when.CaseWhen.result));
    return name === 'count' || (/^(?:min|max|lag|lead|abs)$/.test(name) && are(first));
  }
  const reference = referenceOf(node);
  const stored = columnOf(query, reference);
  if (stored || !reference) return stored?.type === 'integer';
  // A count that a CTE has named. Few are followed, or the work would multiply.
  const targets = query.shape.targets.get(reference.column) ?? [];
  const canFollow =
    targets.length > 0 && targets.length <= 3 && followed.length < 2 && !followed.includes(reference.column);
  return canFollow && targets.every((target) => isWhole(query, target, depth + 1, [...followed, reference.column]));
}

const isWholeConstant = (node?: Node): boolean => !!node && 'A_Const' in node && 'ival' in node.A_Const;
