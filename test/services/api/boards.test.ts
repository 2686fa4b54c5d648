import { expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { call, say, sql, useScriptedModel } from '../../support/scripted-model.ts';
import { User } from '../../support/user.ts';

const model = useScriptedModel();
const LOSING_AMOUNT = [
  { kind: 'formula', name: 'amount_usd', formula: '[amount]' },
  { kind: 'dropColumns', columns: ['amount'] },
];
const app = useApp(() => model.settings());
const BY_CITY = 'SELECT city, sum(amount) AS total FROM data GROUP BY 1 ORDER BY 1';
const PIE = { type: 'pie', title: 'Cities', x: 'city', y: ['total'] };

async function pinned() {
  const user = await app.guest();
  const table = await user.import('city,amount,private_note\nLeeds,5,confidential\nLyon,7,confidential\n');
  const { id } = await user.post('/api/boards', { name: 'Monthly' });
  const path = `/api/boards/${id}`;
  const pin = async (more) =>
    (await user.post(`${path}/tiles`, { sourceId: table.sourceId, title: 'T', sql: BY_CITY, ...more })).id;
  const tileId = await pin({ chart: PIE });
  const append = async (text) =>
    user.finish(await user.upload(table.sourceId, 'more.csv', new Blob([text]), { tableId: table.id, mode: 'append' }));
  return { user, table, id, path, pin, tileId, append, run: () => user.get(`${path}/tiles/${tileId}`) };
}

const open = ({ url }, rest = '') => new User(app.url).get(`/api${new URL(url).pathname}${rest}`);

test('a tile follows its data with no model, and says what it has lost', async () => {
  const { user, table, append, run } = await pinned();
  await append('city,amount,private_note\nLeeds,10,x\n');
  expect((await run()).chart.data).toEqual([
    { city: 'Leeds', total: '15' },
    { city: 'Lyon', total: '7' },
  ]);

  await user.edit(table, '2', 'amount', '-7');
  expect(await run()).toMatchObject({
    result: {
      rows: [
        ['Leeds', '15'],
        ['Lyon', '-7'],
      ],
    },
    chart: { type: 'bar' },
    notes: [{ key: 'chart.otherType' }],
    error: null,
  });
  await user.change(table, 'row-deletions', { rowIds: ['1', '2', '3'] });
  expect(await run()).toMatchObject({ result: { rows: [] }, chart: null, error: null });
  await user.change(table, 'undo');

  await user.clean(table, LOSING_AMOUNT);
  expect(await run()).toMatchObject({
    result: null,
    error: { code: 'UNKNOWN_COLUMN', message: expect.stringMatching(/"amount" does not exist.*amount_usd/) },
  });
  expect(model.requests).toEqual([]);
});

test('only what passes the guard and can be drawn is pinned', async () => {
  const { pin } = await pinned();
  await expect(pin({ sql: 'DELETE FROM data' })).rejects.toMatchObject({ code: 'VALIDATION_ERROR' });
  await expect(pin({ chart: { ...PIE, y: ['city'] } })).rejects.toMatchObject({ code: 'INVALID_CHART' });
});

test('tiles are arranged, renamed and removed, and a board survives signing up', async () => {
  const { user, path, pin, tileId } = await pinned();
  const [second, third] = [await pin({ title: 'Second' }), await pin({ title: 'Third' })];
  await user.send('PATCH', path, { name: 'Renamed', order: [third, tileId] });
  await user.send('PATCH', `${path}/tiles/${tileId}`, { title: 'First', wide: true });
  await user.post('/api/auth/sign-up/email', { name: 'B', email: 'boards@example.com', password: 'long enough' });
  expect(await user.get(path)).toMatchObject({
    name: 'Renamed',
    tiles: [{ id: third }, { title: 'First', wide: true }, { id: second }],
  });
  await user.send('DELETE', `${path}/tiles/${third}`);
  expect((await user.get(path)).tiles.map(({ id }) => id)).toEqual([tileId, second]);
});

test('a link that has run out is gone for good, and sharing again makes another', async () => {
  const { user, id: boardId, tileId } = await pinned();
  await expect(user.post('/api/shares', { boardId, expiresAt: '2020-01-01T00:00:00Z' })).rejects.toMatchObject({
    status: 422,
  });
  const share = await user.post('/api/shares', { boardId, expiresAt: '2999-01-01T08:00:00+08:00' });
  expect(new Date(share.expiresAt)).toEqual(new Date('2999-01-01'));
  expect(await user.post('/api/shares', { boardId })).toEqual(share);
  expect((await open(share, `/tiles/${tileId}`)).result.rows).toHaveLength(2);

  await app.sql('UPDATE shares SET expires_at = now() WHERE id = $1', [share.id]);
  await expect(open(share)).rejects.toMatchObject({ status: 404 });
  expect(await user.get('/api/shares')).toEqual({ shares: [] });
  expect(await user.post('/api/shares', { boardId })).toMatchObject({
    expiresAt: null,
    url: expect.not.stringMatching(share.url),
  });
  for (const rest of ['', `/tiles/${tileId}`, '/filters'])
    await expect(open(share, rest)).rejects.toMatchObject({ status: 404 });
});

test("a board's link runs its tiles and nothing else, until it is revoked", async () => {
  const [{ user, table, id, tileId }, other] = [await pinned(), await pinned()];
  const share = await user.post('/api/shares', { boardId: id });
  expect(share.url).toMatch(/\/shared\/[\w-]{32}$/);
  expect(await user.post('/api/shares', { boardId: id })).toEqual(share);
  expect(await open(share)).toEqual({
    kind: 'board',
    title: 'Monthly',
    tiles: [{ id: tileId, title: 'T', wide: false, width: 2, height: 2 }],
    filters: [],
  });
  expect((await open(share, `/tiles/${tileId}`)).result.rows).toEqual([
    ['Leeds', '5'],
    ['Lyon', '7'],
  ]);
  for (const rest of [`/tiles/${other.tileId}`, '/results/query_1', 'x', '%00']) {
    await expect(open(share, rest)).rejects.toMatchObject({ status: 404 });
  }

  await user.clean(table, LOSING_AMOUNT);
  const broken = await open(share, `/tiles/${tileId}`);
  expect(broken.error.code).toBe('UNKNOWN_COLUMN');
  expect(JSON.stringify(broken)).not.toContain('amount_usd');

  await user.send('DELETE', `/api/shares/${share.id}`);
  await expect(open(share)).rejects.toMatchObject({ status: 404 });
  expect((await user.post('/api/shares', { boardId: id })).url).not.toBe(share.url);
});

test("an answer's link shows that answer's results, and no look-up or other turn", async () => {
  const { user, table } = await pinned();
  const conversation = await user.conversation(table.sourceId);
  model.script(sql('SELECT private_note, 4242 FROM data'), say('Noted.'));
  await user.ask(conversation, 'First');
  model.script(
    call('getSchema', {}),
    call('findValues', { table: 'data', column: 'private_note', text: 'c' }),
    sql('SELECT private_note::int FROM data'),
    sql(BY_CITY),
    say('Lyon has 7, and 4242 came before.'),
  );
  await user.ask(conversation, 'Second');
  const { turns } = await user.get(`/api/conversations/${conversation}`);
  const share = await user.post('/api/shares', { turnId: turns[1].id });
  const shown = await open(share);
  expect(shown.events.map(({ event }) => event)).toEqual(['tool_call', 'tool_result', 'text', 'done']);
  expect(JSON.stringify(shown)).not.toMatch(/confidential|private_note|query_1/);
  expect((await open(share, '/results/query_2')).rows).toHaveLength(2);
  await expect(open(share, '/results/query_1')).rejects.toMatchObject({ status: 404 });
});

test("a link's holder is told that a tile ran out of time, and not that it is broken", async () => {
  const { user, table, id, pin } = await pinned();
  const tileId = await pin({
    sql: 'SELECT count(*) FROM data, generate_series(1, amount) a, generate_series(1, amount) b',
  });
  await user.edit(table, '1', 'amount', '100000');
  const share = await user.post('/api/shares', { boardId: id });
  expect((await open(share, `/tiles/${tileId}`)).error).toMatchObject({ code: 'TIMEOUT', key: 'query.timedOut' });
});

test('switching sharing off refuses new links and closes old ones', async () => {
  const { user, id } = await pinned();
  const share = await user.post('/api/shares', { boardId: id });
  await app.restart({ SHARING: 'off' });
  expect(await user.get('/api/entry')).toEqual({ guests: true, signUp: true, sharing: false });
  await expect(open(share)).rejects.toMatchObject({ status: 404 });
  await expect(user.post('/api/shares', { boardId: id })).rejects.toMatchObject({ status: 403 });
});
