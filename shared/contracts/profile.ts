import { z } from 'zod';
import { dateOrderSchema, decimalMarkSchema } from './recipes.ts';
import { columnTypeSchema, pageQuerySchema } from './tables.ts';
import { saidSchema } from './words/say.ts';

export const valueCountSchema = z.object({ value: z.string(), count: z.int() });
export type ValueCount = z.infer<typeof valueCountSchema>;

const findingSchema = z.object({ count: z.int(), examples: z.array(z.string()) });
export type Finding = z.infer<typeof findingSchema>;

const numberSummarySchema = z.object({
  sum: z.string(),
  mean: z.string(),
  quartiles: z.array(z.number()),
  histogram: z.array(z.object({ from: z.number(), to: z.number(), count: z.int() })),
  outliers: z.int(),
});
export type NumberSummary = z.infer<typeof numberSummarySchema>;

const spellingClusterSchema = z.object({ spellings: z.array(valueCountSchema), suggested: z.string() });
export type SpellingCluster = z.infer<typeof spellingClusterSchema>;

/** How a text column that mostly holds something else should be read. */
const readingSchema = z.object({
  decimalMark: decimalMarkSchema.optional(),
  dateOrder: dateOrderSchema.optional(),
  /** The currencies and units that its numbers carry. */
  units: z.array(z.string()),
  invalid: findingSchema,
  ambiguous: findingSchema,
});
export type Reading = z.infer<typeof readingSchema>;

const columnProfileSchema = z.object({
  name: z.string(),
  type: columnTypeSchema,
  apparentType: columnTypeSchema,
  nulls: z.int(),
  distinct: z.int(),
  /** Too many values to count one by one: `distinct`, `topValues` and the spread of `numbers` are estimates. */
  estimated: z.boolean(),
  topValues: z.array(valueCountSchema),
  range: z.object({ min: z.string(), max: z.string() }).nullable(),
  numbers: numberSummarySchema.nullable(),
  nullMarkers: findingSchema,
  /** Usual markers that are answers here, as - is beside +. */
  realMarkers: z.array(z.string()),
  strayWhitespace: findingSchema,
  fullWidth: findingSchema,
  reading: readingSchema.nullable(),
  nearDuplicates: z.array(spellingClusterSchema),
  /** What only total rows hold. No finding counts these. */
  totalLabels: z.array(z.string()).optional(),
});
export type ColumnProfile = z.infer<typeof columnProfileSchema>;

export const problemSchema = saidSchema.extend({
  kind: z.enum([
    'totalRows',
    'duplicateRows',
    'storedAsText',
    'mixedUnits',
    'ambiguous',
    'invalid',
    'nullMarkers',
    'nearDuplicates',
    'strayWhitespace',
    'fullWidth',
    'mostlyEmpty',
  ]),
  severity: z.enum(['high', 'medium', 'low']),
  column: z.string().nullable(),
  count: z.int(),
  examples: z.array(z.string()),
});
export type Problem = z.infer<typeof problemSchema>;

/** Total and duplicate rows are not one column's. A preview of the step that removes them lists those. */
export const problemRowQuerySchema = pageQuerySchema.extend({
  kind: problemSchema.shape.kind.exclude(['totalRows', 'duplicateRows']),
  column: z.string(),
});
export type ProblemRowQuery = z.infer<typeof problemRowQuerySchema>;

const addedColumnSchema = z.object({ column: z.string(), count: z.int() });

const tableProfileSchema = z.object({
  rowCount: z.int(),
  duplicateRows: z.int(),
  /** Also counts rows that differ only in spacing, width or the spelling of a number or date. */
  duplicateRowsOnceClean: z.int(),
  totalRows: z.int(),
  doubtfulTotals: z.int().optional().describe('Rows that are called a total, and do not add up'),
  leadingTotals: z
    .object({ count: z.int(), firstRow: z.int(), isAll: z.boolean() })
    .optional()
    .describe('Rows that are a total of those below them. Only the first rows are searched, which may not be all'),
  blocks: addedColumnSchema.optional().describe('Blocks that had titles of their own in the file'),
  struckRows: addedColumnSchema.optional().describe('Rows with a cell that was struck out in the file'),
  /** Identifier columns that repeat only where the whole row does. */
  identifiers: z.array(z.string()),
  /** Columns with no NULL and no repeat. */
  keys: z.array(z.object({ column: z.string(), estimated: z.boolean() })),
  columns: z.array(columnProfileSchema),
  problems: z.array(problemSchema),
});
export type TableProfile = z.infer<typeof tableProfileSchema>;

export const profileSchema = tableProfileSchema.extend({ revision: z.int(), stale: z.boolean() });
export type Profile = z.infer<typeof profileSchema>;
