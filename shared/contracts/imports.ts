import { z } from 'zod';
import { columnTypeSchema } from './tables.ts';

/** Overrides what the importer would decide for itself. */
export const importOptionsSchema = z.strictObject({
  encoding: z
    .string()
    .regex(/^[\w-]{1,40}$/)
    .optional(),
  delimiter: z
    .string()
    .regex(/^[\t !#-~]$/, 'must be one ASCII character, and not a quote')
    .optional(),
  /** Rows above the header, not counting empty ones. */
  titleRows: z.int().min(0).max(100).optional(),
  headerRows: z.int().min(0).max(3).optional(),
  /** By column name. */
  types: z.record(z.string().regex(/^[^\0]*$/), columnTypeSchema).optional(),
});
export type ImportOptions = z.infer<typeof importOptionsSchema>;
