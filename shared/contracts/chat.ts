import { z } from 'zod';
import { caveatSchema } from './caveats.ts';
import { chartSchema, chartSpecSchema } from './charts.ts';
import { errorSchema } from './errors.ts';
import { figureSchema } from './figures.ts';
import { fault } from './input.ts';
import { planSchema } from './plans.ts';
import type { ResultPreview } from './result-previews.ts';
import { storableText } from './text.ts';
import type { ToolResult, ToolUse } from './tools.ts';
import { toolResultSchema, toolUseSchema } from './tools.ts';

export const promptVariantSchema = z.enum(['analyst-v3', 'analyst-v2', 'bare-v1']);
export type PromptVariant = z.infer<typeof promptVariantSchema>;
export const DEFAULT_PROMPT: PromptVariant = 'analyst-v3';

export const chatRequestSchema = z.object({
  conversationId: z.string(),
  message: storableText.trim().min(1).max(4000),
  provider: z.string().optional(),
  /** Runs that question's saved SQL, with no model. Its own wording is stored in place of `message`. */
  verifiedQuestionId: z.string().optional(),
  /** Runs SQL or a plan of the user's own, with no model, as a turn that later ones can follow up on. */
  query: z
    .object({ sql: z.string().optional(), plan: planSchema.optional(), chart: chartSpecSchema.nullish() })
    .refine(({ sql, plan }) => sql !== undefined || plan, fault('input.sqlOrPlan'))
    .optional(),
  /** For measuring accuracy, as is the next. */
  promptVariant: promptVariantSchema.default(DEFAULT_PROMPT),
  /** Verified questions that the model is not shown. */
  hiddenQuestionIds: z.array(z.string()).max(1000).default([]),
});
export type ChatRequest = z.input<typeof chatRequestSchema>;

export const usageSchema = z.object({ inputTokens: z.int(), outputTokens: z.int() });
export type Usage = z.infer<typeof usageSchema>;

export const chatEventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('text'), data: z.object({ delta: z.string() }) }),
  z.object({ event: z.literal('tool_call'), data: toolUseSchema }),
  z.object({ event: z.literal('tool_result'), data: toolResultSchema }),
  z.object({ event: z.literal('chart'), data: chartSchema.extend({ callId: z.string() }) }),
  z.object({
    event: z.literal('done'),
    data: z.object({
      figures: z.array(figureSchema),
      usage: usageSchema,
      caveats: z.array(caveatSchema),
      verified: z.boolean(),
      missing: z.string().optional().describe('Only if the data cannot say: what it lacks'),
    }),
  }),
  /** The answer so far had a contradicted figure, and the text after this takes its place. */
  z.object({ event: z.literal('correction'), data: z.object({ figures: z.array(figureSchema) }) }),
  z.object({
    event: z.literal('error'),
    /** An answer that broke off is checked as far as it got. */
    data: errorSchema.extend({ figures: z.array(figureSchema).optional(), caveats: z.array(caveatSchema).optional() }),
  }),
]);
export type ChatEvent = z.infer<typeof chatEventSchema>;

export interface ToolStep {
  call: ToolUse;
  /** Missing while the call runs, or if the turn ended first. */
  result?: ToolResult;
}

/** The calls of one turn in their order, by id. */
export function toolStepsOf(events: readonly ChatEvent[]): Map<string, ToolStep> {
  const steps = new Map<string, ToolStep>();
  for (const { event, data } of events) {
    if (event === 'tool_call') steps.set(data.id, { call: data });
    const step = event === 'tool_result' && steps.get(data.id);
    if (step) step.result = data;
  }
  return steps;
}

/** The results of the queries that worked. */
export function previewsOf(events: readonly ChatEvent[]): ResultPreview[] {
  return events.flatMap(({ event, data }) => (event === 'tool_result' && data.kind === 'rows' ? data.output : []));
}

/** All of a turn's texts, with those that a correction withdrew blanked, so that a place in it stays where it was. */
export function answerText(events: readonly ChatEvent[]): string {
  const corrected = events.findLastIndex(({ event }) => event === 'correction');
  return events
    .flatMap(({ event, data }, place) =>
      event !== 'text' ? [] : place < corrected ? ' '.repeat(data.delta.length) : data.delta,
    )
    .join('\n');
}

/** Adds an event to a turn's record, where a run of text is kept as one. */
export function appendEvent(events: readonly ChatEvent[], next: ChatEvent): ChatEvent[] {
  const last = events.at(-1);
  if (last?.event !== 'text' || next.event !== 'text') return [...events, next];
  return [...events.slice(0, -1), { event: 'text', data: { delta: last.data.delta + next.data.delta } }];
}
