import type { OpenAPIHono } from '@hono/zod-openapi';
import { entryOptionsSchema } from '../../../shared/contracts/account.ts';
import { chatEventSchema, chatRequestSchema } from '../../../shared/contracts/chat.ts';
import { providerListSchema } from '../../../shared/contracts/providers.ts';
import { json } from './mount-routes.ts';

/** Adds the routes that are not in the route list, so that one document covers the whole API. */
export function describeOthers({ openAPIRegistry: registry }: OpenAPIHono): void {
  registry.registerPath({
    method: 'get',
    path: '/api/health',
    summary: 'Check that the API is up',
    responses: { 200: { description: 'Ready' } },
  });
  registry.registerPath({
    method: 'get',
    path: '/api/entry',
    summary: 'Tell whether guests and signing up are on',
    responses: { 200: { description: 'Done', ...json(entryOptionsSchema) } },
  });
  registry.registerPath({
    method: 'post',
    path: '/api/chat',
    summary: 'Ask a question',
    request: { body: json(chatRequestSchema) },
    responses: {
      200: { description: 'Server-sent events', content: { 'text/event-stream': { schema: chatEventSchema } } },
    },
  });
  registry.registerPath({
    method: 'get',
    path: '/api/chat/providers',
    summary: 'List the models that can answer',
    responses: { 200: { description: 'Done', ...json(providerListSchema) } },
  });
}
