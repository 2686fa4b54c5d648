import { ALL_DAYS } from '../../../shared/contracts/periods.ts';
import type { Relationship } from '../../../shared/contracts/sources.ts';
import type { Briefing } from '../../../shared/contracts/turns.ts';
import { joinClause } from '../../../shared/relationships/join-path.ts';
import type { Clue, Place } from '../clues/clue.ts';
import { findCue, ofKind } from '../clues/clue.ts';
import { literal, quoted } from './quoting.ts';
import { teachingText } from './teaching-text.ts';

// Tells a model what the server found in a question: its periods, values, metrics and columns, and how their tables join.

const MAX_TABLES = 5;
const MAX_PLACES = 3;
const DATE_PART = /(?:^|_)(?:year|quarter|month|day)$/;

/** A column named as a known key joins to it, even if too many of its values are strays for a relationship. */
function withNamesakes({ tables, relationships }: Briefing): Relationship[] {
  const keys = relationships.filter(({ to }) => !/^(?:id|name|no|number|编号|名称)$/.test(to.column));
  const namesakes = tables.flatMap(({ name: table, columns }) =>
    columns.flatMap(({ name: column }): Relationship[] => {
      const known = keys.find(({ to }) => to.column === column && to.table !== table);
      return known ? [{ ...known, from: { table, column } }] : [];
    }),
  );
  return [...relationships, ...namesakes];
}

function periodNote({ text, days: [first, last] }: Clue<'period'>): string {
  const ends = [first === ALL_DAYS[0] ? [] : `from ${first}`, last === ALL_DAYS[1] ? [] : `to ${last}`].flat();
  return `${quoted(text)} is ${ends.join(' ')}.`;
}

export function notesFor(briefing: Briefing, recent: string, clues: readonly Clue[], tokens: number): string[] {
  const values = ofKind(clues, 'value').filter(({ isSure }) => isSure);
  const names = ofKind(clues, 'name').map(({ places }) =>
    places.some(({ column }) => !column) ? places.filter(({ column }) => !column) : places,
  );
  const years = briefing.tables.flatMap(({ name: table, columns }) =>
    columns.flatMap(({ name: column, type }) =>
      type === 'integer' && /(?:^|_)year$/.test(column) ? { table, column } : [],
    ),
  );
  if (findCue(clues, 'year', 'yearly') || ofKind(clues, 'period').length > 0) names.push(years);
  const needed = new Set(
    [...names, ...values.map((clue) => clue.values)].flatMap((places) => {
      const [only, another] = new Set(places.map(({ table }) => table));
      return only && !another ? only : [];
    }),
  );
  const likeliest = <One extends Place>(places: readonly One[]): One[] => {
    const near = places.filter(({ table }) => needed.has(table));
    return (near.length > 0 ? near : places).slice(0, MAX_PLACES);
  };
  // A year that is stored as a number is otherwise taken for a date.
  const spelled = ({ table, column = '' }: Place): string => {
    const type = briefing.tables.find(({ name }) => name === table)?.columns.find(({ name }) => name === column)?.type;
    return `${table}.${column}${type === 'integer' && DATE_PART.test(column) ? ' (an integer, to be used as it is)' : ''}`;
  };
  const columns = [
    ...new Set(
      names
        .flatMap(likeliest)
        .filter(({ column }) => column)
        .map(spelled),
    ),
  ];
  const joined = needed.size <= MAX_TABLES && joinClause(withNamesakes(briefing), [...needed]);
  return [
    ...teachingText(briefing, recent, tokens / 8),
    ...ofKind(clues, 'period').map(periodNote),
    ...values
      .flatMap((clue) => likeliest(clue.values))
      .map((one) => `${literal(one.value)} is a value of ${spelled(one)}.`),
    ...ofKind(clues, 'metric').map(({ text, metric }) => `${quoted(text)} is the metric ${quoted(metric, 200)}.`),
    ...(columns.length > 0 ? [`Columns that may be meant: ${columns.join(', ')}.`] : []),
    ...(joined ? [`If you need these tables together: FROM ${joined}`] : []),
  ];
}
