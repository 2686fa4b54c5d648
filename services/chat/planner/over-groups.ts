import type { Inquiry, Measure, Plan, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import type { Place } from '../clues/clue.ts';
import { isCue, touch } from '../clues/clue.ts';
import { isAlike } from './alike.ts';
import type { Draft } from './comparisons.ts';
import type { Placed } from './conditions.ts';
import { conditionsOf, isTwin, merged } from './conditions.ts';
import { withoutEmptyGroups } from './groups.ts';
import type { Having } from './havings.ts';
import { withHavings, withIdleGroups } from './havings.ts';
import { countedNouns, measureOfNoun, rowsOf } from './measures.ts';
import type { Question } from './question.ts';
// The counts and averages that are taken over groups.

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
  if (!average || partsOf(map.definitionOf(measure)).length > 0) return undefined;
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
