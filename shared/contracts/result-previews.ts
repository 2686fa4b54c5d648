import { z } from 'zod';
import { caveatSchema } from './caveats.ts';
import { explanationSchema } from './drivers.ts';
import { planSchema } from './plans.ts';
import { headingsSchema, queryResultSchema, readingSchema } from './queries.ts';

/** The first rows of a stored result, which holds `rowCount` in all. */
export const resultPreviewSchema = queryResultSchema.extend({
  resultId: z.string(),
  rowCount: z.int(),
  caveats: z.array(caveatSchema),
  /** Signs that the query is not the one that was meant. Left out if there are none. */
  doubts: z.array(z.string()).optional(),
  mendedSql: z.string().optional(),
  // Missing from what an earlier release stored.
  ...readingSchema.partial().shape,
  plan: planSchema.optional(),
  /** These two only if it ran as `plan`. */
  sql: z.string().optional(),
  headings: headingsSchema.optional(),
  /** Only for the rows that say why a figure changed. */
  explanation: explanationSchema.optional(),
});
export type ResultPreview = z.infer<typeof resultPreviewSchema>;
