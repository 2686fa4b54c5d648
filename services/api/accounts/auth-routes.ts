import { Hono } from 'hono';
import { z } from 'zod';
import { sha256 } from '../../../shared/accounts/secrets.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { ApiContext } from '../context.ts';
import type { Auth } from './auth.ts';
import { limitRate } from './rate-limits.ts';

const credentials = z.object({ email: z.string() });

/** Only these of Better Auth's routes are served, so that no other way in can escape the settings and limits. */
export function authRoutes(api: ApiContext, auth: Auth): Hono {
  const { guests, signUp } = api.policy;
  return new Hono()
    .post('/sign-in/anonymous', async (c) => {
      if (!guests) throw new AppError('FORBIDDEN', 'Guests are switched off here. Please sign in.');
      await limitRate(api, 'guest', c.req.raw.headers);
      return auth.handler(c.req.raw);
    })
    .on('POST', ['/sign-up/email', '/sign-in/email', '/change-password'], async (c) => {
      if (!signUp && c.req.path.endsWith('/sign-up/email')) {
        throw new AppError('FORBIDDEN', 'Signing up is switched off here. Ask the operator for an account.');
      }
      // Better Auth takes forms as well as JSON.
      const copy = c.req.raw.clone();
      const body = c.req.header('content-type')?.includes('json')
        ? copy.json()
        : copy.formData().then(Object.fromEntries);
      const email = credentials.safeParse(await body.catch(() => null)).data?.email;
      await limitRate(api, 'signIn', c.req.raw.headers, email && sha256(email.toLowerCase()).toString('hex'));
      return auth.handler(c.req.raw);
    })
    .on(['GET', 'POST'], ['/get-session', '/sign-out'], (c) => auth.handler(c.req.raw));
}
