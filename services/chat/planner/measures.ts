import type { Aggregate, Measure, PlanCondition } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import type { Concept } from '../../../shared/language/concepts.ts';
import { conceptsIn, kindOfName } from '../../../shared/language/concepts.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { isCue, ofKind, touch } from '../clues/clue.ts';
import { isAlike, withoutRepeats } from './alike.ts';
import { dateSpans } from './options.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
import type { ColumnPlace } from './source-map.ts';
import { best, isSamePlace } from './source-map.ts';
// Settles what is measured. Where the question's own words say it, they come before the model's choice.

export const rowsOf = (table: string): Measure => ({ table, aggregate: 'count' });

/** What "how many" or "the most" is said of. */
export function measureOfNoun(noun: Clue<'name'>, table: string, question: Question): Measure {
  const { map } = question;
  const thing = question.thingOf(noun, table);
  // "How many sign-ups" counts rows, though it is their date that has the word.
  if (!thing.column || (map.isDate(thing) && !noun.isWhole)) return rowsOf(thing.table);
  return { ...thing, aggregate: map.isAmount(thing) ? aggregateFor(thing, question) : 'countDistinct' };
}

export function aggregateFor(place: Partial<Place>, question: Question): Aggregate {
  if (question.cue('median')) return 'median';
  return question.cue('average') || (!question.map.isAdditive(place) && !question.cue('sum')) ? 'average' : 'sum';
}

export function countedNouns(question: Question): Clue<'name'>[] {
  return ofKind(question.clues, 'cue').flatMap((cue) => {
    if (cue.cue !== 'count') return [];
    const lead = question.before(cue);
    // 客户数 has its noun in front.
    if (/数/.test(cue.text)) return lead?.kind === 'name' && touch(lead, cue) ? lead : [];
    const subject = isCue(lead, 'be') && lead.text === '有' ? question.before(lead) : undefined;
    const isOwn =
      subject?.kind === 'name' &&
      question.meant(subject).some(({ column }) => !column) &&
      !question.cue('each', 'which') &&
      !/[件份台元]/.test(question.text.slice(cue.end));
    return question.nounAfter(cue) ?? (isOwn ? subject : []);
  });
}

export const isTakings = ({ column = '' }: Partial<Place>): boolean =>
  /(?:^|_)total$/.test(column) || conceptsIn(column).some((concept) => concept === 'revenue' || concept === 'amount');

/** What "revenue" is where the source has a quantity and a price, and no column of their product. */
function takings(table: string, question: Question): Measure | undefined {
  const { map, names } = question;
  const isAsked = names.some(
    ({ text }) =>
      conceptsIn(text).some((concept) => ['revenue', 'amount', 'spend'].includes(concept)) &&
      (!/^sales?$/i.test(text) || question.asksForSum),
  );
  if (!isAsked || map.where((place) => map.isAmount(place) && isTakings(place)).length > 0) return undefined;
  const having = (concept: Concept): ColumnPlace[] =>
    map.where((place) => map.isAmount(place) && conceptsIn(place.column).at(-1) === concept);
  const units = best(having('unit'), (place) => -map.distance(table, place.table));
  const price =
    units &&
    having('price').find((place) => map.way(units.table, place.table) && !map.isToMany(units.table, place.table));
  return price && { ...units, times: price, aggregate: question.cue('average') ? 'average' : 'sum' };
}

function settled(measure: Measure, sketch: Sketch, question: Question, spare: readonly ColumnPlace[]): Measure {
  const { map } = question;
  if (measure.divide) return { divide: measure.divide.map((part) => settled(part, sketch, question, spare)) };
  const { table = sketch.table, column, aggregate, times, minus } = measure;
  if (!column || !aggregate) return measure;
  const place = { table, column };
  // "How many clicks" are the sum of a column of them.
  if (aggregate === 'count' && map.isAdditive(place) && question.says(place))
    return { ...place, aggregate: aggregateFor(place, question) };
  if (aggregate.startsWith('count')) {
    const isOwnRow = map.isIdentity(place) && !map.parentOf(place);
    return isOwnRow || (aggregate === 'count' && !(question.says(place) && map.hasEmpties(place)))
      ? rowsOf(table)
      : measure;
  }
  if (map.isDate(place))
    return minus && aggregate === 'sum' && !question.cue('sum') ? { ...measure, aggregate: 'average' } : measure;
  const other = times ?? minus;
  // Arithmetic that nobody asked for is kept only where the table has no amount of money ready made.
  const ready = map.where((one) => one.table === table && map.isAdditive(one) && isTakings(one))[0];
  const isNeeded = other && (question.says(other) || minus || !ready);
  const field = isNeeded ? measure : question.says(place) && !other ? place : (spare[0] ?? (other && ready) ?? place);
  const isExtreme = aggregate === 'max' || aggregate === 'min';
  const which = question.cue('which');
  const noun = which && question.nounAfter(which);
  const thing = noun && question.thingOf(noun, table);
  // "Which dish sold most" is about each dish's total, and not its one largest row.
  const isOfGroups =
    thing &&
    !map.isDate(thing) &&
    (thing.table !== table || (!!thing.column && !map.isIdentity(thing) && !map.isAmount(thing))) &&
    !/single|单笔|一[笔次]/i.test(question.text);
  if (isExtreme && !((isOfGroups || (question.grain && !question.cue('each'))) && map.isAdditive(field)))
    return { ...field, aggregate };
  const isAsAsked =
    aggregate === 'sum'
      ? question.cue('sum') || (isNeeded && !question.cue('average', 'median'))
      : question.cue('average') && !question.cue('median');
  return { ...field, aggregate: isAsAsked && !isExtreme ? aggregate : aggregateFor(field, question) };
}

/** The two things of "the ratio of A to B", where it names both. */
function sidesOfRatio(table: string, question: Question): Measure[] | undefined {
  const ratio = question.cue('ratio');
  const to = question.clues.find((clue) => ratio && clue.at > ratio.at && isCue(clue, 'to'));
  const sides = [ratio, to].flatMap((cue) => {
    const next =
      cue &&
      question.clues.find(
        (clue) => clue.at >= cue.end && !isCue(clue, 'sum', 'count', 'distinct') && clue.kind !== 'value',
      );
    return next?.kind === 'metric'
      ? { metric: next.metric }
      : next?.kind === 'name' &&
          !question.cue('average') &&
          (next.isWhole || !question.map.isId(question.thingOf(next, table)))
        ? measureOfNoun(next, table, question)
        : [];
  });
  const isPlain = sides.every(({ aggregate }: Measure) => aggregate !== 'countDistinct');
  return sides.length === 2 && isPlain && !isAlike(sides[0], sides[1])
    ? sides
    : sides.length === 2 && sides.every((side: Measure) => side.aggregate === 'count')
      ? sides
      : undefined;
}

/** "Revenue minus spend", and "the difference between" them. */
function differenceAskedFor(table: string, question: Question): Measure | undefined {
  const cue =
    question.cue('minus') ?? question.clues.find((clue) => isCue(clue, 'change') && /difference|差/.test(clue.text));
  const sides = question.clues.flatMap((clue): Measure | [] => {
    if (clue.kind === 'metric') return { metric: clue.metric };
    return clue.kind === 'name' && question.map.isAmount(question.thingOf(clue, table))
      ? measureOfNoun(clue, table, question)
      : [];
  });
  const subtract = withoutRepeats(sides);
  return cue && subtract.length === 2 ? { subtract } : undefined;
}

/** "How many days" and "how long" are between two dates of a row, unless a column has the answer ready. */
function spanAskedFor(sketch: Sketch, question: Question): Measure | undefined {
  const { map, clues } = question;
  const isAsked =
    question.cue('span') ||
    clues.some(
      (clue) =>
        isCue(clue, 'day') &&
        (isCue(question.before(clue), 'count', 'average') ||
          /in $/.test(question.text.slice(0, clue.at)) ||
          isCue(question.after(clue), 'count')),
    );
  if (!isAsked || map.where(map.isAmount).some((place) => question.says(place))) return undefined;
  const score = (span: ColumnPlace & { minus: ColumnPlace }): number =>
    2 * question.wordsFor(span) +
    question.wordsFor(span.minus) +
    Number(sketch.items.some((item) => 'measure' in item && isSamePlace(item.measure, span))) -
    map.distance(sketch.table, span.table) / 10;
  const span = best(dateSpans(question), score);
  if (
    map
      .where(map.isAmount)
      .some(({ table, column }) => table === span?.table && /day|duration|hour|minute|天数|时长/.test(column))
  )
    return undefined;
  const extreme = question.cue('average', 'which', 'each') ? undefined : question.cue('most', 'least');
  return (
    span && { ...span, aggregate: extreme ? (extreme.cue === 'most' ? 'max' : 'min') : aggregateFor(span, question) }
  );
}

/** Empty where the question asks for rows, and not for figures. `taken` are the columns that its conditions are on. */
export function settleMeasures(sketch: Sketch, question: Question, taken: readonly PlanCondition[]): Measure[] {
  const { map, clues } = question;
  const span = spanAskedFor(sketch, question);
  const worked =
    span ??
    differenceAskedFor(sketch.table, question) ??
    (countedNouns(question).every(({ text }) => kindOfName(text) === 'money')
      ? takings(sketch.table, question)
      : undefined);
  if (worked) return [worked];
  const items = [...sketch.items, ...(sketch.order ? [sketch.order.item] : [])];
  const isAskedFor = ({ divide = [] }: Measure): boolean =>
    !!question.cue('ratio') ||
    (!!question.cue('rate') && !question.fraction) ||
    divide.every(
      (part) => part.metric || question.says(part) || (question.says({ table: part.table }) && !part.column),
    );
  const written = items.flatMap((item) => ('measure' in item && isAskedFor(item.measure) ? item.measure : []));
  const isUsed = (place: Partial<Place>): boolean =>
    [
      ...written.flatMap((one) => [one, one.times ?? {}, one.minus ?? {}, ...partsOf(one)]),
      ...taken,
      ...taken.map(({ minus }) => minus ?? {}),
    ].some((one) => isSamePlace(one, place));
  const spare = question.names
    .filter((name) => !question.meant(name).some(isUsed))
    .map((name) => question.thingOf(name, sketch.table))
    .filter((place): place is ColumnPlace => map.isAmount(place));
  const sides = sidesOfRatio(sketch.table, question);
  const own = written.map((measure, place) =>
    sides && (measure.divide || (place === 0 && !written.some(({ divide }) => divide)))
      ? { divide: sides }
      : settled(measure, sketch, question, spare),
  );

  const metrics = ofKind(clues, 'metric').map(({ metric }): Measure => ({ metric }));
  const nouns = countedNouns(question).map((noun) => measureOfNoun(noun, sketch.table, question));
  const counted =
    nouns.length === 0 && /(?:多少|几)[笔条次]|how (?:many times|often)/i.test(question.text) && metrics.length === 0
      ? [rowsOf(sketch.table)]
      : nouns;
  const isRatio = own.some(({ divide }) => divide);
  // A count of rows that nothing speaks for gives way to an amount that is named.
  const named =
    own.length === 1 &&
    isAlike(own[0], rowsOf(own[0]?.table ?? '')) &&
    counted.length + metrics.length === 0 &&
    (!question.fraction || question.cue('change')) &&
    spare[0];
  const asked = isRatio
    ? []
    : [...metrics, ...counted, ...(named ? [{ ...named, aggregate: aggregateFor(named, question) }] : [])];
  const isSaid = (measure: Measure): boolean =>
    partsOf(measure).length > 0 ||
    (measure.column
      ? question.says(measure) ||
        !!measure.minus ||
        (metrics.length === 0 && question.asksForSum && !!question.cue('and'))
      : asked.length === 0 && !!question.cue('count'));
  // One that nothing in the question speaks for was the model's try at one of those that it names.
  const kept = own.map((one) =>
    asked.length === 0 ||
    asked.some((other) => isAlike(other, one)) ||
    (isSaid(one) && !asked.some((other) => isSamePlace(other, one)))
      ? one
      : undefined,
  );
  const missing = asked.filter((one) => !kept.some((other) => isAlike(other, one)));
  const placeOf = (one: Measure): number => question.mentionsOf(one)[0]?.at ?? Number.NaN;
  const found = withoutRepeats([...kept.flatMap((one) => one ?? missing.shift() ?? []), ...missing]);
  const all = found.some((one) => Number.isNaN(placeOf(one))) ? found : found.sort((a, b) => placeOf(a) - placeOf(b));
  if (all.length > 1 && !question.cue('and', 'count') && !/[,，、]/.test(question.text))
    return all.filter((one, place) => place === 0 || isSaid(one) || one.metric);
  const isIdle = (one: Measure): boolean => !!one.column && !one.minus && !question.says(one) && map.isAmount(one);
  // A share is of rows, unless something to add up is named.
  return question.fraction && !question.cue('sum') && ofKind(clues, 'unknown').length === 0
    ? withoutRepeats(all.map((one) => (isIdle(one) ? rowsOf(sketch.table) : one)))
    : all;
}
