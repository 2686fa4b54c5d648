import { z } from 'zod';
import { chartRequestSchema } from '../../../shared/contracts/charts.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { tool } from './tool.ts';

export const renderChart = tool({
  name: 'renderChart',
  description:
    'Draw a result of runSql: line for change over time, pie for shares of a whole, bar to compare, scatter for two measures, figure for one number.',
  input: chartRequestSchema,
  narrow({ results, calls }) {
    const result = results.at(-1);
    const measures = result?.columns.filter(({ type }) => isNumeric(type)).map(({ name }) => name) ?? [];
    if (!result || result.doubts || measures.length === 0 || calls.includes('renderChart')) return null;
    return chartRequestSchema.extend({
      resultId: z.enum([result.resultId]),
      x: z.enum(result.columns.map(({ name }) => name)),
      y: z.array(z.enum(measures)).min(1).max(measures.length),
    });
  },
  async run(request, { client }) {
    const chart = await client.chart(request);
    return { output: { drawn: true, points: chart.data.length }, event: { event: 'chart', data: chart } };
  },
});
