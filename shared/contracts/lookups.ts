import { z } from 'zod';
import type { ValueCount } from './profile.ts';
import { storableText } from './text.ts';

export const valueSearchSchema = z.object({
  table: z.string(),
  column: z.string(),
  text: storableText.max(100).describe('The value as the user wrote it, or a part of it'),
});
export type ValueSearch = z.infer<typeof valueSearchSchema>;

export interface FoundValues {
  values: ValueCount[];
  /** False if nothing is like the text. `values` then holds the most common ones. */
  matched: boolean;
}

export const clarificationSchema = z.object({
  question: z.string().trim().min(1).max(200),
  options: z.array(z.string().trim().min(1).max(100)).min(2).max(5),
});
