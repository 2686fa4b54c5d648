import { tablesOf } from '../../../shared/contracts/plan-text.ts';
import type { Inquiry, Measure, Plan, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import type { Clue } from '../clues/clue.ts';
import { isCue, ofKind } from '../clues/clue.ts';
import { isAlike } from './alike.ts';
import type { Draft } from './comparisons.ts';
import { withComparisons } from './comparisons.ts';
import {
  chooseConditions,
  conditionsOf,
  merged,
  overruled,
  withBoth,
  withOwnConditions,
  withRelatedRows,
} from './conditions.ts';
import { keptApart, settleGroups, withoutEmptyGroups } from './groups.ts';
import type { Having } from './havings.ts';
import { havingsOf, withHavings, withIdleGroups } from './havings.ts';
import { listing, measuresOfListing, tableOfListing } from './listing.ts';
import { rowsOf, settleMeasures } from './measures.ts';
import type { Option } from './options.ts';
import { acrossOwnRows, averageOfGroups, countedOver, countOfGroups } from './over-groups.ts';
import type { Question } from './question.ts';
import { ranked, rankingOf } from './ranking.ts';
import type { Sketch } from './sketch.ts';
import { isSamePlace } from './source-map.ts';
import { isUnsayable } from './unsayable.ts';
export interface Composed {
  inquiry: Inquiry;
  /** The numbers and negations that it does without. */
  unused: Clue[];
}

export function unusedClues({ clues }: Question, applied: readonly ({ clue?: Clue } | undefined)[]): Clue[] {
  const used = new Set(applied.flatMap((one) => [one?.clue, one?.clue?.negation]));
  const hasName = applied.some((one) => one?.clue?.kind === 'name');
  const isPaired = ofKind(clues, 'period').length > 1 || ofKind(clues, 'value').length > 1;
  const isBinding = (clue: Clue): boolean =>
    clue.kind === 'number' ||
    isCue(clue, 'not', 'no', 'except', 'late') ||
    (isCue(clue, 'above', 'below') && !isPaired) ||
    (isCue(clue, 'empty') && !hasName);
  return clues.filter((clue) => isBinding(clue) && !used.has(clue) && !clue.isIncluded);
}

/** What is measured; or, with no measure, the columns that are listed. */
function whatIsAsked(
  sketch: Sketch,
  question: Question,
  options: readonly Option[],
  having?: Having,
): { measures: Measure[]; columns: PlanGroup[] } {
  const { map } = question;
  const placed = chooseConditions(options, sketch.table, sketch, question);
  const columns = settleGroups(sketch, question, sketch.table, true);
  const amount = columns.find(map.isAmount);
  const measures = [
    settleMeasures(
      sketch,
      question,
      conditionsOf(placed.filter(({ clue }) => clue.kind === 'number' || clue.kind === 'cue' || clue.negation)),
    ),
    having ? [having.measure] : measuresOfListing(columns, placed, question),
    question.fraction ? [amount ? { ...amount, aggregate: 'sum' as const } : rowsOf(sketch.table)] : [],
  ].find(({ length }) => length > 0);
  const row = conditionsOf(placed).find(
    (condition) => condition.test === 'equals' && map.isId(condition) && map.isIdentity(condition),
  );
  // One row is asked about, and none of its columns by name.
  const isWholeRow = row && question.names.every((name) => question.meant(name).some(({ column }) => !column));
  return { measures: measures ?? [], columns: isWholeRow ? map.where(({ table }) => table === row.table) : columns };
}

/** A group that a condition leaves one value of says nothing, and values that are compared each want a row. */
function withConditionsInMind({ measures, by, placed, key }: Draft, question: Question): Draft {
  const conditions = conditionsOf(placed);
  const included = ofKind(question.clues, 'value').flatMap((clue) => (clue.isIncluded ? clue.values : []));
  const overruling = [...conditionsOf(placed.filter(({ clue }) => !clue.negation)), ...by, ...included];
  const open = by.filter(
    (group) => group.grain || !conditions.some((one) => one.test === 'equals' && isSamePlace(one, group)),
  );
  const isEach =
    question.cue('compare') || /分别|respectively|\beach\b|\bhow many\b.+\bhow many\b/i.test(question.text);
  const compared = isEach && open.length === 0 ? conditions.filter(({ test }) => test === 'oneOf') : [];
  return {
    measures: measures.map((one) => overruled(one, overruling, question.map)),
    by: [...open, ...compared.slice(0, 1).map(({ table, column }) => ({ table, column }))],
    placed,
    key,
  };
}

function planOf({ measures, by, placed }: Draft, subject: string, isRanked: boolean, question: Question): Plan {
  const homes = new Set(measures.flatMap((one) => tablesOf(one, question.map.metrics)));
  const present = [...homes].flatMap((table) => withoutEmptyGroups(by, table, isRanked, question));
  return { measures, by: keptApart(by, subject, question), where: merged([...conditionsOf(placed), ...present]) };
}

/** Puts a model's choices together with what the question says. Null where no plan can say it. */
export function compose(sketch: Sketch, question: Question, allOptions: readonly Option[]): Composed | null {
  const { map } = question;
  const havings = havingsOf(sketch, question);
  const [having] = havings;
  const options = allOptions.filter(({ clue }) => !havings.some((one) => one.clue === clue));
  const { measures, columns } = whatIsAsked(sketch, question, options, having);
  const counted = countedOver(having, sketch.table, question);
  const subject =
    map.homeOf(counted ? having?.measure : measures[0]) ?? tableOfListing(columns, sketch.table, question);
  const by = measures.length === 0 ? columns : settleGroups(sketch, question, subject, false);

  // A column that is named in order to be measured is no condition as well.
  const chosen = chooseConditions(options, subject, sketch, question).filter(
    ({ clue, condition }) =>
      clue.kind !== 'name' ||
      clue.negation ||
      !['notEmpty', 'greaterThan'].includes(condition.test) ||
      !measures.some((one) => isSamePlace(one, condition)),
  );
  const across = acrossOwnRows(measures[0], by, chosen, question);
  if (across) return { inquiry: across, unused: unusedClues(question, chosen) };
  const read = [...measures, ...havings.map(({ measure }) => measure)].flatMap((one) => tablesOf(one, map.metrics));
  const placed = withBoth(
    withRelatedRows(
      chosen,
      subject,
      [...read, ...by.flatMap((group) => [group.table ?? subject, map.parentOf(group)?.table ?? subject])],
      question,
    ),
    subject,
    question,
  );
  if (!placed || isUnsayable(placed, subject, question)) return null;
  const ranking = rankingOf(question, sketch, chosen);
  const unused = unusedClues(question, [...chosen, ...placed, ranking, ...havings]);
  const rate = question.cue('rate');
  if (rate && !question.fraction && !question.cue('change') && !measures.some(({ divide }) => divide))
    unused.push(rate);
  const done = (inquiry: Inquiry | null): Composed | null => inquiry && { inquiry, unused };
  if (measures.length === 0)
    return done(by.length > 0 ? listing(subject, by, conditionsOf(placed), sketch, ranking, question) : null);
  if (counted && having) return done(countOfGroups(counted, havings, conditionsOf(placed), question));

  const ordered = sketch.order && 'measure' in sketch.order.item ? sketch.order.item.measure : undefined;
  const key = Math.max(
    0,
    measures.findIndex((one) => isAlike(one, ordered)),
  );
  const plain = withConditionsInMind({ measures, by, placed, key }, question);
  const average = !having && averageOfGroups(plain, conditionsOf(placed), subject, question);
  if (average) return done(average);

  const periodFor = (clue: Clue, table: string): PlanCondition | undefined =>
    chooseConditions(
      options.filter((option) => option.clue === clue),
      table,
      { ...sketch, chosen: [] },
      question,
    )[0]?.condition;
  const draft = withComparisons({ ...plain, ...withOwnConditions(plain.measures, placed, periodFor, map) }, question);
  if (!draft || (having && draft.by.length === 0)) return null;
  const plan = planOf(draft, subject, ranking.limit !== undefined, question);
  return done(ranked(withIdleGroups(withHavings(plan, havings, question), question), draft.key, ranking, question));
}
