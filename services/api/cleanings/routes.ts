import {
  cleaningRequestSchema,
  cleaningSchema,
  diffPageSchema,
  runListSchema,
  runQuerySchema,
  startedCleaningSchema,
} from '../../../shared/contracts/cleanings.ts';
import { startedJobSchema } from '../../../shared/contracts/jobs.ts';
import { pageQuerySchema } from '../../../shared/contracts/tables.ts';
import { ownCleaning, ownTable, wholeAccount } from '../accounts/access.ts';
import { roomAfter } from '../accounts/quotas.ts';
import { type Route, route } from '../http/route.ts';
import { listRuns } from './list-runs.ts';
import { readDiff } from './read-diff.ts';
import { startApply, startPreview } from './start-cleaning.ts';

export const cleaningRoutes: Route[] = [
  route({
    method: 'post',
    path: '/api/tables/{id}/cleanings',
    summary: 'Preview a preset or a recipe over the whole table',
    access: ownTable,
    rate: 'work',
    body: cleaningRequestSchema,
    reply: startedCleaningSchema,
    async handle({ api, viewer, subject, body }) {
      await roomAfter(api.db, api.policy, viewer, subject.version.bytes);
      return startPreview(api, subject, body);
    },
  }),
  route({
    method: 'get',
    path: '/api/cleanings/{id}',
    summary: "Read a cleaning's recipe and impact",
    access: ownCleaning,
    reply: cleaningSchema,
    handle: async ({ subject: { sourceId, candidateId, stagedId, applyJobId, ...cleaning } }) => cleaning,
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
  route({
    method: 'get',
    path: '/api/cleanings',
    summary: 'List the last 20 runs, of one table or of all of yours',
    access: wholeAccount,
    query: runQuerySchema,
    reply: runListSchema,
    handle: async ({ api, viewer, query }) => ({ cleanings: await listRuns(api.db, viewer.id, query.tableId) }),
  }),
];
