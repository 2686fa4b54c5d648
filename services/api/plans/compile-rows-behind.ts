import type { RowsBehind } from '../../../shared/contracts/plans.ts';
import type { Column } from '../../../shared/contracts/tables.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { testSql } from '../../../shared/plans/expressions.ts';
import { joinedRows } from '../../../shared/plans/joined-rows.ts';
import { resolveValues } from '../../../shared/plans/resolve-condition.ts';
import type { ResolvedPlan } from '../../../shared/plans/resolve-plan.ts';
import { leavesOf } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { refusePlan } from '../../../shared/plans/source-model.ts';
import type { Query, Sql } from '../../../shared/plans/sql-builder.ts';
import { printSql } from '../../../shared/plans/sql-builder.ts';

/** The rows of a measure's table that went into one group. For a ratio, those of what is divided. */
export function compileRowsBehind(
  { outputs, groups }: ResolvedPlan,
  model: SourceModel,
  { measure, group }: RowsBehind,
): string {
  const [leaf] = outputs[measure] ? leavesOf(outputs[measure].value) : refusePlan(say('plan.noPlace'));
  if (!leaf || group.length !== groups.length) refusePlan(say('plan.groupCells'));
  const { query, cells } = joinedRows(model, leaf.table, leaf.filters, leaf.groups);
  const tests = leaf.groups.map((one, place) => {
    const column: Column = one.grain ? { ...one.column, type: 'date' } : one.column;
    const value = group[place] ?? undefined;
    const test = value === undefined ? 'empty' : 'equals';
    return testSql(cells.get(one) as Sql, column.type, {
      test,
      values: resolveValues(column, { test, value }, model.timeZone),
    });
  });
  return printSql(tests.reduce((soFar: Query, test) => soFar.where(test), query.selectAll(leaf.table)));
}
