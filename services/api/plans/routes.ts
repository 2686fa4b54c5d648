import { z } from 'zod';
import { planRequestSchema, rowsBehindSchema } from '../../../shared/contracts/plans.ts';
import { answerSchema, exploredSchema, startersSchema } from '../../../shared/contracts/queries.ts';
import { readableSource } from '../accounts/access.ts';
import type { Route } from '../http/route.ts';
import { route } from '../http/route.ts';
import { explore, rowsBehind } from './run-plan.ts';
import { listStarters } from './starters.ts';

export const planRoutes: Route[] = [
  route({
    method: 'post',
    path: '/api/sources/{id}/explore',
    summary: 'Run a plan',
    access: readableSource,
    tokens: 'readOnly',
    rate: 'query',
    body: planRequestSchema,
    reply: exploredSchema,
    handle: ({ api, subject, body, language }) => explore(api, subject, body.plan, language),
  }),
  route({
    method: 'post',
    path: '/api/sources/{id}/explore/rows',
    summary: "Read the rows behind one figure of a plan's result",
    access: readableSource,
    tokens: 'readOnly',
    rate: 'query',
    body: rowsBehindSchema,
    reply: answerSchema.extend({ sql: z.string() }),
    handle: ({ api, subject, body, language }) => rowsBehind(api, subject, body, language),
  }),
  route({
    method: 'get',
    path: '/api/sources/{id}/starters',
    summary: 'List first questions, as plans',
    access: readableSource,
    query: z.object({ tableId: z.uuid().optional() }),
    reply: startersSchema,
    handle: ({ api, subject, query }) => listStarters(api.db, subject, query.tableId),
  }),
];
