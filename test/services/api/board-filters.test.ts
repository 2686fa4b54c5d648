import ExcelJS from 'exceljs';
import { beforeAll, describe, expect, test } from 'vitest';
import { useSharedApp } from '../../support/shared-app.ts';
import { User } from '../../support/user.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const INVOICES =
  'Invoice ID,Account ID,Issued,Amount\n1,A1,2025-01-05,10.10\n2,A1,2025-02-05,20.20\n3,A2,2025-02-06,30.30\n4,A3,2025-02-07,1.00\n';
const AMOUNT = { table: 'invoices', aggregate: 'sum', column: 'amount' };
const FRANCE = { table: 'accounts', column: 'country', test: 'oneOf', values: ['France'] };
const FEBRUARY = { table: 'invoices', column: 'issued', test: 'during', value: '2025-02' };

async function start() {
  const invoices = await user.import(INVOICES, { name: 'invoices.csv' });
  const { sourceId } = invoices;
  const accounts = await user.import('Account ID,Country,Secret\nA1,France,x\nA2,Japan,y\nA3,France,z\n', {
    name: 'accounts.csv',
    sourceId,
  });
  const tickets = await user.import('Ticket ID,Account ID\n7,A1\n8,A2\n9,A2\n', { name: 'tickets.csv', sourceId });
  const { id } = await user.post('/api/boards', { name: 'Month' });
  const path = `/api/boards/${id}`;
  await user.send('PATCH', path, {
    filters: [FRANCE, FEBRUARY].map(({ table, column }) => ({ sourceId, table, column })),
  });
  const pin = async (tile) => (await user.post(`${path}/tiles`, { sourceId, title: 'T', ...tile })).id;
  const read = (tile, where = [], base = path, reader = user) =>
    reader.get(`${base}/tiles/${tile}?${new URLSearchParams({ where: JSON.stringify(where) })}`);
  const link = async (boardId = id) => `/api${new URL((await user.post('/api/shares', { boardId })).url).pathname}`;
  return {
    invoices,
    accounts,
    tickets,
    sourceId,
    path,
    pin,
    read,
    link,
    rows: async (...asked) => (await read(...asked)).result.rows.join(' '),
  };
}

test('filters narrow every tile that they concern, and the others say so', async () => {
  const { pin, read } = await start();
  for (const [tile, figures, unreached, narrowed = []] of [
    [{ plan: { measures: [AMOUNT] } }, '21.20', []],
    [{ sql: 'SELECT sum(amount) FROM invoices;' }, '21.20', []],
    [
      {
        sql: 'WITH big AS (SELECT * FROM invoices WHERE amount > 5) SELECT country, sum(amount) FROM big LEFT JOIN accounts USING (account_id) GROUP BY 1',
      },
      'France,20.20',
      [],
    ],
    [{ plan: { measures: [{ table: 'tickets', aggregate: 'count' }] } }, '1', ['issued']],
    [{ sql: 'SELECT (SELECT count(*) FROM invoices), (SELECT count(*) FROM tickets)' }, '3,1', ['issued']],
    [
      {
        sql: 'SELECT (SELECT sum(amount) FROM invoices), (SELECT count(*) FROM accounts WHERE NOT EXISTS (SELECT FROM invoices i WHERE i.account_id = accounts.account_id))',
      },
      '21.20,0',
      [],
      ['issued'],
    ],
    [{ sql: 'SELECT 5' }, '5', ['country', 'issued']],
  ]) {
    const { result, notes, reading } = await read(await pin(tile), [FRANCE, FEBRUARY]);
    const noted = (wanted) => notes.flatMap(({ key, params }) => (key === wanted ? params.column : []));
    expect(
      [result.rows.join(), noted('board.unreached'), noted('board.narrowed'), notes.length],
      JSON.stringify(tile),
    ).toEqual([figures, unreached, narrowed, unreached.length + narrowed.length]);
    expect([reading.includes('France'), reading.includes('2025-02')]).toEqual(
      ['country', 'issued'].map((column) => !unreached.includes(column)),
    );
  }
});

test('a filter warns where it takes away rows that a metric or an earliest date needs', async () => {
  const { pin, read, sourceId } = await start();
  for (const [name, measure, keys] of [
    [
      'Idle',
      { table: 'accounts', aggregate: 'count', where: [{ table: 'invoices', test: 'none' }] },
      ['board.narrowed'],
    ],
    ['January', { ...AMOUNT, where: [{ ...FEBRUARY, value: '2025-01' }] }, ['board.narrowed']],
    ['First', { table: 'invoices', aggregate: 'min', column: 'issued' }, ['board.narrowed']],
    ['Least', { ...AMOUNT, aggregate: 'min' }, []],
  ]) {
    await user.post(`/api/sources/${sourceId}/metrics`, { name, measure });
    const { notes } = await read(await pin({ plan: { measures: [{ metric: name }] } }), [FEBRUARY]);
    expect(
      notes.map(({ key }) => key),
      name,
    ).toEqual(keys);
  }
});

test('a filter warns if its own table is out of date, and no snapshot is taken under it', async () => {
  const { pin, read, path, sourceId, accounts } = await start();
  const lands = await user.derive(sourceId, 'lands', { sql: 'SELECT account_id, country FROM accounts' });
  const [from, to] = ['invoices', 'lands'].map((table) => ({ table, column: 'account_id' }));
  await user.send('PUT', `/api/sources/${sourceId}/relationships`, { from, to, status: 'confirmed' });
  await user.send('PATCH', path, { filters: [{ sourceId, table: 'lands', column: 'country' }] });
  const [tile, where] = [await pin({ sql: 'SELECT sum(amount) FROM invoices' }), [{ ...FRANCE, table: 'lands' }]];
  await user.send('DELETE', `/api/tables/${accounts.id}`);
  await user.settled(lands);
  expect(await read(tile, where)).toMatchObject({
    result: { rows: [['31.30']] },
    caveats: [{ key: 'derived.failed' }],
  });
  await expect(user.post(`${path}/snapshots`, { name: 'France', where })).rejects.toMatchObject({ code: 'NOT_READY' });
});

test('a tile of SQL is told, as a plan is, that the column of a filter has stray spellings', async () => {
  const { accounts, sourceId, pin, read } = await start();
  await user.mergeAnyway(accounts, 'Account ID,Country,Secret\nA4,France ,w\n');
  const [plan, sql] = [
    await pin({ plan: { measures: [AMOUNT] } }),
    await pin({ sql: 'SELECT sum(amount) FROM invoices' }),
  ];
  const { caveats } = await read(plan, [FRANCE]);
  expect(caveats).toMatchObject([{ key: 'problem.strayWhitespace', column: 'country' }]);
  expect((await read(sql, [FRANCE])).caveats).toEqual(caveats);
  expect((await read(sql)).caveats).toEqual([]);
  await user.post(`/api/sources/${sourceId}/accepted-caveats`, { id: caveats[0].id, message: caveats[0].message });
  expect((await read(sql, [FRANCE])).caveats).toEqual([]);
});

test('a link can use only the filters that its board offers, which follow a rename', async () => {
  const { pin, read, rows, link, path, accounts } = await start();
  const [tile, base, stranger] = [await pin({ plan: { measures: [AMOUNT] } }), await link(), new User(app.url)];
  expect(await rows(tile, [FRANCE], base, stranger)).toBe('31.30');
  expect((await stranger.get(`${base}/filters`)).filters.map(({ values }) => values)).toEqual([
    ['France', 'Japan'],
    ['2025-01', '2025-02'],
  ]);
  expect(await rows(tile, [{ ...FRANCE, values: ["x') OR ('1' = '1"] }], base, stranger)).toBe('');
  for (const [condition, status] of [
    [{ ...FRANCE, column: 'secret' }, 422],
    [{ test: 'during', value: '2025' }, 422],
    [{ ...FEBRUARY, value: 'soon' }, 422],
    [{ ...FEBRUARY, minus: { table: 'invoices', column: 'amount' } }, 400],
    [{ ...FRANCE, test: 'some', where: [{ ...FRANCE, column: 'secret' }] }, 400],
  ])
    await expect(read(tile, [condition], base, stranger)).rejects.toMatchObject({ status });

  await user.clean(accounts, [{ kind: 'rename', column: 'country', to: 'Land' }]);
  expect(await rows(tile, [{ ...FRANCE, column: 'land' }], base, stranger)).toBe('31.30');
  await user.send('PATCH', path, { filters: [] });
  await expect(read(tile, [{ ...FRANCE, column: 'land' }], base, stranger)).rejects.toMatchObject({ status: 422 });
  const theirs = await (await app.guest()).import('a\n1\n');
  await expect(
    user.send('PATCH', path, { filters: [{ sourceId: theirs.sourceId, table: 'data', column: 'a' }] }),
  ).rejects.toMatchObject({ status: 404 });
});

describe('a kept result', () => {
  const keptAt = async (tile) =>
    (await app.sql('SELECT created_at::text AS at FROM tile_results WHERE tile_id = $1', [tile]))[0]?.at;

  test('is used until anything that it rests on changes', async () => {
    const { pin, read, rows, invoices, tickets, sourceId } = await start();
    const metrics = `/api/sources/${sourceId}/metrics`;
    const { id } = await user.post(metrics, { name: 'Takings', measure: AMOUNT });
    const tile = await pin({ plan: { measures: [{ metric: 'Takings' }] } });
    const first = await read(tile);
    const at = await keptAt(tile);
    expect(await read(tile)).toEqual(first);
    expect([at, await keptAt(tile)]).toEqual([expect.any(String), at]);
    await user.edit(tickets, 1, 'ticket_id', '70');
    expect((await read(tile)).dataAt).toBe(first.dataAt);

    await user.edit(invoices, 4, 'amount', '2');
    expect(await rows(tile)).toBe('62.60');
    await user.change(invoices, 'undo');
    expect(await rows(tile)).toBe('61.60');
    expect((await read(tile)).dataAt > first.dataAt).toBe(true);
    await user.send('PUT', `${metrics}/${id}`, { name: 'Takings', measure: { ...AMOUNT, aggregate: 'max' } });
    expect(await rows(tile)).toBe('30.30');
    await user.send('DELETE', `/api/tables/${invoices.id}`);
    expect([await keptAt(tile), (await read(tile)).error.code]).toEqual([undefined, 'UNKNOWN_TABLE']);
    await user.import('Amount\n9\n', { name: 'invoices.csv', sourceId });
    expect(await rows(tile)).toBe('9');
  });

  test('warns of two currencies once the descriptions state them', async () => {
    const { pin, read, invoices, sourceId } = await start();
    const fees = await user.import('Amount\n9.50\n', { name: 'fees.csv', sourceId });
    const tile = await pin({
      sql: 'SELECT sum(amount) FROM (SELECT amount FROM invoices UNION ALL SELECT amount FROM fees) AS lines',
    });
    expect((await read(tile)).caveats).toEqual([]);
    await user.send('PATCH', `/api/tables/${invoices.id}`, { description: 'Amounts are in EUR.' });
    await user.send('PATCH', `/api/tables/${fees.id}`, { description: 'Amounts are in USD.' });
    expect((await read(tile)).caveats).toMatchObject([{ kind: 'currencies' }]);
  });

  test('of a derived table says that it is stale as soon as it is', async () => {
    const { pin, read, rows, invoices, sourceId } = await start();
    const made = await user.derive(sourceId, 'made', { sql: 'SELECT sum(amount) AS total FROM invoices' });
    const tile = await pin({ sql: 'SELECT total FROM made' });
    await read(tile);
    await user.edit(invoices, 4, 'amount', '2');
    const { result, caveats } = await read(tile);
    expect(['61.60 stale', '62.60 ']).toContain(`${result.rows} ${caveats.map(({ kind }) => kind)}`);
    await user.settled(made);
    expect(await rows(tile)).toBe('62.60');
  });

  test.each(['now()', 'CURRENT_TIMESTAMP', `'NOW'::timestamptz`, 'U&"\\006eow"()', 'random()', 'clock_timestamp()'])(
    'is never that of %s',
    async (cell) => {
      const { pin, rows } = await start();
      const tile = await pin({ sql: `SELECT ${cell}` });
      expect(await rows(tile)).not.toBe(await rows(tile));
    },
  );
});

test("a pivot table's totals are those of its rows, not of its cells", async () => {
  const { pin, read } = await start();
  const measures = [
    { ...AMOUNT, aggregate: 'average' },
    { table: 'invoices', aggregate: 'countDistinct', column: 'account_id' },
  ];
  const plan = {
    measures,
    by: [
      { table: 'accounts', column: 'country' },
      { table: 'invoices', column: 'issued', grain: 'month' },
    ],
  };
  const chart = { type: 'pivot', title: 'P', x: 'country', series: 'issued_month', y: ['average_amount'] };
  const { totals } = await read(await pin({ plan, chart }));
  expect(totals.all).toEqual(['15.4', '3']);
  expect(totals.byGroup[0]).toEqual([
    ['Japan', '30.3', '1'],
    ['France', expect.stringMatching(/^10\.43333/), '2'],
  ]);
  expect((await read(await pin({ plan: { ...plan, limit: 1 }, chart }))).totals).toBeUndefined();
});

test('a snapshot keeps its figures and texts whatever becomes of the tables, and a workbook has a sheet for each tile', async () => {
  const { pin, read, rows, path, link, invoices } = await start();
  await user.post(`${path}/tiles`, { title: 'Note: [a/b]', text: '=SUM(1) was a **good** month' });
  const tile = await pin({
    title: 'By month',
    plan: { measures: [{ ...AMOUNT, aggregate: 'average' }], by: [{ grain: 'month' }] },
  });
  await user.send('PATCH', `${path}/tiles/${tile}`, { width: 3, height: 1 });
  const { id } = await user.post(`${path}/snapshots`, { name: 'February', where: [FEBRUARY] });
  await user.send('DELETE', `/api/tables/${invoices.id}`);
  await expect(user.post(`${path}/snapshots`, { name: 'Again' })).rejects.toThrow(/"By month" has no figures to keep/);

  const frozen = await user.get(`/api/boards/${id}`);
  expect(frozen).toMatchObject({
    frozenAt: expect.any(String),
    frozenWhere: [FEBRUARY],
    tiles: [{ text: expect.any(String) }, { width: 3, height: 1, wide: false }],
  });
  const base = await link(id);
  expect(await rows(frozen.tiles[1].id, [], base, new User(app.url))).toMatch(/^2025-02-01,17\.16666/);
  await expect(read(frozen.tiles[1].id, [FRANCE], base)).rejects.toMatchObject({ status: 422 });
  await expect(
    user.post(`/api/boards/${id}/tiles`, { sourceId: invoices.sourceId, title: 'T', sql: 'SELECT 1' }),
  ).rejects.toThrow(/snapshot/);

  const { url } = await user.finish((await user.post(`/api/boards/${id}/exports`, {})).jobId);
  const { worksheets } = await new ExcelJS.Workbook().xlsx.load(await (await fetch(url)).arrayBuffer());
  expect(worksheets.map(({ name }) => name)).toEqual(['1 Note   a b', '2 By month']);
  expect(worksheets[0].getCell('A2')).toMatchObject({ text: '=SUM(1) was a **good** month', formula: undefined });
  const last = worksheets[1].lastRow;
  expect([last.getCell(1).value, last.getCell(2).value, last.getCell(2).numFmt]).toEqual([
    new Date('2025-02-01'),
    expect.closeTo(51.5 / 3, 10),
    '#,##0.00',
  ]);
});
