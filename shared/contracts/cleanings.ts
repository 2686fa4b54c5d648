import { z } from 'zod';
import { mergeModeSchema } from './imports.ts';
import { fault } from './input.ts';
import { problemSchema } from './profile.ts';
import { presetSchema, recipeSchema } from './recipes.ts';
import { cellSchema, columnTypeSchema, pagedRowSchema, rowPageSchema } from './tables.ts';
import { nameSchema } from './text.ts';
import type { Key, Said } from './words/say.ts';
import { isKey, saidSchema, withKeys } from './words/say.ts';

export const cleaningRequestSchema = z
  .object({ preset: presetSchema.optional(), recipe: recipeSchema.extend({ name: nameSchema.optional() }).optional() })
  .refine(({ preset, recipe }) => !preset !== !recipe, fault('input.presetOrRecipe'));
export type CleaningRequest = z.infer<typeof cleaningRequestSchema>;

/** Spellings have no fix of their own: only a person can say which mean the same. */
export const fixRequestSchema = z.object({
  kind: problemSchema.shape.kind.exclude(['nearDuplicates']),
  column: z.string().nullable().default(null),
});
export type FixRequest = z.infer<typeof fixRequestSchema>;

export const startedCleaningSchema = z.object({ id: z.uuid(), jobId: z.uuid() });
export type StartedCleaning = z.infer<typeof startedCleaningSchema>;

const columnImpactSchema = z.object({
  name: z.string(),
  /** Null for a new column. */
  typeBefore: columnTypeSchema.nullable(),
  typeAfter: columnTypeSchema,
  changedCells: z.int(),
  newNulls: z.int(),
  unresolvedCells: z.int(),
  unresolvedExamples: z.array(z.string()),
  sumBefore: z.string().nullable(),
  sumAfter: z.string().nullable(),
});
export type ColumnImpact = z.infer<typeof columnImpactSchema>;

const checksSchema = z.object({ rows: z.int(), nulls: z.int(), invalidValues: z.int(), duplicateRows: z.int() });
export type Checks = z.infer<typeof checksSchema>;

const impactSchema = z.object({
  inputRows: z.int(),
  outputRows: z.int(),
  removedRows: z.int(),
  addedRows: z.int(),
  changedCells: z.int(),
  unresolvedCells: z.int(),
  /** Whether any column is added, removed or renamed. */
  reshaped: z.boolean(),
  /** One entry for each step of the recipe, in its order. */
  steps: z.array(z.object({ changedCells: z.int(), removedRows: z.int() })),
  columns: z.array(columnImpactSchema),
  validation: z.object({ before: checksSchema, after: checksSchema }),
  /** What the steps met that the counts do not tell, such as a file in another day order. */
  notices: z.array(saidSchema).optional(),
});
export type Impact = z.infer<typeof impactSchema>;

const spanSchema = z.object({ min: z.string(), max: z.string() });

/** Whatever `before` and `added` do not leave in `after` was removed or changed. A sum is null while its column is text. */
const mergeSummarySchema = z.object({
  rows: z.object({ before: z.int(), added: z.int(), after: z.int() }),
  sums: z.array(
    z.object({
      column: z.string(),
      unit: z.string().optional(),
      before: cellSchema,
      added: cellSchema,
      after: cellSchema,
    }),
  ),
  /** Of the first column of dates. A gap runs between the two dates on either side of it. */
  period: z
    .object({
      column: z.string(),
      before: spanSchema.nullable(),
      added: spanSchema,
      gap: spanSchema.nullable(),
      overlap: spanSchema.nullable(),
    })
    .nullable(),
  /** In columns of few values. At most 20 of each column's `count` are listed. */
  newValues: z.array(z.object({ column: z.string(), count: z.int(), values: z.array(z.string()) })),
});
export type MergeSummary = z.infer<typeof mergeSummarySchema>;

const mergeReportSchema = z.object({
  mode: z.enum([...mergeModeSchema.options, 'takeOut']),
  /** Of a file that is taken out. */
  fileId: z.uuid().optional(),
  summary: mergeSummarySchema.optional(),
  fileName: z.string(),
  fileRows: z.int(),
  warnings: z.array(z.string()),
  keyedWarnings: z.array(saidSchema).optional(),
});
export type MergeReport = z.infer<typeof mergeReportSchema>;

export const cleaningSchema = startedCleaningSchema.extend({
  tableId: z.uuid(),
  status: z.enum(['previewing', 'failed', 'ready', 'outdated', 'applied']),
  preset: presetSchema.nullable(),
  recipe: recipeSchema.nullable(),
  impact: impactSchema.nullable(),
  /** Of the saved recipe that it is, if any. */
  recipeName: z.string().nullable(),
  /** Set if it appends a file, replaces the table's rows with one, or takes one out. */
  merge: mergeReportSchema.nullable(),
  baseRevision: z.int().nullable(),
  appliedRevision: z.int().nullable(),
  appliedAt: z.string().nullable(),
  undone: z.boolean(),
});
export type Cleaning = z.infer<typeof cleaningSchema>;

const runSchema = cleaningSchema
  .omit({ jobId: true, status: true, recipe: true })
  .extend({ tableName: z.string(), impact: impactSchema.omit({ steps: true, columns: true }) });
export type CleaningRun = z.infer<typeof runSchema>;

export const waitingFilesSchema = z.object({ cleanings: z.array(cleaningSchema.omit({ recipe: true, impact: true })) });
export type WaitingFiles = z.infer<typeof waitingFilesSchema>;

export const fileRemovalSchema = z.object({ fileId: z.uuid() });

export const runQuerySchema = z.object({ tableId: z.uuid().optional() });
export const runListSchema = z.object({ cleanings: z.array(runSchema) });
export type RunList = z.infer<typeof runListSchema>;

const removalSchema = z.object({
  reason: z.enum(['total', 'duplicate', 'missing', 'condition', 'pivoted']),
  duplicateOf: z.string().nullable(),
});
export type Removal = z.infer<typeof removalSchema>;

/** Cells line up with `columns`. A row or column that one side lacks has null there. */
export const diffPageSchema = z.object({
  columns: z.array(z.object({ before: z.string().nullable(), after: z.string().nullable() })),
  rows: z.array(
    pagedRowSchema.extend({
      before: z.array(cellSchema).nullable(),
      after: z.array(cellSchema).nullable(),
      removal: removalSchema.nullable(),
    }),
  ),
  next: z.string().nullable(),
});
export type DiffPage = z.infer<typeof diffPageSchema>;

export const resultPageSchema = rowPageSchema.extend({
  columns: z.array(z.object({ name: z.string(), type: columnTypeSchema })),
});
export type ResultPage = z.infer<typeof resultPageSchema>;

const WRONG_SUM_KEYS: readonly Key[] = [
  'append.loadedBefore',
  'append.knownKeys',
  'append.repeatedRows',
  'append.totalsKept',
  'append.forgetsTotals',
  'append.noRows',
  'append.cutRows',
  'append.editedPivot',
  'append.cleanedBefore',
  'append.otherHeader',
  'append.otherTitle',
  'reading.otherWay',
  'reading.assumed',
  'reading.otherUnit',
  'reading.mixedScales',
];

/** The warnings that no one may pass over unseen, since a total could come out wrong without a sign. */
export function graveWarnings({ warnings, keyedWarnings }: MergeReport): Said[] {
  return withKeys(warnings, keyedWarnings).filter(({ key }) => !isKey(key) || WRONG_SUM_KEYS.includes(key));
}
