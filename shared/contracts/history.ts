import { z } from 'zod';
import { importOptionsSchema } from './imports.ts';
import { presetSchema, stepSchema } from './recipes.ts';
import { cellSchema, pageQuerySchema } from './tables.ts';

const eventKindSchema = z.enum([
  ...(['import', 'reimport', 'append', 'replace', 'takeOut'] as const),
  ...(['clean', 'editCell', 'editCells', 'addRow', 'deleteRows'] as const),
]);
export type EventKind = z.infer<typeof eventKindSchema>;

const historyEntrySchema = z.object({
  /** The revision that it made. */
  revision: z.int(),
  kind: eventKindSchema,
  at: z.string(),
  undone: z.boolean(),
  /** Null where release 0.1.0 kept no count. */
  rowsBefore: z.int().nullable(),
  rowsAfter: z.int().nullable(),
  cleaningId: z.uuid().nullable(),
  preset: presetSchema.nullable(),
  recipeName: z.string().nullable(),
  /** Of a cleaning. Null if they are too long to list; the cleaning itself has them. */
  steps: z.array(stepSchema).nullable(),
  file: z
    .object({
      id: z.uuid().nullable(),
      name: z.string(),
      sheet: z.string().nullable(),
      options: importOptionsSchema,
      canTakeOut: z.boolean(),
    })
    .nullable(),
  /** Long values are shortened. */
  cell: z
    .object({ rowId: z.string(), column: z.string().nullable(), before: cellSchema, after: cellSchema })
    .nullable(),
});
export type HistoryEntry = z.infer<typeof historyEntrySchema>;

/** The latest first. */
export const historyPageSchema = z.object({ entries: z.array(historyEntrySchema), next: z.string().nullable() });
export type HistoryPage = z.infer<typeof historyPageSchema>;

export const historyQuerySchema = pageQuerySchema.extend({
  limit: z.coerce.number().int().min(1).max(200).default(100),
});
