import { betterAuth } from 'better-auth';
import { anonymous } from 'better-auth/plugins/anonymous';
import { handOver } from '../../../shared/accounts/hand-over.ts';
import { deriveSecret } from '../../../shared/accounts/secrets.ts';
import { CLIENT_ADDRESS_HEADER } from '../../../shared/lambda/http.ts';
import type { ApiContext } from '../context.ts';

/** A guest's cookie is the only key to their data, so it lasts long, and each visit renews it. */
const SESSION_SECONDS = 90 * 24 * 3600;

export function createAuth({ db, stageSecret, origins }: ApiContext) {
  return betterAuth({
    database: db,
    secret: deriveSecret(stageSecret, 'sessions'),
    baseURL: origins[0],
    trustedOrigins: [...origins],
    user: { modelName: 'users' },
    session: { modelName: 'sessions', expiresIn: SESSION_SECONDS },
    account: { modelName: 'accounts' },
    verification: { modelName: 'verifications' },
    emailAndPassword: { enabled: true },
    plugins: [
      anonymous({
        // Fires on signing in as well as on signing up.
        onLinkAccount: async ({ anonymousUser, newUser }) => {
          await handOver(db, anonymousUser.user.id, newUser.user.id);
        },
      }),
    ],
    rateLimit: { enabled: false },
    telemetry: { enabled: false },
    logger: { level: 'error' },
    advanced: {
      // Named, because it is otherwise off under NODE_ENV=test.
      disableOriginCheck: false,
      // Cookies ignore the port, so copies that run side by side would sign each other's guests out.
      cookiePrefix: `tablespeak-${deriveSecret(stageSecret, 'cookie name').slice(0, 6)}`,
      ipAddress: { ipAddressHeaders: [CLIENT_ADDRESS_HEADER] },
    },
  });
}

export type Auth = ReturnType<typeof createAuth>;
