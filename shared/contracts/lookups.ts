import { z } from 'zod';
import { valueCountSchema } from './profile.ts';

import { storableText } from './text.ts';

export const valueSearchSchema = z.object({
  table: z.string(),
  column: z.string(),
  text: storableText.max(100).describe('The value as the user wrote it, or a part of it'),
});
export type ValueSearch = z.infer<typeof valueSearchSchema>;

export const foundValuesSchema = z.object({
  values: z.array(valueCountSchema),
  /** False if nothing is like the text. `values` then holds the most common ones. */
  matched: z.boolean(),
});
export type FoundValues = z.infer<typeof foundValuesSchema>;

/** A search of every column of text, for the values that a question names or that hold one of these words. */
export const nameSearchSchema = z.object({
  question: storableText.max(5000),
  words: z.array(storableText.min(1).max(100)).max(12),
});
export type NameSearch = z.infer<typeof nameSearchSchema>;

export interface PlacedValue {
  table: string;
  column: string;
  value: string;
}

export const missingSchema = z.object({
  missing: z
    .string()
    .trim()
    .min(1)
    .max(300)
    .describe('What the tables lack, in a few words of the language of the question'),
});

export const clarificationSchema = z.object({
  question: z.string().trim().min(1).max(200),
  options: z.array(z.string().trim().min(1).max(100)).min(2).max(5),
});
