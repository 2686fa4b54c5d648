import { z } from 'zod';
import { chartRequestSchema, chartTypeSchema } from '../../../shared/contracts/charts.ts';
import { clarificationSchema, valueSearchSchema } from '../../../shared/contracts/lookups.ts';
import { queryRequestSchema } from '../../../shared/contracts/queries.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { say, textOf } from '../../../shared/contracts/words/say.ts';
import { languageOfQuestion } from '../clues/words.ts';
import { schemaRequestSchema } from '../tools/get-schema.ts';
import type { ModelPolicy } from './policy.ts';

/** For the model on this machine. Its calls follow a grammar built from the tools' schemas, so narrowing one steers it. */
export const SMALL_MODEL: ModelPolicy = {
  onlyChooses: true,

  // A plan's schema would take a quarter of its prompt.
  withholds: ['explore', 'cannotSay', 'explainChange'],
  narrow: {
    runSql: () => queryRequestSchema.extend({ sql: z.string().regex(/^(SELECT|WITH) /) }),
    // Left free to, it reads the schema until its steps run out.
    getSchema: ({ hasSeenSchema }) => (hasSeenSchema ? null : schemaRequestSchema.required()),
    askUser: ({ results }) => (results.length === 0 ? clarificationSchema : null),
    findValues({ calls, tables }) {
      const columns = tables.flatMap((table) => table.columns.filter(({ type }) => type === 'text'));
      if (calls.includes('findValues') || columns.length === 0) return null;
      return valueSearchSchema.extend({
        table: z.enum(tables.map(({ name }) => name)),
        column: z.enum([...new Set(columns.map(({ name }) => name))]),
      });
    },
    renderChart({ results, calls }) {
      const result = results.at(-1);
      const measures = result?.columns.filter(({ type }) => isNumeric(type)).map(({ name }) => name) ?? [];
      if (!result || result.doubts || measures.length === 0 || calls.includes('renderChart')) return null;
      return chartRequestSchema.omit({ secondAxis: true }).extend({
        resultId: z.enum([result.resultId]),
        type: chartTypeSchema.extract(['bar', 'line', 'area', 'pie', 'scatter', 'figure']),
        x: z.enum(result.columns.map(({ name }) => name)),
        y: z.array(z.enum(measures)).min(1).max(measures.length),
      });
    },
  },

  // It would rather make an answer up than look, and rather keep a doubtful result than mend it once.
  mustCall: ({ results }) => results.length === 0 || (results.length === 1 && results[0]?.doubts !== undefined),
  // Shown the mended query, it still copies its own.
  mends: 2,
  // Once it has made a good call twice, it goes on making it until its steps run out.
  stopsRepeats: true,
  // It copies a long number with a digit too many, and makes one up where there is none.
  answerFrom({ columns: [column, second], rows: [row, another], doubts }, question) {
    if (!column || !row || second || another || doubts || !isNumeric(column.type)) return null;
    const [cell = null] = row;
    const said = cell === null ? say('turn.noFigure') : say('turn.figure', { figure: cell });
    return textOf(said, languageOfQuestion(question));
  },
  // With no result to go by, it makes an answer up from the samples in the schema.
  mayAnswerUnaided: false,
  canCite: false,
};
