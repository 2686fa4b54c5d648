import { type Node, parseSync, type TypeName } from 'libpg-query';

/** The type that a quoted argument names, as in pg_input_is_valid(value, 'numeric(10,2)'). The parser must be loaded. */
export function typeNamedBy(argument: Node | undefined): TypeName | undefined {
  const text = argument && 'A_Const' in argument ? argument.A_Const.sval?.sval : undefined;
  if (!text) return undefined;
  try {
    const statement = parseSync(`SELECT NULL::${text}`).stmts?.[0]?.stmt;
    const target = statement && 'SelectStmt' in statement ? statement.SelectStmt.targetList?.[0] : undefined;
    const value = target && 'ResTarget' in target ? target.ResTarget.val : undefined;
    return value && 'TypeCast' in value ? value.TypeCast.typeName : undefined;
  } catch {
    return undefined;
  }
}
