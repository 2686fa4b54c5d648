import type { SourceRecord } from '../../../../shared/accounts/sources.ts';
import { AppError } from '../../../../shared/contracts/errors.ts';
import type { QueryResult } from '../../../../shared/contracts/queries.ts';
import { type Column, columnOf } from '../../../../shared/sql/column-of.ts';
import { namesOf, referenceOf } from '../../../../shared/sql/query-shape.ts';
import type { ApiContext } from '../../context.ts';
import { findValues } from '../../sources/find-values.ts';
import type { RanQuery } from '../../sql/run-query.ts';

const MAX_FILTERS = 3;
/** Another spelling of the same thing, and not merely its nearest neighbour. */
const SAME_THING = 0.81;

/** No rows, or the one row that an aggregate makes of none. */
function foundNothing({ rows: [first, second] }: QueryResult): boolean {
  return !first || (!second && first.some((cell) => cell === null || Number(cell) === 0));
}

interface Filter extends Omit<Column, 'type'> {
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

export async function misspelledFilters(api: ApiContext, source: SourceRecord, ran: RanQuery): Promise<string[]> {
  if (!foundNothing(ran.result)) return [];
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
