import { join } from 'node:path';
import pg from 'pg';
import { deriveSecret } from '../../../shared/accounts/secrets.ts';
import type { CleanupStack } from '../cleanup-stack.ts';
import type { HostSettings } from '../settings.ts';
import { ensureAppDatabase } from './app-database.ts';
import { type Cluster, startCluster } from './cluster.ts';

export async function startPrivateDatabase(
  { DATA_DIR, POSTGRES_BIN }: Pick<HostSettings, 'DATA_DIR' | 'POSTGRES_BIN'>,
  stageSecret: string,
): Promise<{ url: string; cluster: Cluster }> {
  const password = deriveSecret(stageSecret, 'superuser');
  const cluster = await startCluster({ folder: join(DATA_DIR, 'postgres'), password, binaries: POSTGRES_BIN });
  return { url: await ensureAppDatabase(cluster.url, 'tablespeak', deriveSecret(stageSecret, 'admin')), cluster };
}

/** Returns the URL of a database that this host alone is using. */
export async function claimDatabase(
  settings: HostSettings,
  stageSecret: string,
  cleanup: CleanupStack,
): Promise<string> {
  const { url, cluster } = settings.DATABASE_URL
    ? { url: settings.DATABASE_URL, cluster: null }
    : await startPrivateDatabase(settings, stageSecret);

  // A lock on a connection, unlike a file, is gone the moment that its holder is killed.
  const holder = new pg.Client(url);
  holder.on('error', () => {});
  await holder.connect().catch((error: Error) => {
    throw new Error(`The database could not be opened: ${error.message || 'no server answered'}`);
  });
  cleanup.defer(() => holder.end());
  await holder.query(`SET lock_timeout = '2s'; SELECT pg_advisory_lock(hashtext('tablespeak host'))`).catch(() => {
    throw new Error('Another Tablespeak is using this data. Stop it, or give this one its own DATA_DIR.');
  });
  // Only now is the cluster ours to stop.
  if (cluster) cleanup.defer(() => cluster.stop());
  return url;
}
