import type { Tile } from '../../../shared/contracts/boards.ts';
import type { Measure, Plan, PlanCondition } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import { leavesOf, resolvePlan } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import type { OfferedCondition } from './filter-query.ts';

/** Whether a tile needs rows that a condition takes away: to see what is missing, what came first, or another period. */
export function looksBeyond({ plan, sql }: Tile, model: SourceModel, condition: OfferedCondition): boolean {
  return plan ? planLooksBeyond(plan, model, condition) : sqlLooksBeyond(sql, condition);
}

function sqlLooksBeyond(sql: string, { table, column, test }: OfferedCondition): boolean {
  const has = (pattern: string): boolean => new RegExp(pattern, 'is').test(sql);
  const isMissed = has(
    String.raw`\b(?:NOT\s+(?:EXISTS|IN)|EXCEPT)\b[^)]*\bFROM\s+${table}(?!\w)|\bLEFT\s+JOIN\s+${table}\s.*\bIS\s+NULL\b`,
  );
  return isMissed || (test === 'during' && has(String.raw`\b(?:lag|lead)\s*\(|\bmin\s*\(\s*(?:\w+\.)?${column}\s*\)`));
}

const conditionsOf = (measure: Measure): PlanCondition[] => [
  ...(measure.where ?? []),
  ...partsOf(measure).flatMap(conditionsOf),
];

function planLooksBeyond(plan: Plan, model: SourceModel, { table, column, test }: OfferedCondition): boolean {
  const { metrics, outputs } = resolvePlan(plan, model);
  const own = [...plan.measures, ...metrics.map(({ measure }) => measure)].flatMap(conditionsOf);
  const isMissed = [...own, ...(plan.where ?? [])].some((one) => one.test === 'none' && one.table === table);
  const isFirst = outputs
    .flatMap(({ value }) => leavesOf(value))
    .some((leaf) => leaf.aggregate === 'min' && leaf.table === table && leaf.column?.name === column);
  return isMissed || (test === 'during' && (isFirst || own.some((one) => one.test === 'during')));
}
