import type { OpenAPIHono } from '@hono/zod-openapi';
import pg from 'pg';
import { z } from 'zod';
import { errorBodySchema } from '../../../shared/contracts/errors.ts';
import { parseInput } from '../../../shared/contracts/input.ts';
import { parseBody } from '../../../shared/hosting/http.ts';
import { checkToken } from '../accounts/authorize.ts';
import type { Identify } from '../accounts/identify.ts';
import { limitRate } from '../accounts/rate-limits.ts';
import type { ApiContext } from '../context.ts';
import { record, targetsOf } from '../workspaces/audit.ts';
import { languageOf } from './language.ts';
import type { Route } from './route.ts';

const PARAMETER = /\{(\w+)\}/g;

/** A refresh or a deletion drops the rows that a read was about to take. Read again, the table has others, or is not found. */
const isVersionGone = (error: unknown): boolean => error instanceof pg.DatabaseError && error.code === '42P01';

export const json = (schema: z.ZodType) => ({ content: { 'application/json': { schema } } });

export function paramsOf(path: string): z.ZodObject {
  return z.object(Object.fromEntries([...path.matchAll(PARAMETER)].map(([, name]) => [name, z.string()])));
}

/** Every request goes the same way: identify, authorise, count, parse, handle, log. */
export function mountRoutes(app: OpenAPIHono, api: ApiContext, identify: Identify, routes: readonly Route[]): void {
  for (const route of routes) {
    describe(app, route);
    app.on(route.method, route.path.replace(PARAMETER, ':$1'), async (c) => {
      const viewer = await identify(c.req.raw);
      checkToken(route, viewer);
      const params: Record<string, string | undefined> = c.req.param();
      const subject = await route.access(api.db, viewer, params.id ?? '');
      if (route.rate) await limitRate(api, route.rate, c.req.raw.headers, viewer.id);
      const body = route.body && (await parseBody(c, route.body));
      const query = route.query && parseInput(route.query, c.req.query());
      const { method, path, access, audit = method === 'get' ? null : 'change' } = route;
      // Looked up first, since the route may delete it.
      const targets = audit && access.kind ? await targetsOf(api.db, access.kind, params.id ?? '') : [];
      const language = languageOf(c.req.raw.headers);
      const handle = async (subject: unknown): Promise<unknown> =>
        route.handle({ api, viewer, subject, body, query, params, language });
      const reply = await handle(subject).catch(async (error) => {
        if (method !== 'get' || !isVersionGone(error)) throw error;
        return handle(await access(api.db, viewer, params.id ?? ''));
      });
      if (audit)
        await record(api.db, viewer, targets, {
          action: audit,
          detail: route.detail?.(body),
          route: `${method.toUpperCase()} ${path}`,
        });
      return c.json(reply as object);
    });
  }
}

function describe(app: OpenAPIHono, { method, path, summary, body, query, reply }: Route): void {
  app.openAPIRegistry.registerPath({
    method,
    path,
    summary,
    request: { params: paramsOf(path), query, body: body && json(body) },
    responses: {
      200: { description: 'Done', ...json(reply) },
      default: { description: 'Refused or failed', ...json(errorBodySchema) },
    },
  });
}
