import { z } from 'zod';
import { errorSchema } from './errors.ts';
import { clarificationSchema, foundValuesSchema, missingSchema } from './lookups.ts';
import { resultPreviewSchema } from './result-previews.ts';

/** `name` and `input` are as the model wrote them, so they hold only if the call's result is no failure. */
export const toolUseSchema = z.object({
  id: z.string().describe('Unique in its turn'),
  name: z.string(),
  input: z.record(z.string(), z.unknown()),
});
export type ToolUse = z.infer<typeof toolUseSchema>;

const resultOf = <Kind extends string, Output extends z.ZodType>(kind: Kind, output: Output) =>
  z.object({ id: z.string().describe("Its call's"), name: z.string(), kind: z.literal(kind), output });

export const toolResultSchema = z.discriminatedUnion('kind', [
  resultOf('rows', resultPreviewSchema.extend({ note: z.string().optional() })),
  resultOf('schema', z.object({ schema: z.string() })),
  resultOf('drawn', z.object({ drawn: z.literal(true), points: z.int() })),
  resultOf('values', foundValuesSchema),
  resultOf('question', clarificationSchema),
  resultOf('missing', missingSchema),
  resultOf('failure', z.object({ error: errorSchema, advice: z.string() })),
]);
export type ToolResult = z.infer<typeof toolResultSchema>;

/** A result, before it is tied to its call. */
export type ToolOutput<Result = ToolResult> = Result extends ToolResult ? Pick<Result, 'kind' | 'output'> : never;

/** Of a call that ran, or tried to run, a query. */
export function sqlOf({ name, input: { sql } }: ToolUse, result?: ToolResult): string | undefined {
  if (name === 'explore') return result?.kind === 'rows' ? result.output.sql : undefined;
  return name === 'runSql' && typeof sql === 'string' ? sql : undefined;
}
