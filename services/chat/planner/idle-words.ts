import type { Aggregate, Inquiry, Plan, PlanField } from '../../../shared/contracts/plans.ts';
import { mapFields, partsOf } from '../../../shared/contracts/plans.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { isCue, touch } from '../clues/clue.ts';
import { LIGHT_WORDS } from '../clues/filler.ts';
import { wordsOf } from '../clues/words.ts';
import { askedGroups, isBinding, isNamedAfter } from './asked-groups.ts';
import type { Question } from './question.ts';
// Holds a plan to its question: each word that was understood must have left its mark.

/** The columns that a question names and its plan does nothing with. */
export function idleNames(plan: Plan, question: Question): Clue<'name'>[] {
  const { map } = question;
  const used: Partial<Place>[] = [];
  const metrics = plan.measures.flatMap((one) => [one, ...partsOf(one)]).map((one) => map.definitionOf(one));
  mapFields([plan, metrics], (field) => {
    used.push(field);
    return field;
  });
  const isHarmless = (place: Place): boolean =>
    !place.column || map.isId(place) || map.isIdentity(place) || (map.isDate(place) && !map.hasEmpties(place));
  return question.names.filter((name) => {
    const next = question.after(name);
    const isAdjective = next?.kind === 'name' && touch(name, next);
    const isUsed = question
      .meant(name)
      .some((place) => isHarmless(place) || used.some(({ column }) => column === place.column));
    return (
      !isUsed &&
      !isAdjective &&
      !name.isIncluded &&
      !name.isTaught &&
      LIGHT_WORDS.foundIn(wordsOf(name.text)).length === 0
    );
  });
}

/** The words for a ranking, an average or groups, where the plan has none. */
export function idleCues({ plan, shape }: Inquiry, question: Question): Clue[] {
  const { measures, by = [], order = [] } = plan;
  const has = (...aggregates: Aggregate[]): boolean =>
    measures
      .flatMap((one) => [one, ...partsOf(one)])
      .some(({ aggregate }) => aggregate && aggregates.includes(aggregate));
  const isWorked = measures.some(({ metric, divide }) => metric || divide) || shape === 'average';
  return question.clues.filter(
    (clue) =>
      !clue.isTaught &&
      ((isCue(clue, 'most', 'least', 'first', 'last') && order.length === 0 && !by[0]?.grain && !has('min', 'max')) ||
        (isCue(clue, 'average', 'median') && !has('average', 'median') && !isWorked) ||
        (isCue(clue, 'each') &&
          /^(?:each|every|[每各])/i.test(clue.text) &&
          by.length === 0 &&
          !has('average') &&
          !isWorked)),
  );
}

/** "By client", where the plan has no row for each. `idleNames` tells of a column, and passes over a table and its names. */
export function idleGroups({ plan: { measures, by = [], where = [] }, shape }: Inquiry, question: Question): Clue[] {
  const { map } = question;
  const home = map.homeOf(measures[0]) ?? '';
  const defined = measures.map((one) => map.definitionOf(one));
  const fields = [
    ...by,
    ...[...where, ...measures.flatMap((one) => one.where ?? [])].filter(({ test }) => test === 'equals'),
  ];
  const tableOf = (field: PlanField): string | undefined =>
    map.parentOf(field)?.table ?? (!field.column || map.isIdentity(field) ? field.table : undefined);
  return askedGroups(question).flatMap((asked) => {
    const { lead, noun } = asked;
    const table = tableOf(question.thingOf(noun, home));
    if (!table || shape === 'rows' || noun.isTaught || !isBinding(asked, question)) return [];
    const isDivisor =
      isCue(lead, 'per') &&
      defined.some(
        ({ divide, aggregate }) => divide || (table === home && aggregate !== 'sum' && !aggregate?.startsWith('count')),
      );
    const isUsed = fields.some(
      (field) =>
        tableOf(field) === table ||
        isNamedAfter(field, table) ||
        question.meant(noun).some(({ column }) => column && column === field.column),
    );
    return isDivisor || isUsed ? [] : { ...noun, text: question.text.slice(lead.at, noun.end) };
  });
}
