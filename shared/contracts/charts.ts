import { z } from 'zod';
import { cellSchema } from './tables.ts';
import { storableText } from './text.ts';

export const chartTypeSchema = z.enum([
  ...(['bar', 'horizontalBar', 'line', 'area', 'combo', 'pie'] as const),
  ...(['scatter', 'waterfall', 'heatmap', 'pivot', 'figure', 'kpi'] as const),
]);
export type ChartType = z.infer<typeof chartTypeSchema>;

export const chartRequestSchema = z.object({
  resultId: storableText.describe('A result of runSql, such as query_1'),
  type: chartTypeSchema,
  title: storableText.max(200),
  x: storableText.describe('The column that holds the labels or dates'),
  y: z.array(storableText).min(1).max(8).describe('The number columns to draw'),
  series: storableText.optional().describe('A column whose values split one y into several series'),
  stacked: z.boolean().optional(),
  secondAxis: z.array(storableText).max(7).optional().describe('Those of y that are of another unit or size'),
});
export type ChartRequest = z.infer<typeof chartRequestSchema>;

/** A chart as it is kept beside a query, to be drawn from whatever that returns. */
export const chartSpecSchema = chartRequestSchema.omit({ resultId: true });
export type ChartSpec = z.infer<typeof chartSpecSchema>;

/** With `series`, the rows are pivoted: `y` then names the series, and `data` has a key for each. */
export const chartSchema = chartRequestSchema.extend({
  y: z.array(z.string()),
  measure: z.string().optional().describe('With `series`, the column that was split'),
  data: z.array(z.record(z.string(), cellSchema)),
});
export type Chart = z.infer<typeof chartSchema>;
