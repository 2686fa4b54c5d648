import { AppError } from '../../../shared/contracts/errors.ts';
import type { ApiContext, Viewer } from '../context.ts';
import type { Auth } from './auth.ts';

export type Identify = (request: Request) => Promise<Viewer>;

export function createIdentify(auth: Auth, { db, origins, policy }: ApiContext): Identify {
  return async ({ method, headers }) => {
    // Renewal is left to /api/auth, which can also renew the cookie.
    const session = await auth.api.getSession({ headers, query: { disableRefresh: true } });
    const isGuest = session?.user.isAnonymous === true;
    if (!session || (isGuest && !policy.guests)) throw new AppError('UNAUTHENTICATED', 'Please sign in.');

    // A browser names the origin of every write, so a request without one is no forgery by another site.
    const origin = headers.get('origin');
    if (method !== 'GET' && origin !== null && !origins.includes(origin)) {
      throw new AppError('FORBIDDEN', 'This request came from another site.');
    }
    const { id, email } = session.user;
    if (isGuest)
      await db.query(`UPDATE users SET "lastSeenAt" = now() WHERE id = $1 AND "lastSeenAt" < now() - interval '1h'`, [
        id,
      ]);
    return { id, email, isGuest };
  };
}
