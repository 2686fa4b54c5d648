// Narrows a tile's query by its board's conditions.

import type { BoardCondition, BoardFilter } from '../../../shared/contracts/boards.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { ColumnTest, Plan } from '../../../shared/contracts/plans.ts';
import type { Column } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { pathIfAny } from '../../../shared/plans/join-paths.ts';
import { isDate } from '../../../shared/plans/resolve-condition.ts';
import { leavesOf, resolvePlan } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import type { QueryShape } from '../../../shared/sql/query-shape.ts';
import { asSubquery } from '../../../shared/sql/whole-result.ts';
import { compileRowsBehind } from '../plans/compile-rows-behind.ts';

export type OfferedCondition = ColumnTest & BoardFilter;

export interface Narrowed<Query> {
  query: Query;
  applied: ColumnTest[];
  unreached: OfferedCondition[];
}

/** Each must be on one of the board's filters. That is all that keeps a link's holder from asking about other columns. */
export function offeredConditions(
  filters: readonly BoardFilter[],
  where: readonly BoardCondition[],
): OfferedCondition[] {
  return where.flatMap(({ sourceId, ...condition }) => {
    const offered = filters.filter(
      (filter) =>
        filter.table === condition.table &&
        filter.column === condition.column &&
        filter.sourceId === (sourceId ?? filter.sourceId),
    );
    if (offered.length === 0)
      throw new AppError(
        'INVALID_VALUE',
        say('board.notOffered', { column: shorten(`${condition.table}.${condition.column}`, 200) }),
      );
    return offered.map((filter) => ({ ...condition, ...filter }));
  });
}

function sorted(
  sourceId: string,
  conditions: readonly OfferedCondition[],
  reaches: (condition: OfferedCondition) => boolean,
): Omit<Narrowed<unknown>, 'query'> {
  const applied = conditions.filter((condition) => condition.sourceId === sourceId && reaches(condition));
  // Filters of the same names in two sources are one to the reader.
  const isApplied = ({ table, column }: OfferedCondition): boolean =>
    applied.some((one) => one.table === table && one.column === column);
  return {
    applied: applied.map(({ sourceId: _, ...condition }) => condition),
    unreached: conditions.filter((one) => !isApplied(one)),
  };
}

export const columnOf = (model: SourceModel, { table, column }: ColumnTest): Column | undefined =>
  model.tables.find(({ name }) => name === table)?.columns.find(({ name }) => name === column);

const refersTo = ({ relationships }: SourceModel, from: string, to: string): boolean =>
  pathIfAny(relationships, from, to)?.every(({ isUp }) => isUp) ?? false;

/** Whether a condition can be put to all of these tables. An invoice's date says nothing of when the same account's tickets were opened. */
function reachesAll(model: SourceModel, homes: readonly string[], condition: OfferedCondition): boolean {
  const column = columnOf(model, condition);
  const isDated = (home: string): boolean =>
    refersTo(model, home, condition.table) || refersTo(model, condition.table, home);
  const isTied = (home: string): boolean =>
    isDated(home) ||
    homes.some((other) => isDated(other) && refersTo(model, other, home) && refersTo(model, other, condition.table));
  return (
    !!column &&
    homes.length > 0 &&
    homes.every((home) => pathIfAny(model.relationships, home, condition.table) && (!isDate(column) || isTied(home)))
  );
}

export function narrowPlan(
  plan: Plan,
  model: SourceModel,
  sourceId: string,
  conditions: readonly OfferedCondition[],
): Narrowed<Plan> {
  const homes = resolvePlan(plan, model).outputs.flatMap(({ value }) => leavesOf(value).map(({ table }) => table));
  const found = sorted(sourceId, conditions, (condition) => reachesAll(model, homes, condition));
  return {
    ...found,
    query: found.applied.length > 0 ? { ...plan, where: [...(plan.where ?? []), ...found.applied] } : plan,
  };
}

/** The query is left as it is, and under each table's name reads the rows that a plan with these conditions would. */
export function narrowSql(
  text: string,
  { tables }: QueryShape,
  model: SourceModel,
  sourceId: string,
  conditions: readonly OfferedCondition[],
): Narrowed<string> {
  const read = model.tables.map(({ name }) => name).filter((name) => tables.has(name));
  const found = sorted(sourceId, conditions, (condition) => reachesAll(model, read, condition));
  const where = found.applied;
  const steps = (where.length > 0 ? read : []).map((table, place) => {
    const plan: Plan = { measures: [{ table, aggregate: 'count' }], where };
    return {
      table,
      name: `"Filtered ${place}"`,
      rows: compileRowsBehind(resolvePlan(plan, model), model, { plan, measure: 0, group: [] }),
    };
  });
  const ctes = [
    ...steps.map(({ name, rows }) => `${name} AS NOT MATERIALIZED (${rows})`),
    ...steps.map(({ table, name }) => `${table} AS NOT MATERIALIZED (SELECT * FROM ${name})`),
  ];
  return {
    ...found,
    query: steps.length > 0 ? `WITH ${ctes.join(',\n')}\nSELECT * FROM ${asSubquery(text)} AS tile` : text,
  };
}
