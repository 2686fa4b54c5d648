import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
import { newShareSchema, shareListSchema, shareSchema } from '../../../shared/contracts/shares.ts';
import { ownAnswer, ownBoard, ownShare, wholeAccount } from '../accounts/access.ts';
import { type Route, route } from '../http/route.ts';
import { createShare, listShares } from './shares.ts';

export const shareRoutes: Route[] = [
  route({
    method: 'get',
    path: '/api/shares',
    summary: 'List your links, latest first',
    access: wholeAccount,
    reply: shareListSchema,
    handle: async ({ api, viewer }) => ({ shares: await listShares(api, viewer.id) }),
  }),
  route({
    method: 'post',
    path: '/api/shares',
    summary: 'Get a read-only link to a board or to one answer',
    access: wholeAccount,
    rate: 'work',
    body: newShareSchema,
    reply: shareSchema,
    async handle({ api, viewer, body }) {
      await (body.boardId ? ownBoard(api.db, viewer, body.boardId) : ownAnswer(api.db, viewer, body.turnId ?? ''));
      return createShare(api, viewer.id, body);
    },
  }),
  route({
    method: 'delete',
    path: '/api/shares/{id}',
    summary: 'Revoke a link',
    access: ownShare,
    reply: deletedSchema,
    handle: ({ api, subject }) => api.db.query('DELETE FROM shares WHERE id = $1', [subject]).then(() => DELETED),
  }),
];
