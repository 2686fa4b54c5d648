import { daysOf } from '../../../shared/contracts/periods.ts';
import type { Inquiry, Measure, Plan, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { ofKind } from '../clues/clue.ts';
import { withoutRepeats } from './alike.ts';
import type { Draft } from './comparisons.ts';
import { withComparisons } from './comparisons.ts';
import type { Composed } from './compose.ts';
import { unusedClues } from './compose.ts';
import type { Placed } from './conditions.ts';
import { chooseConditions, conditionsOf, overruled, withRelatedRows } from './conditions.ts';
import { keptApart, settleGroups } from './groups.ts';
import { type Having, havingsOf, withHavings, withIdleGroups } from './havings.ts';
import type { Option } from './options.ts';
import type { Question } from './question.ts';
import { rankingOf } from './ranking.ts';
import type { Sketch } from './sketch.ts';
import { isSamePlace } from './source-map.ts';
import { isUnsayable } from './unsayable.ts';

// Changes the plan before a follow-up by that follow-up's own words, with no model.

const isOn = (a: PlanCondition, b: PlanCondition): boolean =>
  isSamePlace(a, b) || (a.test === 'during' && b.test === 'during' && !a.column);

/** The earlier conditions that the new ones do not take the place of. Ruling one more value out adds to them. */
export const inherited = (earlier: readonly PlanCondition[], added: readonly PlanCondition[]): PlanCondition[] =>
  earlier.filter(
    (one) => !added.some((other) => isOn(one, other) && !(other.test === 'notEquals' && one.test !== 'equals')),
  );

/** An earlier condition has no words in this question. */
function carried(condition: PlanCondition): Placed {
  const days = condition.test === 'during' ? daysOf(condition.value ?? '') : null;
  return {
    condition,
    clue: { ...(days ? { kind: 'period', days } : { kind: 'unknown' }), at: -1, end: -1, text: '', clause: -1 },
  };
}

/** The share that was cancelled becomes the share that was refunded. */
const swapped = (measure: Measure, swaps: readonly PlanCondition[]): Measure => ({
  ...measure,
  where: measure.where?.map((one) => swaps.find((other) => isOn(one, other)) ?? one),
  divide: measure.divide?.map((part) => swapped(part, swaps)),
  subtract: measure.subtract?.map((part) => swapped(part, swaps)),
});

/** A period takes a period's place, and another group another's, unless the words say otherwise. */
function replacedGroups({ by = [] }: Plan, added: readonly PlanGroup[], { text }: Question): PlanGroup[] {
  if (added.length === 0 || /also|too|further|as well|then by|再|同时/i.test(text)) return [];
  return by.filter(
    (group) => /instead|what about|[换改]/i.test(text) || added.some(({ grain }) => !grain === !group.grain),
  );
}

/** After figures by group, "those over 3,000" are groups, and "orders over 3,000" are rows. */
function havingsAfter(
  { measures, by = [], where = [], having, order }: Plan,
  sketch: Sketch,
  question: Question,
): Having[] {
  const measure = measures[having?.[0]?.measure ?? order?.[0]?.measure ?? 0] as Measure;
  const isGroupOf = (group: PlanGroup, place: Place): boolean =>
    place.column
      ? isSamePlace(place, group) && !question.map.isAmount(place)
      : place.table === group.table && place.table !== sketch.table;
  const isOfFigure = (name: Clue<'name'>): boolean =>
    question
      .meant(name)
      .some(
        (place) =>
          (question.asksForSum && isSamePlace(place, measure)) ||
          (question.after(name)?.kind === 'number' && by.some((group) => !group.grain && isGroupOf(group, place))),
      );
  // "And over 5,000?" moves the bound that the rows had.
  if (by.length === 0 || where.some(question.map.isAmount) || !question.names.every(isOfFigure))
    return havingsOf(sketch, question);
  return ofKind(question.clues, 'number').flatMap((clue) => (clue.test ? { clue, measure } : []));
}

/** Null where the change is more than one of conditions, groups and ranking. */
export function changedPlan({ plan, shape }: Inquiry, question: Question, options: readonly Option[]): Composed | null {
  const { map } = question;
  const { where = [], by: groups = [] } = plan;
  const table = map.homeOf(plan.measures[0]) ?? '';
  const sketch = { table, items: [], chosen: where.filter(map.isDate) };
  const ownDate = sketch.chosen.find(({ test }) => test === 'during');
  const havings = shape === 'rows' ? havingsOf(sketch, question) : havingsAfter(plan, sketch, question);
  if (havings.length > 0 && (groups.length === 0 || shape === 'rows')) return null;
  const open = options.filter(({ clue }) => !havings.some((one) => one.clue === clue));
  const chosen = chooseConditions(open, table, sketch, question).map(
    (one): Placed =>
      one.clue.kind === 'period' && ownDate && !question.says(one.condition)
        ? { ...one, condition: { ...one.condition, table: ownDate.table, column: ownDate.column } }
        : one,
  );
  const added = settleGroups(sketch, question, table, false).map((group) =>
    group.grain && ownDate && !question.says(group)
      ? { ...group, table: ownDate.table, column: ownDate.column }
      : group,
  );
  const placed = withRelatedRows(
    chosen,
    table,
    [...added, ...groups, ...havings.map(({ measure }) => measure)].flatMap((one) => one.table ?? []),
    question,
  );
  if (isUnsayable(placed, table, question)) return null;
  const conditions = conditionsOf(placed);
  const inner = withoutRepeats(
    plan.measures.flatMap((one) => [one, ...partsOf(one)]).flatMap((one) => one.where ?? []),
  );
  const swaps = conditions.filter((one) => inner.some((other) => isOn(other, one)));
  if (
    swaps.some((one) => inner.filter((other) => isOn(other, one)).length > 1) ||
    (added.length > 0 && shape && shape !== 'rows')
  )
    return null;

  const replaced = replacedGroups(plan, added, question);
  const freed = ofKind(question.clues, 'value').flatMap((clue) => (clue.isIncluded ? clue.values : []));
  const isForAllTime = /\ball (?:the )?(?:years|time|months|dates)|\bever\b|所有(?:年份|时间)|不限时间|历年/i.test(
    question.text,
  );
  const isLifted = (one: PlanCondition): boolean =>
    (isForAllTime && map.isDate(one)) ||
    [...freed, ...(one.test === 'equals' ? added : one.test === 'notEmpty' ? replaced : [])].some((place) =>
      isSamePlace(place, one),
    );
  // "Compared with 2024?" keeps the year that it is compared with.
  const kept = question.cue('compare', 'change') ? where : inherited(where, conditions).filter((one) => !isLifted(one));
  const overruling = [...conditions.filter(({ test }) => test !== 'notEquals'), ...added, ...freed];
  const plain: Draft = {
    measures: plan.measures.map((one) => overruled(swapped(one, swaps), overruling, map)),
    by: keptApart(withoutRepeats([...groups.filter((group) => !replaced.includes(group)), ...added]), table, question),
    placed: [
      ...kept.map(carried),
      ...placed.filter(({ condition }) => !swaps.some((one) => isSamePlace(one, condition))),
    ],
    key: plan.order?.[0]?.measure ?? 0,
  };
  const draft = shape === 'rows' ? plain : withComparisons(plain, question);
  if (!draft) return null;

  const ranking = rankingOf(question, {}, chosen);
  const sortedBy = shape === 'rows' ? { by: plan.order?.[0]?.by ?? draft.by.length - 1 } : { measure: draft.key };
  const order: Plan['order'] =
    ranking.isDescending === undefined || draft.by.length === 0
      ? plan.order?.filter(({ by }) => by === undefined || added.length === 0)
      : [{ ...sortedBy, direction: ranking.isDescending ? 'desc' : 'asc' }];
  const limit = ranking.limit ?? (added.length > replaced.length ? undefined : plan.limit);
  const next = { ...plan, measures: draft.measures, by: draft.by, where: conditionsOf(draft.placed), order, limit };
  return {
    inquiry: { plan: withIdleGroups(withHavings(next, havings, question), question), shape },
    unused: unusedClues(question, [...chosen, ...placed, ranking, ...havings]),
  };
}
