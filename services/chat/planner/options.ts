import Big from 'big.js';
import type { Days } from '../../../shared/contracts/periods.ts';
import { ALL_DAYS, periodNamed } from '../../../shared/contracts/periods.ts';
import type { Comparison, PlanCondition } from '../../../shared/contracts/plans.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { isCue, ofKind, touch } from '../clues/clue.ts';
import { isDeadline } from '../clues/vocabulary.ts';
import type { Question } from './question.ts';
import type { ColumnPlace, SourceMap } from './source-map.ts';
// The conditions that a question's clues can stand for. A model only chooses among these.

/** One clue, with each condition that it may mean. */
export interface Option {
  clue: Clue;
  candidates: PlanCondition[];
  /** If not, it holds only where the model chooses it. */
  isRequired: boolean;
}

/** A row goes on while such a date is empty. */
const ENDINGS = /leav|left|cancel|end|clos|terminat|resolv|churn|return|离职|注销|结束|关闭|解决|归还/;
const OPPOSITES: Record<Comparison, Comparison> = {
  equals: 'notEquals',
  notEquals: 'equals',
  lessThan: 'atLeast',
  atLeast: 'lessThan',
  greaterThan: 'atMost',
  atMost: 'greaterThan',
};

/** With its negation taken in. */
export const testOf = ({ test = 'equals', negation }: Clue<'number'>): Comparison =>
  negation ? OPPOSITES[test] : test;

/** 15% is 0.15 to what is kept as a fraction. */
export const valueFor = ({ value, isPercent }: Clue<'number'>, isFraction: boolean): string =>
  isPercent && isFraction ? Big(value).div(100).toFixed() : value;

export function periodOn(place: Partial<Place>, [first, last]: Days, map: SourceMap): PlanCondition {
  const cut = (day: string): string => (map.isYear(place) ? day.slice(0, 4) : day);
  if (first === ALL_DAYS[0]) return { ...place, test: 'atMost', value: cut(last) };
  if (last === ALL_DAYS[1]) return { ...place, test: 'atLeast', value: cut(first) };
  if (!map.isYear(place)) return { ...place, test: 'during', value: periodNamed([first, last]) };
  const years = Array.from({ length: Math.min(200, Number(cut(last)) - Number(cut(first)) + 1) }, (_, step) =>
    String(Number(cut(first)) + step),
  );
  return years.length === 1
    ? { ...place, test: 'equals', value: cut(first) }
    : { ...place, test: 'oneOf', values: years };
}

function ofPeriod({ days }: Clue<'period'>, { map }: Question): PlanCondition[] {
  const isYears = days[0].endsWith('-01-01') && days[1].endsWith('-12-31');
  return map
    .where((place) => map.isDate(place) || (isYears && map.isYear(place)))
    .map((place) => periodOn(place, days, map));
}

function ofValue(clue: Clue<'value'>, question: Question): PlanCondition[] {
  const pattern = [question.before(clue), question.after(clue)].find((near) => isCue(near, 'startsWith', 'contains'));
  return clue.values.map(({ value, ...place }): PlanCondition => {
    if (pattern || clue.part)
      return { ...place, test: isCue(pattern, 'startsWith') ? 'startsWith' : 'contains', value: clue.text };
    return { ...place, test: clue.negation ? 'notEquals' : 'equals', value };
  });
}

function ofNumber(clue: Clue<'number'>, question: Question): PlanCondition[] {
  const { map } = question;
  const [lead, next] = [question.before(clue), question.after(clue)];
  const on = (place: Partial<Place>): PlanCondition => ({
    ...place,
    test: testOf(clue),
    value: valueFor(clue, map.isFraction(place)),
  });
  if (!clue.test) {
    // "Customer 42" and "a rating of 5", but not "the five customers".
    const places =
      lead?.kind === 'name' &&
      /^\s*(?:#|of|is|no\.?|number|id|[是为])?\s*$/i.test(question.text.slice(lead.end, clue.at))
        ? question.meant(lead)
        : [];
    const stars =
      next?.kind === 'name' && touch(clue, next) && !question.cue('most', 'least')
        ? question.meant(next).filter(map.isAmount)
        : [];
    const marks = /[分星]$/.test(clue.text)
      ? map.where(({ column }) => /rating|score|stars|评分|得分|分数|星/.test(column))
      : [];
    return [...places, ...stars, ...marks]
      .flatMap((place) => (place.column ? place : (map.keyOf(place.table) ?? [])))
      .filter((place) => isNumeric(map.at(place)?.type ?? 'text'))
      .map(on);
  }
  const spans =
    isCue(next, 'day') && !map.where(map.isAmount).some((place) => question.says(place)) ? dateSpans(question) : [];
  return spans.length > 0
    ? spans.map(({ minus, ...place }) => ({ ...on(place), minus }))
    : map.where(map.isAmount).map(on);
}

/** Each date less an earlier one of its row. */
export function dateSpans({ map }: Question): (ColumnPlace & { minus: ColumnPlace })[] {
  const dates = map.where(map.isDate);
  return dates.flatMap((place, index) =>
    dates.slice(0, index).flatMap((minus) => (minus.table === place.table ? { ...place, minus } : [])),
  );
}

function ofName(clue: Clue<'name'>, question: Question): Omit<Option, 'clue'> {
  const { map } = question;
  const [lead, next] = [question.before(clue), question.after(clue)];
  const near = [lead, next, next && isCue(next, 'be') ? question.after(next) : undefined];
  const isEmpty = near.some((one) => isCue(one, 'empty')) !== (clue.negation !== undefined);
  const isQualifier = [lead, next].some(
    (one) => (one?.kind === 'value' || one?.kind === 'number') && one.negation === clue.negation && touch(one, clue),
  );
  // "Never rented" is about rows, though it is the rent that has the word.
  const isVerb =
    !clue.isWhole && /never|从/i.test(clue.negation?.text ?? '') && !question.meant(clue).some(map.hasEmpties);
  const isOfRows = clue.negation && (isVerb || clue.places.some(({ column }) => !column));
  const columns = isQualifier || isOfRows ? [] : question.meant(clue).filter(({ column }) => column);
  const flags = columns.filter((place) => map.answersIn(place));
  // "By VIP" asks for groups, and "by VIP clients" for some of the clients.
  const isAdjective = next?.kind === 'name' && touch(clue, next) && next.places.some(({ column }) => !column);
  if (flags.length > 0 && (isAdjective || !isCue(lead, 'each', 'per')))
    return {
      isRequired: true,
      candidates: flags.map((place) => ({
        ...place,
        test: 'equals',
        value: map.answersIn(place)?.[clue.negation ? 1 : 0],
      })),
    };
  if (isEmpty) {
    const isZero = (place: Place): boolean => map.isAmount(place) && !map.hasEmpties(place);
    const candidates = columns.filter(
      (place) => map.hasEmpties(place) || map.isAmount(place) || (!clue.negation && !map.isIdentity(place)),
    );
    return {
      isRequired: true,
      candidates: candidates.map((place) =>
        isZero(place) ? { ...place, test: 'equals', value: '0' } : { ...place, test: 'empty' },
      ),
    };
  }
  const candidates = columns.flatMap((place): PlanCondition | [] => {
    if (map.isAmount(place) && Number(map.at(place)?.facts?.range?.min) === 0)
      return { ...place, test: 'greaterThan', value: '0' };
    return map.hasEmpties(place) && (map.isDate(place) || map.isAmount(place)) ? { ...place, test: 'notEmpty' } : [];
  });
  // "Orders with a rating".
  return {
    isRequired:
      /(?:\b(?:with|have|has|had) an? |(?<!没)有)$/.test(question.text.slice(0, clue.at)) && next?.kind !== 'number',
    candidates,
  };
}

/** A text that is quoted, or that follows "starts with", is looked for in what rows are called. */
function ofText(clue: Clue, question: Question): PlanCondition[] {
  const { map } = question;
  const pattern = [question.before(clue), question.after(clue)].find((near) => isCue(near, 'startsWith', 'contains'));
  if (!pattern) return [];
  const test = isCue(pattern, 'startsWith') ? 'startsWith' : 'contains';
  const texts = map.where(
    (place) => map.at(place)?.type === 'text' && (question.says(place) || (map.isIdentity(place) && !map.isId(place))),
  );
  return texts.map((place) => ({ ...place, test, value: clue.text }));
}

/** "Output below plan". */
function ofTwoColumns(cue: Clue<'cue'>, question: Question): PlanCondition[] {
  const [left = [], right = []] = [question.names.findLast(({ at }) => at < cue.at), question.nounAfter(cue)].map(
    (name) =>
      name?.clause === cue.clause
        ? question.meant(name).filter((place): place is ColumnPlace => question.map.isAmount(place))
        : [],
  );
  const test = cue.cue === 'above' ? 'greaterThan' : 'lessThan';
  return left.flatMap((place) =>
    right.flatMap((minus): PlanCondition | [] =>
      minus.table === place.table && minus.column !== place.column ? { ...place, minus, test, value: '0' } : [],
    ),
  );
}

function optionOf(clue: Clue, question: Question): Omit<Option, 'clue'> {
  const texts = clue.kind === 'unknown' || clue.kind === 'value' ? ofText(clue, question) : [];
  if (texts.length > 0) return { isRequired: true, candidates: texts };
  if (clue.kind === 'period') return { isRequired: true, candidates: ofPeriod(clue, question) };
  if (clue.kind === 'value') return { isRequired: clue.isSure, candidates: ofValue(clue, question) };
  if (clue.kind === 'number') return { isRequired: true, candidates: ofNumber(clue, question) };
  if (clue.kind === 'name') return ofName(clue, question);
  if (isCue(clue, 'above', 'below')) return { isRequired: true, candidates: ofTwoColumns(clue, question) };
  if (
    isCue(clue, 'ongoing') &&
    question.after(clue)?.kind !== 'value' &&
    !isCue(question.after(clue), 'not', 'no', 'ongoing')
  ) {
    const ends = question.map.where(
      (place) => question.map.isDate(place) && question.map.hasEmpties(place) && ENDINGS.test(place.column),
    );
    const isOwn = ({ table }: Place): boolean =>
      question.says({ table }) ||
      ofKind(question.clues, 'value').some(({ values }) => values[0]?.table === table) ||
      question.map.briefing.tables.length === 1;
    return {
      isRequired: true,
      candidates: ends.filter(isOwn).map((place) => ({ ...place, test: clue.negation ? 'notEmpty' : 'empty' })),
    };
  }
  if (!isCue(clue, 'late')) return { isRequired: false, candidates: [] };

  const pairs = dateSpans(question).flatMap(({ minus, ...place }) =>
    isDeadline(place.column) ? { ...minus, minus: place } : isDeadline(minus.column) ? { ...place, minus } : [],
  );
  return {
    isRequired: true,
    candidates: pairs
      .reverse()
      .map((pair) => ({ ...pair, test: /time|[按准]时/i.test(clue.text) ? 'atMost' : 'greaterThan', value: '0' })),
  };
}

export function optionsOf(question: Question): Option[] {
  return question.clues.flatMap((clue) => {
    const option = clue.isIncluded ? undefined : optionOf(clue, question);
    return option?.candidates.length ? { clue, ...option } : [];
  });
}
