import { z } from 'zod';
import { caveatSchema } from './caveats.ts';
import type { Measure } from './plans.ts';
import { columnTestSchema, fieldSchema, measureSchema, planConditionSchema, simpleMeasureSchema } from './plans.ts';
import { headingsSchema, readingSchema } from './queries.ts';
import { cellSchema } from './tables.ts';
import { storableText } from './text.ts';
import { saidSchema } from './words/say.ts';

const period = storableText.max(40).describe('2025, 2025-H1, 2025-Q3, 2025-03 or 2025-03-01/2025-03-15');

const requestOf = (measure: z.ZodType<Measure>) =>
  z.object({
    measure,
    date: fieldSchema.default({}).describe("Left out for the measure's own"),
    from: period,
    to: period,
    where: z.array(columnTestSchema).max(20).optional(),
  });
export const driversRequestSchema = requestOf(measureSchema).extend({
  where: z.array(planConditionSchema).max(19).optional(),
});
export type DriversRequest = z.infer<typeof driversRequestSchema>;
export const simpleDriversRequestSchema = requestOf(simpleMeasureSchema);

export const DRIVERS_DESCRIPTION =
  'Why a figure changed: compares a measure in two periods, and finds the groups that stand out, in its own and related tables. It says so if none does.';

const contributionSchema = z.object({
  before: cellSchema,
  after: cellSchema,
  /** Its part of the whole change. For a quotient that is `mix`, from its weight, plus `rate`, from its own figure. */
  change: z.string(),
  mix: z.string().optional(),
  rate: z.string().optional(),
});
export type Contribution = z.infer<typeof contributionSchema>;

const placeSchema = z.object({ table: z.string(), column: z.string() });

export const explanationSchema = contributionSchema.extend({
  ...readingSchema.shape,
  change: cellSchema,
  sql: z.string().describe('Gives `before` and `after`'),
  from: z.string(),
  to: z.string(),
  heading: headingsSchema.element,
  /** Those that stand out, the most telling first. Groups of different columns overlap. */
  drivers: z.array(placeSchema.extend({ value: cellSchema, ...contributionSchema.shape })),
  /** For each column, parts that add up exactly to the change. `rest` holds the groups that are not listed. */
  breakdowns: z.array(
    placeSchema.extend({
      labels: readingSchema.shape.readings,
      groups: z.array(contributionSchema.extend({ value: cellSchema, standsOut: z.boolean() })),
      rest: z.object({ count: z.int(), change: z.string() }),
    }),
  ),
  /** Why there are no drivers. */
  note: saidSchema.optional(),
  caveats: z.array(caveatSchema),
});
export type Explanation = z.infer<typeof explanationSchema>;
