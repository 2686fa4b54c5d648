import { findMetric } from '../../../shared/contracts/metrics.ts';
import type { PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { isCue, ofKind } from '../clues/clue.ts';
import { withoutRepeats } from './alike.ts';
import type { AskedGroup } from './asked-groups.ts';
import { askedGroups, heldToTotal, isNamedAfter } from './asked-groups.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
import { best, isSamePlace } from './source-map.ts';
/** The date that a period is of. `chosen` are the model's. */
export function dateScore(
  place: Partial<Place>,
  subject: string,
  question: Question,
  chosen: readonly Partial<Place>[],
): number {
  const { map, clues } = question;
  const { table = subject } = place;
  const ofMetric = ofKind(clues, 'metric').some(({ metric }) =>
    isSamePlace(findMetric(map.metrics, metric)?.date ?? {}, place),
  );
  const isSaid = question.mentionsOf(place).some(({ negation }) => !negation);
  const isLikely = (table === subject || question.says({ table })) && !map.hasEmpties(place);
  return (
    8 * Number(isSaid) +
    6 * Number(ofMetric) +
    2 * Number(isLikely && chosen.some((one) => one.table === table && (map.isDate(one) || map.isYear(one)))) +
    2 * Number(table !== subject && question.says({ table }) && map.isToMany(subject, table)) +
    Number(!map.hasEmpties(place)) -
    map.distance(subject, table)
  );
}

/** People know a row by its name, and not by the number that refers to it. */
function readable(group: PlanGroup, question: Question): PlanGroup {
  const { map, language } = question;
  const isAskedFor =
    /\bids?\b|编号|编码/i.test(question.text) ||
    (question.mentionsOf(group).some(({ isWhole }) => isWhole) && !map.isId(group));
  const table = map.isId(group)
    ? (map.parentOf(group)?.table ?? (map.isIdentity(group) ? group.table : undefined))
    : map.isIdentity(group) && !question.says(group)
      ? group.table
      : undefined;
  return (table && !isAskedFor && map.labelOf(table, language)) || group;
}

export function settleGroups(sketch: Sketch, question: Question, subject: string, isListing: boolean): PlanGroup[] {
  const { map, language, clues } = question;
  const items = [...sketch.items, ...(sketch.order ? [sketch.order.item] : [])];
  const written = items.flatMap((item) => ('group' in item ? item.group : []));
  // Each row of the subject is no group, so such a noun was misread, and the model's own group stands.
  const isOwnRow = ({ noun }: { noun: Clue<'name'> }): boolean =>
    !isListing &&
    !question.cue('most', 'least') &&
    !/which|哪/i.test(question.text) &&
    isSamePlace(question.thingOf(noun, subject), { table: subject }) &&
    map.isId(map.labelOf(subject, language) ?? {});
  // "Orders per client" may be a quotient or an average. Where nothing makes it one, it is a row for each client.
  const isSplit = ({ lead, noun }: AskedGroup): boolean => {
    const thing = question.thingOf(noun, subject);
    return (
      isCue(lead, 'per') &&
      !question.cue('average', 'median', 'rate', 'most', 'least') &&
      !question.fraction &&
      !items.some((item) => 'measure' in item && item.measure.divide) &&
      !map.isDate(thing) &&
      !isSamePlace(thing, { table: subject })
    );
  };
  const held = heldToTotal(question, subject);
  const said = [
    ...askedGroups(question).map((one) => ({ noun: one.noun, isSure: one.isSure || isSplit(one) })),
    ...(held ? [{ noun: held, isSure: true }] : []),
  ];
  const isMisread = said.some(isOwnRow);
  const asked = said.filter((one) => !isOwnRow(one));
  const tableOf = (group: PlanGroup): string | undefined => map.parentOf(group)?.table ?? group.table;
  const answers = (group: PlanGroup, noun: Clue<'name'>): boolean =>
    question
      .meant(noun)
      .some(
        (place) =>
          (place.column
            ? isSamePlace(place, group)
            : place.table === tableOf(group) && (map.isIdentity(group) || !!map.parentOf(group))) ||
          (!place.column && isNamedAfter(group, place.table)),
      );
  const isWho = /^who\b|谁/i.test(question.text);
  const isOpen = ofKind(clues, 'unknown').length > 0 || isWho || isMisread;
  const mayGroup =
    !question.cue('count', 'sum', 'average', 'median') ||
    !!question.cue('each', 'per', 'which', 'list', 'most', 'least', 'sort', 'compare') ||
    !!sketch.having;
  const isWanted = (group: PlanGroup): boolean => {
    if (isListing) return true;
    if (group.grain || (map.isAmount(group) && !asked.some(({ noun }) => answers(group, noun)))) return false;
    if (map.isDate(group) && question.grain) return false;
    const isSaid = question.names.some((name) => answers(group, name) && !name.negation);
    return (
      mayGroup &&
      (asked.some(({ noun }) => answers(group, noun)) ||
        (isSaid && (asked.length === 0 || question.says(group) || group.table !== subject)) ||
        (isOpen && (asked.length === 0 || (isWho && map.isIdentity(group)))))
    );
  };
  const kept = written.filter(isWanted);
  const added = asked.flatMap(({ noun, isSure }) => {
    const thing = question.thingOf(noun, subject);
    if (
      !isSure ||
      kept.some((group) => answers(group, noun)) ||
      (map.isAmount(thing) && !/each|every|[每各]/i.test(question.before(noun)?.text ?? ''))
    )
      return [];
    // 按入住时间算 says which date a period goes by.
    const isReckonedBy = /^按/.test(question.before(noun)?.text ?? '') && ofKind(clues, 'period').length > 0;
    if (map.isDate(thing) && (question.grain || isReckonedBy || isCue(question.before(noun), 'most', 'least')))
      return [];
    const own = map.where(
      (place) =>
        place.table === subject && !map.isId(place) && !map.isAmount(place) && isNamedAfter(place, thing.table),
    );
    return thing.column ? thing : (own[0] ?? map.labelOf(thing.table, language) ?? []);
  });

  const grain = question.grain?.grain;
  const dates = map.where((place) => map.isDate(place) || (grain === 'year' && map.isYear(place)));
  const date = grain && best(dates, (place) => dateScore(place, subject, question, [...written, ...sketch.chosen]));
  const period = date ? [map.isYear(date) ? date : { ...date, grain }] : [];
  const labels = written.filter((group) => map.isIdentity(group) && !map.isId(group));
  const hasBothNames = new Set(labels.map(({ table }) => table)).size < labels.length;
  const groups = [...added, ...kept].map((group) =>
    hasBothNames && !map.isId(group) ? group : readable(group, question),
  );
  return withoutRepeats([...period, ...groups]);
}

/** Two customers may have one name, so their key keeps them apart. */
export function keptApart(by: readonly PlanGroup[], subject: string, question: Question): PlanGroup[] {
  const { map } = question;
  const keys = by.flatMap((group) => {
    const { table = subject } = group;
    return table !== subject &&
      (question.says({ table }) || !question.says(group)) &&
      map.isIdentity(group) &&
      !map.isUnique(group)
      ? (map.keyOf(table) ?? [])
      : [];
  });
  return withoutRepeats([...by, ...keys]);
}

/** The place of the column in "sorted by region". */
export function sortedGroup(by: readonly PlanGroup[], question: Question): number {
  const sort = question.cue('sort');
  const next = sort && question.after(sort);
  const noun =
    sort &&
    (question.language === 'zh' ? question.before(sort) : question.nounAfter(isCue(next, 'each') ? next : sort));
  const meant = noun?.kind === 'name' ? question.meant(noun) : [];
  return by.findIndex((group) =>
    meant.some((place) =>
      place.column
        ? isSamePlace(place, group)
        : isNamedAfter(group, place.table) || (place.table === group.table && question.map.isIdentity(group)),
    ),
  );
}

/** Leaves out the rows that belong to none of the things that are ranked or listed. */
export function withoutEmptyGroups(
  by: readonly PlanGroup[],
  subject: string,
  isRanked: boolean,
  { map }: Question,
): PlanCondition[] {
  return by.flatMap(({ table = subject, column, grain }): PlanCondition | [] => {
    const isOptional =
      (map.way(subject, table) ?? []).some(({ isToMany }) => isToMany) ||
      map.briefing.relationships.some(
        ({ from, to }) => from.table === subject && to.table === table && map.hasEmpties(from),
      );
    return isOptional || ((isRanked || grain) && map.hasEmpties({ table, column }))
      ? { table, column, test: 'notEmpty' }
      : [];
  });
}
