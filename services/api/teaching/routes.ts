import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
import { acceptedCaveatSchema } from '../../../shared/contracts/caveats.ts';
import { notFound } from '../../../shared/contracts/errors.ts';
import { knowledgeReportSchema, knowledgeSchema } from '../../../shared/contracts/knowledge.ts';
import { metricSuggestionsSchema, newMetricSchema } from '../../../shared/contracts/metrics.ts';
import { createdSchema, relationshipCheckSchema, relationshipEndsSchema } from '../../../shared/contracts/sources.ts';
import { tableSchema } from '../../../shared/contracts/tables.ts';
import {
  glossarySchema,
  newVerifiedQuestionSchema,
  tableChangeSchema,
  termEditSchema,
} from '../../../shared/contracts/teaching.ts';
import { storableText } from '../../../shared/contracts/text.ts';
import { refreshSoon } from '../../../shared/derived/staleness.ts';
import { checkRelationship } from '../../../shared/relationships/stored.ts';
import { listTables, loadTable } from '../../../shared/tables/table-record.ts';
import { readableSource, writableSource, writableTable } from '../accounts/access.ts';
import { authorize } from '../accounts/authorize.ts';
import type { ApiContext } from '../context.ts';
import { type Route, route } from '../http/route.ts';
import { chooseMarks, renameTable } from '../tables/change-table.ts';
import { describeTable } from '../tables/describe-table.ts';
import { audit } from '../workspaces/audit.ts';
import { acceptCaveat, reopenCaveat } from './accepted-caveats.ts';
import { describeColumns } from './descriptions.ts';
import { changeGlossary, withEdit } from './glossary.ts';
import { exportKnowledge, importKnowledge } from './knowledge-file.ts';
import { deleteMetric, saveMetric } from './metrics.ts';
import { suggestMetrics } from './suggest-metrics.ts';
import { saveVerifiedQuestion } from './verified-questions.ts';

/** Passes on the result of a change that may have outdated derived tables. */
async function refreshing<Result>(api: ApiContext, sourceId: string, result: Result): Promise<Result> {
  await refreshSoon(api, sourceId);
  return result;
}

export const teachingRoutes: Route[] = [
  route({
    method: 'patch',
    path: '/api/tables/{id}',
    summary: 'Rename a table, describe it and its columns, or say which are sensitive',
    access: writableTable,
    body: tableChangeSchema,
    reply: tableSchema,
    async handle({ api, viewer, subject, body }) {
      const { sensitive } = body;
      if (sensitive) {
        await authorize(api.db, viewer, 'manage', 'table', subject.id);
        await chooseMarks(api.db, subject.id, sensitive);
        const detail = Object.entries(sensitive)
          .map(([name, isMasked]) => `${isMasked ? '+' : '-'}${name}`)
          .join(', ');
        await audit(api.db, viewer, 'table', subject.id, { action: 'mark', detail });
      }
      if (body.name !== undefined) await renameTable(api, subject.id, body.name);
      await describeColumns(api.db, subject, body);
      return refreshing(api, subject.sourceId, describeTable(await loadTable(api.db, subject.id)));
    },
  }),
  route({
    method: 'put',
    path: '/api/sources/{id}/glossary',
    summary: 'Say what the words of your business mean',
    access: writableSource,
    body: glossarySchema,
    reply: glossarySchema,
    handle: ({ api, subject, body }) => changeGlossary(api.db, subject.id, () => body.glossary),
  }),
  route({
    method: 'patch',
    path: '/api/sources/{id}/glossary',
    summary: 'Add, change or remove one term, and leave the others as they are',
    access: writableSource,
    body: termEditSchema,
    reply: glossarySchema,
    handle: ({ api, subject, body }) => changeGlossary(api.db, subject.id, (glossary) => withEdit(glossary, body)),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/questions',
    summary: 'Save a question with the SQL or the plan that answers it',
    access: writableSource,
    rate: 'query',
    body: newVerifiedQuestionSchema,
    reply: createdSchema,
    handle: ({ api, subject, body }) => saveVerifiedQuestion(api, subject, body),
  }),
  route({
    method: 'delete',
    path: '/api/sources/{id}/questions/{questionId}',
    summary: 'Delete a verified question',
    access: writableSource,
    reply: deletedSchema,
    async handle({ api, subject, params }) {
      const { rowCount } = await api.db.query('DELETE FROM verified_questions WHERE source_id = $1 AND id::text = $2', [
        subject.id,
        storableText.safeParse(params.questionId).data,
      ]);
      if (rowCount === 0) throw notFound('question');
      return DELETED;
    },
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/metrics',
    summary: 'Define a metric, in place of any of the same name',
    access: writableSource,
    rate: 'work',
    body: newMetricSchema,
    reply: createdSchema,
    handle: async ({ api, subject, body }) => refreshing(api, subject.id, await saveMetric(api.db, subject, body)),
  }),
  route({
    method: 'put',
    path: '/api/sources/{id}/metrics/{metricId}',
    summary: 'Change a metric, everywhere that it is used',
    access: writableSource,
    rate: 'work',
    body: newMetricSchema,
    reply: createdSchema,
    handle: async ({ api, subject, body, params }) =>
      refreshing(api, subject.id, await saveMetric(api.db, subject, body, params.metricId)),
  }),
  route({
    method: 'delete',
    path: '/api/sources/{id}/metrics/{metricId}',
    summary: 'Delete a metric that nothing uses',
    access: writableSource,
    reply: deletedSchema,
    handle: ({ api, subject, params }) =>
      deleteMetric(api.db, subject, params.metricId).then(() => refreshing(api, subject.id, DELETED)),
  }),
  route({
    method: 'get',
    path: '/api/sources/{id}/metric-suggestions',
    summary: 'List metrics that the verified questions and the profiles suggest',
    access: writableSource,
    reply: metricSuggestionsSchema,
    handle: ({ api, subject, language }) => suggestMetrics(api.db, subject, language),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/accepted-caveats',
    summary: 'Accept a caveat, so that it is not given again until its numbers change',
    access: writableSource,
    body: acceptedCaveatSchema,
    reply: acceptedCaveatSchema,
    handle: ({ api, subject, body }) => acceptCaveat(api.db, subject.id, body).then(() => body),
  }),
  route({
    method: 'delete',
    path: '/api/sources/{id}/accepted-caveats/{caveatId}',
    summary: 'Have an accepted caveat given again',
    access: writableSource,
    reply: deletedSchema,
    handle: ({ api, subject, params }) => reopenCaveat(api.db, subject.id, params.caveatId).then(() => DELETED),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/relationship-checks',
    summary: 'Count how two columns match, without keeping a relationship',
    access: writableSource,
    audit: null,
    rate: 'query',
    body: relationshipEndsSchema,
    reply: relationshipCheckSchema,
    handle: async ({ api, subject, body }) => checkRelationship(api.db, await listTables(api.db, subject.id), body),
  }),
  route({
    method: 'get',
    path: '/api/sources/{id}/knowledge',
    summary: 'Export all that a source has been taught',
    access: readableSource,
    reply: knowledgeSchema,
    handle: ({ api, subject }) => exportKnowledge(api.db, subject),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/knowledge',
    summary: 'Import such a file',
    access: writableSource,
    rate: 'work',
    body: knowledgeSchema,
    reply: knowledgeReportSchema,
    handle: async ({ api, subject, body }) => refreshing(api, subject.id, await importKnowledge(api, subject, body)),
  }),
];
