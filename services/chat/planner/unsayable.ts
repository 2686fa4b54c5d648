import { stem, stemsOf } from '../../../shared/language/stems.ts';
import type { Clue } from '../clues/clue.ts';
import type { Placed } from './conditions.ts';
import type { Question } from './question.ts';
import { isSamePlace } from './source-map.ts';
/** What no plan can say, though each of its words is understood. */
export function isUnsayable(placed: readonly Placed[], subject: string, question: Question): boolean {
  const either = question.cue('or');
  const [left, right] = either
    ? [placed.findLast(({ clue }) => clue.at < either.at), placed.find(({ clue }) => clue.at > either.at)]
    : [];
  const isAcrossColumns = left && right && !right.clue.negation && !isSamePlace(left.condition, right.condition);
  const isAgainstAverage = /(?:above|below|than|[高低大小]于|超过).{0,20}(?:average|mean|median|平均|中位数)/i.test(
    question.text,
  );
  const isSelfJoin = /\bsame \w+ as\b|[和与跟].{1,12}(?:相同|同一)/i.test(question.text);
  return (
    Boolean(isAcrossColumns || isAgainstAverage || isSelfJoin) ||
    question.names.some((name) => isOutOfReach(name, subject, question)) ||
    placed.some(({ clue, condition }) => clue.negation && condition.test === 'during')
  );
}

/** A table that nothing relates to the subject, and that none of the subject's own columns is named after. */
function isOutOfReach({ isWhole, places, text }: Clue<'name'>, subject: string, { map }: Question): boolean {
  const isOwnColumn =
    map.where(({ table, column }) => table === subject && stemsOf(column).includes(stem(text))).length > 0;
  return (
    isWhole &&
    !isOwnColumn &&
    places.some(({ column }) => !column) &&
    places.every(({ table }) => !map.way(subject, table))
  );
}
