import { stem, stemsOf } from '../../../shared/language/stems.ts';
import { type Clue, isCue, ofKind } from '../clues/clue.ts';
import type { Placed } from './conditions.ts';
import { countedNouns } from './measures.ts';
import type { Question } from './question.ts';
import { isSamePlace } from './source-map.ts';

/** All of a plan's conditions must hold, so only values or periods of one column can be alternatives. */
function hasAlternatives(placed: readonly Placed[], question: Question): boolean {
  return question.clues.some((or) => {
    if (!isCue(or, 'or') || /^either$/i.test(or.text)) return false;
    const [left, right] = [placed.findLast(({ clue }) => clue.at < or.at), placed.find(({ clue }) => clue.at > or.at)];
    if (!left || !right || right.clue.negation) return false;
    const isListed = [left, right].every(({ condition }) => ['equals', 'during'].includes(condition.test));
    return !isListed || !isSamePlace(left.condition, right.condition);
  });
}

/** A period, a part of a text and a range have no opposite that is one condition. */
function deniesTooMuch(placed: readonly Placed[], question: Question): boolean {
  const isWithin = (clue: Clue): boolean =>
    placed.some((one) => one.condition.test === 'none' && one.clue.negation === clue.negation);
  return (
    placed.some(
      ({ clue, condition: { test } }) =>
        clue.negation && test !== 'none' && (clue.kind === 'period' || test === 'contains' || test === 'startsWith'),
    ) ||
    ofKind(question.clues, 'number').some((clue) => {
      const [, high] = question.rangeOf(clue);
      return high?.negation && high.negation === clue.negation && high !== clue && !isWithin(clue);
    })
  );
}

/** What no plan can say, though each of its words is understood. */
export function isUnsayable(placed: readonly Placed[], subject: string, question: Question): boolean {
  const isAgainstAverage = /(?:above|below|than|[高低大小]于|超过).{0,20}(?:average|mean|median|平均|中位数)/i.test(
    question.text,
  );
  // That one of a region's customers has no order does not say that the region has none.
  const which = question.cue('which', 'list');
  const noun =
    countedNouns(question)[0] ?? (which && !question.cue('most', 'least') ? question.nounAfter(which) : undefined);
  const thing = noun && question.thingOf(noun, subject);
  const isAbsentFromGroup =
    thing?.column &&
    !question.map.isIdentity(thing) &&
    !question.map.isAmount(thing) &&
    placed.some(({ condition }) => condition.test === 'none');
  const isSelfJoin = /\bsame \w+ as\b|[和与跟].{1,12}(?:相同|同一)/i.test(question.text);
  return (
    Boolean(question.cue('intricate') || isAbsentFromGroup || isAgainstAverage || isSelfJoin) ||
    question.names.some((name) => isOutOfReach(name, subject, question)) ||
    hasAlternatives(placed, question) ||
    deniesTooMuch(placed, question)
  );
}

/** A table that nothing relates to the subject, and that none of the subject's own columns is named after. */
function isOutOfReach({ isWhole, places, text }: Clue<'name'>, subject: string, { map }: Question): boolean {
  const isOwnColumn =
    map.where(({ table, column }) => table === subject && stemsOf(column).includes(stem(text))).length > 0;
  return (
    isWhole &&
    !isOwnColumn &&
    !text.endsWith('ed') &&
    places.some(({ column }) => !column) &&
    places.every(({ table }) => !map.way(subject, table))
  );
}
