// Ties the words of a question to the schema: the values that it names, its columns, and how their tables join.
import type { Relationship } from '../../../shared/contracts/sources.ts';
import type { ColumnType } from '../../../shared/contracts/tables.ts';
import type { BriefedColumn, BriefedTable, Briefing } from '../../../shared/contracts/turns.ts';
import { joinClause } from '../../../shared/relationships/join-path.ts';
import { literal } from './quoting.ts';
import { keyTermsOf, overlap, termsOf } from './terms.ts';

const MAX_MENTIONS = 8;
const MAX_TABLES = 5;
/** Too common in both questions and column names to point anywhere. */
const VAGUE = termsOf(
  'id name number num total count no all date at highest lowest largest smallest most least average first last 名称 编号',
);

const DATE_PART = /(?:^|_)(?:year|quarter|month|day)$/;

interface Place {
  table: string;
  column: string;
  type: ColumnType;
}

/** Something that the question says, and each column that it may mean. */
interface Mention {
  text: string;
  places: Place[];
}

function says(question: string, value: string): boolean {
  const text = value.trim().toLowerCase();
  const isHan = /^\p{Script=Han}{2}/u.test(text);
  if (!isHan && (text.length < 3 || keyTermsOf(text).size === 0)) return false;
  const parts = question.toLowerCase().split(text);
  const isInWord = (before: string, after: string): boolean => /[a-z\d]$/.test(before) || /^[a-z\d]/.test(after);
  return parts.slice(1).some((after, index) => isHan || !isInWord(parts[index] ?? '', after));
}

/** Groups the columns by what `find` sees in each. */
function mentionsOf(tables: readonly BriefedTable[], find: (column: BriefedColumn) => string[]): Mention[] {
  const mentions = new Map<string, Place[]>();
  for (const { name: table, columns } of tables) {
    for (const column of columns) {
      for (const text of find(column))
        mentions.set(text, [...(mentions.get(text) ?? []), { table, column: column.name, type: column.type }]);
    }
  }
  return [...mentions].slice(0, MAX_MENTIONS).map(([text, places]) => ({ text, places }));
}

function valuesNamed(tables: readonly BriefedTable[], question: string): Mention[] {
  const matching = (isMeant: (value: string) => boolean): Mention[] =>
    mentionsOf(tables, ({ facts }) => facts?.commonValues.filter(isMeant) ?? []);
  const whole = matching((value) => says(question, value));
  // "York" is in "New York", which is what was meant.
  const longest = whole.filter(({ text }) => !whole.some((other) => other.text !== text && other.text.includes(text)));
  // A capitalised word may be a part of a name, such as a first name, if only one value has it.
  const partial = [...new Set(question.match(/(?<=\p{Ll} )\p{Lu}\p{Ll}{2,}/gu))]
    .slice(0, MAX_MENTIONS)
    .filter((word) => !whole.some(({ text }) => text.toLowerCase().includes(word.toLowerCase())))
    .map((word) => matching((value) => value.split(' ').includes(word)))
    .filter((found) => found.length === 1);
  return [...longest, ...partial.flat()];
}

/** A column named as a known key joins to it, even if too many of its values are strays for a relationship. */
function withNamesakes({ tables, relationships }: Briefing): Relationship[] {
  const keys = relationships.filter(({ to }) => !VAGUE.has(to.column));
  const namesakes = tables.flatMap(({ name: table, columns }) =>
    columns.flatMap(({ name: column }): Relationship[] => {
      const known = keys.find(({ to }) => to.column === column && to.table !== table);
      return known ? [{ ...known, from: { table, column } }] : [];
    }),
  );
  return [...relationships, ...namesakes];
}

/** A table that only links two others, such as order_product, is found by the path between them. */
function tablesNamed(tables: readonly BriefedTable[], asked: ReadonlySet<string>): string[] {
  const named = tables.map(({ name }) => ({ name, terms: [...keyTermsOf(name)] }));
  const isTable = (term: string): boolean => named.some(({ terms }) => terms.length === 1 && terms[0] === term);
  return named
    .filter(({ terms }) => terms.length > 0 && terms.every((term) => asked.has(term)))
    .filter(({ terms }) => terms.length === 1 || !terms.every(isTable))
    .map(({ name }) => name);
}

/** A year that is stored as a number is otherwise taken for a date. */
function spelled({ table, column, type }: Place): string {
  return `${table}.${column}${type === 'integer' && DATE_PART.test(column) ? ' (an integer, to be used as it is)' : ''}`;
}

export function linkingText(briefing: Briefing, question: string): { names: string[]; joins: string[] } {
  const { tables } = briefing;
  const values = valuesNamed(tables, question);
  // The words of a value name nothing else: "United States" is not about a table of states.
  const asked = keyTermsOf(
    values.reduce((rest, { text }) => rest.replaceAll(text.toLowerCase(), ' '), question.toLowerCase()),
  );
  const needed = new Set(tablesNamed(tables, asked));
  const tableTerms = termsOf([...needed].join(' '));
  const isWanted = (term: string): boolean => asked.has(term) && !VAGUE.has(term) && !tableTerms.has(term);
  const words = mentionsOf(tables, ({ name }) => [...termsOf(name)].filter(isWanted));
  for (const { places } of [...values, ...words]) {
    const [only, another] = new Set(places.map(({ table }) => table));
    if (only && !another) needed.add(only);
  }

  const likeliest = ({ places }: Mention): string[] => {
    const near = places.filter(({ table }) => needed.has(table));
    const scored = (near.length > 0 ? near : places).map((place) => ({
      ...place,
      score: overlap(asked, place.column),
    }));
    const best = scored.reduce((most, { score }) => Math.max(most, score), 0);
    return scored
      .filter(({ score }) => score === best)
      .slice(0, 3)
      .map(spelled);
  };
  const columns = [...new Set(words.flatMap(likeliest))];
  const joined = needed.size <= MAX_TABLES && joinClause(withNamesakes(briefing), [...needed]);
  return {
    names: [
      ...values.map((value) => `${literal(value.text)} is a value of ${likeliest(value).join(', ')}.`),
      ...(columns.length > 0 ? [`Columns that may be meant: ${columns.join(', ')}.`] : []),
    ],
    joins: joined ? [`If you need these tables together: FROM ${joined}`] : [],
  };
}
