import { randomUUID } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { listen } from '../listen.ts';

const WAIT_SECONDS = 120;

/** The port of the server that is running on this very folder. Its lock file may be a killed server's, or a copy of a living one's. */
export async function runningPort(data: string, urlAt: (port: number) => string): Promise<number | null> {
  const lockFile = join(data, 'postmaster.pid');
  const port = Number((await readFile(lockFile, 'utf8').catch(() => '')).split('\n')[3]);
  if (!port) return null;
  const vacant = await listen(port).catch(() => null);
  await vacant?.close();
  if (!vacant && (await readsFolder(urlAt(port), data))) return port;
  await releaseLock(lockFile);
  return null;
}

/** A copy has the same password, and may have the same path, so the server is asked for a file that is only here. */
async function readsFolder(url: string, data: string): Promise<boolean> {
  const name = `probe-${randomUUID()}`;
  await writeFile(join(data, name), '');
  try {
    for (let waited = 0; ; waited++) {
      const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 30_000 }).on('error', () => {});
      try {
        await client.connect();
        return (await client.query('SELECT (pg_stat_file($1, true)).size', [name])).rows[0].size !== null;
      } catch (error) {
        // No PostgreSQL, or another installation's. Any other refusal is of one that is starting or full.
        if (!(error instanceof pg.DatabaseError) || error.code?.startsWith('28')) return false;
        if (waited >= WAIT_SECONDS)
          throw new Error(`The PostgreSQL that ${data} names does not answer: ${error.message}`);
      } finally {
        await client.end();
      }
      await sleep(1000);
    }
  } finally {
    await rm(join(data, name), { force: true });
  }
}

/** The rest of the file stays: by it, PostgreSQL checks that none of the dead server's backends is still at work. */
async function releaseLock(lockFile: string): Promise<void> {
  const lock = await readFile(lockFile, 'utf8');
  if (/^st(?:arting|opping)/m.test(lock)) return;
  await writeFile(lockFile, lock.replace(/^\d+/, String(2 ** 31 - 1)));
}
