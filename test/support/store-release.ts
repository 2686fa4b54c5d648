// node --import tsx test/support/store-release.ts NAME
// Keeps what this release stores for one user and for a team, with what its API says of it, in test/fixtures/releases/NAME.
import { execFileSync } from 'node:child_process';
import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ScriptedModel } from '../../eval/scripted-model.ts';
import { startHost } from '../../lib/local/host.ts';
import { deleteSource } from '../../shared/accounts/delete-source.ts';
import { openDatabase } from '../../shared/db/pool.ts';
import { inTransaction } from '../../shared/db/transaction.ts';
import { dropTrashedTables } from '../../shared/tables/drop-trashed-tables.ts';
import { dirtySales } from './fixtures.ts';
import { storeTeam } from './store-team.ts';
import { User } from './user.ts';

/** Leaves out what is worked out anew for each request, since a later release may do that better. */
function storedPart(path, answer) {
  if (path.includes('/tiles/')) return { result: answer.result, error: answer.error };
  if (path.endsWith('/sent')) return { requests: answer.requests.map(({ model, messages }) => ({ model, messages })) };
  if (path === '/api/account') return { isAdmin: answer.isAdmin, tokens: { total: answer.tokens.total } };
  return { ...answer, relationships: answer.relationships?.map(({ warnings: _, ...stored }) => stored) };
}

async function answersOf(reader, paths) {
  const answers = {};
  for (const path of paths) answers[path] = storedPart(path, await reader.get(path));
  return answers;
}

const out = join('test/fixtures/releases', process.argv[2]);
await mkdir(out);
const sql = 'SELECT country, sum(amount) AS sales FROM sales GROUP BY 1 ORDER BY 1';
const chart = { type: 'bar', title: 'Sales', x: 'country', y: ['sales'] };
const replies = [
  { calls: [{ name: 'runSql', input: { sql } }] },
  { calls: [{ name: 'renderChart', input: { ...chart, resultId: 'query_1' } }] },
  { text: 'China leads with $4,895.35.' },
];
const model = new ScriptedModel(() => replies.shift());
await model.start();
const DATA_DIR = await mkdtemp(join(tmpdir(), 'tablespeak-release-'));
const { POSTGRES_BIN = '' } = process.env;
const host = await startHost({
  PORT: '0',
  DATA_DIR,
  POSTGRES_BIN,
  OPENAI_API_KEY: 'fixture',
  OPENAI_BASE_URL: model.url,
});
async function stop() {
  await Promise.all([host.stop(), model.stop()]);
  await rm(DATA_DIR, { recursive: true });
}
// The host's PostgreSQL would outlive a script that fails.
process.once('uncaughtException', async (error) => {
  console.error(error);
  await stop();
  process.exit(1);
});

const account = { name: 'Fixture', email: 'fixture@example.com', password: 'only for this fixture' };
const user = new User(host.url);
await user.post('/api/auth/sign-up/email', account);
const sourceId = await user.newSource({ name: 'Shop', timeZone: 'Asia/Shanghai' });
const [table, cities] = [
  await user.import(dirtySales, { sourceId, name: 'sales.csv' }),
  await user.import('城市,人口\n上海,2487\n苏州,1295\n', { sourceId, name: 'cities.csv' }),
];
const states = [await user.state(table)];
const cleaning = await user.clean(table, 'standard');
states.push(await user.state(table));
await user.edit(table, 3, 'city', '上海');
states.push(await user.state(table));
await user.change(table, 'row-deletions', { rowIds: ['9'] });
states.push(await user.state(table));
await user.change(table, 'undo');
await user.finish((await user.post(`/api/tables/${table.id}/profile`)).jobId);

const [source, sales] = [`/api/sources/${sourceId}`, `/api/tables/${table.id}`];
await user.send('PATCH', sales, { columns: { amount: 'Before tax' } });
await user.send('PUT', `${source}/glossary`, { glossary: [{ term: 'takings', meaning: 'The sum of amount' }] });
const ends = { from: { table: 'sales', column: 'city' }, to: { table: 'cities', column: '城市' } };
await user.send('PUT', `${source}/relationships`, { ...ends, status: 'confirmed' });
await user.post(`${source}/questions`, { question: 'Sales by country?', sql, chart });
const recipe = await user.post('/api/recipes', { name: 'Monthly', ...cleaning.recipe });
const conversationId = await user.conversation(sourceId);
await user.ask(conversationId, 'Which country bought most?');
const board = await user.post('/api/boards', { name: 'Monthly' });
const tile = await user.post(`/api/boards/${board.id}/tiles`, { sourceId, title: 'Sales', sql, chart });
const shared = `/api${new URL((await user.post('/api/shares', { boardId: board.id })).url).pathname}`;
const { token } = await user.post('/api/tokens', { name: 'Script', readOnly: true });

const paths = [
  ...[source, `${sales}/rows`, `${sales}/profile`, `${sales}/recipe`, `/api/tables/${cities.id}/rows`],
  ...['/api/cleanings', `/api/cleanings/${cleaning.id}`, `/api/recipes/${recipe.id}`],
  ...[`/api/conversations/${conversationId}`, `/api/conversations/${conversationId}/results/query_1`],
  ...[`/api/boards/${board.id}`, `/api/boards/${board.id}/tiles/${tile.id}`, shared, `${shared}/tiles/${tile.id}`],
];
const answers = await answersOf(user, paths);

const db = openDatabase(host.databaseUrl, 1);
const { team, readers, paths: read } = await storeTeam(host.url, db, (...next) => replies.push(...next));
team.answers = {};
for (const [role, reader] of Object.entries(readers)) team.answers[role] = await answersOf(reader, read[role]);
await writeFile(
  join(out, 'expected.json'),
  `${JSON.stringify({ account, token, table, conversationId, states, answers, team })}\n`,
);

// The demo is large, and every start seeds it again.
const demo = await user.demo();
await inTransaction(db, (tx) => deleteSource(tx, demo.id));
await dropTrashedTables(db);
await db.query('TRUNCATE sessions, rate_windows, trashed_files, tile_results').finally(() => db.end());
const dump = execFileSync(join(POSTGRES_BIN, 'pg_dump'), [
  '--inserts',
  '--no-owner',
  '--no-privileges',
  host.databaseUrl,
]);
await writeFile(join(out, 'database.sql'), String(dump).replace(/^(?:--.*|\\.*|SET transaction_timeout.*|)\n/gm, ''));
await cp(join(DATA_DIR, 'files/uploads'), join(out, 'files/uploads'), { recursive: true });
await stop();
