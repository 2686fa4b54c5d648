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
import type { ImportResult } from '../../shared/contracts/sources.ts';
import type { RowPage } from '../../shared/contracts/tables.ts';
import { ScriptedModel, type ScriptedReply, type WireRequest } from '../scripted-model.ts';
import { median, peakMegabytes, percentile, repeat, report, reportSpread, seconds } from './measure.ts';

const [USERS, FILES, SOURCES] = [50, 100, 2000];
/** Between a user's actions. People are far slower, so this stands for several times as many. */
const PAUSE_MS = 1000;

interface Visitor {
  client: Client;
  /** In every row of this user's table, and in no one else's. */
  mark: string;
  sourceId: string;
  tableId: string;
}

function markingModel({ messages }: WireRequest): ScriptedReply {
  const last = messages.at(-1);
  if (last?.role === 'tool') return { text: `It belongs to ${JSON.parse(last.content ?? '').rows?.[0][0]}.` };
  return { calls: [{ name: 'runSql', input: { sql: 'SELECT mark, sum(amount) FROM data GROUP BY 1' } }] };
}

const newSource = async (client: Client): Promise<string> =>
  (await client.post<{ id: string }>('/api/sources', { name: 'Load' })).id;

async function importMarked(client: Client, sourceId: string, mark: string, rows: number): Promise<string> {
  const content = `mark,amount\n${Array.from({ length: rows }, (_, row) => `${mark},${row}\n`).join('')}`;
  const { tableIds } = await client.finish<ImportResult>(
    await client.upload(sourceId, 'data.csv', new Blob([content])),
  );
  return tableIds[0] ?? '';
}

async function arrive(client: Client, mark: string): Promise<Visitor> {
  const sourceId = await newSource(client);
  return { client, mark, sourceId, tableId: await importMarked(client, sourceId, mark, 1000) };
}

/** Any refusal, server error or foreign row ends the benchmark. */
async function act({ client, mark, sourceId, tableId }: Visitor): Promise<{ turn: number; page: number }> {
  const { id } = await client.post<{ id: string }>('/api/conversations', { sourceId });
  const turn = await seconds(async () => {
    const events = await client.ask(id, 'Whose is it?');
    const text = events.map((one) => (one.event === 'text' ? one.data.delta : '')).join('');
    if (text !== `It belongs to ${mark}.` || events.at(-1)?.event !== 'done')
      throw new Error(`${mark} was told: ${JSON.stringify(events)}`);
  });
  const page = await seconds(async () => {
    const { rows } = await client.get<RowPage>(`/api/tables/${tableId}/rows?limit=250&offset=500`);
    if (rows.length !== 250 || rows.some(({ cells }) => cells[0] !== mark)) throw new Error(`${mark} got wrong rows`);
  });
  return { turn, page };
}

async function crowd(owner: Client, millionRows: string): Promise<void> {
  const visitors: Visitor[] = [];
  while (visitors.length < USERS) visitors.push(await arrive(await Client.guest(owner.url), `user-${visitors.length}`));
  const alone = median(await repeat(21, async () => (await act(visitors[0] as Visitor)).turn));
  const jobId = await owner.upload(await newSource(owner), 'large.csv', await openAsBlob(millionRows));

  let isImporting = true;
  const times: { turn: number; page: number }[] = [];
  const busy = visitors.map(async (visitor, index) => {
    for (await sleep((index * PAUSE_MS) / USERS); isImporting; await sleep(PAUSE_MS)) times.push(await act(visitor));
  });
  const importing = seconds(() => owner.finish(jobId)).finally(() => {
    isImporting = false;
  });
  const [took] = await Promise.all([importing, ...busy]);
  const turns = times.map(({ turn }) => turn);
  report(`A million-row import, with ${USERS} users busy`, took, 's');
  report('… turns answered meanwhile', turns.length / took, 'a second');
  reportSpread('… a turn', turns);
  report('… its p95 against a turn alone', percentile(turns, 0.95) / alone, '×');
  reportSpread(
    '… a page of 250 rows',
    times.map(({ page }) => page),
  );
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
