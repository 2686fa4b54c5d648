import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { openAsBlob } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import pg from 'pg';
import { Client } from '../../lib/client/client.ts';
import { CleanupStack } from '../../lib/local/cleanup-stack.ts';
import { openDataFolder } from '../../lib/local/data-folder.ts';
import { startPrivateDatabase } from '../../lib/local/postgres/open-database.ts';
import type { QueryResult } from '../../shared/contracts/queries.ts';
import { ScriptedModel } from '../scripted-model.ts';
import { median, peakMegabytes, percentile, repeat, report, reportSpread, seconds } from './measure.ts';
import { act, arrive, importMarked, markingModel, newSource, type Visitor } from './visitor.ts';

const [USERS, FILES, SOURCES] = [50, 100, 2000];
/** Between a user's actions. People are far slower, so this stands for several times as many. */
const PAUSE_MS = 1000;

/** Keeps every visitor asking and paging until `work` ends, and gives the seconds that it took. */
async function keepBusy(
  title: string,
  visitors: Visitor[],
  alone: number,
  work: () => Promise<unknown>,
): Promise<number> {
  let isWorking = true;
  const times: { turn: number; page: number }[] = [];
  const busy = visitors.map(async (visitor, index) => {
    for (await sleep((index * PAUSE_MS) / USERS); isWorking; await sleep(PAUSE_MS)) times.push(await act(visitor));
  });
  const working = seconds(work).finally(() => {
    isWorking = false;
  });
  const [took] = await Promise.all([working, ...busy]);
  const turns = times.map(({ turn }) => turn);
  report(`${title}: turns answered`, turns.length / took, 'a second');
  reportSpread('… a turn', turns);
  report('… its p95 against a turn alone', percentile(turns, 0.95) / alone, '×');
  reportSpread(
    '… a page of 250 rows',
    times.map(({ page }) => page),
  );
  return took;
}

async function crowd(owner: Client, millionRows: string): Promise<void> {
  const visitors: Visitor[] = [];
  while (visitors.length < USERS) visitors.push(await arrive(await Client.guest(owner.url), `user-${visitors.length}`));
  const alone = median(await repeat(21, async () => (await act(visitors[0] as Visitor)).turn));
  await keepBusy(`${USERS} users`, visitors, alone, () => sleep(15_000));
  const jobId = await owner.upload(await newSource(owner), 'large.csv', await openAsBlob(millionRows));
  const took = await keepBusy(`${USERS} users during a million-row import`, visitors, alone, () => owner.finish(jobId));
  report('… the import', took, 's');
}

async function manyFiles(client: Client): Promise<void> {
  const sourceId = await newSource(client);
  const one = median(
    await repeat(5, async () => seconds(async () => importMarked(client, await newSource(client), 'alone', 1000))),
  );
  const times = await Promise.all(
    Array.from({ length: FILES }, (_, file) => seconds(() => importMarked(client, sourceId, `file-${file}`, 1000))),
  );
  reportSpread(`${FILES} files of 1,000 rows at once into one source, until each is ready`, times);
  report(`… all of them, against ${FILES} times one alone`, Math.max(...times) / (FILES * one), '×');
}

async function manySources(client: Client): Promise<void> {
  const visitor = await arrive(client, 'owner');
  const query = (): Promise<number> =>
    seconds(() =>
      client.post<QueryResult>(`/api/sources/${visitor.sourceId}/query`, { sql: 'SELECT sum(amount) FROM data' }),
    );
  const before = median(await repeat(41, query));
  const add = (): Promise<number> => seconds(async () => importMarked(client, await newSource(client), 'other', 3));
  const inTurn = pLimit(4);
  const times = await Promise.all(Array.from({ length: SOURCES }, () => inTurn(add)));
  reportSpread(`A new source with a table, the last 200 of ${SOURCES.toLocaleString('en-US')}`, times.slice(-200));
  report('… against the first 200', median(times.slice(-200)) / median(times.slice(0, 200)), '×');
  const after = await repeat(41, query);
  reportSpread('… then a query', after);
  report('… against before', median(after) / before, '×');
  reportSpread('… then the list of sources', await repeat(41, () => seconds(() => client.get('/api/sources'))));
}

/** The host gets a process of its own here, since the users would otherwise share its event loop. */
export async function load(folder: string, millionRows: string): Promise<void> {
  const cleanup = new CleanupStack();
  try {
    const settings = { DATA_DIR: join(folder, 'load'), POSTGRES_BIN: process.env.POSTGRES_BIN };
    const { url, cluster } = await startPrivateDatabase(settings, await openDataFolder(settings.DATA_DIR));
    cleanup.defer(() => cluster.stop());
    const model = new ScriptedModel(markingModel);
    await model.start();
    cleanup.defer(() => model.stop());
    const host = spawn(process.execPath, [fileURLToPath(new URL('../../bin/tablespeak.js', import.meta.url))], {
      env: {
        ...settings,
        PORT: '0',
        DATABASE_URL: url,
        RATE_LIMITS: 'off',
        OPENAI_API_KEY: 'benchmark',
        OPENAI_BASE_URL: model.url,
      },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    cleanup.defer(() => host.kill() && once(host, 'exit'));
    const owner = new Client(/http\S+/.exec(String(await once(host.stdout, 'data')))?.[0] ?? '');
    await owner.post('/api/auth/sign-up/email', {
      name: 'Load',
      email: 'load@example.com',
      password: 'only for this run',
    });

    const watcher = new pg.Pool({ connectionString: cluster.url, max: 1 });
    let connections = 0;
    const watching = setInterval(async () => {
      const { rowCount } = await watcher.query(`SELECT FROM pg_stat_activity WHERE datname = 'tablespeak'`);
      connections = Math.max(connections, rowCount ?? 0);
    }, 250);
    cleanup.defer(() => watcher.end());
    cleanup.defer(() => clearInterval(watching));

    await crowd(owner, millionRows);
    await manyFiles(owner);
    await manySources(owner);
    report('Under all that load, the most database connections', connections, '');
    report("… the host's peak", peakMegabytes(host.pid), 'MB');
  } finally {
    await cleanup.run();
  }
}
