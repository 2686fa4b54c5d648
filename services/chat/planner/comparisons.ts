import { ALL_DAYS, addDays, periodFrom, periodNamed } from '../../../shared/contracts/periods.ts';
import type { Measure, PlanGroup } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import type { Clue } from '../clues/clue.ts';
import { isCue } from '../clues/clue.ts';
import { GRAINS } from '../clues/cues.ts';
import { daysBefore } from '../clues/periods.ts';
import { isAlike } from './alike.ts';
import type { Placed } from './conditions.ts';
import { isTwin, merged } from './conditions.ts';
import { periodOn } from './options.ts';
import type { Question } from './question.ts';
import { isSamePlace } from './source-map.ts';
// Changes, shares and ratios are built here from the question's own words, so that no model picks a denominator.

/** A plan while it is being put together. */
export interface Draft {
  measures: Measure[];
  by: PlanGroup[];
  placed: Placed[];
  /** The place of the measure that a ranking goes by. */
  key: number;
}

const only = (measure: Measure, parts: readonly Placed[]): Measure =>
  parts.length === 0
    ? measure
    : { ...measure, where: [...(measure.where ?? []), ...merged(parts.map(({ condition }) => condition))] };

const without = (placed: readonly Placed[], taken: readonly Placed[]): Placed[] =>
  placed.filter((one) => !taken.includes(one));

function periodBefore({ clue, condition }: Placed, question: Question): Placed | undefined {
  if (clue.kind !== 'period' || clue.days.some((day) => ALL_DAYS.includes(day))) return undefined;
  const { table, column } = condition;
  const days = daysBefore(clue.days, question.cue('onYear') !== undefined);
  return { clue, condition: periodOn({ table, column }, days, question.map) };
}

function withChange(draft: Draft, question: Question): Draft | undefined {
  const { measures, by, placed } = draft;
  const [measure] = measures as [Measure];
  const twins = placed.filter((one) => placed.some((other) => isTwin(one, other)));
  const isPlainly = question.cue('change', 'onYear', 'onPrevious') !== undefined;
  const isTime = twins[0]?.clue.kind === 'period';
  const comparing = question.cue('compare', 'above', 'below');
  const isCompared =
    comparing &&
    twins.length === 2 &&
    (isTime || !!question.fraction || /more|less|fewer|than|er\b|比(?!较)|于/.test(comparing.text));
  if (!isPlainly && !isCompared) return undefined;
  if (by.some(({ grain }) => grain) && (twins.length === 0 || isTime)) {
    const show = question.cue('onYear') || isTime ? 'changeFromLastYear' : 'changeFromPrevious';
    return { ...draft, measures: [...measures, { ...measure, show }], key: measures.length };
  }
  const period = placed.find(({ clue }) => clue.kind === 'period');
  const inOrder = isTime
    ? twins.toSorted((a, b) => String(a.condition.value).localeCompare(String(b.condition.value)))
    : twins.toReversed();
  const [from, to] = twins.length === 2 ? inOrder : period ? [periodBefore(period, question), period] : [];
  if (!from || !to) return undefined;
  const subtract = [only(measure, [to]), only(measure, [from])];
  return {
    by: by.filter((group) => !isSamePlace(group, to.condition)),
    placed: without(placed, [from, to]),
    measures: [...subtract.toReversed(), { subtract }, { subtract, show: 'percent' }],
    key: question.fraction || /fast|rate|率|[快幅速]/.test(question.text) ? 3 : 2,
  };
}

/** "The ratio of A to B": what follows B's first condition holds for both. */
function withRatio(draft: Draft, cue: Clue<'cue'>, question: Question): Draft | undefined {
  const { measures, placed } = draft;
  const given = measures.find(({ divide }) => divide);
  const between = question.clues.find((clue) =>
    question.language === 'zh' ? clue.at < cue.at && isCue(clue, 'to', 'and') : clue.at > cue.at && isCue(clue, 'to'),
  );
  const isNamed = (part: Measure): boolean => !!part.metric || question.says(part);
  const isRatio = cue.cue === 'ratio' && (between || given?.divide?.every(isNamed));
  if (!isRatio || (given?.divide && isAlike(...(given.divide as [Measure, Measure])) && !between)) return undefined;
  const [first, second = first] = (given?.divide ?? measures) as [Measure, Measure?];
  const sided = between
    ? placed.filter(
        ({ clue }) =>
          (question.language === 'zh' || clue.at > cue.at) &&
          (clue.kind !== 'period' || placed.some((other) => other.clue !== clue && other.clue.kind === 'period')),
      )
    : [];
  const [left, right] = [
    sided.filter(({ clue }) => clue.at < Number(between?.at)),
    sided.filter(({ clue }) => clue.at > Number(between?.at)),
  ];
  const [over, under] =
    question.language === 'zh' ? [left.slice(-1), right] : [left, right.slice(0, Math.max(1, left.length))];
  const divide = [only(first, over), only(second, under)];
  if (isAlike(divide[0], divide[1])) return undefined;
  const others = given ? measures.filter((one) => one !== given) : [];
  return {
    ...draft,
    measures: [...others, { divide }],
    placed: without(placed, [...over, ...under]),
    key: others.length,
  };
}

/** What is the part: the first thing after the verb in English, and the last before 占 in Chinese. */
function partOf(parts: readonly Clue[], cue: Clue<'cue'>, question: Question): Clue | undefined {
  const [earlier, later] = [parts.filter(({ at }) => at < cue.at), parts.filter(({ at }) => at > cue.at)];
  if (cue.cue === 'rate' || (question.language === 'zh' && !/^百分之|几成/.test(cue.text)))
    return earlier.at(-1) ?? later[0];
  const verb = question.clues.find((clue) => clue.at > cue.at && clue.clause === cue.clause && isCue(clue, 'be'));
  if (!verb && /as an? $/.test(question.text.slice(0, cue.at))) return earlier.at(-1) ?? later[0];
  return (verb && later.find(({ at }) => at > verb.at)) ?? later[0] ?? earlier.at(-1);
}

function withShare(draft: Draft, cue: Clue<'cue'>, question: Question): Draft | undefined {
  const { measures, by, placed } = draft;
  const [measure] = (measures[0]?.divide ?? measures) as [Measure];
  const isOfGroup = (clue: Clue): boolean =>
    clue === question.grain?.clue ||
    (clue.kind === 'name' &&
      !placed.some((one) => one.clue === clue) &&
      by.some((group) =>
        question
          .meant(clue)
          .some(({ table, column }) =>
            column ? column === group.column : table === group.table && table !== question.map.homeOf(measure),
          ),
      ));
  const things = question.clues.filter(
    (clue) => isOfGroup(clue) || placed.some((one) => one.clue === clue && clue.kind !== 'period'),
  );
  const periods = placed.filter(({ clue }) => clue.kind === 'period').map(({ clue }) => clue);
  const clue = partOf(things.length > 0 || by.length > 0 ? things : periods, cue, question);
  // With no base named, an amount's 占比 is of the total over the groups.
  const isOfTotal = cue.text === '占比' && by.length > 0 && measure.aggregate !== 'count';
  const own = isOfTotal ? undefined : placed.find((one) => one.clue === clue);
  if (!own)
    return by.length > 0 ? { ...draft, measures: [measure, { ...measure, show: 'shareOfTotal' }], key: 1 } : undefined;
  const part = placed.filter(
    (one) =>
      one === own ||
      (isSamePlace(one.condition, own.condition) && one.clue.kind !== 'period' && one.condition.test !== 'notEmpty'),
  );
  const divide = [only(measure, part), measure];
  const isFraction = cue.cue === 'ratio' && question.language === 'en';
  return {
    by: by.filter((group) => !isSamePlace(group, own.condition)),
    placed: without(placed, part),
    measures: [{ divide, ...(!isFraction && { show: 'percent' }) }, ...divide],
    key: 0,
  };
}

/** Several periods that are not compared: a row for each if they follow each other, and otherwise a figure for each. */
function withPeriods(draft: Draft, question: Question): Draft {
  const { measures, by, placed } = draft;
  const periods = placed.filter((one) => one.clue.kind === 'period' && placed.some((other) => isTwin(one, other)));
  const days = periods.map(({ clue }) => (clue as Clue<'period'>).days).sort();
  const [first, last] = [days[0], days.at(-1)];
  if (!periods[0] || !first || !last) return draft;
  const {
    clue,
    condition: { table, column },
  } = periods[0];
  const grain = GRAINS.find((one) => days.every((own) => periodFrom(own[0], one) === periodNamed(own)));
  const rest = without(placed, periods);
  if (!grain || days.some((own, place) => place > 0 && addDays(days[place - 1]?.[1] ?? '', 1) !== own[0]))
    return {
      ...draft,
      placed: rest,
      measures: measures.flatMap((measure) => periods.map((one) => only(measure, [one]))),
    };
  const hasRows =
    by.some((group) => isSamePlace(group, { table, column })) ||
    /together|combined|in all|[一总]共|合计/.test(question.text) ||
    question.cue('most', 'least', 'or');
  const group = { table, column, ...(!question.map.isYear({ table, column }) && { grain }) };
  const condition = periodOn({ table, column }, [first[0], last[1]], question.map);
  return { ...draft, by: hasRows ? by : [group, ...by], placed: [...rest, { clue, condition }] };
}

/** Null where the question asks for a change or a share that has nothing to be of. */
export function withComparisons(draft: Draft, question: Question): Draft | null {
  const { fraction } = question;
  if (draft.measures.some(({ subtract }) => subtract) && !fraction) return withPeriods(draft, question);
  const changed = withChange(draft, question);
  const isChange = changed && !(fraction?.cue === 'ratio' && draft.by.length > 0);
  const compared = isChange
    ? changed
    : fraction
      ? (withRatio(draft, fraction, question) ?? withShare(draft, fraction, question))
      : question.cue('change', 'onYear', 'onPrevious')
        ? undefined
        : draft;
  if (!compared) return null;
  const { measures, by } = compared;
  const isRunning =
    question.cue('running') &&
    (question.grain || question.cue('sort', 'descending')) &&
    by.length > 0 &&
    measures[0] &&
    partsOf(measures[0]).length === 0;
  const shown: Draft = isRunning
    ? { ...compared, measures: [...measures, { ...measures[0], show: 'runningTotal' }], key: measures.length }
    : compared;
  return withPeriods(shown, question);
}
