// The questions that follow from one row of a plan's result.

import type { DriversRequest } from '../../../shared/contracts/drivers.ts';
import { addDays, periodFrom } from '../../../shared/contracts/periods.ts';
import type { Plan, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { fieldKey } from './field-choices.ts';

function conditionFor({ grain, ...field }: PlanGroup, cell: Cell): PlanCondition {
  if (cell === null) return { ...field, test: 'empty' };
  return grain
    ? { ...field, test: 'during', value: periodFrom(cell, grain) }
    : { ...field, test: 'equals', value: cell };
}

/** One row of a result, split by something else. An empty group stays a group, since no condition takes unmatched rows. */
export function brokenDown(plan: Plan, cells: readonly Cell[], next: PlanGroup): Plan {
  const by = plan.by ?? [];
  const conditions = by.flatMap((group, place) => {
    const cell = cells[place] ?? null;
    return cell === null ? [] : conditionFor(group, cell);
  });
  return {
    measures: plan.measures.map(({ show, ...measure }) => measure),
    by: [...by.filter((_, place) => cells[place] === null), next],
    where: [...(plan.where ?? []), ...conditions],
  };
}

export const periodIn = ({ by = [] }: Plan): number => by.findIndex(({ grain }) => grain);

/** One figure against the period before, or the year before if that is what it shows. A group that is undefined is left whole. */
export function changeAt(plan: Plan, row: readonly (Cell | undefined)[], place: number): DriversRequest | undefined {
  const { by = [], where = [], measures } = plan;
  const [{ grain, ...date } = {}, day, measure] = [by[periodIn(plan)], row[periodIn(plan)], measures[place]];
  if (!grain || !day || !measure) return undefined;
  const yearBefore =
    grain === 'week' ? addDays(day, -364) : addDays(`${Number(day.slice(0, 4)) - 1}${day.slice(4)}`, 0);
  const earlier = measure.show === 'changeFromLastYear' ? yearBefore : addDays(day, grain === 'week' ? -7 : -1);
  const groups = by.flatMap((group, at) => {
    const cell = row[at];
    return at === periodIn(plan) || cell === undefined ? [] : conditionFor(group, cell);
  });
  const others = where.filter((one) =>
    one.column !== undefined ? fieldKey(one) !== fieldKey(date) : one.test !== 'during',
  );
  return { measure, date, from: periodFrom(earlier, grain), to: periodFrom(day, grain), where: [...others, ...groups] };
}
