import type { Aggregate, Measure, PlanCondition, PlanGroup } from '../../../shared/contracts/plans.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { ofKind } from '../clues/clue.ts';
import { literal } from '../prompts/quoting.ts';
import type { Rule } from './grammar.ts';
import { following, freeText, named, oneOf, optional, sequence, upTo, word } from './grammar.ts';
import type { Option } from './options.ts';
import { dateSpans } from './options.ts';
import type { Question } from './question.ts';
import type { ColumnPlace } from './source-map.ts';
import { best, isSamePlace } from './source-map.ts';
// A sketch is a query as a small model knows how to write one, less the joins, in this source's names alone.

export type Item = { measure: Measure } | { group: PlanGroup };

export interface Sketch {
  table: string;
  items: Item[];
  /** Of the options' candidates. */
  chosen: PlanCondition[];
  having?: { measure: Measure; clue: Clue<'number'> };
  order?: { item: Item; isDescending: boolean };
  limit?: number;
}

const MAX_COLUMNS = 150;
const SIGNS: Partial<Record<PlanCondition['test'], string>> = {
  equals: '=',
  notEquals: '<>',
  lessThan: '<',
  greaterThan: '>',
  atLeast: '>=',
  atMost: '<=',
  during: 'IN',
};

export const metricName = (name: string): string =>
  name
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '_');

export function conditionText({ column, minus, test, value = '', values = [] }: PlanCondition): string {
  const subject = minus ? `${column} - ${minus.column}` : column;
  if (test === 'empty' || test === 'notEmpty') return `${subject} IS ${test === 'empty' ? '' : 'NOT '}NULL`;
  if (test === 'oneOf') return `${subject} IN (${values.join(', ')})`;
  if (test === 'contains' || test === 'startsWith')
    return `${subject} LIKE ${literal(`${test === 'contains' ? '%' : ''}${value}%`)}`;
  return `${subject} ${SIGNS[test]} ${test !== 'during' && /^(?:-?[\d.]+|true|false)$/.test(value) ? value : literal(value)}`;
}

/** The question's own columns, then those of the tables nearest to them. */
function columnsFor(question: Question): ColumnPlace[] {
  const { map, names } = question;
  const all = map.where(() => true);
  if (all.length <= MAX_COLUMNS) return all;
  const said = new Set(names.flatMap((name) => question.meant(name)).map(({ table }) => table));
  const near = new Map(
    map.briefing.tables.map(({ name }) => [
      name,
      Math.min(100, ...[...said].slice(0, 8).map((table) => map.distance(table, name))),
    ]),
  );
  const rank = new Map(all.map((place) => [place, question.says(place) ? -1 : (near.get(place.table) ?? 100)]));
  return all.sort((a, b) => Number(rank.get(a)) - Number(rank.get(b))).slice(0, MAX_COLUMNS);
}

/** A column with no table before it is settled once FROM is known. */
function columnRule(name: string, places: readonly ColumnPlace[]): Rule<Place | { column: string }> {
  const spellings = places.flatMap(({ table, column }) => [
    word(column, { column }),
    word(`${table}.${column}`, { table, column }),
  ]);
  return named(name, oneOf<Place | { column: string }>(spellings));
}

function measureRule(question: Question, columns: readonly ColumnPlace[], tables: Rule<string>): Rule<Measure> {
  const { map, clues } = question;
  const amounts = columns.filter(map.isAmount);
  const [any, amount] = [columnRule('column', columns), columnRule('amount', amounts)];
  const of = (name: string, aggregate: Aggregate, rule: Rule<Partial<Measure>>): Rule<Measure> =>
    sequence([following(`${name}(`, rule, ')')], ([field]) => ({ ...field, aggregate }));
  const worked = (sign: string, key: 'times' | 'minus'): Rule<Measure> =>
    sequence([amount, word(sign), amount], ([field, , other]) => ({ ...field, [key]: other }));
  const spans = question.cue('span', 'day') ? dateSpans(question) : [];
  const value = named(
    'value',
    oneOf<Measure>([
      amount,
      worked(' * ', 'times'),
      worked(' - ', 'minus'),
      ...spans.map((span) => word(`${span.column} - ${span.minus.column}`, span)),
    ]),
  );
  const extreme = oneOf<Measure>([value, columnRule('date', columns.filter(map.isDate))]);
  const hasExtreme = question.cue('most', 'least', 'first', 'last') !== undefined;
  const said = ofKind(clues, 'metric').map(({ metric }) => word(metricName(metric), { metric }));

  const plain = named(
    'plain',
    oneOf<Measure>([
      ...said,
      word('COUNT(*)', { aggregate: 'count' }),
      of('COUNT', 'count', oneOf<Measure>([sequence([tables], ([table]) => ({ table })), any])),
      of('COUNT', 'countDistinct', following('DISTINCT ', any)),
      of('SUM', 'sum', value),
      of('AVG', 'average', value),
      question.cue('median') !== undefined && of('MEDIAN', 'median', value),
      hasExtreme && of('MAX', 'max', extreme),
      hasExtreme && of('MIN', 'min', extreme),
    ]),
  );
  const mayDivide = question.cue('ratio', 'per', 'rate') !== undefined;
  const side = named(
    'side',
    oneOf<Measure>([plain, sequence([amount], ([field]) => ({ ...field, aggregate: 'sum' }))]),
  );
  return named(
    'measure',
    oneOf<Measure>([
      plain,
      mayDivide && sequence([side, word(' / '), side], ([first, , second]) => ({ divide: [first, second] })),
    ]),
  );
}

/** Gives each bare column the table that it most likely has. */
function placed<Whole>(whole: Whole, from: string, question: Question): Whole {
  if (Array.isArray(whole)) return whole.map((part) => placed(part, from, question)) as Whole;
  if (typeof whole !== 'object' || whole === null) return whole;
  const { map } = question;
  const copy = Object.fromEntries(
    Object.entries(whole).map(([key, part]) => [key, key === 'clue' ? part : placed(part, from, question)]),
  );
  if (copy.table || (!copy.column && !copy.aggregate)) return copy as Whole;
  const score = ({ table }: Place): number => Number(question.says({ table })) - map.distance(from, table);
  return {
    ...copy,
    table:
      best(
        map.where(({ column }) => column === copy.column),
        score,
      )?.table ?? from,
  } as Whole;
}

export function sketchRule(question: Question, options: readonly Option[]): Rule<Sketch> {
  const { map, clues } = question;
  const columns = columnsFor(question);
  const tables = named(
    'table',
    oneOf([...new Set(columns.map(({ table }) => table))].map((table) => word(table, table))),
  );
  const measure = measureRule(question, columns, tables);
  const grain = question.grain?.grain;
  const periods = grain
    ? columns.filter(map.isDate).map((place) => word(`${grain.toUpperCase()}(${place.column})`, { ...place, grain }))
    : [];
  const group = named('group', oneOf<PlanGroup>([columnRule('column', columns), ...periods]));
  const item = named(
    'item',
    oneOf<Item>([sequence([measure], ([one]) => ({ measure: one })), sequence([group], ([one]) => ({ group: one }))]),
  );

  // A model that may not name a column takes that for the end of its list.
  const alias = optional(following(' AS ', oneOf([question.cue('and') !== undefined && freeText('[^ ,;\\n]', 30)])));
  const selected = named(
    'selected',
    sequence([item, alias], ([one]) => one),
  );
  const withFigure = sequence(
    [
      optional(following('', upTo(3, group, ', '), ', ')),
      measure,
      alias,
      optional(following(', ', upTo(3, selected, ', '))),
    ],
    ([groups = [], first, , rest = []]): Item[] => [
      ...groups.map((one) => ({ group: one })),
      { measure: first },
      ...rest,
    ],
  );

  const candidates = options.flatMap((option) =>
    option.candidates.filter((one) => columns.some((place) => isSamePlace(place, one))),
  );
  const texts = [...new Set(candidates.map(conditionText))];
  const condition = named(
    'condition',
    oneOf(
      texts.map((text) =>
        word(
          text,
          candidates.filter((one) => conditionText(one) === text),
        ),
      ),
    ),
  );
  const numbers = ofKind(clues, 'number');
  const thresholds = numbers.flatMap((clue) => (clue.test ? word(` ${SIGNS[clue.test]} ${clue.value}`, clue) : []));
  const counts = numbers.filter(({ test, value }) => !test && /^[1-9]\d{0,5}$/.test(value)).map(({ value }) => value);
  const isRanked =
    question.cue('most', 'least', 'first', 'last', 'sort', 'descending', 'ascending', 'alphabetical') !== undefined;
  const direction = oneOf([word(' DESC', true), word(' ASC', false), word('', false)]);

  return sequence(
    [
      following('SELECT ', question.asksForFigure ? withFigure : upTo(4, selected, ', ')),
      following(' FROM ', tables),
      optional(following(' WHERE ', upTo(Math.max(1, Math.min(6, options.length)), condition, ' AND '))),
      optional(following(' GROUP BY ', thresholds.length > 0 ? upTo(2, group, ', ') : oneOf<PlanGroup[]>([]))),
      optional(
        following(
          ' HAVING ',
          sequence([measure, oneOf(thresholds)], ([one, clue]) => ({ measure: one, clue })),
        ),
      ),
      optional(
        oneOf([
          isRanked &&
            following(
              ' ORDER BY ',
              sequence([item, direction], ([one, isDescending]) => ({ item: one, isDescending })),
            ),
        ]),
      ),
      optional(
        following(' LIMIT ', oneOf(isRanked ? ['1', ...counts].map((count) => word(count, Number(count))) : [])),
      ),
      word(';'),
    ],
    ([written, table, chosen = [], groups = [], having, order, limit]) => {
      const items = [...written, ...groups.map((one) => ({ group: one }))];
      return { table, chosen: chosen.flat(), limit, ...placed({ items, having, order }, table, question) };
    },
  );
}
