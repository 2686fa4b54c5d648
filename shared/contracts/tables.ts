import { z } from 'zod';
import { conditionSchema } from './conditions.ts';
import { derivedSchema } from './derived.ts';
import { fault, fromJson } from './input.ts';
import { markReasonSchema } from './masks.ts';
import { storableText } from './text.ts';
import { saidSchema } from './words/say.ts';
import { roleSchema } from './workspaces.ts';

export const columnTypeSchema = z.enum(['text', 'integer', 'decimal', 'boolean', 'date', 'timestamp']);
export type ColumnType = z.infer<typeof columnTypeSchema>;

export function isNumeric(type: ColumnType): boolean {
  return type === 'integer' || type === 'decimal';
}

export const cellSchema = z.string().nullable();
export type Cell = z.infer<typeof cellSchema>;

const columnSchema = z.object({
  name: z.string(),
  header: z.string().nullable(),
  type: columnTypeSchema,
  description: z.string().optional(),
  /** The currency or unit that cleaning took off its values. */
  unit: z.string().optional(),
  sensitive: z.boolean().optional().describe('True if it is masked; false if an owner has said that it need not be'),
  sensitiveReason: markReasonSchema.optional(),
  isMasked: z.literal(true).optional().describe('This reader gets pseudonyms, which are text, in place of its values'),
  storedType: columnTypeSchema.optional().describe('Only with `isMasked`'),
});
export type Column = z.infer<typeof columnSchema>;

export const tableSchema = z.object({
  id: z.uuid(),
  sourceId: z.uuid(),
  name: z.string(),
  description: z.string().nullable(),
  rowCount: z.int(),
  revision: z.int(),
  profileStatus: z.enum(['fresh', 'stale', 'running', 'failed']),
  columns: z.array(columnSchema),
  /** What the importer decided and skipped, in plain words. */
  importNotes: z.array(z.string()),
  keyedImportNotes: z.array(saidSchema),
  canUndo: z.boolean(),
  canRedo: z.boolean(),
  derived: derivedSchema.optional(),
  role: roleSchema.optional().describe('Yours. Only from GET'),
  unworked: z.array(saidSchema).optional().describe('Only from GET: the formulas that edits have put out of date'),
  /** Set while it is made from one file. */
  file: z.object({ id: z.uuid(), name: z.string(), sheet: z.string().nullable() }).optional(),
});
export type Table = z.infer<typeof tableSchema>;

export const rowIdSchema = z.string().regex(/^\d{1,15}$/, fault('input.rowId'));

export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  after: z.union([rowIdSchema, z.literal('').transform(() => '0')]).default('0'),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

const conditionsSchema = z.array(conditionSchema).max(20);
const arrangementSchema = z.object({
  sort: z.string().optional(),
  direction: z.enum(['asc', 'desc']).default('asc'),
  filter: z.preprocess(fromJson, conditionsSchema).default([]).describe('JSON; a row must meet all'),
  asOf: z.coerce
    .number()
    .pipe(z.int32().min(0))
    .optional()
    .describe('A revision. Rows whose cells were edited since keep the place that they had then'),
});
export type Arrangement = z.infer<typeof arrangementSchema>;

export const rowQuerySchema = pageQuerySchema.extend({
  ...arrangementSchema.shape,
  offset: z.coerce
    .number()
    .pipe(z.int32().min(0))
    .default(0)
    .describe('Rows to skip. Slower than `after`, but it can jump'),
  count: z.stringbool().default(false).describe('Also give the `total` of rows that meet the filter'),
});
export type RowQuery = z.infer<typeof rowQuerySchema>;

export const sumQuerySchema = arrangementSchema.extend({
  offset: rowQuerySchema.shape.offset,
  rows: z.coerce.number().pipe(z.int32().min(1)),
  firstColumn: z.string(),
  lastColumn: z.string(),
});
export type SumQuery = z.infer<typeof sumQuerySchema>;

export const sumSchema = z.object({
  filled: z.int().describe('Cells that are not empty'),
  numbers: z.int().describe('Those of them that are in a column of numbers'),
  sum: z.string().nullable(),
});
export type Sum = z.infer<typeof sumSchema>;

/** `cut` marks a row whose cells were shortened, because it would not fit in a reply even on its own. */
export const pagedRowSchema = z.object({ id: z.string(), cut: z.boolean().optional() });

export const rowPageSchema = z.object({
  rows: z.array(pagedRowSchema.extend({ cells: z.array(cellSchema) })),
  next: z.string().nullable(),
  total: z.int().optional(),
});
export type RowPage = z.infer<typeof rowPageSchema>;

export const revisionSchema = z.object({ revision: z.int() });

export const cellEditSchema = revisionSchema.extend({ column: z.string(), value: storableText.nullable() });
export type CellEdit = z.infer<typeof cellEditSchema>;

export const newRowSchema = revisionSchema.extend({ values: z.record(z.string(), storableText.nullable()) });

export const MAX_BLOCK_CELLS = 10_000;
export const blockEditSchema = revisionSchema.extend({
  cells: z
    .array(cellEditSchema.omit({ revision: true }).extend({ rowId: rowIdSchema }))
    .max(MAX_BLOCK_CELLS)
    .default([]),
  rows: z.array(newRowSchema.shape.values).max(MAX_BLOCK_CELLS).default([]).describe('To add at the end'),
});
export type BlockEdit = z.infer<typeof blockEditSchema>;

export const rowDeletionSchema = revisionSchema.extend({ rowIds: z.array(rowIdSchema).min(1).max(1000) });

export const exportRequestSchema = arrangementSchema.extend({
  format: z.enum(['csv', 'xlsx']),
  filter: conditionsSchema.default([]),
});
export type ExportRequest = z.infer<typeof exportRequestSchema>;
export type ExportFormat = ExportRequest['format'];

/** The result of an export's job. */
export interface ExportResult {
  url: string;
  /** What the file has no place to say. */
  warnings?: string[];
}
