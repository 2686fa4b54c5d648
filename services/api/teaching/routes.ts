import { DELETED, deletedSchema } from '../../../shared/contracts/account.ts';
import { notFound } from '../../../shared/contracts/errors.ts';
import { createdSchema } from '../../../shared/contracts/sources.ts';
import { tableSchema } from '../../../shared/contracts/tables.ts';
import { descriptionsSchema, glossarySchema, newVerifiedQuestionSchema } from '../../../shared/contracts/teaching.ts';
import { storableText } from '../../../shared/contracts/text.ts';
import { loadTable } from '../../../shared/tables/table-record.ts';
import { ownSource, ownTable } from '../accounts/access.ts';
import { type Route, route } from '../http/route.ts';
import { describeTable } from '../tables/describe-table.ts';
import { columnNamed } from '../tables/typed-cell.ts';
import { saveVerifiedQuestion } from './verified-questions.ts';

export const teachingRoutes: Route[] = [
  route({
    method: 'patch',
    path: '/api/tables/{id}',
    summary: 'Describe a table and its columns',
    access: ownTable,
    body: descriptionsSchema,
    reply: tableSchema,
    async handle({ api, subject, body }) {
      const byId = Object.entries(body.columns).map(([name, text]) => [columnNamed(subject, name).id, text || null]);
      await api.db.query(
        `UPDATE tables SET description = nullif(coalesce($2, description), ''),
           column_descriptions = jsonb_strip_nulls(column_descriptions || $3) WHERE id = $1`,
        [subject.id, body.description, Object.fromEntries(byId)],
      );
      return describeTable(await loadTable(api.db, subject.id));
    },
  }),
  route({
    method: 'put',
    path: '/api/sources/{id}/glossary',
    summary: 'Say what the words of your business mean',
    access: ownSource,
    body: glossarySchema,
    reply: glossarySchema,
    handle: ({ api, subject, body }) =>
      api.db
        .query('UPDATE sources SET glossary = $2 WHERE id = $1', [subject.id, JSON.stringify(body.glossary)])
        .then(() => body),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/questions',
    summary: 'Save a question with the SQL that answers it',
    access: ownSource,
    rate: 'query',
    body: newVerifiedQuestionSchema,
    reply: createdSchema,
    handle: ({ api, subject, body }) => saveVerifiedQuestion(api, subject, body),
  }),
  route({
    method: 'delete',
    path: '/api/sources/{id}/questions/{questionId}',
    summary: 'Delete a verified question',
    access: ownSource,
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
];
