import { OpenAPIHono } from '@hono/zod-openapi';
import type { EntryOptions } from '../../shared/contracts/account.ts';
import { useConventions } from '../../shared/lambda/http.ts';
import { createAuth } from './accounts/auth.ts';
import { authRoutes } from './accounts/auth-routes.ts';
import { createIdentify } from './accounts/identify.ts';
import type { ApiContext } from './context.ts';
import { describeOthers } from './http/describe-others.ts';
import { mountRoutes } from './http/mount-routes.ts';
import { ROUTES } from './routes.ts';
import { internalRoutes } from './turns/internal-routes.ts';

export { policySchema } from './accounts/policy.ts';

export function createApi(api: ApiContext): OpenAPIHono {
  const auth = createAuth(api);
  const identify = createIdentify(auth, api);
  const app = new OpenAPIHono();
  useConventions(app);

  // It asks nothing of the database, or a monitor would keep Aurora from pausing.
  app.get('/api/health', (c) => c.json({ status: 'ok' }));
  app.get('/api/entry', (c) => c.json<EntryOptions>({ guests: api.policy.guests, signUp: api.policy.signUp }));
  app.route('/api/auth', authRoutes(api, auth));
  mountRoutes(app, api, identify, ROUTES);
  describeOthers(app);
  app.doc31('/api/openapi.json', { openapi: '3.1.0', info: { title: 'Tablespeak', version: '1' } });
  app.route('/internal', internalRoutes(api, identify));
  return app;
}
