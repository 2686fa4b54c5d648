import { z } from 'zod';

/** All that an answer may differ by and still be right. With none of it, the comparison is exact. */
export const contractSchema = z.strictObject({
  /** The question asks for an order. Rows that tie in the reference's ORDER BY may swap. */
  ordered: z.boolean().optional(),
  /** Absolute, and only for the reference's decimal columns. */
  tolerance: z.number().positive().optional(),
  /** The reference's columns must still come in their order. */
  extraColumns: z.boolean().optional(),
  /** The first and last of neighbouring columns that may come as one text. */
  joinedText: z.tuple([z.int().min(0), z.int().min(1)]).optional(),
  /** A column whose months or quarters may be spelled another way. */
  period: z.strictObject({ column: z.int().min(0), unit: z.enum(['month', 'quarter']) }).optional(),
});
export type Contract = z.infer<typeof contractSchema>;

export interface Case {
  id: string;
  category: string;
  database: string;
  /** Only the last is scored. Those before it are what it follows up on. */
  messages: string[];
  expects: 'rows' | 'clarification' | 'refusal';
  /** Equally right answers. */
  references: string[];
  contract: Contract;
  /** It has no single business meaning, so it stays out of the score. */
  diagnostic: boolean;
}

export function languageOf({ messages }: Pick<Case, 'messages'>): string {
  return /\p{Script=Han}/u.test(messages.join('')) ? 'Chinese' : 'English';
}
