import { z } from 'zod';
import { fault } from './input.ts';
import { type Column, columnTypeSchema, revisionSchema } from './tables.ts';
import { nameSchema, storableText } from './text.ts';
import type { Said } from './words/say.ts';

/** Overrides what the importer would decide for itself. */
export const importOptionsSchema = z.strictObject({
  encoding: z
    .string()
    .regex(/^[\w-]{1,40}$/)
    .optional(),
  delimiter: z
    .string()
    .regex(/^[\t !#-~]$/, fault('input.delimiter'))
    .optional(),
  /** The line or row on which the header starts, as an editor or a spreadsheet numbers them. It comes before `titleRows`. */
  headerLine: z.int32().min(1).optional(),
  /** Rows above the header, with or without the empty ones. */
  titleRows: z.int().min(0).max(100).optional(),
  headerRows: z.int().min(0).max(3).optional(),
  /** Rows at the end that are not data, not counting empty ones. With 0, no row is taken for a note. */
  footerRows: z.int().min(0).max(100).optional(),
  /** The columns of the file that are read, counted from 1. */
  firstColumn: z.int32().min(1).optional(),
  lastColumn: z.int32().min(1).optional(),
  /** By column name. */
  types: z.record(storableText, columnTypeSchema).optional(),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;

const { shape } = importOptionsSchema;
/** Changes the options that a file was last read with. Null makes one automatic again, and `{}` all of them. */
const importChangeSchema = z.strictObject({
  encoding: shape.encoding.nullable(),
  delimiter: shape.delimiter.nullable(),
  headerLine: shape.headerLine.nullable(),
  titleRows: shape.titleRows.nullable(),
  headerRows: shape.headerRows.nullable(),
  footerRows: shape.footerRows.nullable(),
  firstColumn: shape.firstColumn.nullable(),
  lastColumn: shape.lastColumn.nullable(),
  types: shape.types.nullable(),
});
export type ImportChange = z.infer<typeof importChangeSchema>;

export const importPreviewRequestSchema = z.object({ options: importChangeSchema.optional() });
export const importAgainSchema = revisionSchema.extend(importPreviewRequestSchema.shape);
export type ImportAgain = z.infer<typeof importAgainSchema>;

/** A `repeat` is the header again, or a row that explains it. */
export type RowRole = 'title' | 'header' | 'repeat' | 'data' | 'total' | 'note';

/** The result of a preview's job. */
export interface ImportPreview {
  /** The first that are not empty, with their first cells, shortened. */
  rows: { line: number; role: RowRole; isImported: boolean; cells: string[] }[];
  /** As far as these rows show. */
  columns: Pick<Column, 'name' | 'header' | 'type'>[];
  encoding?: string;
  delimiter?: string;
  /** Those that can be chosen. None for a workbook that names its own. */
  encodings: string[];
  /** Why an import with these options would fail. */
  fault?: Said;
}

export const mergeModeSchema = z.enum(['append', 'replace']);
export type MergeMode = z.infer<typeof mergeModeSchema>;

/** How a file joins a table, where its headers or its sheets leave that open. */
export const fittingSchema = z.object({
  mapping: z
    .record(storableText.max(2000), nameSchema.nullable())
    .optional()
    .describe(
      "By the file's header, the column that it goes to. A name that the table lacks adds one, and null leaves it out",
    ),
  sheets: z.array(storableText).min(1).max(500).optional(),
});
export type Fitting = z.infer<typeof fittingSchema>;

/** Takes the stored file of other tables, which are one sheet each of one upload. */
export const combinationSchema = fittingSchema
  .pick({ mapping: true })
  .extend({ tableIds: z.array(z.uuid()).min(1).max(500), mode: mergeModeSchema });
export type Combination = z.infer<typeof combinationSchema>;
