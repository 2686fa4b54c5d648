import { findMetric } from '../../../shared/contracts/metrics.ts';
import type { ColumnTest, Measure, PlanCondition } from '../../../shared/contracts/plans.ts';
import { isOfRelatedRows } from '../../../shared/contracts/plans.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { isCue } from '../clues/clue.ts';
import { isAlike, withoutRepeats } from './alike.ts';
import { dateScore } from './groups.ts';
import type { Option } from './options.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
import { best, isSamePlace, type SourceMap } from './source-map.ts';
/** A condition, with the words that it came from. */
export interface Placed {
  clue: Clue;
  condition: PlanCondition;
}

function candidateScore(
  candidate: PlanCondition,
  { clue }: Option,
  subject: string,
  sketch: Sketch,
  question: Question,
): number {
  const { map } = question;
  if (clue.kind === 'period') {
    // In "signed up in 2023 and paid in 2025", a date's name is for the period that stands by it.
    const owners = question
      .mentionsOf(candidate)
      .map((name) => [question.after(name), question.before(name)].find((near) => near?.kind === 'period'));
    const leads = question.mentionsOf(candidate).some((name) => question.after(name) === clue);
    const claim = owners.includes(clue) ? 3 + 3 * Number(leads) : owners.length > 0 && owners.every(Boolean) ? -9 : 0;
    const isPaired =
      question.cue('change', 'compare', 'both') ||
      isCue(question.before(clue), 'and', 'or', 'not', 'to') ||
      isCue(question.after(clue), 'and', 'or', 'to');
    return dateScore(candidate, subject, question, sketch.chosen) + (isPaired ? Math.max(0, claim) : claim);
  }
  const gapTo = (name: Clue): number => Math.max(name.at - clue.end, clue.at - name.end);
  const nearness = (place: Partial<Place>): number =>
    Math.max(0, ...question.mentionsOf(place).map((name) => (gapTo(name) <= 4 ? 2 : 1)));
  const table = candidate.table ?? subject;
  const owner = question.names.findLast(({ at, places }) => at < clue.at && places.some(({ column }) => !column));
  // "Lake Ontario" is a lake's name before it is where anything else lies.
  const isOfNamed = map.isIdentity(candidate) && nearness({ table }) === 2;
  return (
    2.5 * nearness(candidate) +
    2 * Number(sketch.chosen.some((one) => isAlike(one, candidate))) +
    2 * Number(isOfNamed) +
    0.75 * nearness({ table }) +
    1.25 * Number(clue.kind === 'number' && !!owner?.places.some((place) => !place.column && place.table === table)) -
    map.distance(subject, table)
  );
}

/** Each option that holds, as the likeliest of its candidates. */
export function chooseConditions(
  options: readonly Option[],
  subject: string,
  sketch: Sketch,
  question: Question,
): Placed[] {
  const { map } = question;
  return options.flatMap((option) => {
    const { clue, isRequired } = option;
    const isChosen = (candidate: PlanCondition): boolean => sketch.chosen.some((one) => isAlike(one, candidate));
    // "Accounts that cancelled" are those with a date of it.
    const isEvent = (candidate: PlanCondition): boolean => candidate.test === 'notEmpty' && map.isDate(candidate);
    const open = option.candidates.filter((one) => isRequired || isChosen(one) || isEvent(one));
    const condition = best(open, (candidate) => candidateScore(candidate, option, subject, sketch, question));
    return condition ? { clue, condition } : [];
  });
}

/** As it would be without its negation. */
function affirmed({ clue, condition }: Placed): PlanCondition {
  if (clue.kind === 'number') return { ...condition, test: clue.test ?? 'equals' };
  return condition.test === 'notEquals' ? { ...condition, test: 'equals' } : condition;
}

/** Turns what a question says of other tables' rows into `some` and `none`. `used` are the tables that the plan reads anyway. */
export function withRelatedRows(
  placed: readonly Placed[],
  subject: string,
  used: readonly string[],
  question: Question,
): Placed[] {
  const { map } = question;
  const branchOf = (table = subject): string | undefined => map.way(subject, table)?.[0]?.table;
  const tables = question.names.flatMap((clue) => {
    const { table, column } = question.thingOf(clue, subject);
    // "Never submitted" names a table by a column that none of its rows lacks.
    const isOfRows = !column || (clue.negation && !map.hasEmpties({ table, column }) && map.isToMany(subject, table));
    return !isOfRows || table === subject || clue.isIncluded ? [] : { clue, table };
  });
  const isSaidBefore = (table: string | undefined, { at }: Clue): boolean =>
    tables.some((one) => one.clue.at < at && branchOf(one.table) === branchOf(table));
  const denied = placed.filter(({ clue: { negation, kind }, condition: { table = subject } }) => {
    if (!negation || !map.isToMany(subject, table)) return false;
    if (kind === 'period') return true;
    // "An amount of not over 500" is still asked of some row, and "no orders over 500" of none.
    const isOfRows = isCue(negation, 'no') || tables.some(({ clue }) => clue.negation === negation);
    return (
      (kind === 'value' || (kind === 'number' && isOfRows)) &&
      isCue(negation, 'not', 'no') &&
      !isSaidBefore(table, negation)
    );
  });
  // In "without cancelled orders", it is the value that is ruled out.
  const isBare = ({ negation }: Clue): boolean => !!negation && !placed.some(({ clue }) => clue.negation === negation);
  const absent = [
    ...tables.filter(({ clue }) => isBare(clue)),
    ...denied.map(({ clue, condition }) => ({ clue, table: condition.table ?? subject })),
  ];
  const never = question.cue('no');
  const [child, another] = map.briefing.relationships.filter(({ to }) => to.table === subject);
  // "Never sold" can only be of the one table that refers to this.
  const isOfTrade = /^.{0,12}?(?:sold|sell|bought|buy|purchased|used|[卖买用])/i.test(question.text.slice(never?.end));
  if (never && child && !another && isOfTrade && !question.clues.some(({ negation }) => negation === never))
    absent.push({ clue: never, table: child.from.table });

  let rest = [...placed];
  const added: Placed[] = [];
  for (const { clue, table } of absent.filter(
    (one, place) => absent.findIndex((other) => branchOf(other.table) === branchOf(one.table)) === place,
  )) {
    const start = clue.kind === 'period' || isSaidBefore(table, clue.negation ?? clue) ? (clue.negation ?? clue).at : 0;
    const within = rest.filter((one) => branchOf(one.condition.table) === branchOf(table) && one.clue.at >= start);
    rest = rest.filter((one) => !within.includes(one));
    const where = within.map((one) => (denied.includes(one) ? affirmed(one) : one.condition));
    added.push({
      clue,
      condition: {
        table,
        test: 'none',
        ...(where.length > 0 && { where: merged(where) as ColumnTest[] }),
      },
    });
  }

  const read = [...used, ...[...placed, ...added].map(({ condition }) => condition.table ?? subject)];
  const passed = new Set(
    read.flatMap((table) => [table, ...(map.way(subject, table) ?? []).map((step) => step.table)]),
  );
  const present = tables.filter(({ table }) => !passed.has(table) && canLack(subject, table, map));
  return [
    ...rest,
    ...added,
    ...present.map(({ clue, table }): Placed => ({ clue, condition: { table, test: 'some' } })),
  ];
}

/** Whether a row of `subject` may have nothing in `table`. */
function canLack(subject: string, table: string, map: SourceMap): boolean {
  const link = map.briefing.relationships.find(({ from, to }) => from.table === subject && to.table === table);
  return link ? map.hasEmpties(link.from) : map.isToMany(subject, table);
}

/** "Bought in both years" is two related rows, each with one of them. Null where the rows are the subject's own. */
export function withBoth(placed: readonly Placed[], subject: string, question: Question): Placed[] | null {
  const { map } = question;
  const twins = question.cue('both')
    ? placed.filter((one) => placed.some((other) => other !== one && isTwin(one, other)))
    : [];
  const table = twins[0]?.condition.table;
  if (!table) return [...placed];
  if (!map.isToMany(subject, table)) return null;
  const isInBranch = ({ condition }: Placed): boolean =>
    map.way(subject, condition.table ?? subject)?.[0]?.table === map.way(subject, table)?.[0]?.table;
  const shared = placed.filter(
    (one) => !twins.includes(one) && isInBranch(one) && !isOfRelatedRows(one.condition.test),
  );
  const each = twins.map(
    ({ clue, condition }): Placed => ({
      clue,
      condition: { table, test: 'some', where: [condition, ...shared.map((one) => one.condition)] as ColumnTest[] },
    }),
  );
  return [...placed.filter((one) => !twins.includes(one) && !shared.includes(one)), ...each];
}

/** In "paid invoices and the number of tickets", each condition is for the measure whose rows it speaks of. */
export function withOwnConditions(
  measures: readonly Measure[],
  placed: readonly Placed[],
  periodFor: (clue: Clue, table: string) => PlanCondition | undefined,
  map: SourceMap,
): { measures: Measure[]; placed: Placed[] } {
  const homes = measures.map((measure) => map.homeOf(measure) ?? '');
  const isOwn = (home: string, { condition }: Placed): boolean => !map.isToMany(home, condition.table ?? home);
  const apart = placed.filter(
    (one) =>
      homes.some((home) => isOwn(home, one)) &&
      homes.some((home) => !isOwn(home, one) && map.isToMany(one.condition.table ?? home, home)),
  );
  return {
    placed: placed.filter((one) => !apart.includes(one)),
    measures: measures.map((measure, place) => {
      const home = homes[place] as string;
      const own = apart.flatMap((one) =>
        isOwn(home, one) ? one.condition : (one.clue.kind === 'period' && periodFor(one.clue, home)) || [],
      );
      return own.length > 0 ? { ...measure, where: merged([...(measure.where ?? []), ...own]) } : measure;
    }),
  };
}

/** Two values, or two periods, of one column. No row has both. */
export const isTwin = (a: Placed, b: Placed): boolean =>
  isSamePlace(a.condition, b.condition) &&
  [a, b].every(({ clue, condition }) => clue.kind !== 'number' && ['equals', 'during'].includes(condition.test)) &&
  a.condition.value !== b.condition.value;

export const conditionsOf = (placed: readonly Placed[]): PlanCondition[] =>
  merged(placed.map(({ condition }) => condition));

/** Values of one column are alternatives. */
export function merged(conditions: readonly PlanCondition[]): PlanCondition[] {
  const all = withoutRepeats(conditions);
  return all.flatMap((condition): PlanCondition | [] => {
    const isSpare =
      condition.test === 'notEmpty' &&
      all.some((other) => other !== condition && isSamePlace(other, condition) && other.test !== 'notEquals');
    if (condition.test !== 'equals') return isSpare ? [] : condition;
    const [first, ...others] = all.filter((other) => other.test === 'equals' && isSamePlace(other, condition));
    if (first !== condition) return [];
    const { value = '', ...place } = condition;
    return others.length > 0
      ? { ...place, test: 'oneOf', values: [value, ...others.map((other) => other.value ?? '')] }
      : condition;
  });
}

/** A question about cancelled orders overrules a metric that leaves them out. */
export function overruled(measure: Measure, places: readonly Partial<Place>[], map: SourceMap): Measure {
  const own = measure.metric === undefined ? undefined : findMetric(map.metrics, measure.metric)?.measure;
  const where = own?.where?.filter((condition) => !places.some((place) => isSamePlace(place, condition)));
  return own && where && where.length < (own.where?.length ?? 0) ? { ...own, where } : measure;
}
