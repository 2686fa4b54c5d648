// Signs that a query which ran is not the one that was meant. They go to the model, which may write it again.
import type { Node } from 'libpg-query';
import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { QueryResult, ResultPreview } from '../../../shared/contracts/queries.ts';
import type { Relationship } from '../../../shared/contracts/sources.ts';
import type { ColumnType } from '../../../shared/contracts/tables.ts';
import { listRelationships } from '../../../shared/relationships/stored.ts';
import type { ApiContext } from '../context.ts';
import { withInserted } from '../sql/mend.ts';
import { joinHint } from '../sql/name-hints.ts';
import { equatedColumns, namesOf, type Reference, referenceOf, tableOf } from '../sql/query-shape.ts';
import type { RanQuery } from '../sql/run-query.ts';
import { findValues } from './find-values.ts';

const MAX_FILTERS = 3;
/** Another spelling of the same thing, and not merely its nearest neighbour. */
const SAME_THING = 0.81;
const MAX_DEPTH = 20;

type End = Relationship['from'];

export async function doubtsAbout(
  api: ApiContext,
  source: SourceRecord,
  ran: RanQuery,
): Promise<Pick<ResultPreview, 'doubts' | 'mendedSql'>> {
  const divisions = wholeDivisions(ran);
  const joins = equatedColumns(ran.shape).filter(([left, right]) => left.column !== right.column);
  const doubts = [
    ...(divisions.length > 0 ? ['Dividing whole numbers drops the fraction. Multiply by 1.0 first.'] : []),
    ...(joins.length > 0 ? wrongJoins(ran, joins, await listRelationships(api.db, ran.tables)) : []),
    ...(foundNothing(ran.result) ? await misspelledFilters(api, source, ran) : []),
  ];
  return doubts.length > 0 ? { doubts, mendedSql: withInserted(ran.sql, divisions, '* 1.0 ') } : {};
}

function columnOf(
  { shape, catalog, tables }: RanQuery,
  reference?: Reference,
): (End & { type: ColumnType }) | undefined {
  const table = reference && tableOf(shape, catalog, reference);
  const found = tables
    .find(({ name }) => name === table)
    ?.version.columns.find(({ name }) => name === reference?.column);
  return table && found ? { table, column: found.name, type: found.type } : undefined;
}

/** Where their signs are. Division by a constant is left alone, since that is how years are cut into decades. */
function wholeDivisions(ran: RanQuery): number[] {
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

/** Two columns that are known to stand for the rows of different tables. */
function wrongJoins(ran: RanQuery, joins: [Reference, Reference][], relationships: Relationship[]): string[] {
  const spelled = ({ table, column }: End): string => `${table}.${column}`;
  const keysOf = (end: End): Set<string> => {
    const keys = new Set([spelled(end)]);
    for (const key of keys) for (const { from, to } of relationships) if (spelled(from) === key) keys.add(spelled(to));
    return keys;
  };
  const linked = new Set(relationships.flatMap(({ from, to }) => [spelled(from), spelled(to)]));
  return joins.flatMap((pair) => {
    const [left, right] = pair.map((reference) => columnOf(ran, reference));
    if (!left || !right || !linked.has(spelled(left)) || !linked.has(spelled(right))) return [];
    if ([...keysOf(left)].some((key) => keysOf(right).has(key))) return [];
    const hint = joinHint(relationships, [left.table, right.table]) ?? '';
    return `${spelled(left)} and ${spelled(right)} identify different things. ${hint}`.trim();
  });
}

/** No rows, or the one row that an aggregate makes of none. */
function foundNothing({ rows: [first, second] }: QueryResult): boolean {
  return !first || (!second && first.some((cell) => cell === null || Number(cell) === 0));
}

interface Filter extends End {
  text: string;
  accepts(value: string): boolean;
}

function textFilters(ran: RanQuery): Filter[] {
  return ran.shape.operations.flatMap(({ name, lexpr, rexpr }) => {
    const [operator = '', column] = [namesOf(name)[0], columnOf(ran, referenceOf(lexpr))];
    if (!rexpr || column?.type !== 'text' || !['=', '~~', '~~*'].includes(operator)) return [];
    return ('List' in rexpr ? (rexpr.List.items ?? []) : [rexpr]).flatMap((node): Filter[] => {
      const written = ('A_Const' in node && node.A_Const.sval?.sval) || '';
      const text = operator === '=' ? written : written.replace(/^%|%$/g, '');
      if (text === '' || text.length > 100 || (operator !== '=' && /[%_]/.test(text))) return [];
      const cased = (value: string): string => (operator === '~~*' ? value.toLowerCase() : value);
      const accepts = (value: string): boolean =>
        text === written ? cased(value) === cased(text) : cased(value).includes(cased(text));
      return [{ table: column.table, column: column.column, text, accepts }];
    });
  });
}

async function misspelledFilters(api: ApiContext, source: SourceRecord, ran: RanQuery): Promise<string[]> {
  const doubts: string[] = [];
  for (const filter of textFilters(ran).slice(0, MAX_FILTERS)) {
    const found = await findValues(api, source, filter, SAME_THING).catch((error) => {
      // The query itself ran, and keeps its result even if the look-up is too slow.
      if (!(error instanceof AppError)) throw error;
    });
    const values = found?.matched ? found.values.map(({ value }) => value) : [];
    if (values.length === 0 || values.some(filter.accepts)) continue;
    const quoted = [filter.text, ...values.slice(0, 3)].map((value) => `'${value.replaceAll("'", "''")}'`);
    doubts.push(`No ${filter.table}.${filter.column} is ${quoted[0]}. The data has ${quoted.slice(1).join(', ')}.`);
  }
  return doubts;
}
