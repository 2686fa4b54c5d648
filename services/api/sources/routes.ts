import { deleteSource } from '../../../shared/accounts/delete-source.ts';
import { createSource } from '../../../shared/accounts/sources.ts';
import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
import { queryRequestSchema, queryResultSchema } from '../../../shared/contracts/queries.ts';
import {
  createdSchema,
  newSourceSchema,
  relationshipChoiceSchema,
  type SourceSummary,
  sourceListSchema,
  sourceSchema,
  uploadRequestSchema,
  uploadTicketSchema,
} from '../../../shared/contracts/sources.ts';
import { allRows } from '../../../shared/db/pool.ts';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { chooseRelationship } from '../../../shared/relationships/stored.ts';
import { emptyTrash } from '../../../shared/storage/empty-trash.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import { anyViewer, ownSource, readableSource } from '../accounts/access.ts';
import { checkSourceCount } from '../accounts/quotas.ts';
import { type Route, route } from '../http/route.ts';
import { runQuery } from '../sql/run-query.ts';
import { describeSource } from './describe-source.ts';
import { startUpload } from './start-import.ts';

export const sourceRoutes: Route[] = [
  route({
    method: 'get',
    path: '/api/sources',
    summary: 'List the demo and your own sources',
    access: anyViewer,
    reply: sourceListSchema,
    handle: async ({ api, viewer }) => ({
      sources: await allRows<SourceSummary>(
        api.db,
        'SELECT id, name, kind FROM sources WHERE owner_id = $1 OR owner_id IS NULL ORDER BY kind, created_at',
        [viewer.id],
      ),
    }),
  }),
  route({
    method: 'post',
    path: '/api/sources',
    summary: 'Create an empty source',
    access: anyViewer,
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
    handle: ({ api, subject }) => describeSource(api.db, subject),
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
    rate: 'query',
    body: queryRequestSchema,
    reply: queryResultSchema,
    handle: async ({ api, subject, body }) => (await runQuery(api, subject, body.sql)).result,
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
    reply: sourceSchema,
    async handle({ api, subject, body }) {
      await chooseRelationship(api.db, await listTables(api.db, subject.id), body);
      return describeSource(api.db, subject);
    },
  }),
];
