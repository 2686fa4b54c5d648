// DESC puts empty values before the largest, so that a ranking may be led by a row that has no figure.
import type { QueryResult } from '../contracts/queries.ts';
import type { ParsedQuery } from '../sql/column-of.ts';
import { asSubquery } from '../sql/whole-result.ts';
import type { Checked } from './checked.ts';
import type { TracedQuery } from './trace-query.ts';

/** Quoted text is matched too, so that it is passed over. */
const QUOTED_OR_DESC = /'[^']*'|"[^"]*"|(?<bare>\bdesc\b(?!\s+nulls\b))/gi;
/** In the parsed tree: where an order decides more than how the rows are listed. */
const CHOOSES = /"(?:limitCount|orderClause|agg_order)"|"distinctClause":\[\{"/;
const MAKES_EMPTY = /"(?:JOIN_(?:LEFT|RIGHT|FULL)|AEXPR_NULLIF|CaseExpr|EXPR_SUBLINK|agg_filter|lag|lead)"/;

export async function isLedByEmpty(
  { sql, shape }: ParsedQuery,
  traced: TracedQuery | null,
  { counts, profiles }: Checked,
  result?: QueryResult,
): Promise<boolean> {
  const bare = [...sql.matchAll(QUOTED_OR_DESC)].filter(({ groups }) => groups?.bare);
  const tree = JSON.stringify(shape.statement);
  if (bare.length === 0 || !CHOOSES.test(tree) || tree.includes('"random"')) return false;
  const order = traced?.order;
  if (result && order?.isDescending && bare.length === 1 && !/\bnulls\b/i.test(sql))
    return tree.includes('"limitCount"') && result.rows[0]?.[order.column] === null;

  const hasEmptyCells = [...profiles.values()].some(({ stale, columns }) =>
    columns.some(({ name, nulls }) => shape.columns.has(name) && (stale || nulls > 0)),
  );
  if (!hasEmptyCells && !MAKES_EMPTY.test(tree)) return false;
  const mended = sql.replace(QUOTED_OR_DESC, (found, isBare) => (isBare ? `${found} NULLS LAST` : found));
  return counts.differ(asSubquery(sql), asSubquery(mended));
}
