import { z } from 'zod';
import { errorSchema } from './errors.ts';
import { stepSchema } from './recipes.ts';
import { storableText } from './text.ts';

export const stepRequestSchema = z.object({
  tableId: z.uuid(),
  message: storableText.trim().min(1).max(1000),
  provider: z.string().optional(),
});

/** Steps are only proposed. `note` is the model's own word on what it left undone. */
export const proposalEventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('done'), data: z.object({ steps: z.array(stepSchema), note: z.string() }) }),
  z.object({ event: z.literal('error'), data: errorSchema }),
]);
export type ProposalEvent = z.infer<typeof proposalEventSchema>;
