import type { Caveat } from '../../../shared/contracts/caveats.ts';
import type { Measure } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { conceptsIn } from '../../../shared/language/concepts.ts';
import { isHan, stem } from '../../../shared/language/stems.ts';
import type { Place } from '../clues/clue.ts';
import { isDeadline } from '../clues/vocabulary.ts';
import { firstOfShape } from '../prompts/schema-text.ts';
import type { Composed } from './compose.ts';
import { tableOfLostGroups } from './havings.ts';
import { idleCues, idleGroups, idleNames } from './idle-words.ts';
import { isTakings } from './measures.ts';
import { unexplained } from './missing.ts';
import type { Option } from './options.ts';
import type { Question } from './question.ts';
import type { ColumnPlace, SourceMap } from './source-map.ts';
import { isSamePlace } from './source-map.ts';

// What the planner could not be sure of, which is said beside its answer.

/** These say what they measure. */
const IMPLYING = /expensive|cheap|pric|heav|light|long|short|tall|old|young|最[贵便重轻长短久]/i;

/** What "how much" and "how many" mean where nothing else is said. */
function isUsualMeasure({ table, column }: Measure, map: SourceMap): boolean {
  const isQuantity = (place: ColumnPlace): boolean => conceptsIn(place.column).at(-1) === 'unit';
  return [isTakings, isQuantity].some((isOfKind) => {
    const [only, another] = map.where((place) => place.table === table && map.isAmount(place) && isOfKind(place));
    return only?.column === column && !another;
  });
}

/** One of several dates that all rows have, when neither the question nor a metric says which. */
function isGuessedDate(place: Partial<Place>, question: Question): boolean {
  const { map } = question;
  const dates = map.where(
    (other) => other.table === place.table && map.isDate(other) && !map.hasEmpties(other) && !isDeadline(other.column),
  );
  const isOfMetric = map.metrics.some(({ date }) => date && isSamePlace(date, place));
  const isOfRows = stem(place.column?.split('_')[0] ?? '') === stem(place.table ?? '');
  return (
    dates.length > 1 &&
    dates.some((date) => isSamePlace(date, place)) &&
    !isOfMetric &&
    !isOfRows &&
    !question.says(place)
  );
}

export function caveatsAbout(
  { inquiry, unused }: Composed,
  question: Question,
  options: readonly Option[],
  isFollowUp: boolean,
): Caveat[] {
  const { map, clues } = question;
  const { plan } = inquiry;
  const caveats: Caveat[] = [];
  const [names, left] = [
    idleNames(plan, question),
    [...unused, ...idleCues(inquiry, question), ...idleGroups(inquiry, question)],
  ];
  if (left.length + names.length > 0) {
    const kind = left.length > 0 || names.some(({ isWhole }) => isWhole) ? 'ignored' : 'unsure';
    caveats.push({ kind, ...say('caveat.ignored', { words: [...left, ...names].map(({ text }) => text) }) });
  }
  const unknown = unexplained(question, options);
  if (unknown.length > 0)
    caveats.push({ kind: 'unsure', ...say('caveat.unknownWords', { words: unknown.map(({ text }) => text) }) });

  const spelled = JSON.stringify(plan);
  for (const clue of clues.filter(({ isGuess }) => isGuess)) {
    const names =
      clue.kind === 'value'
        ? clue.values.map(({ value }) => value)
        : clue.kind === 'name'
          ? clue.places.map(({ table, column }) => column ?? table)
          : [];
    const taken = names.find((name) => spelled.includes(JSON.stringify(name)));
    // A translation shows for itself in the answer.
    const isSaidToo =
      clue.kind === 'name' && clue.places.some((place) => question.mentionsOf(place).some(({ isGuess }) => !isGuess));
    if (taken && !isSaidToo && isHan(taken) === isHan(clue.text))
      caveats.push({ kind: 'unsure', ...say('caveat.guessed', { word: clue.text, taken }) });
  }

  const [unsaid] = plan.measures
    .flatMap((one) => [one, ...partsOf(one)])
    .filter((one) => map.isAmount(one) && !one.times && !one.minus && !question.says(one));
  const isOneOfSeveral = unsaid && map.where((place) => place.table === unsaid.table && map.isAmount(place)).length > 1;
  if (isOneOfSeveral && !isFollowUp && !isUsualMeasure(unsaid, map) && !IMPLYING.test(question.text))
    caveats.push({ kind: 'unsure', ...say('caveat.unnamed', { column: unsaid.column ?? '' }) });

  const dated = [...(plan.by ?? []), ...(plan.where ?? []), ...plan.measures.flatMap(({ where = [] }) => where)];
  const guessedDate = isFollowUp ? undefined : dated.find((place) => isGuessedDate(place, question));
  if (guessedDate) caveats.push({ kind: 'unsure', ...say('caveat.unnamedDate', { column: guessedDate.column ?? '' }) });

  const lacked = tableOfLostGroups(inquiry, question);
  if (lacked) caveats.push({ kind: 'unsure', ...say('caveat.lostGroups', { table: lacked }) });

  const { tables } = map.briefing;
  const read = tables.find(({ name }) => name === map.homeOf(plan.measures[0]));
  const others = read
    ? tables.filter((other) => other !== read && firstOfShape(tables, other) === firstOfShape(tables, read))
    : [];
  const isNamed =
    read &&
    question
      .mentionsOf({ table: read.name })
      .some((name) => name.isWhole || !others.some((other) => other.name.includes(name.text.toLowerCase())));
  if (read && others.length > 0 && !isNamed)
    caveats.push({
      kind: 'unsure',
      ...say('caveat.siblings', { table: read.name, others: others.slice(0, 12).map(({ name }) => name) }),
    });
  return caveats;
}
