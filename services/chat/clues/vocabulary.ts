import type { PlacedValue } from '../../../shared/contracts/lookups.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { Briefing } from '../../../shared/contracts/turns.ts';
import { namesOfCountry } from '../../../shared/language/countries.ts';
import { isHan } from '../../../shared/language/stems.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import type { Finding, Place } from './clue.ts';
import { Phrases } from './words.ts';

/** What can be left off a Chinese value, which is still that value without it. */
const TRIMMINGS = /^已经?|(?:有限公司|公司|大区|地区|[市省区县店部类型中])$/g;

/** All that a source calls things. */
export interface Vocabulary {
  phrases: Phrases<Named>;
  /** The starts and ends of Chinese names, which have no spaces to tell their words by. */
  pieces: Phrases<true>;
  values: PlacedValue[];
  names: (Place & { words: string; isNumber?: boolean })[];
  /** The largest table that has dates, whose rows are what "orders" or "jobs" are unless a table is called that. */
  mainTable?: string;
  descriptions: (Place & { words: string })[];
}

type Named = { value: PlacedValue } | { place: Place } | { metric: string } | { meaning: string };

/** Without a unit in brackets, and with the words of camelCase apart. */
const spelled = (name: string): string => name.replace(/[(（].*?[)）]/g, ' ').replace(/(?<=[a-z])(?=[A-Z])/g, ' ');

const SEXES = [
  ['F', 'female', '女', '女性'],
  ['M', 'male', '男', '男性'],
];

function spellingsOf({ column, value }: PlacedValue): string[] {
  const sexes = /sex|gender|性别/.test(column)
    ? SEXES.find((all) => all.some((one) => one.toLowerCase() === value.toLowerCase()))
    : [];
  const short = isHan(value) ? value.replace(TRIMMINGS, '') : '';
  return [value, ...(short.length > 1 ? [short] : []), ...namesOfCountry(value), ...(sexes ?? [])];
}

/** `found` are values that a search found, beyond the common ones of the briefing. */
export function vocabularyOf({ tables, metrics = [], glossary }: Briefing, found: readonly PlacedValue[]): Vocabulary {
  const common = tables.flatMap(({ name: table, columns }) =>
    columns.flatMap(({ name: column, facts }) => facts?.commonValues.map((value) => ({ table, column, value })) ?? []),
  );
  const values = [...new Map([...common, ...found].map((one) => [JSON.stringify(one), one])).values()];
  const names: Vocabulary['names'] = tables.flatMap(({ name: table, columns }) => [
    { table, words: table },
    ...columns.flatMap(({ name: column, header, type }) =>
      [...new Set([column, spelled(header ?? column)])].map((words) => ({
        table,
        column,
        words,
        isNumber: isNumeric(type),
      })),
    ),
  ]);

  const phrases = new Phrases<Named>('stem');
  for (const value of values) for (const one of new Set(spellingsOf(value))) phrases.add(one, { value });
  for (const { words, isNumber, ...place } of names) phrases.add(words, { place });
  for (const { name, synonyms } of metrics) for (const one of [name, ...synonyms]) phrases.add(one, { metric: name });
  for (const { term, meaning } of glossary) for (const one of term.split(/[,，、/]/)) phrases.add(one, { meaning });
  const descriptions = tables.flatMap(({ name: table, columns }) =>
    columns.flatMap(({ name: column, description }) => (description ? { table, column, words: description } : [])),
  );
  const pieces = new Phrases<true>('text');
  for (const { words } of names.filter((one) => /^\p{sc=Han}{3,12}$/u.test(one.words)))
    for (let cut = 2; cut < words.length; cut++)
      for (const piece of [words.slice(0, cut), words.slice(-cut)]) pieces.add(piece, true);
  const [main] = tables
    .filter(({ columns }) => columns.some(({ type }) => FAMILY_BY_TYPE[type] === 'date'))
    .sort((a, b) => b.rowCount - a.rowCount);
  return { phrases, pieces, values, names, descriptions, mainTable: main?.name };
}

export const distinctPlaces = (places: readonly Place[]): Place[] => [
  ...new Map(
    places.map(({ table, column }) => [`${table}.${column}`, column ? { table, column } : { table }]),
  ).values(),
];

/** What one phrase stands for. A table's name means its rows, even where a metric has that name too. */
export function findingsOf(meanings: readonly Named[]): Finding[] {
  const values = meanings.flatMap((one) => ('value' in one ? one.value : []));
  const places = distinctPlaces(meanings.flatMap((one) => ('place' in one ? one.place : [])));
  const [metric] = places.some(({ column }) => !column) ? [] : meanings.filter((one) => 'metric' in one);
  const [term] = meanings.filter((one) => 'meaning' in one);
  const findings: Finding[] = [];
  if (metric) findings.push({ kind: 'metric', ...metric });
  else if (places.length > 0) findings.push({ kind: 'name', places, isWhole: true });
  else if (term) findings.push({ kind: 'term', ...term });
  return values.length > 0 ? [...findings, { kind: 'value', values, isSure: findings.length === 0 }] : findings;
}

export const isDeadline = (column: string): boolean =>
  /(?:^|_)(?:due|promis|expect|planned|deadline|target|eta)|应|承诺|预计|计划|截止|约定/.test(column);
