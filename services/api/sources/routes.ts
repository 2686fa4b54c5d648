import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { deleteSource } from '../../../shared/accounts/delete-source.ts';
import { createSource } from '../../../shared/accounts/sources.ts';
import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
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
import { outdatePlans, refreshIfDue } from '../../../shared/derived/staleness.ts';
import { chooseRelationship } from '../../../shared/relationships/stored.ts';
import { emptyTrash } from '../../../shared/storage/empty-trash.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import { ownSource, readableSource, sourceLimit, wholeAccount } from '../accounts/access.ts';
import { checkSourceCount } from '../accounts/quotas.ts';
import { answerOf } from '../answers/answer-of.ts';
import { type Route, route } from '../http/route.ts';
import { runQuery } from '../sql/run-query.ts';
import { describeSource, listSources } from './describe-source.ts';
import { startUpload } from './start-import.ts';

export const sourceRoutes: Route[] = [
  route({
    method: 'get',
    path: '/api/sources',
    summary: 'List the demo and your own sources',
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
      const { id } = await inTransaction(api.db, (tx) =>
        createSource(tx, api.stageSecret, { ...body, ownerId: viewer.id }),
      );
      return { id };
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
    summary: 'Rename a source',
    access: ownSource,
    body: sourceChangeSchema,
    reply: sourceSchema,
    async handle({ api, subject, body }) {
      await api.db.query('UPDATE sources SET name = $2 WHERE id = $1', [subject.id, body.name]);
      return describeSource(api.db, { ...subject, ...body });
    },
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/uploads',
    summary: 'Get a signed form for one file, and the job that will import it',
    access: ownSource,
    rate: 'upload',
    body: uploadRequestSchema,
    reply: uploadTicketSchema,
    handle: ({ api, viewer, subject, body }) => startUpload(api, viewer, subject, body),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/query',
    summary: "Run one SELECT over a source's tables",
    access: readableSource,
    tokens: 'readOnly',
    rate: 'query',
    body: queryRequestSchema,
    reply: answerSchema,
    handle: async ({ api, subject, body, language }) =>
      answerOf(api, subject, await runQuery(api, subject, body.sql), language),
  }),
  route({
    method: 'delete',
    path: '/api/sources/{id}',
    summary: 'Delete a source with its tables, conversations, role and files',
    access: ownSource,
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
    access: ownSource,
    body: relationshipChoiceSchema,
    reply: sourceSchema.extend({ warnings: z.array(saidSchema) }),
    async handle({ api, subject, body }) {
      await chooseRelationship(api.db, await listTables(api.db, subject.id), body);
      await outdatePlans(api, subject.id, null);
      const source = await describeSource(api.db, subject);
      const chosen = source.relationships.find(({ from, to }) => isDeepStrictEqual([from, to], [body.from, body.to]));
      return { ...source, warnings: chosen?.warnings ?? [] };
    },
  }),
];
