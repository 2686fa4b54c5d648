import { z } from 'zod';
import { cellSchema } from './tables.ts';
import { storableText } from './text.ts';

export const chartRequestSchema = z.object({
  resultId: storableText.describe('A result of runSql, such as query_1'),
  type: z.enum(['bar', 'line', 'area', 'pie', 'scatter', 'figure']),
  title: storableText.max(200),
  x: storableText.describe('The column that holds the labels or dates'),
  y: z.array(storableText).min(1).max(8).describe('The number columns to draw'),
  series: storableText.optional().describe('A column whose values split one y into several series'),
  stacked: z.boolean().optional(),
});
export type ChartRequest = z.infer<typeof chartRequestSchema>;

/** A chart as it is kept beside a query, to be drawn from whatever that returns. */
export const chartSpecSchema = chartRequestSchema.omit({ resultId: true });
export type ChartSpec = z.infer<typeof chartSpecSchema>;

/** With `series`, the rows are pivoted: `y` then names the series, and `data` has a key for each. */
export const chartSchema = chartRequestSchema.extend({
  y: z.array(z.string()),
  data: z.array(z.record(z.string(), cellSchema)),
});
export type Chart = z.infer<typeof chartSchema>;
