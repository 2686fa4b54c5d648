// Conditions on groups.

import { findMetric } from '../../../shared/contracts/metrics.ts';
import type { Inquiry, Measure, Plan, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import { isOfRelatedRows } from '../../../shared/contracts/plans.ts';
import type { Clue } from '../clues/clue.ts';
import { isCue, ofKind, touch } from '../clues/clue.ts';
import { isAlike, withoutRepeats } from './alike.ts';
import { heldToTotal } from './asked-groups.ts';
import { countedNouns, isTakings, measureOfNoun, rowsOf } from './measures.ts';
import { testOf, valueFor } from './options.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
import type { SourceMap } from './source-map.ts';
import { best, isSamePlace } from './source-map.ts';
export type Having = NonNullable<Sketch['having']>;

/** A number that is a count of related rows, or that a metric or a total is held to, is a condition on groups. */
function measureHeldTo(number: Clue<'number'>, sketch: Sketch, question: Question): Measure | undefined {
  const { map } = question;
  const ends = question.rangeOf(number);
  const [first, last = first] = ends;
  const lead = question.before(first);
  // The orders of "under 2 paid orders" are counted too.
  const value = question.after(last);
  const isAdjective =
    value?.kind === 'value' &&
    /^ ?[个笔张条次]? ?$/.test(question.text.slice(last.end, value.at)) &&
    touch(value, question.after(value));
  const { end } = isAdjective ? value : last;
  const next = isAdjective ? question.after(value) : value;
  const near = isCue(lead, 'be') ? question.before(lead) : lead;
  const isOfAmount = near?.kind === 'name' && map.isAmount(question.thingOf(near, sketch.table));
  const counted =
    !isOfAmount && next?.kind === 'name' && next.at - end <= 2 ? question.thingOf(next, sketch.table) : undefined;
  if (counted && next?.kind === 'name' && !map.isAmount(counted)) return measureOfNoun(next, sketch.table, question);
  const metric = [near, next].find((one) => one?.kind === 'metric');
  if (metric?.kind === 'metric') return { metric: metric.metric };
  const amount = near?.kind === 'name' ? question.thingOf(near, sketch.table) : counted;
  const summary = near && question.before(near);
  const asksForThings = (table: string): boolean =>
    Boolean(question.cue('which', 'list') || countedNouns(question)[0] || heldToTotal(question, table));
  if (amount && map.isAmount(amount)) {
    const isSummed = (isCue(summary, 'sum', 'average', 'running') && touch(summary, near)) || isCue(next, 'sum');
    return isSummed && asksForThings(amount.table)
      ? { ...amount, aggregate: isCue(summary, 'average') ? 'average' : 'sum' }
      : undefined;
  }
  if (sketch.having && ends.includes(sketch.having.clue)) return sketch.having.measure;
  if (!question.asksForSum) return undefined;
  const total = best(
    map.where(map.isAdditive),
    (place) => 2 * Number(isTakings(place)) - map.distance(sketch.table, place.table),
  );
  return total && asksForThings(total.table) ? { ...total, aggregate: 'sum' } : undefined;
}

export function havingsOf(sketch: Sketch, question: Question): Having[] {
  return ofKind(question.clues, 'number').flatMap((clue) => {
    const measure = clue.test && measureHeldTo(clue, sketch, question);
    return measure ? { clue, measure } : [];
  });
}

function isFraction(measure: Measure, map: SourceMap): boolean {
  if (measure.metric) return findMetric(map.metrics, measure.metric)?.format?.style === 'percent';
  return !measure.show && (!!measure.divide || map.isFraction(measure));
}

/** They take the place of those that the plan has on the same measures. */
export function withHavings(plan: Plan, havings: readonly Having[], { map }: Question): Plan {
  if (havings.length === 0) return plan;
  const measures = withoutRepeats([...plan.measures, ...havings.map(({ measure }) => measure)]);
  const added = havings.map(({ measure, clue }) => ({
    measure: measures.findIndex((one) => isAlike(one, measure)),
    test: testOf(clue),
    value: valueFor(clue, isFraction(measure, map)),
  }));
  const kept = (plan.having ?? []).filter((one) => !added.some(({ measure }) => measure === one.measure));
  return { ...plan, measures, having: [...kept, ...added] };
}

const HOLDS_OF_ZERO: Partial<Record<PlanCondition['test'], (bound: number) => boolean>> = {
  equals: (bound) => bound === 0,
  notEquals: (bound) => bound !== 0,
  greaterThan: (bound) => bound < 0,
  atLeast: (bound) => bound <= 0,
  lessThan: (bound) => bound > 0,
  atMost: (bound) => bound >= 0,
};

const isCount = (measure: Measure | undefined): boolean => measure?.aggregate?.startsWith('count') === true;

/** Those with no related row have fewer than any number of them, and only their own table's rows make them a group. */
export function withIdleGroups(plan: Plan, { map }: Question): Plan {
  const { by = [], where = [], having = [] } = plan;
  const table = by[0]?.table;
  if (!table || by.some((group) => group.table !== table) || having.length === 0) return plan;
  const isOwn = (measure: Measure): boolean => isAlike(measure, rowsOf(table));
  const [home = table, other] = new Set(plan.measures.flatMap((one) => (isOwn(one) ? [] : (map.homeOf(one) ?? []))));
  const admitsNone = having.every(
    ({ measure, test, value }) => isCount(plan.measures[measure]) && HOLDS_OF_ZERO[test]?.(Number(value)),
  );
  if (!admitsNone || other || !map.isToMany(table, home)) return plan;
  // As a condition of the whole plan, "paid" would leave out those with no paid order.
  const related = where.filter((one) => !isOfRelatedRows(one.test) && map.isToMany(table, one.table ?? table));
  const measures = plan.measures.map((one) =>
    related.length === 0 || isOwn(one) ? one : { ...one, where: [...(one.where ?? []), ...related] },
  );
  return {
    ...plan,
    measures: measures.some(isOwn) ? measures : [...measures, rowsOf(table)],
    where: where.filter((one) => !related.includes(one)),
  };
}

/** The table in which a group may have no rows, and so be left out though a total of 0 would put it in the answer. */
export function tableOfLostGroups({ plan, shape }: Inquiry, { map }: Question): string | undefined {
  const { measures, by = [], where = [], having = [], order: [order] = [], limit } = plan;
  const isLowest = having.length === 0 && limit !== undefined && order?.direction === 'asc';
  if (shape === 'rows' || !having.every(({ test, value }) => HOLDS_OF_ZERO[test]?.(Number(value)))) return undefined;
  const tested = (isLowest ? [order] : having).flatMap(({ measure }) => measures[measure ?? -1] ?? []);
  const isTotal = (measure: Measure): boolean => isCount(measure) || measure.aggregate === 'sum';
  if (!tested.every((one) => !one.show && isTotal(map.definitionOf(one)))) return undefined;

  function mayLose(measure: Measure, group: PlanGroup): boolean {
    const home = map.homeOf(measure) ?? '';
    const { table = home } = group;
    const conditions = [...where, ...(isCount(measure) ? [] : (map.definitionOf(measure).where ?? []))].filter(
      (one) => !isSamePlace(one, group),
    );
    if (!map.isToMany(table, home)) return !isLowest && (group.grain !== undefined || conditions.length > 0);
    if (isCount(measure) && measures.some((one) => isAlike(one, rowsOf(table)))) return false;
    return isLowest
      ? map.isIdentity(group) && map.mayBeUnused(table, home)
      : map.mayBeUnused(table, home) || conditions.some((one) => map.isToMany(table, one.table ?? home));
  }
  return map.homeOf(tested.find((measure) => by.some((group) => mayLose(measure, group))));
}
