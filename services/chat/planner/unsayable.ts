import { stem, stemsOf } from '../../../shared/language/stems.ts';
import type { Clue } from '../clues/clue.ts';
import type { Placed } from './conditions.ts';
import { countedNouns } from './measures.ts';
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
    Boolean(question.cue('intricate') || isAcrossColumns || isAbsentFromGroup || isAgainstAverage || isSelfJoin) ||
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
    !text.endsWith('ed') &&
    places.some(({ column }) => !column) &&
    places.every(({ table }) => !map.way(subject, table))
  );
}
