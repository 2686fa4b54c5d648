import { z } from 'zod';
import { schemaText } from '../prompts/schema-text.ts';
import { tool } from './tool.ts';

const input = z.object({
  focus: z.string().optional().describe('Table or column names to show first, if not all fit'),
});

export const getSchema = tool({
  name: 'getSchema',
  description: 'Read the tables with their columns, types and sample values.',
  input,
  // Left free to, a small model reads the schema until its steps run out.
  narrow: ({ hasSeenSchema }) => (hasSeenSchema ? null : input.required()),
  async run({ focus = '' }, context) {
    context.hasSeenSchema = true;
    return { output: { schema: schemaText(await context.client.briefing(), focus, context.promptTokens / 2).text } };
  },
});
