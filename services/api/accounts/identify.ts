import { AppError } from '../../../shared/contracts/errors.ts';
import type { ApiContext, Viewer } from '../context.ts';
import type { Auth } from './auth.ts';

export type Identify = (request: Request) => Promise<Viewer>;

export function createIdentify(auth: Auth, { origins }: ApiContext): Identify {
  return async ({ method, headers }) => {
    // Renewal is left to /api/auth, which can also renew the cookie.
    const session = await auth.api.getSession({ headers, query: { disableRefresh: true } });
    if (!session) throw new AppError('UNAUTHENTICATED', 'Sign in, or continue as a guest.');

    // A browser names the origin of every write, so a request without one is no forgery by another site.
    const origin = headers.get('origin');
    if (method !== 'GET' && origin !== null && !origins.includes(origin)) {
      throw new AppError('FORBIDDEN', 'This request came from another site.');
    }
    return { id: session.user.id, isGuest: session.user.isAnonymous === true };
  };
}
