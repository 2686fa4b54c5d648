import type { Inquiry, Measure, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import type { Place } from '../clues/clue.ts';
import { isCue } from '../clues/clue.ts';
import { withoutRepeats } from './alike.ts';
import type { Placed } from './conditions.ts';
import { sortedGroup } from './groups.ts';
import { aggregateFor, rowsOf } from './measures.ts';
import type { Question } from './question.ts';
import type { Ranking } from './ranking.ts';
import type { Sketch } from './sketch.ts';
import { isSamePlace } from './source-map.ts';
// A question may ask for rows, and not for figures.

/** The figure that a listed amount stands for, where its rows are many to each of the things that are listed. */
export function measuresOfListing(
  columns: readonly PlanGroup[],
  placed: readonly Placed[],
  question: Question,
): Measure[] {
  const { map } = question;
  const amounts = columns.filter(map.isAmount);
  const [first] = amounts;
  if (!first?.table) {
    // Cities are listed once each, however many rows have them.
    const [named] = columns;
    const isOfOne = placed.some(
      ({ condition }) => condition.test === 'equals' && condition.table === named?.table && map.isIdentity(condition),
    );
    return named?.table &&
      !isOfOne &&
      !columns.some((one) => map.isIdentity(one) || map.isDate(one)) &&
      !question.cue('most', 'least', 'last', 'first')
      ? [rowsOf(named.table)]
      : [];
  }
  const isOwnRow = (place: Partial<Place>): boolean =>
    map.isIdentity(place) && !map.isToMany(place.table ?? '', first.table ?? '');
  const isOfOneRow = question
    .mentionsOf({ table: first.table })
    .some(
      (name) =>
        !map.isAdditive(first) ||
        (isCue(question.before(name), 'most', 'least', 'last') && !/most/i.test(question.before(name)?.text ?? '')),
    );
  const isSummary = question.cue('average', 'median') || (question.cue('sum') && !columns.some(isOwnRow));
  const isRows = [...columns, ...placed.map(({ condition }) => condition)].some(isOwnRow) || isOfOneRow;
  const isWithinEach =
    /each|every|[每各]/i.test(question.cue('each')?.text ?? '') &&
    question.cue('most', 'least') &&
    columns.length > amounts.length + 1;
  if (isRows && !isSummary && !isWithinEach) return [];
  const extreme =
    (columns.length === amounts.length || isRows) && !isSummary ? question.cue('most', 'least') : undefined;
  return amounts.map((place) => ({
    ...place,
    aggregate: extreme ? (extreme.cue === 'most' ? 'max' : 'min') : aggregateFor(place, question),
  }));
}

/** The table that has one row for each line of the list. */
export function tableOfListing(columns: readonly PlanGroup[], fallback: string, { map }: Question): string {
  const tables = columns.flatMap(({ table }) => table ?? []);
  return tables.find((table) => tables.every((other) => !map.isToMany(table, other))) ?? tables[0] ?? fallback;
}

export function listing(
  table: string,
  given: readonly PlanGroup[],
  where: PlanCondition[],
  sketch: Sketch,
  ranking: Ranking,
  question: Question,
): Inquiry {
  const { map, language } = question;
  const { isDescending, limit, isExtreme } = ranking;
  const label = given.some((one) => !map.isAmount(one) && !map.isDate(one)) ? undefined : map.labelOf(table, language);
  const said = question.names
    .map((name) => question.thingOf(name, table))
    .filter((place) => map.isAmount(place) && place.table === table);
  const by = withoutRepeats([...(label ? [label] : []), ...given, ...said])
    .slice(0, 6)
    .sort((a, b) => Number(map.isAmount(a)) - Number(map.isAmount(b)));
  const ordered = sketch.order && 'group' in sketch.order.item ? sketch.order.item.group : {};
  const isSize = (place: PlanGroup): boolean => map.isAmount(place) || map.isDate(place);
  const keys = [
    isExtreme ? -1 : sortedGroup(by, question),
    by.findIndex((one) => isSamePlace(one, ordered) && (!isExtreme || isSize(one))),
    question.cue('alphabetical') ? 0 : by.findIndex(isSize),
    0,
  ];
  const key = keys.find((place) => place >= 0);
  const order =
    isDescending === undefined && !question.cue('sort')
      ? undefined
      : [{ by: key, direction: isDescending ? 'desc' : 'asc' } as const];
  return { shape: 'rows', plan: { measures: [rowsOf(table)], by, where, order, limit } };
}
