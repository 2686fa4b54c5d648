import { beforeAll, describe, expect, test } from 'vitest';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { useApp } from '../../support/app.ts';

const app = useApp(() => ({ ACCOUNT_QUOTA_MB: '20' }));
let user;
beforeAll(async () => {
  user = await app.guest();
});

const SALES = 'Region,Amount\nNorth,10.10\nSouth,20.20\nNorth,30.30\n';
const BY_REGION = { sql: 'SELECT region, sum(amount) AS total FROM sales GROUP BY 1 ORDER BY 1' };
const AMOUNT = { table: 'sales', aggregate: 'sum', column: 'amount' };

async function start() {
  const sales = await user.import(SALES, { name: 'sales.csv' });
  const derive = (name, definition) => user.derive(sales.sourceId, name, definition);
  return { sales, derive, sourceId: sales.sourceId };
}
const linesOf = async (table) => user.lines(await user.settled(table));
const rename = (table, name) => user.send('PATCH', `/api/tables/${table.id}`, { name });

test('a chain of tables follows an append, an edit and their undoing, in order', async () => {
  const { sales, derive } = await start();
  const regions = await derive('By region', {
    plan: { measures: [AMOUNT], by: [{ table: 'sales', column: 'region' }] },
  });
  const total = regions.columns[1].name;
  const both = await derive('both', {
    sql: `SELECT (SELECT sum(${total}) FROM by_region), (SELECT sum(amount) FROM sales)`,
  });
  expect(regions).toMatchObject({ name: 'by_region', derived: { status: 'fresh', inputIds: [sales.id] } });
  expect(await user.lines(both)).toEqual(['60.60|60.60']);

  await user.mergeAnyway(sales, 'Region,Amount\nWest,0.40\n');
  expect(await linesOf(both)).toEqual(['61.00|61.00']);
  expect((await user.edit(sales, 1, 'amount', '11.10')).revision).toBe(3);
  expect((await user.table(both)).derived.status).toBe('stale');
  expect(await linesOf(both)).toEqual(['62.00|62.00']);
  await user.change(sales, 'undo');
  await user.change(sales, 'undo');
  expect(await linesOf(both)).toEqual(['60.60|60.60']);
  expect((await user.lines(regions)).sort()).toEqual(['North|40.40', 'South|20.20']);
});

test('an answer from a stale or failed table says so, and a failed one mends itself', async () => {
  const { sales, derive, sourceId } = await start();
  const shares = await derive('shares', { sql: 'SELECT 101 / amount AS share FROM sales WHERE amount < 20' });
  const above = await derive('above', { sql: 'SELECT count(*) AS n FROM shares' });
  const caveats = async (table) => (await user.query(sourceId, `SELECT * FROM ${table}`)).caveats;
  expect(await caveats('above')).toEqual([]);

  await user.edit(sales, 1, 'amount', '0');
  expect(await caveats('above')).toMatchObject([{ kind: 'stale', key: 'derived.stale' }]);
  expect((await user.settled(shares)).derived).toMatchObject({
    status: 'failed',
    error: { message: expect.stringMatching(/zero/) },
  });
  expect(await user.lines(shares)).toEqual([expect.stringMatching(/^10\.0+$/)]);
  expect(await caveats('above')).toMatchObject([
    { message: expect.stringMatching(/above is out of date.*made from shares/) },
  ]);

  await user.change(sales, 'undo');
  expect((await user.settled(above)).derived).toMatchObject({ status: 'fresh', error: null });
});

test('a sum that a join repeats is not made to look sound by being saved', async () => {
  const { derive, sourceId } = await start();
  await user.import('Region,Agent\nNorth,Ann\nNorth,Bo\nSouth,Cy\n', { name: 'agents.csv', sourceId });
  await derive('doubled', { sql: 'SELECT sum(amount) AS total FROM sales JOIN agents USING (region)' });
  await derive('copied', { sql: 'SELECT total FROM doubled' });
  for (const table of ['doubled', 'copied'])
    expect((await user.query(sourceId, `SELECT total FROM ${table}`)).caveats, table).toMatchObject([
      { kind: 'repeated' },
    ]);
});

test('a join that only begins to repeat rows with a later file is told of then', async () => {
  const { derive, sourceId } = await start();
  const agents = await user.import('Region,Agent\nNorth,Ann\nSouth,Cy\n', { name: 'agents.csv', sourceId });
  const joined = await derive('joined', { sql: 'SELECT sum(amount) AS total FROM sales JOIN agents USING (region)' });
  const kinds = async () => {
    await user.settled(joined);
    return (await user.query(sourceId, 'SELECT total FROM joined')).caveats.map(({ kind }) => kind);
  };
  expect(await kinds()).toEqual([]);
  await user.mergeAnyway(agents, 'Region,Agent\nNorth,Bo\n');
  expect(await kinds()).toEqual(['repeated']);
  await user.change(agents, 'undo');
  expect(await kinds()).toEqual([]);
});

test("joined rows that are saved still warn of adding up the one side's amounts", async () => {
  const { derive, sourceId } = await start();
  await user.import('Region,Target,Rate\nNorth,100,0.1\nWest,50,0.2\n', { name: 'targets.csv', sourceId });
  const joined = await derive('joined', { sql: 'SELECT * FROM sales JOIN targets USING (region)' });
  expect(joined.derived.notes).toMatchObject([{ key: 'caveat.dropped', params: { count: 1 } }]);
  await derive('copied', { sql: 'SELECT amount, target, rate FROM joined' });
  await derive('stacked', { stack: [{ table: 'joined' }, { table: 'sales' }] });
  for (const table of ['joined', 'copied', 'stacked']) {
    const isRepeated = async (cell) =>
      (await user.query(sourceId, `SELECT sum(${cell}) FROM ${table}`)).caveats.some(({ kind }) => kind === 'repeated');
    expect([await isRepeated('target'), await isRepeated('amount'), await isRepeated('amount * rate')], table).toEqual([
      true,
      false,
      false,
    ]);
  }
});

test('its own cleaning is replayed on new rows, and can be undone', async () => {
  const { sales, derive } = await start();
  const made = await derive('made', BY_REGION);
  await user.clean(made, [
    { kind: 'formula', name: 'Double', formula: '[total] * 2' },
    { kind: 'rename', column: 'region', to: 'Area' },
  ]);
  await user.mergeAnyway(sales, 'Region,Amount\nWest,1.00\n');
  expect(await linesOf(made)).toEqual(['North|40.40|80.8', 'South|20.20|40.4', 'West|1.00|2']);
  await user.change(made, 'undo');
  expect(await linesOf(made)).toEqual(['North|40.40', 'South|20.20', 'West|1.00']);
  await user.change(made, 'redo');
  expect(await linesOf(made)).toEqual(['North|40.40|80.8', 'South|20.20|40.4', 'West|1.00|2']);
});

describe('is refused', () => {
  test.each([
    [{ sql: 'DELETE FROM sales' }, 422],
    [{ sql: 'SELECT * FROM public.tables' }, 422],
    [{ sql: 'SELECT pg_sleep(1)' }, 422],
    [{ sql: 'SELECT 1) TO STDOUT; SELECT (1' }, 422],
    [{ sql: 'SELECT nothing FROM sales' }, 422],
    [{ ...BY_REGION, stack: [{ table: 'sales' }, { table: 'sales' }] }, 400],
    [{ ...BY_REGION, name: 'Sales' }, 422],
  ])('for %j', async (definition, status) => {
    const { derive } = await start();
    await expect(derive('made', definition)).rejects.toMatchObject({ status });
  });

  test('a cycle, an edit, a file, or a place in the demo', async () => {
    const { derive } = await start();
    const first = await derive('first', BY_REGION);
    await derive('second', { sql: 'SELECT * FROM first' });
    for (const table of ['first', 'second']) {
      const changing = user.send('PUT', `/api/tables/${first.id}/definition`, { sql: `SELECT * FROM ${table}` });
      await expect(changing).rejects.toThrow(/would be made from itself/);
    }
    await expect(user.edit(first, 1, 'total', '1')).rejects.toThrow(/made from other tables/);
    await expect(user.merge(first, 'region,total\nA,1\n')).rejects.toThrow(/made from other tables/);
    await expect(user.derive((await user.demo()).id, 'mine', { sql: 'SELECT 1' })).rejects.toMatchObject({
      code: 'READ_ONLY',
    });
  });

  test('past the quota, leaving nothing behind', async () => {
    const member = await app.guest();
    await member.post('/api/auth/sign-up/email', {
      name: 'A',
      email: 'a@example.com',
      password: 'long enough to pass',
    });
    const sourceId = await member.newSource();
    const sql = `SELECT repeat(md5(n::text), 30000) FROM generate_series(1, 100000) AS n`;
    await expect(member.derive(sourceId, 'huge', { sql })).rejects.toMatchObject({ code: 'QUOTA_EXCEEDED' });
    expect((await member.get(`/api/sources/${sourceId}`)).tables).toEqual([]);
  });
});

test('odd results are stored whole', async () => {
  const { derive } = await start();
  const sql = String.raw`SELECT E'a\tb\n"c"\\' AS "1 a", 1, 1, true AS "select", NULL, 'NaN'::float8 AS x, ARRAY[1, 2] AS list, DATE '2025-01-02' AS day;`;
  const made = await derive('odd', { sql });
  expect(await user.cells(made)).toEqual([['a\tb\n"c"\\', '1', '1', 'true', null, null, '{1,2}', '2025-01-02']]);
  expect(await derive('none', { sql: 'SELECT * FROM sales WHERE false' })).toMatchObject({ rowCount: 0 });
});

test('everything that is kept follows a renamed table and column, and their undoing', async () => {
  const { sales, derive, sourceId } = await start();
  const path = `/api/sources/${sourceId}`;
  await user.import('Name,Head\nNorth,Ann\nSouth,Bo\n', { name: 'regions.csv', sourceId });
  await user.send('PUT', `${path}/relationships`, {
    status: 'confirmed',
    from: { table: 'sales', column: 'region' },
    to: { table: 'regions', column: 'name' },
  });
  await user.post(`${path}/metrics`, { name: 'Revenue', measure: AMOUNT });
  await user.post(`${path}/questions`, { question: 'By region?', ...BY_REGION });
  const board = `/api/boards/${(await user.post('/api/boards', { name: 'Month' })).id}`;
  const tile = await user.post(`${board}/tiles`, { sourceId, title: 'Regions', ...BY_REGION });
  const made = await derive('made', BY_REGION);
  const keys = [{ left: { table: 'sales', column: 'region' }, right: { table: 'regions', column: 'name' } }];
  const found = await derive('found', { lookup: { keys, columns: [{ table: 'regions', column: 'head' }] } });
  const expected = [
    ['North', '40.40'],
    ['South', '20.20'],
  ];

  async function check() {
    expect(await user.cells(await user.settled(made))).toEqual(expected);
    const source = await user.get(path);
    expect(source.tables.flatMap(({ derived }) => derived?.status ?? [])).toEqual(['fresh', 'fresh']);
    expect((await user.query(sourceId, source.verifiedQuestions[0].sql)).rows).toEqual(expected);
    expect((await user.get(`${board}/tiles/${tile.id}`)).result.rows).toEqual(expected);
    const plan = { measures: [{ metric: 'Revenue' }], by: [{ table: 'regions', column: 'head' }] };
    expect((await user.post(`${path}/explore`, { plan })).rows.sort()).toEqual([
      ['Ann', '40.40'],
      ['Bo', '20.20'],
    ]);
    expect(await user.lines(found)).toContain('matched|South|20.20|Bo');
  }
  expect(await rename(sales, 'Orders 2025')).toMatchObject({ name: 'orders_2025' });
  await check();
  await user.clean(sales, [
    { kind: 'rename', column: 'amount', to: 'Net' },
    { kind: 'rename', column: 'region', to: 'Amount' },
  ]);
  await check();
  await user.change(sales, 'undo');
  await check();
  await expect(rename(sales, 'Regions')).rejects.toThrow(/already has a table named regions/);

  const names = async (query = '') =>
    (await user.get(`/api/tables/${sales.id}/dependents${query}`)).dependents
      .map(({ kind, name }) => `${kind} ${name}`)
      .sort();
  const usingAmount = ['metric Revenue', 'question By region?', 'table made', 'tile Regions'];
  expect(await names('?columns=amount')).toEqual(usingAmount);
  expect(await names()).toEqual(
    [...usingAmount, 'relationship orders_2025.region → regions.name', 'table found'].sort(),
  );
});

test('a table that loses its input keeps its rows, and comes back with a new one of that name', async () => {
  const { sales, derive, sourceId } = await start();
  const made = await derive('made', BY_REGION);
  await user.send('DELETE', `/api/tables/${sales.id}`);
  expect(await user.settled(made)).toMatchObject({ rowCount: 2, derived: { status: 'failed' } });
  await user.import('Region,Amount\nEast,1\n', { name: 'sales.csv', sourceId });
  expect(await linesOf(made)).toEqual(['East|1']);
});

test('a stack lines columns up by name, and never adds dollars to euros', async () => {
  const { derive, sourceId } = await start();
  await user.import('Amount,Note,Region\n5,late,West\n', { name: 'more.csv', sourceId });
  const stack = (...names) => derive(names.join(' '), { stack: names.map((table) => ({ table })) });
  const stacked = await stack('sales', 'more');
  expect((await user.lines(stacked)).slice(2)).toEqual(['North|30.30||sales', 'West|5|late|more']);
  expect(stacked.derived.notes).toMatchObject([{ message: expect.stringMatching(/sales has no column note/) }]);

  for (const [name, sign] of [
    ['us', '$'],
    ['eu', '€'],
  ])
    await user.clean(await user.import(`Price\n${sign}5\n${sign}6\n`, { name: `${name}.csv`, sourceId }), 'standard');
  const mixed = await stack('us', 'eu');
  expect([mixed.columns[0].type, ...(await user.lines(mixed))]).toEqual([
    'text',
    '5 $|us',
    '6 $|us',
    '5 €|eu',
    '6 €|eu',
  ]);
});

test('a whole result is exported, in its order, with formulas as text', async () => {
  const { sourceId } = await start();
  const csv = async (id, body) => {
    const { url } = await user.finish(
      (await user.post(`/api/sources/${id}/exports`, { format: 'csv', ...body })).jobId,
    );
    return (await (await fetch(url)).text()).trim().split('\r\n');
  };
  const lines = await csv(sourceId, {
    sql: `SELECT n, '=1+' || n AS f FROM generate_series(1, 2500) AS n ORDER BY n DESC`,
  });
  expect([lines.length, lines[0], lines[1], lines.at(-1)]).toEqual([2501, 'n,f', `2500,"'=1+2500"`, `1,"'=1+1"`]);
  expect((await csv(sourceId, { plan: { measures: [AMOUNT] } }))[1]).toBe('60.60');
  const demo = await user.demo();
  const orders = demo.tables.find(({ name }) => name === 'orders');
  expect(await csv(demo.id, { sql: 'SELECT 1 FROM orders' })).toHaveLength(orders.rowCount + 1);
  await expect(csv(sourceId, { sql: 'SELECT * FROM public.tables' })).rejects.toMatchObject({ status: 422 });
});

test('a plan that is saved follows its metric, and a query of the clock says when it ran', async () => {
  const { derive, sourceId } = await start();
  const metrics = `/api/sources/${sourceId}/metrics`;
  const { id } = await user.post(metrics, { name: 'Takings', measure: AMOUNT });
  const made = await derive('made', { plan: { measures: [{ metric: 'Takings' }] } });
  await user.send('PUT', `${metrics}/${id}`, { name: 'Takings', measure: { ...AMOUNT, aggregate: 'max' } });
  expect(await linesOf(made)).toEqual(['30.30']);
  await user.post(metrics, { name: 'takings', measure: { ...AMOUNT, aggregate: 'min' } });
  expect(await linesOf(made)).toEqual(['10.10']);
  await user.send('DELETE', `${metrics}/${id}`);
  expect((await user.settled(made)).derived.status).toBe('failed');
  const { warnings } = await user.finish((await user.post(`/api/tables/${made.id}/exports`, { format: 'csv' })).jobId);
  expect(warnings).toEqual([expect.stringMatching(/made is out of date/)]);
  expect((await derive('dated', { sql: 'SELECT current_date' })).derived.notes).toMatchObject([
    { key: 'derived.clock' },
  ]);
});

test('a metric that changes while its table is being refreshed is followed too', async () => {
  const { derive, sourceId } = await start();
  const define = (aggregate) =>
    user.post(`/api/sources/${sourceId}/metrics`, { name: 'Takings', measure: { ...AMOUNT, aggregate } });
  await define('sum');
  const made = await derive('made', { plan: { measures: [{ metric: 'Takings' }] } });
  await inTransaction(app.db, async (tx) => {
    await tx.query('SELECT FROM tables WHERE id = $1 FOR NO KEY UPDATE', [made.id]);
    await define('max');
    const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    await expect.poll(() => app.sql(waiting)).toHaveLength(1);
    await define('min');
  });
  expect(await linesOf(made)).toEqual(['10.10']);
});

test('a table is checked again when the description of an input states a currency', async () => {
  const { sales, derive, sourceId } = await start();
  const other = await user.import('Amount\n5\n6\n', { name: 'other.csv', sourceId });
  await user.send('PATCH', `/api/tables/${other.id}`, { description: 'Amounts are in USD.' });
  const sql = 'SELECT sum(amount) FROM (SELECT amount FROM sales UNION ALL SELECT amount FROM other) AS both_';
  const made = await derive('made', { sql });
  expect(made.derived.flaws).toEqual([]);
  await user.send('PATCH', `/api/tables/${sales.id}`, { description: 'Amounts are in EUR.' });
  expect((await user.settled(made)).derived.flaws).toMatchObject([{ key: 'caveat.units' }]);
});

test("a query's table keeps its currency, and the faults of what it has grouped", async () => {
  const { derive, sourceId } = await start();
  for (const [name, sign] of [
    ['us', '$'],
    ['eu', '€'],
  ])
    await user.clean(
      await user.import(`Shop,Amount\nNorth,${sign}5\nnorth,${sign}6\nNorth,${sign}7\n`, {
        name: `${name}.csv`,
        sourceId,
      }),
      'standard',
    );
  const shops = await derive('shops', {
    sql: 'SELECT shop, sum(amount) AS amount, count(amount), sum(amount) / 2 AS half FROM us GROUP BY 1',
  });
  expect(shops.columns.map(({ unit }) => unit)).toEqual([undefined, '$', undefined, undefined]);
  expect(shops.derived.notes).toMatchObject([{ message: expect.stringMatching(/spell/) }]);

  const both = 'SELECT amount FROM us UNION ALL SELECT amount FROM eu';
  await derive('mixed', { sql: both });
  for (const from of ['mixed', `(${both}) AS mixed`])
    expect((await user.query(sourceId, `SELECT sum(amount) FROM ${from}`)).caveats[0], from).toMatchObject({
      key: 'caveat.units',
    });
  const [left, right] = ['us', 'eu'].map((table) => ({ table, column: 'amount' }));
  await expect(derive('compared', { compare: { amount: { left, right } } })).rejects.toThrow(/in \$ and in €/);
});

describe('units and notation', () => {
  async function tablesOf(files) {
    const sourceId = await user.newSource();
    const tables = {};
    for (const [name, text] of Object.entries(files))
      tables[name] = await user.import(text, { name: `${name}.csv`, sourceId });
    return {
      ...tables,
      derive: (name, definition) => user.derive(sourceId, name, definition),
      stack: (...names) => user.derive(sourceId, names.join(' '), { stack: names.map((table) => ({ table })) }),
      ask: (sql) => user.query(sourceId, sql),
      keysOf: async (sql) => (await user.query(sourceId, sql)).caveats.map(({ key }) => key),
    };
  }
  const pair = (left, right, column) => ({ left: { table: left, column }, right: { table: right, column } });
  const compare = (left, right) => ({
    compare: { keys: [pair(left, right, 'id')], amount: pair(left, right, 'amount') },
  });

  test('a currency or a scale in a header or a title keeps amounts apart', async () => {
    const { derive, stack } = await tablesOf({
      us: 'id,Amount ($)\n1,100\n',
      eu: 'id,Amount (€)\n1,100\n',
      usd: 'All amounts in USD\nid,Amount\n1,100\n2,5\n',
      large: 'In thousands of USD\nid,Amount\n1,7\n2,8\n',
    });
    expect(await user.lines(await stack('us', 'eu'))).toEqual(['1|100 $|us', '1|100 EUR|eu']);
    expect((await stack('usd', 'large')).derived.notes).toMatchObject([{ params: { units: ['USD', 'USD ×1000'] } }]);
    expect((await stack('us', 'usd')).columns[1].type).toBe('integer');
    await expect(derive('compared', compare('us', 'eu'))).rejects.toThrow(/in \$ and in EUR/);
  });

  test('a stack tells of a decimal mark or a percentage that its tables do not share, until they do', async () => {
    const { de2, shares, stack, ask, keysOf } = await tablesOf({
      de: 'id;amount\n1;1.500,50\n2;2.000\n',
      de2: 'id;amount\n3;1.500\n4;2.250\n',
      shares: 'disc\n10%\n25%\n',
      wholes: 'disc\n10\n25\n',
    });
    const stacked = await stack('de', 'de2');
    await user.clean(stacked, 'standard');
    await user.clean(stacked, 'aggressive');
    expect(await user.lines(stacked)).toEqual(['1|1500.50|de', '2|2000|de', '3|1.500|de2', '4|2.250|de2']);
    expect((await user.table(stacked)).columns[1].type).toBe('text');
    expect(await keysOf('SELECT amount FROM de_de2')).toContain('derived.otherMark');
    await user.clean(stacked, [
      { kind: 'formula', name: 'valued', formula: 'VALUE([amount])' },
      { kind: 'setType', columns: ['amount'], type: 'decimal', unreadable: 'null' },
    ]);
    const { rows } = await ask('SELECT amount, valued::float FROM de_de2 ORDER BY id');
    expect(rows.join(' ')).toBe('1500.50,1500.5 2000,2000 1.500, 2.250,');
    expect((await user.table(stacked)).columns[1].type).toBe('text');
    await user.clean(de2, [{ kind: 'numbers', columns: ['amount'], decimalMark: ',' }]);
    await user.settled(stacked);
    expect(await ask('SELECT sum(amount) FROM de_de2')).toMatchObject({ rows: [['7250.50']], caveats: [] });

    await user.clean(shares, 'standard');
    await stack('shares', 'wholes');
    expect(await keysOf('SELECT avg(disc) FROM shares_wholes')).toEqual(['derived.otherScale']);
  });

  test("a stack's text is read by the decimal mark of the table that it came from", async () => {
    const { stack, ask } = await tablesOf({
      de: 'id;amount\n1;1.200\n2;3,50\n3;2,125\n4;N/A\n',
      proven: 'id;amount;rate\n5;1.400;0,5\n6;N/A;1,25\n',
      us: 'id,amount\n7,"1,300"\n8,4.25\n9,N/A\n',
      typed: 'id,amount\n10,1.125\n11,0.5\n',
    });
    for (const [other, sum] of [
      ['us', 2509.875],
      ['typed', 1207.25],
      ['proven', 2605.625],
    ]) {
      await user.clean(await stack('de', other), 'standard');
      const { rows, caveats } = await ask(`SELECT sum(amount) FROM de_${other}`);
      expect([Number(rows[0][0]), caveats.filter(({ key }) => key === 'derived.otherMark')], other).toEqual([sum, []]);
    }
  });

  test('a total row that a step has disguised is told of by what is made from its table', async () => {
    const { book, stack } = await tablesOf({ book: 'id,amount\nA,100\nB,75\nTotal,175\n', more: 'amount\n5\n' });
    await user.clean(book, [{ kind: 'dropColumns', columns: ['id'] }]);
    expect((await stack('more', 'book')).derived.notes).toMatchObject([
      { params: { table: 'book', problem: { key: 'step.hiddenTotals' } } },
    ]);
  });

  test("each row's currency is remembered by a query and a comparison", async () => {
    const { derive, keysOf } = await tablesOf({
      book: 'id,who,currency,amount\n1,A,USD,100\n2,A,JPY,10000\n3,B,CNY,5\n',
      bank: 'id,currency,amount\n1,EUR,100\n2,jpy,10000\n3,人民币,5\n',
    });
    await derive('without', { sql: 'SELECT id, who, amount FROM book' });
    await derive('again', { sql: 'SELECT who, amount AS x FROM without' });
    await derive('renamed', { sql: 'SELECT currency AS c, amount AS x FROM book' });
    await derive('dollars', { sql: "SELECT who, amount FROM book WHERE currency = 'USD'" });
    const compared = await derive('compared', compare('book', 'bank'));
    expect(compared.derived.tally).toEqual([
      { match: 'differs', rows: 1, sums: [] },
      { match: 'matched', rows: 2, sums: [] },
    ]);
    for (const [sql, keys] of [
      ['sum(amount) FROM without', ['caveat.lostCurrency']],
      ['sum(x) FROM again', ['caveat.lostCurrency']],
      ['sum(x) FROM renamed', ['caveat.currencies']],
      ['sum(difference) FROM compared', ['caveat.currencies', 'derived.noSums']],
      ['sum(amount) FROM without GROUP BY id', []],
      ['sum(x) FROM renamed GROUP BY c', []],
      ['sum(amount) FROM dollars', []],
    ])
      expect(await keysOf(`SELECT ${sql}`), sql).toEqual(keys);
  });

  test("a comparison tells of its tables' total rows", async () => {
    const { derive } = await tablesOf({ book: 'id,amount\nA,100\n', bank: 'id,amount\nA,100\nB,75\nTotal,175\n' });
    expect((await derive('compared', compare('book', 'bank'))).derived.notes).toMatchObject([
      { key: 'caveat.inTable', params: { table: 'bank', problem: { key: 'problem.totalRows' } } },
    ]);
  });

  test('a lookup tells of a match whose amount is empty', async () => {
    const { derive } = await tablesOf({ sales: 'code,qty\nA,1\nB,2\n', prices: 'code,price\nA,10\nB,\nC,\n' });
    const lookup = { keys: [pair('sales', 'prices', 'code')], columns: [{ table: 'prices', column: 'price' }] };
    const { derived } = await derive('priced', { lookup });
    expect(derived.notes).toMatchObject([{ key: 'derived.foundEmpty', params: { count: 1 } }]);
  });

  test('a repeated amount stays so through a formula and a pivot', async () => {
    const { derive, keysOf } = await tablesOf({
      orders: 'who,month,qty\nA,Jan,1\nA,Jan,2\nB,Jan,3\n',
      limits: 'who,credit\nA,100\nB,50\n',
    });
    const columns = [{ table: 'limits', column: 'credit' }];
    const found = await derive('found', { lookup: { keys: [pair('orders', 'limits', 'who')], columns } });
    await user.clean(found, [
      { kind: 'formula', name: 'raised', formula: '[credit] * 1.1' },
      { kind: 'formula', name: 'product', formula: '[credit] * [qty]' },
    ]);
    expect(await keysOf('SELECT sum(raised) FROM found')).toEqual(['caveat.repeated']);
    expect(await keysOf('SELECT sum(product) FROM found')).toEqual([]);
    await user.clean(found, [{ kind: 'pivot', columns: ['who'], nameColumn: 'month', valueColumn: 'credit' }]);
    expect(await keysOf('SELECT who, jan FROM found')).toEqual(['caveat.repeated']);
  });
});
