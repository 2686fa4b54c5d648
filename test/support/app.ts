import { randomBytes } from 'node:crypto';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, inject } from 'vitest';
import { startHost } from '../../lib/local/host.ts';
import { openDatabase } from '../../shared/db/pool.ts';
import { User } from './user.ts';

/** A new database, owned by an admin who is no superuser. */
export async function createDatabase(template = 'tablespeak') {
  const { superuserUrl, templateUrl } = inject('cluster');
  const name = `test_${randomBytes(6).toString('hex')}`;
  const superuser = new pg.Client(superuserUrl);
  await superuser.connect();
  await superuser.query(`CREATE DATABASE ${name} TEMPLATE ${template} OWNER tablespeak`).finally(() => superuser.end());
  return Object.assign(new URL(templateUrl), { pathname: name }).href;
}

export function scratchFolder() {
  return mkdtemp(join(inject('cluster').folder, 'scratch-'));
}

/** For a host on a clone of the template. Clones share the demo's role, whose password another secret would change. */
export async function dataFolder() {
  const folder = await scratchFolder();
  await writeFile(join(folder, 'secret'), inject('cluster').stageSecret);
  return folder;
}

/** The whole product. It gets no setting from the outer environment. */
export function newApp(settings) {
  const app = {
    guest: () => User.guest(app.url),
    async restart(changed = {}) {
      await app.host?.stop();
      app.host = await startHost({ ...app.env, ...changed });
      app.url = app.host.url;
      app.env.PORT = new URL(app.url).port;
    },
    sql: async (text, values) => (await app.db.query(text, values)).rows,
    async start() {
      app.stageSecret = inject('cluster').stageSecret;
      app.databaseUrl = await createDatabase();
      app.folder = await dataFolder();
      app.env = {
        PORT: '0',
        DATA_DIR: app.folder,
        DATABASE_URL: app.databaseUrl,
        LOCAL_MODEL: 'off',
        RATE_LIMITS: 'off',
        ...settings(),
      };
      app.db = openDatabase(app.databaseUrl, 4);
      await app.restart();
    },
    async stop() {
      await app.db?.end();
      await app.host?.stop();
    },
  };
  return app;
}

/** Runs it for the tests of one file or block alone. */
export function useApp(settings = () => ({})) {
  const app = newApp(settings);
  beforeAll(() => app.start());
  afterAll(() => app.stop());
  return app;
}
