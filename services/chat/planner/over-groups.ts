import { findMetric } from '../../../shared/contracts/metrics.ts';
import type { Inquiry, Measure, Plan, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import { isOfRelatedRows, partsOf } from '../../../shared/contracts/plans.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { isCue, ofKind, touch } from '../clues/clue.ts';
import type { Draft } from './comparisons.ts';
import type { Placed } from './conditions.ts';
import { conditionsOf, isTwin, merged } from './conditions.ts';
import { withoutEmptyGroups } from './groups.ts';
import { countedNouns, isAlike, isTakings, measureOfNoun, rowsOf, withoutRepeats } from './measures.ts';
import { testOf, valueFor } from './options.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
import type { SourceMap } from './source-map.ts';
import { best } from './source-map.ts';
// Conditions on groups, and the counts and averages that are taken over them.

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
  const asksForThings = question.cue('which', 'list') || countedNouns(question).length > 0;
  if (amount && map.isAmount(amount)) {
    const isSummed = (isCue(summary, 'sum', 'average', 'running') && touch(summary, near)) || isCue(next, 'sum');
    return isSummed && asksForThings
      ? { ...amount, aggregate: isCue(summary, 'average') ? 'average' : 'sum' }
      : undefined;
  }
  if (sketch.having && ends.includes(sketch.having.clue)) return sketch.having.measure;
  if (!question.asksForSum || !asksForThings) return undefined;
  const total = best(
    map.where(map.isAdditive),
    (place) => 2 * Number(isTakings(place)) - map.distance(sketch.table, place.table),
  );
  return total && { ...total, aggregate: 'sum' };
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

/** Those with no related row have fewer than any number of them, and only their own table's rows make them a group. */
export function withIdleGroups(plan: Plan, { map }: Question): Plan {
  const { by = [], where = [], having = [] } = plan;
  const table = by[0]?.table;
  if (!table || by.some((group) => group.table !== table) || having.length === 0) return plan;
  const isOwn = (measure: Measure): boolean => isAlike(measure, rowsOf(table));
  const [home = table, other] = new Set(plan.measures.flatMap((one) => (isOwn(one) ? [] : (map.homeOf(one) ?? []))));
  const admitsNone = having.every(
    ({ measure, test, value }) =>
      plan.measures[measure]?.aggregate?.startsWith('count') && HOLDS_OF_ZERO[test]?.(Number(value)),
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

/** The thing that is counted in "how many customers have over ten orders". */
export function countedOver(having: Having | undefined, table: string, question: Question): Place | undefined {
  const [noun] = countedNouns(question).filter(({ at }) => having && at < having.clue.at);
  return noun && !isAlike(measureOfNoun(noun, table, question), having?.measure)
    ? question.thingOf(noun, having?.measure.table ?? table)
    : undefined;
}

export function countOfGroups(
  thing: Place,
  havings: readonly Having[],
  conditions: readonly PlanCondition[],
  question: Question,
): Inquiry | null {
  const { map } = question;
  const subject = map.homeOf(havings[0]?.measure) ?? thing.table;
  const group = thing.column ? thing : map.keyOf(thing.table);
  if (!group || question.fraction) return null;
  const where = merged([...conditions, ...withoutEmptyGroups([group], subject, true, question)]);
  return {
    shape: 'count',
    plan: withIdleGroups(withHavings({ measures: [], by: [group], where }, havings, question), question),
  };
}

/** Where customers are only a column, "customers who bought in both years", or in one and not the other, is a test of each one's counts. */
export function acrossOwnRows(
  measure: Measure | undefined,
  by: readonly PlanGroup[],
  placed: readonly Placed[],
  question: Question,
): Inquiry | undefined {
  const plain = placed.map(
    (one): Placed =>
      one.condition.test === 'notEquals' ? { ...one, condition: { ...one.condition, test: 'equals' } } : one,
  );
  const isNever = ({ clue }: Placed): boolean => clue.kind === 'value' && /never|从/i.test(clue.negation?.text ?? '');
  const twins = plain.filter((one) => isNever(one) || plain.some((other) => isTwin(one, other)));
  const isMixed =
    twins.some(isNever) || (twins.some(({ clue }) => clue.negation) && twins.some(({ clue }) => !clue.negation));
  const isCounted = measure?.aggregate === 'countDistinct' && by.length === 0;
  const [group] = isCounted ? [{ table: measure.table, column: measure.column }] : by;
  const table = twins[0]?.condition.table;
  if (
    !table ||
    !group ||
    by.length > 1 ||
    !(isMixed || question.cue('both')) ||
    (question.map.isIdentity(group) && question.map.isToMany(group.table ?? table, table))
  )
    return undefined;
  const plan: Plan = {
    measures: [...twins.map(({ condition }) => ({ ...rowsOf(table), where: [condition] })), rowsOf(table)],
    by: [group],
    where: conditionsOf(placed.filter((_, place) => !twins.includes(plain[place] as Placed))),
    having: twins.map(({ clue }, place) => ({
      measure: place,
      test: clue.negation ? 'equals' : 'greaterThan',
      value: '0',
    })),
  };
  return isCounted ? { plan, shape: 'count' } : { plan };
}

/** "The average per month" and "orders per customer, on average" are over groups, and give one figure. */
function averagedOver(
  measure: Measure,
  by: readonly PlanGroup[],
  subject: string,
  question: Question,
): PlanGroup | undefined {
  const { map, grain } = question;
  const average = question.cue('average') ?? (grain && /均/.test(grain.clue.text) ? grain.clue : undefined);
  if (
    !average ||
    partsOf(measure).length > 0 ||
    partsOf(findMetric(map.metrics, measure.metric ?? '')?.measure ?? {}).length > 0
  )
    return undefined;
  const isTotal = !!measure.metric || measure.aggregate?.startsWith('count') === true;
  if (!isTotal && !map.isAdditive(measure)) return undefined;
  const lead = grain && question.before(grain.clue);
  const isPerPeriod =
    grain && (touch(average, grain.clue) || isCue(lead, 'per') || (touch(average, lead) && isCue(lead, 'each')));
  if (isPerPeriod || (grain && isTotal)) return by.find((group) => group.grain);
  const per = question.cue('per') ?? question.cue('each');
  const noun = per && question.nounAfter(per);
  const thing = noun && question.thingOf(noun, subject);
  const group =
    thing && (thing.column ? thing : thing.table === subject && !measure.metric ? undefined : map.keyOf(thing.table));
  const isMany = group && (map.at(group)?.facts?.distinct ?? 0) > 50;
  return group && !map.isAmount(group) && (isTotal || (isMany && isCue(per, 'per'))) ? group : undefined;
}

export function averageOfGroups(
  { measures: [measure], by }: Draft,
  conditions: readonly PlanCondition[],
  subject: string,
  question: Question,
): Inquiry | undefined {
  const group = measure && by.length <= 1 && averagedOver(measure, by, subject, question);
  if (!group) return undefined;
  const total: Measure = measure.aggregate === 'average' ? { ...measure, aggregate: 'sum' } : measure;
  // Of all accounts, those with no ticket too. Under a condition, it is more likely of those that meet it.
  if (!group.grain && group.table && group.table !== subject && conditions.length === 0)
    return { plan: { measures: [{ divide: [total, rowsOf(group.table)] }] } };
  const where = merged([...conditions, ...withoutEmptyGroups([group], subject, true, question)]);
  return { shape: 'average', plan: { measures: [total], by: [group], where } };
}
