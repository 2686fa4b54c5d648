import { z } from 'zod';

/** The part of JSON Schema that tools use. */
export interface ValueSchema {
  type?: string;
  enum?: unknown[];
  properties?: Record<string, ValueSchema>;
  required?: string[];
  items?: ValueSchema;
  minItems?: number;
  maxItems?: number;
  maxLength?: number;
  /** Only a choice of first words is understood: `^(SELECT|WITH) `. */
  pattern?: string;
  /** `{not: {}}` matches nothing: the tool cannot be called yet. */
  not?: object;
}

const toolSchema = z.object({
  function: z.object({ name: z.string(), description: z.string(), parameters: z.custom<ValueSchema>() }),
});

/** The part of Chat Completions that the chat service sends. */
export const completionRequestSchema = z.object({
  messages: z.array(
    z.object({
      role: z.enum(['system', 'user', 'assistant', 'tool']),
      content: z.string().nullable(),
      tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })).default([]),
    }),
  ),
  tools: z.array(toolSchema).transform((tools) => tools.map((tool) => tool.function)),
  /** In GBNF, in place of one that is built from the tools. */
  grammar: z.string().optional(),
  tool_choice: z.enum(['auto', 'required', 'none']).default('auto'),
});
export type CompletionRequest = z.infer<typeof completionRequestSchema>;
