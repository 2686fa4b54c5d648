import { z } from 'zod';
import { storableText } from './text.ts';

/** Picks rows by one column, in the grid and in recipes alike. Only `empty` and `notEquals` match NULL. */
export const conditionSchema = z.strictObject({
  column: storableText,
  test: z.enum(['equals', 'notEquals', 'contains', 'lessThan', 'greaterThan', 'empty', 'notEmpty']),
  value: storableText.default(''),
});
export type Condition = z.infer<typeof conditionSchema>;
