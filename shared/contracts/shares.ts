import { z } from 'zod';
import { boardSchema, tileSchema } from './boards.ts';
import { chatEventSchema } from './chat.ts';
import { fault } from './input.ts';

export const newShareSchema = z
  .object({
    boardId: z.uuid().optional(),
    turnId: z.uuid().optional(),
    expiresAt: z.iso
      .datetime({ offset: true })
      .nullish()
      .describe('Null for never. Left out, a link that exists keeps its own'),
  })
  .refine(({ boardId, turnId }) => !boardId !== !turnId, fault('input.boardOrTurn'));
export type NewShare = z.infer<typeof newShareSchema>;

export const shareSchema = z.object({
  id: z.uuid(),
  url: z.url(),
  title: z.string(),
  boardId: z.uuid().nullable(),
  turnId: z.uuid().nullable(),
  expiresAt: z.string().nullable(),
});
export type Share = z.infer<typeof shareSchema>;

export const shareListSchema = z.object({ shares: z.array(shareSchema) });
export type ShareList = z.infer<typeof shareListSchema>;

/** What someone who has the link sees. */
export const sharedSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('board'),
    title: z.string(),
    tiles: z.array(tileSchema.pick({ id: true, title: true, wide: true, width: true, height: true, text: true })),
    ...boardSchema.pick({ filters: true, frozenAt: true, frozenWhere: true }).shape,
  }),
  z.object({ kind: z.literal('answer'), title: z.string(), events: z.array(chatEventSchema) }),
]);
export type Shared = z.infer<typeof sharedSchema>;
