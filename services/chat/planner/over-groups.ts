import { findMetric } from '../../../shared/contracts/metrics.ts';
import type { Inquiry, Measure, Plan, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import type { Place } from '../clues/clue.ts';
import { isCue, ofKind, touch } from '../clues/clue.ts';
import type { Draft } from './comparisons.ts';
import type { Placed } from './conditions.ts';
import { conditionsOf, isTwin, merged } from './conditions.ts';
import { withoutEmptyGroups } from './groups.ts';
import { countedNouns, isAlike, isTakings, measureOfNoun, rowsOf, withoutRepeats } from './measures.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
import { best } from './source-map.ts';
// Conditions on groups, and the counts and averages that are taken over them.

export type Having = NonNullable<Sketch['having']>;

/** A number that is a count of related rows, or that a metric or a total is held to, is a condition on groups. */
export function havingOf(sketch: Sketch, question: Question): Having | undefined {
  const { map } = question;
  for (const clue of ofKind(question.clues, 'number').filter(({ test }) => test)) {
    const [lead, next] = [question.before(clue), question.after(clue)];
    const near = isCue(lead, 'be') ? question.before(lead) : lead;
    const isOfAmount = near?.kind === 'name' && map.isAmount(question.thingOf(near, sketch.table));
    const counted =
      !isOfAmount && next?.kind === 'name' && next.at - clue.end <= 2
        ? question.thingOf(next, sketch.table)
        : undefined;
    if (counted && next?.kind === 'name' && !map.isAmount(counted))
      return { clue, measure: measureOfNoun(next, sketch.table, question) };
    const metric = [near, next].find((one) => one?.kind === 'metric');
    if (metric?.kind === 'metric') return { clue, measure: { metric: metric.metric } };
    const amount = near?.kind === 'name' ? question.thingOf(near, sketch.table) : counted;
    const summary = near && question.before(near);
    if (amount && map.isAmount(amount)) {
      const isSummed = (isCue(summary, 'sum', 'average', 'running') && touch(summary, near)) || isCue(next, 'sum');
      if (isSummed && (question.cue('which', 'list') || countedNouns(question).length > 0))
        return { clue, measure: { ...amount, aggregate: isCue(summary, 'average') ? 'average' : 'sum' } };
    } else if (sketch.having?.clue === clue) return sketch.having;
    else if (question.asksForSum && (question.cue('which', 'list') || countedNouns(question).length > 0)) {
      const total = best(
        map.where(map.isAdditive),
        (place) => 2 * Number(isTakings(place)) - map.distance(sketch.table, place.table),
      );
      if (total) return { clue, measure: { ...total, aggregate: 'sum' } };
    }
  }
}

export function withHaving(plan: Plan, { measure, clue }: Having): Plan {
  const measures = withoutRepeats([...plan.measures, measure]);
  return {
    ...plan,
    measures,
    having: [
      { measure: measures.findIndex((one) => isAlike(one, measure)), test: clue.test ?? 'equals', value: clue.value },
    ],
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
  having: Having,
  conditions: readonly PlanCondition[],
  question: Question,
): Inquiry | null {
  const { map } = question;
  const subject = map.homeOf(having.measure) ?? thing.table;
  const group = thing.column ? thing : map.keyOf(thing.table);
  if (!group || question.fraction) return null;
  // Those with no related row have fewer than any number of them.
  const all =
    !thing.column && thing.table !== subject && /less|atMost/.test(having.clue.test ?? '') ? [rowsOf(thing.table)] : [];
  const where = merged([...conditions, ...withoutEmptyGroups([group], subject, true, question)]);
  return { shape: 'count', plan: withHaving({ measures: all, by: [group], where }, having) };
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
