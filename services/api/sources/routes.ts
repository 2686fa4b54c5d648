import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { deleteSource } from '../../../shared/accounts/delete-source.ts';
import { createSource } from '../../../shared/accounts/sources.ts';
import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
import { revealedSchema, revealRequestSchema } from '../../../shared/contracts/masks.ts';
import { answerSchema, queryRequestSchema } from '../../../shared/contracts/queries.ts';
import {
  createdSchema,
  newSourceSchema,
  relationshipChoiceSchema,
  sourceChangeSchema,
  sourceListSchema,
  sourceSchema,
  uploadRequestSchema,
  uploadTicketSchema,
} from '../../../shared/contracts/sources.ts';
import { saidSchema } from '../../../shared/contracts/words/say.ts';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { refreshIfDue, refreshSoon } from '../../../shared/derived/staleness.ts';
import { valuesOf } from '../../../shared/masks/real-values.ts';
import { chooseRelationship } from '../../../shared/relationships/stored.ts';
import { emptyTrash } from '../../../shared/storage/empty-trash.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import { managedSource, readableSource, sourceLimit, wholeAccount, writableSource } from '../accounts/access.ts';
import { authorize } from '../accounts/authorize.ts';
import { checkSourceCount } from '../accounts/quotas.ts';
import { answerOf } from '../answers/answer-of.ts';
import { type Route, route } from '../http/route.ts';
import { runQuery } from '../sql/run-query.ts';
import { audit } from '../workspaces/audit.ts';
import { enterWorkspace, moveTo } from '../workspaces/workspaces.ts';
import { describeSource, listSources } from './describe-source.ts';
import { startUpload } from './start-import.ts';

export const sourceRoutes: Route[] = [
  route({
    method: 'get',
    path: '/api/sources',
    summary: 'List the demo, your own sources and those of your workspaces',
    access: sourceLimit,
    reply: sourceListSchema,
    handle: async ({ api, viewer }) => ({ sources: await listSources(api.db, viewer) }),
  }),
  route({
    method: 'post',
    path: '/api/sources',
    summary: 'Create an empty source',
    access: wholeAccount,
    rate: 'upload',
    body: newSourceSchema,
    reply: createdSchema,
    async handle({ api, viewer, body }) {
      await checkSourceCount(api, viewer);
      return inTransaction(api.db, async (tx) => {
        await enterWorkspace(tx, viewer, body.workspaceId);
        const { id } = await createSource(tx, api.stageSecret, { ...body, ownerId: viewer.id });
        await audit(tx, viewer, 'source', id, { action: 'create' });
        return { id };
      });
    },
  }),
  route({
    method: 'get',
    path: '/api/sources/{id}',
    summary: 'Read a source with its tables and relationships',
    access: readableSource,
    reply: sourceSchema,
    async handle({ api, subject }) {
      const source = await describeSource(api.db, subject);
      await refreshIfDue(api, source.tables);
      return source;
    },
  }),
  route({
    method: 'patch',
    path: '/api/sources/{id}',
    summary: 'Rename a source, move it to a workspace, or keep it to the local model',
    access: writableSource,
    body: sourceChangeSchema,
    detail: (body) => JSON.stringify(body),
    reply: sourceSchema,
    async handle({ api: { db }, viewer, subject: { id }, body: { name, workspaceId, localOnly } }) {
      await inTransaction(db, async (tx) => {
        if (localOnly !== undefined) await authorize(tx, viewer, 'manage', 'source', id);
        if (workspaceId !== undefined) await moveTo(tx, viewer, 'source', id, workspaceId);
        await tx.query(
          'UPDATE sources SET name = coalesce($2, name), local_only = coalesce($3, local_only) WHERE id = $1',
          [id, name, localOnly],
        );
      });
      return describeSource(db, await readableSource(db, viewer, id));
    },
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/uploads',
    summary: 'Get a signed form for one file, and the job that will import it',
    access: writableSource,
    audit: 'upload',
    rate: 'upload',
    body: uploadRequestSchema,
    detail: ({ fileName }) => fileName,
    reply: uploadTicketSchema,
    handle: ({ api, viewer, subject, body }) => startUpload(api, viewer, subject, body),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/query',
    summary: "Run one SELECT over a source's tables",
    access: readableSource,
    audit: 'query',
    tokens: 'readOnly',
    rate: 'query',
    body: queryRequestSchema,
    detail: ({ sql }) => sql,
    reply: answerSchema,
    handle: async ({ api, subject, body, language }) =>
      answerOf(api, subject, await runQuery(api, subject, body.sql), language),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/pseudonyms',
    summary: 'Look up the values that pseudonyms stand for',
    access: writableSource,
    audit: 'reveal',
    tokens: 'readOnly',
    rate: 'work',
    body: revealRequestSchema,
    detail: ({ pseudonyms }) => String(pseudonyms.length),
    reply: revealedSchema,
    handle: async ({ api, subject, body }) => ({ values: await valuesOf(api.db, subject.id, body.pseudonyms) }),
  }),
  route({
    method: 'delete',
    path: '/api/sources/{id}',
    summary: 'Delete a source with its tables, conversations, roles and files',
    access: managedSource,
    audit: 'delete',
    reply: deletedSchema,
    async handle({ api, subject }) {
      await inTransaction(api.db, (tx) => deleteSource(tx, subject.id));
      await emptyTrash(api.db, api.files);
      return DELETED;
    },
  }),
  route({
    method: 'put',
    path: '/api/sources/{id}/relationships',
    summary: 'Confirm, add or dismiss a relationship',
    access: writableSource,
    body: relationshipChoiceSchema,
    reply: sourceSchema.extend({ warnings: z.array(saidSchema) }),
    async handle({ api, subject, body }) {
      await inTransaction(api.db, async (tx) => chooseRelationship(tx, await listTables(tx, subject.id), body));
      await refreshSoon(api, subject.id);
      const source = await describeSource(api.db, subject);
      const chosen = source.relationships.find(({ from, to }) => isDeepStrictEqual([from, to], [body.from, body.to]));
      return { ...source, warnings: chosen?.warnings ?? [] };
    },
  }),
];
