import Big from 'big.js';
import { sql } from 'kysely';
import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { rowValueSql } from '../../../shared/plans/expressions.ts';
import { joinedRows } from '../../../shared/plans/joined-rows.ts';
import type { Group, Leaf } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import type { Query } from '../../../shared/plans/sql-builder.ts';
import { printSql } from '../../../shared/plans/sql-builder.ts';
import type { ApiContext } from '../context.ts';
import { runQuery } from '../sql/run-query.ts';

/** What one group's rows come to in one period. `squares` says how far chance could move the sum. */
export interface Tally {
  rows: number;
  sum: Big;
  squares: number;
  /** How many times noisier its column's groups are than if each row came by itself. */
  clumping: number;
}

export const NO_ROWS: Tally = { rows: 0, sum: new Big(0), squares: 0, clumping: 1 };

export function added(a: Tally, b: Tally, sign = 1): Tally {
  return {
    rows: a.rows + b.rows,
    sum: a.sum.plus(b.sum.times(sign)),
    squares: a.squares + b.squares,
    clumping: Math.max(a.clumping, b.clumping),
  };
}

/**
 * Pearson's statistic for groups by days, over what it would be by chance. The lines of one order share a day, and so show
 * here. `crowding` is the sum, over the days, of the group's rows squared over the day's.
 */
export function clumpingOf(groups: readonly { rows: number; crowding: number }[], days: number): number {
  const filled = groups.filter(({ rows }) => rows > 0);
  const all = filled.reduce((sum, { rows }) => sum + rows, 0);
  const pearson = all * (filled.reduce((sum, { rows, crowding }) => sum + crowding / rows, 0) - 1);
  return filled.length > 1 && days > 1 ? Math.max(1, pearson / ((filled.length - 1) * (days - 1))) : 1;
}

type Line = [place: number, group: Cell, rows: number, sum: string, squares: number, crowding: number, days: number];

/** One pass gives the groups of all the leaf's columns. They come as one cell, since a result has only 1,000 rows. */
export async function tallyGroups(
  api: ApiContext,
  source: SourceRecord,
  model: SourceModel,
  leaf: Leaf,
): Promise<Map<Cell, Tally>[]> {
  const { table, filters, groups, operand, column, aggregate } = leaf;
  const dated = filters.findLast(({ test, field }) => test === 'during' && field.path.every(({ isToOne }) => isToOne));
  // Distinct values cannot be counted day by day.
  const day: Group | undefined = dated && aggregate !== 'countDistinct' ? { ...dated.field, grain: 'day' } : undefined;
  const { query, cells } = joinedRows(model, table, filters, [...groups, operand?.field ?? [], day ?? []].flat());
  const names = groups.map((_, place) => `g${place}`);
  const taken = query.select([
    ...groups.map((group, place) => sql`${cells.get(group)}::text`.as(`g${place}`)),
    sql`${column ? rowValueSql(leaf, operand && cells.get(operand.field)) : sql`1`}`.as('v'),
    sql`${day ? cells.get(day) : sql`0`}`.as('d'),
  ]);
  const count = aggregate === 'countDistinct' ? 'count(DISTINCT v)' : 'count(v)';
  const [sum, squares] = aggregate.startsWith('count') ? [count, count] : ['sum(v)', 'sum(v::float8 * v::float8)'];
  const { result } = await runQuery(
    api,
    source,
    `WITH "Cells" AS (
       SELECT CASE ${names.map((name, place) => `WHEN grouping(${name}) = 0 THEN ${place}`).join(' ')} END AS place,
         coalesce(${names}) AS label, d, ${count} AS n, ${sum} AS total, ${squares} AS squares
       FROM (${printSql(taken as Query)}) AS taken GROUP BY d, GROUPING SETS (${names})),
     "Days" AS (SELECT d, sum(n) AS n FROM "Cells" WHERE place = 0 GROUP BY d HAVING sum(n) > 0)
     SELECT json_agg(line) FROM (
       SELECT json_build_array(place, label, sum(c.n), sum(total)::text, sum(squares), sum(c.n::float8 * c.n / days.n), (SELECT count(*) FROM "Days")) AS line
       FROM "Cells" AS c JOIN "Days" AS days USING (d) GROUP BY place, label HAVING sum(c.n) > 0) AS lines`,
  );
  if (result.truncated) throw new AppError('TOO_LARGE', say('chart.tooMuch'));
  const lines: Line[] = JSON.parse(result.rows[0]?.[0] ?? '[]');
  return groups.map((_, place) => {
    const own = lines.filter((line) => line[0] === place);
    const clumping = clumpingOf(
      own.map(([, , rows, , , crowding]) => ({ rows, crowding })),
      own[0]?.[6] ?? 0,
    );
    return new Map(
      own.map(([, group, rows, sum, squares]) => [
        group,
        { rows, sum: new Big(sum), squares: Number(squares), clumping },
      ]),
    );
  });
}
