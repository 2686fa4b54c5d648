import { parse } from 'libpg-query';
import type { QueryResult } from '../../shared/contracts/queries.ts';

/** The result columns that a query is sorted by. All of them if it is sorted by something that it does not show. */
export async function sortColumns(sql: string, columns: QueryResult['columns']): Promise<number[]> {
  const statement = (await parse(sql)).stmts?.[0]?.stmt;
  const clause = (statement && 'SelectStmt' in statement && statement.SelectStmt.sortClause) || [];
  const keys = clause.map((item) => {
    const node = 'SortBy' in item ? item.SortBy.node : undefined;
    if (node && 'A_Const' in node) return (node.A_Const.ival?.ival ?? 0) - 1;
    const field = node && 'ColumnRef' in node ? node.ColumnRef.fields?.at(-1) : undefined;
    return columns.findIndex(({ name }) => field && 'String' in field && name === field.String.sval);
  });
  return keys.includes(-1) ? [...columns.keys()] : keys;
}
