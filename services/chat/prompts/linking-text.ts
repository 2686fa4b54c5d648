// Ties the words of a question to the schema: the values that it names, its columns, and how their tables join.
import type { Relationship } from '../../../shared/contracts/sources.ts';
import type { BriefedTable, Briefing } from '../../../shared/contracts/turns.ts';
import { joinClause } from '../../../shared/relationships/join-path.ts';
import { type Mention, mentionsOf, type Place, valuesNamed } from './mentions.ts';
import { literal } from './quoting.ts';
import { keyTermsOf, overlap, termsOf } from './terms.ts';

const MAX_TABLES = 5;
/** Too common in both questions and column names to point anywhere. */
const VAGUE = termsOf(
  'id name number num total count no all date at highest lowest largest smallest most least average first last 名称 编号',
);

const DATE_PART = /(?:^|_)(?:year|quarter|month|day)$/;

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
