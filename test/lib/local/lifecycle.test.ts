import { chmod, cp, readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/app.ts';
import { tablespeak } from '../../support/process.ts';
import { User } from '../../support/user.ts';

function isListening(port) {
  return new Promise((resolve) => {
    const socket = connect(Number(port), '127.0.0.1');
    socket.on('error', () => resolve(false)).on('connect', () => resolve(!!socket.destroy()));
  });
}

const databasePort = async (folder) =>
  (await readFile(join(folder, 'postgres/data/postmaster.pid'), 'utf8')).split('\n')[3];

test('it keeps its data through a kill -9 and a stop, and leaves nothing running', { timeout: 180_000 }, async () => {
  const DATA_DIR = join(await scratchFolder(), 'new folder');
  const first = tablespeak([], { DATA_DIR, PORT: '0' });
  const url = await first.url();
  const settings = { DATA_DIR, PORT: new URL(url).port };
  const user = await User.guest(url);
  const table = await user.import('a,b\n1,x\n');

  expect(await tablespeak([], { DATA_DIR, PORT: '0' }).ended).toEqual({
    code: 1,
    stdout: '',
    output: expect.stringMatching(/Another Tablespeak/),
  });
  expect(await user.cells(table)).toEqual([['1', 'x']]);

  const unfinished = await user.upload(
    table.sourceId,
    'big.csv',
    new Blob([`n,v\n${'1,some text\n'.repeat(400_000)}`]),
  );
  first.child.kill('SIGKILL');
  await first.ended;

  // A plain copy, with its lock file, while the server that the host has left behind still runs.
  const copy = join(DATA_DIR, '..', 'copy');
  await cp(DATA_DIR, copy, { recursive: true, filter: (path) => !/pgsql_tmp|unfinished/.test(path) });
  await chmod(join(copy, 'postgres/data'), 0o755);
  const other = tablespeak([], { ...settings, DATA_DIR: copy });
  await other.url();
  await user.edit(table, 1, 'b', 'only in the copy');
  other.child.kill('SIGTERM');
  await other.ended;

  const second = tablespeak([], settings);
  await second.url();
  const { tableIds } = await user.finish(unfinished);
  expect((await user.table({ id: tableIds[0] })).rowCount).toBe(400_000);
  const port = await databasePort(DATA_DIR);
  const greeting = `Tablespeak is ready at ${url}\n`;
  second.child.kill('SIGTERM');
  expect(await second.ended).toEqual({ code: 0, output: greeting, stdout: greeting });
  expect([await isListening(port), await isListening(settings.PORT)]).toEqual([false, false]);

  await tablespeak([], settings).url();
  expect((await user.query(table.sourceId, 'SELECT b FROM data')).rows).toEqual([['x']]);
});

test.each([
  [{ PORT: 'eighty' }, /setting is not valid[\s\S]*PORT/],
  [{ POSTGRES_BIN: '/nowhere' }, /PostgreSQL 15 or later was not found/],
])('it explains why it cannot start with %j', async (settings, message) => {
  const run = tablespeak([], { DATA_DIR: await scratchFolder(), PORT: '0', ...settings });
  expect(await run.ended).toEqual({ code: 1, stdout: '', output: expect.stringMatching(message) });
});

test('it runs on the embedded binaries', async () => {
  const user = await User.guest(
    await tablespeak([], { DATA_DIR: await scratchFolder(), PORT: '0', POSTGRES_BIN: 'embedded' }).url(),
  );
  expect((await user.query((await user.demo()).id, `SELECT lower('É'), count(*) FROM regions`)).rows).toEqual([
    ['é', '7'],
  ]);
});
