import {
  cleaningRequestSchema,
  cleaningSchema,
  diffPageSchema,
  startedCleaningSchema,
} from '../../../shared/contracts/cleanings.ts';
import { startedJobSchema } from '../../../shared/contracts/jobs.ts';
import { pageQuerySchema } from '../../../shared/contracts/tables.ts';
import { ownCleaning, ownTable } from '../accounts/access.ts';
import { type Route, route } from '../http/route.ts';
import { readDiff } from './read-diff.ts';
import { startApply, startPreview } from './start-cleaning.ts';

export const cleaningRoutes: Route[] = [
  route({
    method: 'post',
    path: '/api/tables/{id}/cleanings',
    summary: 'Preview a preset or a recipe over the whole table',
    access: ownTable,
    body: cleaningRequestSchema,
    reply: startedCleaningSchema,
    handle: ({ api, subject, body }) => startPreview(api, subject, body),
  }),
  route({
    method: 'get',
    path: '/api/cleanings/{id}',
    summary: "Read a cleaning's recipe and impact",
    access: ownCleaning,
    reply: cleaningSchema,
    handle: async ({ subject: { sourceId, candidateId, applyJobId, ...cleaning } }) => cleaning,
  }),
  route({
    method: 'get',
    path: '/api/cleanings/{id}/diff',
    summary: 'Page through the rows that a preview would change',
    access: ownCleaning,
    query: pageQuerySchema,
    reply: diffPageSchema,
    handle: ({ api, subject, query }) => readDiff(api.db, subject.id, query),
  }),
  route({
    method: 'post',
    path: '/api/cleanings/{id}/apply',
    summary: 'Apply exactly what was previewed',
    access: ownCleaning,
    reply: startedJobSchema,
    handle: ({ api, subject }) => startApply(api, subject.id),
  }),
];
