import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { check } from '../../../services/maintenance/readiness/check.ts';
import { harden } from '../../../services/maintenance/readiness/harden.ts';
import { loadSource } from '../../../shared/accounts/sources.ts';
import { PSEUDONYMS } from '../../../shared/contracts/masks.ts';
import { connectAs } from '../../../shared/sql/as-source.ts';
import { useApp } from '../../support/app.ts';
import { call, firstCells, say, sql, useScriptedModel } from '../../support/scripted-model.ts';
import { callTool, makeTeam, share } from '../../support/team.ts';
import { User } from '../../support/user.ts';

const model = useScriptedModel();
const app = useApp(() => model.settings());

/** Every private value here holds one of these, and so does any telling part of one. */
const SECRET = /zq\d|(?<![\da-f-])(?:138)?7741(?:\d{1,4}|\b)(?![\da-f-])|qx(?: \d|\\?")/i;
const lines = (header, from, to, make) =>
  `${header}\n${Array.from({ length: to - from }, (_, n) => make(from + n)).join('\n')}\n`;
const email = (n) => `zq${n}@example.com`;
const customers = (from, to) =>
  lines(
    'Name,E-mail,手机,City,Pay',
    from,
    to,
    (n) => `Qx ${n} Person,${email(n)},1387741${1000 + n},${['Leeds', '上海', 'Oslo'][n % 3]},${77410 + n}`,
  );
const ORDERS = lines('Buyer email,Amount', 0, 30, (n) => `${email(n % 7)},${10 * n}`);
const marksOf = ({ columns }) =>
  Object.fromEntries(
    columns.flatMap(({ name, sensitive, sensitiveReason }) => (sensitive ? [[name, sensitiveReason]] : [])),
  );

let team;
let visitor;
beforeAll(async () => {
  team = await makeTeam(app);
  visitor = new User(app.url);
});
const mark = ({ id }, sensitive) => team.owner.send('PATCH', `/api/tables/${id}`, { sensitive });

async function newShop() {
  const sourceId = await team.owner.newSource({ workspaceId: team.id });
  const table = await team.editor.import(`Kept by zq99@example.com\n\n${customers(0, 12)}`, {
    sourceId,
    name: 'customers.csv',
  });
  const orders = await team.editor.import(ORDERS, { sourceId, name: 'orders.csv' });
  const ends = { from: { table: 'orders', column: 'buyer_email' }, to: { table: 'customers', column: 'e_mail' } };
  await team.editor.send('PUT', `/api/sources/${sourceId}/relationships`, { ...ends, status: 'confirmed' });
  return { sourceId, table, orders };
}

async function newBoard(user, sourceId, ...tiles) {
  const { id } = await user.post('/api/boards', { name: 'Board' });
  const ids = [];
  for (const tile of tiles)
    ids.push((await user.post(`/api/boards/${id}/tiles`, { sourceId, title: 'Tile', ...tile })).id);
  return { id, ids, link: await share(user, { boardId: id }) };
}

/** All that a viewer, an MCP client and a model can be told of a source. */
async function allShown(sourceId, token) {
  const { owner, viewer } = team;
  const source = await viewer.get(`/api/sources/${sourceId}`);
  const shown = [
    source,
    await viewer.get(`/api/sources/${sourceId}/knowledge`),
    await viewer.get(`/api/sources/${sourceId}/starters`),
  ];
  shown.push(await callTool(token, 'get_schema', { sourceId }), await callTool(token, 'list_metrics', { sourceId }));
  for (const table of source.tables) {
    const all = `SELECT * FROM ${table.name}`;
    shown.push(
      await viewer.rows(table),
      await viewer.profile(table),
      await viewer.history(table),
      await viewer.query(sourceId, all),
    );
    shown.push(
      await callTool(token, 'run_sql', { sourceId, sql: all }),
      await callTool(token, 'get_profile', { sourceId, table: table.name }),
    );
  }
  model.script(call('getSchema', {}), sql(`SELECT * FROM ${source.tables[0].name}`), say('Done.'));
  const events = await owner.ask(await owner.conversation(sourceId), 'Show everything');
  expect(events.at(-1).event).toBe('done');
  return JSON.stringify([shown, events, model.requests]);
}

describe('a customer list', () => {
  let shop;
  let token;
  beforeAll(async () => {
    shop = await newShop();
    token = await team.owner.withToken();
  });

  test('is marked at import, and no address or number is in its first prompt', async () => {
    expect(marksOf(shop.table)).toEqual({ e_mail: 'email', 手机: 'phone' });
    model.script(
      call('findValues', { table: 'customers', column: 'e_mail', text: 'zq' }),
      sql('SELECT * FROM customers'),
      say('Done.'),
    );
    await team.owner.ask(await team.owner.conversation(shop.sourceId), 'Who is at example.com?');
    expect(JSON.stringify(model.requests)).not.toMatch(/zq\d|1387741/);
    expect(model.prompt()).toContain('Leeds');
    expect(JSON.stringify(await team.owner.get(`/api/sources/${shop.sourceId}/starters`))).not.toContain('手机');
    expect(marksOf(await mark(shop.table, { name: true, pay: true, e_mail: true }))).toEqual({
      name: 'chosen',
      e_mail: 'chosen',
      手机: 'phone',
      pay: 'chosen',
    });
  });

  test('is whole for an editor, and masked on every path for the rest', async () => {
    const { owner, editor, viewer } = team;
    const { sourceId, table } = shop;
    const path = `/api/sources/${sourceId}`;
    const isFirst = { table: 'customers', column: 'name', test: 'equals', value: 'Qx 1 Person' };
    const plan = { measures: [{ table: 'customers', aggregate: 'count' }], where: [isFirst] };
    await owner.post(`${path}/questions`, {
      question: 'First?',
      sql: `SELECT city FROM customers WHERE name = 'Qx 1 Person'`,
    });
    await owner.post(`${path}/questions`, { question: 'How many?', plan });
    await owner.post(`${path}/metrics`, { name: 'Firsts', measure: { ...plan.measures[0], where: [isFirst] } });
    await owner.send('PUT', `${path}/glossary`, {
      glossary: [{ term: 'The boss', meaning: `Whoever has ${email(1)}` }],
    });
    await editor.edit(table, 12, 'name', ' Qx  11 Person');
    await editor.derive(sourceId, 'second', {
      sql: `SELECT upper(name) AS who, pay * 1 AS pay, c::text AS whole FROM customers c WHERE name <> 'Qx 2 Person'`,
    });
    await editor.finish((await editor.post(`/api/tables/${table.id}/profile`)).jobId);

    expect((await editor.cells(table))[0]).toEqual(['Qx 0 Person', email(0), '13877411000', 'Leeds', '77410']);
    expect(await allShown(sourceId, token)).not.toMatch(SECRET);
    const [first] = await viewer.cells(table);
    const csv = await (await viewer.download(table, 'csv')).text();
    expect(csv).toContain(first.join());
    expect(csv).not.toMatch(SECRET);
    const { url } = await viewer.finish(
      (await viewer.post(`${path}/exports`, { sql: 'SELECT * FROM customers', format: 'csv' })).jobId,
    );
    expect(await (await fetch(url)).text()).toContain(first.join());
    expect((await viewer.get(`/api/tables/${table.id}/sum?rows=12&firstColumn=name&lastColumn=pay`)).sum).toBeNull();
  });

  test('cannot be probed by a filter, a sort, a function or an error', async () => {
    const { viewer } = team;
    const rows = `/api/tables/${shop.table.id}/rows`;
    for (const query of [
      { sort: 'pay' },
      { filter: JSON.stringify([{ column: 'e_mail', test: 'equals', value: email(1) }]) },
    ])
      await expect(viewer.get(`${rows}?${new URLSearchParams(query)}`)).rejects.toMatchObject({
        key: 'mask.onlyEqual',
      });
    for (const text of [
      'SELECT e_mail::int FROM customers',
      'SELECT 手机::date FROM customers',
      'SELECT sum(pay) FROM customers',
    ]) {
      const error = await viewer.query(shop.sourceId, text).catch((thrown) => thrown);
      expect(error.status).toBe(422);
      expect(JSON.stringify(error)).not.toMatch(SECRET);
    }
    const [measure, pay] = [
      { table: 'customers', aggregate: 'count' },
      { table: 'customers', column: 'pay' },
    ];
    for (const plan of [
      { measures: [{ ...pay, aggregate: 'max' }] },
      {
        measures: [measure],
        by: [{ ...pay, column: 'city' }, pay],
        order: [
          { by: 0, direction: 'asc' },
          { by: 1, direction: 'desc' },
        ],
      },
    ])
      await expect(viewer.post(`/api/sources/${shop.sourceId}/explore`, { plan })).rejects.toMatchObject({
        key: 'mask.onlyEqual',
      });
  });

  test('is masked by PostgreSQL itself: with no guard, the masked role reaches neither the values nor the key', async () => {
    const [full, masked] = await Promise.all(
      ['full', 'masked'].map((audience) => loadSource(app.db, shop.sourceId, audience)),
    );
    const client = await connectAs(app, masked);
    const attempt = (text) =>
      client.query(text).then(
        ({ rows }) => JSON.stringify(rows),
        ({ code }) => code,
      );
    const [{ key, rows }] = await app.sql(
      `SELECT encode(key, 'hex') AS key, 'store.v_' || replace(version_id::text, '-', '') AS rows FROM source_masks JOIN tables USING (source_id) WHERE id = $1`,
      [shop.table.id],
    );
    for (const text of [
      `TABLE ${full.namespace}.customers`,
      `TABLE ${rows}`,
      'TABLE app.source_masks',
      `SET ROLE ${full.namespace}`,
    ])
      expect(await attempt(text), text).toBe('42501');
    const seen =
      (await attempt('TABLE customers')) +
      (await attempt(`SELECT * FROM pg_stats WHERE schemaname IN ('store', 'app')`));
    expect(seen).toMatch(PSEUDONYMS);
    expect(seen).not.toMatch(SECRET);
    expect(await attempt('SELECT definition FROM pg_views')).not.toContain(key);
    await client.end();

    await app.sql(
      `DROP VIEW ${masked.namespace}.orders; CREATE VIEW ${masked.namespace}.orders AS SELECT c1 AS buyer_email, c2 AS amount FROM ${(await app.sql(`SELECT 'store.v_' || replace(version_id::text, '-', '') AS name FROM tables WHERE id = $1`, [shop.orders.id]))[0].name}`,
    );
    expect(await check(app.db)).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('does not mask') }),
    );
    expect((await harden(app.db)).left).toEqual([]);
    expect(JSON.stringify(await team.viewer.query(shop.sourceId, 'TABLE orders'))).not.toMatch(SECRET);
  });

  test.each([
    [true, 'SELECT count(DISTINCT buyer_email), count(buyer_email) FROM orders'],
    [true, 'SELECT city, sum(amount) FROM orders JOIN customers ON buyer_email = e_mail GROUP BY 1 ORDER BY 1'],
    [true, 'SELECT buyer_email, sum(amount) AS total FROM orders GROUP BY buyer_email ORDER BY total DESC, 1 LIMIT 3'],
    [true, 'SELECT count(*) FROM customers WHERE e_mail NOT IN (SELECT buyer_email FROM orders) AND 手机 IS NOT NULL'],
    [true, 'SELECT count(*) FROM (SELECT e_mail FROM customers EXCEPT SELECT buyer_email FROM orders) AS idle'],
    [
      true,
      'SELECT max(n) FROM (SELECT row_number() OVER (PARTITION BY buyer_email ORDER BY amount) AS n FROM orders) AS o',
    ],
    [false, `SELECT count(*) FROM customers WHERE e_mail LIKE '%example%'`],
    [false, `SELECT count(*) FROM customers WHERE e_mail IN ('${email(1)}', '${email(2)}')`],
    [false, `WITH c(a, b) AS (SELECT city, e_mail FROM customers) SELECT count(*) FROM c WHERE b = '${email(1)}'`],
    [false, `SELECT split_part(e_mail, '@', 2) AS domain, count(*) FROM customers GROUP BY 1`],
    [false, 'SELECT city FROM customers ORDER BY pay DESC LIMIT 1'],
    [false, 'SELECT max(pay) FROM customers'],
    [
      true,
      `SELECT count(*) FROM (SELECT DISTINCT ON (buyer_email) amount FROM orders ORDER BY buyer_email, amount DESC) AS best WHERE amount > 250`,
    ],
    [true, `SELECT count(DISTINCT name || ' ' || city) FROM customers`],
    [false, 'SELECT DISTINCT ON (city) city, name FROM customers ORDER BY city, pay DESC'],
    [false, 'SELECT (array_agg(city ORDER BY pay))[1] FROM customers'],
    [false, 'SELECT city, rank() OVER w FROM customers WINDOW w AS (ORDER BY city, pay)'],
    [false, 'SELECT city AS name FROM customers c ORDER BY c.name OFFSET 6'],
    [false, `SELECT count(*) FROM orders WHERE buyer_email IN (SELECT e_mail || '' FROM customers)`],
    [false, 'SELECT count(DISTINCT pay::varchar(4)) FROM customers'],
    [false, `SELECT e_mail FROM customers INTERSECT SELECT '${email(1)}'`],
    [false, `SELECT count(*) FROM customers JOIN (VALUES ('${email(1)}')) AS v(e_mail) USING (e_mail)`],
    [false, `SELECT sum(CASE buyer_email WHEN '${email(1)}' THEN amount END) FROM orders`],
  ])('a masked result is the true one (%s), or else says that it is not: %s', async (isTrue, text) => {
    const { rows, caveats } = await team.viewer.query(shop.sourceId, text);
    expect(caveats.some(({ kind }) => kind === 'masked')).toBe(!isTrue);
    if (!isTrue) return;
    const pseudonyms = JSON.stringify(rows).match(PSEUDONYMS) ?? [];
    const { values } = await team.editor.post(`/api/sources/${shop.sourceId}/pseudonyms`, { pseudonyms });
    expect(rows.map((row) => row.map((cell) => values[cell] ?? cell))).toEqual(
      (await team.editor.query(shop.sourceId, text)).rows,
    );
  });

  test('a plan joins and groups on masked columns, down to the rows behind a figure', async () => {
    const path = `/api/sources/${shop.sourceId}/explore`;
    const measures = [
      { table: 'orders', aggregate: 'sum', column: 'amount' },
      { table: 'customers', aggregate: 'countDistinct', column: '手机' },
    ];
    const byCity = { plan: { measures, by: [{ table: 'customers', column: 'city' }] } };
    expect(await team.viewer.post(path, byCity)).toMatchObject({
      rows: (await team.owner.post(path, byCity)).rows,
      caveats: [],
    });
    const plan = {
      measures,
      by: [{ table: 'customers', column: '手机' }],
      order: [{ measure: 0, direction: 'desc' }],
      limit: 1,
    };
    const { rows, caveats } = await team.viewer.post(path, { plan });
    expect([rows[0][1], caveats]).toEqual(['750', []]);
    for (const user of [team.viewer, team.owner])
      expect((await user.post(`${path}/rows`, { plan, measure: 0, group: [rows[0][0]] })).rows).toHaveLength(5);
  });

  test('a question may name a person, who reaches the model as a pseudonym, and its answer can be pinned', async () => {
    const { owner } = team;
    const conversation = await owner.conversation(shop.sourceId);
    let text;
    const byName = ({ messages }) => {
      text = `SELECT sum(amount) FROM orders WHERE buyer_email = '${messages.at(-1).content.match(PSEUDONYMS)[0]}'`;
      return sql(text);
    };
    model.script(byName, say('The total is 750.'));
    const events = await owner.ask(conversation, `What did ${email(1).toUpperCase()} spend, and not qx 3 person?`);
    expect(events.at(-1).data.caveats.filter(({ kind }) => kind === 'masked')).toEqual([]);
    expect(JSON.stringify(model.requests)).not.toMatch(SECRET);

    const [turn] = (await owner.get(`/api/conversations/${conversation}`)).turns;
    expect(await owner.get(`/api/conversations/${conversation}/turns/${turn.id}/sent`)).toEqual({
      requests: model.requests,
      next: null,
    });
    expect(JSON.stringify(await visitor.get(await share(owner, { turnId: turn.id })))).not.toMatch(SECRET);
    const { id, ids, link } = await newBoard(owner, shop.sourceId, { sql: text });
    for (const [user, path] of [
      [owner, `/api/boards/${id}`],
      [visitor, link],
    ])
      expect((await user.get(`${path}/tiles/${ids[0]}`)).result.rows).toEqual([['750']]);
  });

  test("an owner's own query in a conversation works on real values, which reach no model", async () => {
    const { owner } = team;
    const conversation = await owner.conversation(shop.sourceId);
    const where = [{ table: 'orders', column: 'buyer_email', test: 'oneOf', values: [email(1)] }];
    for (const query of [
      {
        sql: `SELECT sum(amount) FROM orders JOIN customers ON e_mail = buyer_email WHERE e_mail = '${email(1)}' AND 手机 = 13877411001`,
      },
      { plan: { measures: [{ table: 'orders', aggregate: 'sum', column: 'amount' }], where } },
    ])
      expect(firstCells(await owner.ask(conversation, 'Mine', { query: { ...query, chart: null } }))).toEqual(['750']);
    model.script(sql('SELECT sum(amount) AS total FROM orders'), say('The total was 4350.'));
    const { data } = (await owner.ask(conversation, `And the total of ${email(2)}?`)).at(-1);
    expect(JSON.stringify(model.requests)).not.toMatch(SECRET);
    expect(data).toMatchObject({ figures: [{ verified: false }], caveats: [{ kind: 'ignored' }] });
  });

  test.each(['138 7741 1002', '+86 138-7741-1002', 'zq2＠example.com'])(
    'a question that spells a value as %s does not send it',
    async (typed) => {
      model.script(say('Done.'));
      await team.owner.ask(await team.owner.conversation(shop.sourceId), `Where does ${typed} live?`);
      expect(model.asked()).toMatch(/Where does masked_[a-z]+ live/);
    },
  );

  test('a name that is also a month or a city is not swapped, and any other single word is with a warning', async () => {
    const table = await team.owner.import('First,City,Amount\nJune,Paris,1\nParis,Oslo,2\nGrant,Oslo,4\n');
    await mark(table, { first: true });
    model.script(sql('SELECT 1'), say('Done.'));
    const { data } = (
      await team.owner.ask(await team.owner.conversation(table.sourceId), 'Did Grant buy in Paris in June?')
    ).at(-1);
    expect(model.asked()).toMatch(/Did masked_\w+ buy in Paris in June/);
    expect(data.caveats).toContainEqual(expect.objectContaining({ key: 'mask.taken' }));
  });

  test('a tile whose pseudonym has lost its value says so, and does not show nothing', async () => {
    const table = await team.owner.import('Mail,Amount\nAnn@example.com,5\n', {
      sourceId: await team.owner.newSource({ workspaceId: team.id }),
    });
    const [[pseudonym]] = await team.viewer.cells(table);
    const { id, ids, link } = await newBoard(team.owner, table.sourceId, {
      sql: `SELECT count(*) FROM data WHERE mail = '${pseudonym}'`,
    });
    await team.owner.clean(table, [{ kind: 'letterCase', columns: ['mail'], to: 'lower' }]);
    for (const [user, path] of [
      [team.owner, `/api/boards/${id}`],
      [visitor, link],
    ])
      expect(await user.get(`${path}/tiles/${ids[0]}`)).toMatchObject({ result: null, error: { key: 'mask.gone' } });
  });

  test('a tile that names a pseudonym stays right when the mask is lifted', async () => {
    const { sourceId, table, orders } = await newShop();
    const [[pseudonym]] = await team.viewer.cells(orders);
    const { ids, link } = await newBoard(team.owner, sourceId, {
      sql: `SELECT sum(amount) FROM orders WHERE buyer_email = '${pseudonym}'`,
    });
    await mark(table, { e_mail: false });
    await mark(orders, { buyer_email: false });
    expect((await visitor.get(`${link}/tiles/${ids[0]}`)).result.rows).toEqual([['700']]);
  });

  test('a figure from a query that looked into a mask gets no tick, and a viewer cannot test a guess', async () => {
    model.script(
      sql(`SELECT count(*) AS customers FROM customers WHERE e_mail = '${email(1)}'`),
      say('There are 0 customers.'),
      say('There are 0 customers.'),
    );
    const { data } = (
      await team.viewer.ask(await team.viewer.conversation(shop.sourceId), `Is ${email(1)} a customer?`)
    ).at(-1);
    expect(model.asked()).toContain(email(1));
    expect(data).toMatchObject({
      figures: [{ verified: false }],
      caveats: expect.arrayContaining([expect.objectContaining({ kind: 'masked' })]),
    });
  });
});

test("a link gets nothing from its owner's cache, nor from before a column was marked", async () => {
  const { owner } = team;
  const { sourceId, table } = await newShop();
  const [names, cities] = ['SELECT * FROM customers', 'SELECT city, count(*) FROM customers GROUP BY 1'];
  const board = await newBoard(
    owner,
    sourceId,
    { sql: names },
    { sql: cities },
    { sql: `SELECT count(*) FROM customers WHERE e_mail LIKE 'zq1%'` },
  );
  await owner.send('PATCH', `/api/boards/${board.id}`, { filters: [{ sourceId, table: 'customers', column: 'name' }] });
  const snapshot = await owner.post(`/api/boards/${board.id}/snapshots`, { name: 'Then' });
  const conversation = await owner.conversation(sourceId);
  for (const text of [names, cities]) {
    model.script(sql(text), say('Done.'));
    await owner.ask(conversation, 'Show them');
  }
  const { turns } = await owner.get(`/api/conversations/${conversation}`);
  const answers = [await share(owner, { turnId: turns[0].id }), await share(owner, { turnId: turns[1].id })];
  const links = [board.link, await share(owner, { boardId: snapshot.id })];
  const tilesOf = async (user, path) =>
    Promise.all((await user.get(path)).tiles.map(({ id }) => user.get(`${path}/tiles/${id}`)));

  for (const id of [board.id, snapshot.id])
    expect((await tilesOf(owner, `/api/boards/${id}`))[0].result.rows[0].slice(0, 2)).toEqual([
      'Qx 0 Person',
      email(0),
    ]);
  for (const link of links) {
    const tiles = await tilesOf(visitor, link);
    expect(tiles).toMatchObject([{ error: null }, { error: null }, { result: null, error: { key: 'mask.needed' } }]);
    expect(tiles[0].result.rows[0].slice(0, 2)).toEqual(['Qx 0 Person', expect.stringMatching(PSEUDONYMS)]);
    expect(JSON.stringify(tiles)).not.toMatch(/zq\d/);
  }

  await mark(table, { name: true, pay: true });
  for (const link of links) {
    const tiles = await tilesOf(visitor, link);
    expect(JSON.stringify([tiles, await visitor.get(`${link}/filters`)])).not.toMatch(SECRET);
    expect(tiles[1].result.rows).toHaveLength(3);
  }
  expect((await visitor.get(answers[0])).events).toMatchObject([{ data: { key: 'mask.earlier' } }]);
  await expect(visitor.get(`${answers[0]}/results/query_1`)).rejects.toMatchObject({ status: 404 });
  expect((await visitor.get(`${answers[1]}/results/query_2`)).rows).toHaveLength(3);
  model.script(call('renderChart', { resultId: 'query_1', type: 'bar', x: 'name', y: ['e_mail'] }), say('Done.'));
  await owner.ask(conversation, 'And now?');
  expect(JSON.stringify(model.requests)).not.toMatch(SECRET);

  await owner.clean(table, [{ kind: 'dropColumns', columns: ['name', 'pay'] }]);
  expect(JSON.stringify([await visitor.get(answers[0]), await tilesOf(visitor, links[1])])).not.toMatch(SECRET);
});

test('what quotes a masked value stays hidden when its column is renamed or dropped, and its table combined or deleted', async () => {
  const { owner, viewer } = team;
  const { sourceId, table } = await newShop();
  await mark(table, { name: true, pay: true });
  const field = { table: 'customers', column: 'name' };
  const where = [{ ...field, test: 'equals', value: 'Qx 1 Person' }];
  const measure = { table: 'customers', aggregate: 'count', where };
  const text = `SELECT count(*) FROM customers WHERE name = 'Qx 1 Person' OR pay = 77411`;
  const board = await newBoard(owner, sourceId, { sql: text }, { plan: { measures: [measure] } });
  await owner.send('PATCH', `/api/boards/${board.id}`, { workspaceId: team.id, filters: [{ sourceId, ...field }] });
  const link = await share(owner, {
    boardId: (await owner.post(`/api/boards/${board.id}/snapshots`, { name: 'Then', where })).id,
  });
  await owner.post(`/api/sources/${sourceId}/metrics`, { name: 'Firsts', measure });
  await owner.post(`/api/sources/${sourceId}/questions`, { question: 'First?', sql: text });
  await owner.post(`/api/sources/${sourceId}/accepted-caveats`, {
    id: '0123456789abcdef',
    message: 'One value such as "Qx 1 Person"',
  });
  await owner.derive(sourceId, 'first', { sql: text });
  const other = await owner.import(customers(50, 52), { sourceId, name: 'more.csv' });

  for (const change of [
    async () => {
      const { jobId } = await owner.post(`/api/tables/${other.id}/combinations`, {
        tableIds: [table.id],
        mode: 'append',
      });
      const { cleaningId } = await owner.finish(jobId);
      if (cleaningId) await owner.apply({ id: cleaningId });
      expect(Object.keys(marksOf(await owner.table(other)))).toEqual(['name', 'e_mail', '手机', 'pay']);
    },
    () => owner.clean(table, [{ kind: 'rename', column: 'name', to: 'Who' }]),
    () => owner.clean(table, [{ kind: 'dropColumns', columns: ['who', 'pay'] }]),
    () => owner.send('DELETE', `/api/tables/${table.id}`),
  ]) {
    await change();
    const shown = [
      await visitor.get(link),
      await viewer.get(`/api/boards/${board.id}`),
      await viewer.get(`/api/sources/${sourceId}`),
    ];
    expect(JSON.stringify(shown)).not.toMatch(SECRET);
  }
});

test('a mask spreads to joined and derived columns, is lifted from them with its own, and outlives a deleted input', async () => {
  const { owner, viewer } = team;
  const sourceId = await owner.newSource({ workspaceId: team.id });
  const staff = await owner.import(
    lines('staff_id,grade', 1, 9, (n) => `${n},${'AB'[n % 2]}`),
    { sourceId, name: 'staff.csv' },
  );
  const shifts = await owner.import(
    lines('staff_id,hours', 0, 24, (n) => `${1 + (n % 8)},${n}`),
    { sourceId, name: 'shifts.csv' },
  );
  const copy = await owner.derive(sourceId, 'copy', {
    sql: 'SELECT grade, min(staff_id) AS first, count(staff_id) AS people FROM staff GROUP BY 1',
  });
  const marks = async () => [marksOf(await owner.table(shifts)), marksOf(await owner.table(copy))];
  const joined = 'SELECT grade, sum(hours) FROM shifts JOIN staff USING (staff_id) GROUP BY 1 ORDER BY 1';

  await mark(staff, { staff_id: true });
  expect(await marks()).toEqual([{ staff_id: 'linked' }, { first: 'made' }]);
  expect(await viewer.query(sourceId, joined)).toMatchObject({
    rows: [
      ['A', '144'],
      ['B', '132'],
    ],
    caveats: [],
  });
  await mark(staff, { staff_id: false });
  expect(await marks()).toEqual([{}, {}]);
  await mark(staff, { staff_id: true });
  await owner.send('DELETE', `/api/tables/${staff.id}`);
  await mark(shifts, { hours: false });
  expect(await marks()).toEqual([{ staff_id: 'linked' }, { first: 'made' }]);
});

test("a mask goes with a combined table's columns, wherever a mapping puts them and though that table has gone", async () => {
  const { owner } = team;
  const first = await owner.import('Who,City\nAnn,Oslo\n', { name: 'a.csv' });
  const second = await owner.import('Name,City,Illness\nBo,Oslo,flu\n', { name: 'b.csv', sourceId: first.sourceId });
  await mark(second, { name: true, illness: true });
  await owner.clean(first, [{ kind: 'origin', name: 'File' }]);
  const { jobId } = await owner.post(`/api/tables/${first.id}/combinations`, { tableIds: [second.id], mode: 'append' });
  await expect(owner.finish(jobId)).rejects.toMatchObject({ code: 'COLUMN_MISMATCH' });
  const retried = await owner.post(`/api/jobs/${jobId}/retry`, { mapping: { Name: 'who', Illness: 'Reason' } });
  const { cleaningId } = await owner.finish(retried.jobId);
  await owner.send('DELETE', `/api/tables/${second.id}`);
  await owner.apply({ id: cleaningId });
  expect(Object.keys(marksOf(await owner.table(first)))).toEqual(['who', 'reason']);
});

test('a mask passes between the keys of a lookup or a comparison, be it set before or after', async () => {
  const { owner } = team;
  const visits = await owner.import('Patient,Fee\nAnn,5\nCy,6\n', { name: 'visits.csv' });
  const wards = await owner.import('Who,Ward\nann,A\nBo,B\n', { name: 'wards.csv', sourceId: visits.sourceId });
  const keys = [{ left: { table: 'visits', column: 'patient' }, right: { table: 'wards', column: 'who' } }];
  await mark(wards, { who: true });
  const lookup = { keys, columns: [{ table: 'wards', column: 'ward' }] };
  const found = await owner.derive(visits.sourceId, 'found', { lookup });
  expect([marksOf(await owner.table(visits)), marksOf(found).patient]).toEqual([{ patient: 'linked' }, 'made']);
  await mark(wards, { who: false });
  expect(marksOf(await owner.table(visits))).toEqual({});
  const codes = await owner.import('Known as,Code\nCY,x\n', { name: 'codes.csv', sourceId: visits.sourceId });
  const right = { table: 'codes', column: 'known_as' };
  await owner.derive(visits.sourceId, 'compared', { compare: { keys: [{ ...keys[0], right }] } });
  await mark(visits, { patient: true });
  expect(marksOf(await owner.table(codes))).toEqual({ known_as: 'linked' });
});

test('what comes later is looked at too, by an append or by typing, unless an owner has cleared its column', async () => {
  const { owner } = team;
  const table = await owner.import('Id,Reach,Other,Desk\n1,none,none,desk@example.com\n');
  await mark(table, { desk: false });
  await owner.mergeAnyway(table, `Id,Reach,Other,Desk\n2,${email(2)},none,help@example.com\n`);
  expect(marksOf(await owner.edit(table, 1, 'other', '(212) 555-7741'))).toEqual({ reach: 'email', other: 'phone' });
});

test('an upgrade masks what an earlier release stored, and its links and tokens go on working', async () => {
  const user = await app.guest();
  const table = await user.import(customers(0, 3));
  const { sourceId } = table;
  const { ids, link } = await newBoard(user, sourceId, { sql: 'SELECT e_mail, city FROM data' });
  const token = await user.withToken();
  const { namespace } = await loadSource(app.db, sourceId, 'masked');
  await app.sql(`DROP SCHEMA ${namespace} CASCADE; DROP ROLE ${namespace};
    DELETE FROM table_masks WHERE table_id = '${table.id}'; DELETE FROM source_masks WHERE source_id = '${sourceId}'`);
  await app.restart();

  expect(marksOf(await token.table(table))).toEqual({ e_mail: 'email', 手机: 'phone' });
  expect((await token.cells(table))[0][1]).toBe(email(0));
  expect((await visitor.get(`${link}/tiles/${ids[0]}`)).result.rows[0]).toEqual([
    expect.stringMatching(PSEUDONYMS),
    'Leeds',
  ]);
});

test('a source that is kept to the local model reaches no provider and no MCP client', async () => {
  const { owner } = team;
  const table = await owner.import('a\n1\n');
  const { sourceId } = table;
  const conversation = await owner.conversation(sourceId);
  const restrict = () => owner.send('PATCH', `/api/sources/${sourceId}`, { localOnly: true });
  model.script(async () => (await restrict()) && sql('SELECT a FROM data'), say('1.'));
  expect((await owner.ask(conversation, 'What?')).at(-1)).toMatchObject({ event: 'error' });
  const refused = { key: 'source.localOnly' };
  await expect(owner.ask(conversation, 'What?')).rejects.toMatchObject(refused);
  await expect(owner.post('/api/chat/steps', { tableId: table.id, message: 'Tidy it' })).rejects.toMatchObject(refused);
  expect((await callTool(await owner.withToken(), 'get_schema', { sourceId })).error).toMatchObject(refused);
  expect(JSON.stringify(await callTool(await owner.withToken(), 'list_sources', {}))).not.toContain(sourceId);
  expect(model.requests).toHaveLength(1);
  expect((await owner.ask(conversation, 'Mine', { query: { sql: 'SELECT a FROM data' } })).at(-1).event).toBe('done');
});

test('whatever is done to a table, no masked audience gets a marked value, and its counts stay true', async () => {
  const { owner, editor, viewer } = team;
  const token = await owner.withToken();
  let made = 0;
  const clean = (make) => async (table) =>
    editor.clean(table, [make(table.columns.filter(({ sensitive }) => sensitive)[0].name, `new ${++made}`)]);
  const CHANGES = {
    append: (table) => editor.mergeAnyway(table, customers(100 + ++made, 103 + made)),
    undo: (table) => table.canUndo && editor.change(table, 'undo'),
    renameTable: ({ id }) => editor.send('PATCH', `/api/tables/${id}`, { name: `people ${++made}` }),
    rename: clean((column, to) => ({ kind: 'rename', column, to })),
    split: clean((column, name) => ({ kind: 'split', column, separator: ' ', into: [name, `${name} b`] })),
    extract: clean((column, into) => ({ kind: 'extract', column, into, take: 'before', mark: ' ' })),
    formula: clean((column, name) => ({ kind: 'formula', name, formula: `UPPER([${column}])` })),
    unpivot: clean((column, name) => ({
      kind: 'unpivot',
      columns: [column],
      nameColumn: name,
      valueColumn: `${name} b`,
    })),
    reimport: async (table) =>
      table.file && editor.finish((await editor.change(table, 'reimport', { options: {} })).jobId),
    derive: ({ sourceId, name, columns }) =>
      editor.derive(sourceId, `made ${++made}`, {
        sql: `WITH c(${columns.map((_, n) => `x${n}`)}) AS (TABLE ${name}) SELECT 'a' AS a, 'b' AS b UNION ALL SELECT replace('-', '-', x0), part FROM c, unnest(string_to_array(x1, '@')) AS part`,
      }),
  };
  const names = Object.keys(CHANGES);
  const orders = fc.shuffledSubarray(names, { minLength: names.length });
  for (const order of fc.sample(orders, {
    seed: Number(process.env.PROPERTY_SEED ?? 5),
    numRuns: Number(process.env.PROPERTY_SCALE ?? 1),
  })) {
    const { sourceId, table } = await newShop();
    await mark(table, { name: true, pay: true });
    for (const name of [...order, 'undo']) {
      await CHANGES[name](await owner.table(table));
      const now = await owner.settled(table);
      expect(await allShown(sourceId, token), `${name} of ${order}`).not.toMatch(SECRET);
      const counts = `SELECT ${now.columns.map((column) => `count(DISTINCT ${column.name})`)} FROM ${now.name}`;
      expect((await viewer.query(sourceId, counts)).rows).toEqual((await owner.query(sourceId, counts)).rows);
    }
  }
  expect(await check(app.db)).toEqual([]);
});

test('a masked currency column still warns of a sum, and shows no value', async () => {
  const sourceId = await team.owner.newSource({ workspaceId: team.id });
  await mark(await team.owner.import('currency,amount\nUSD,100\nEUR,120\nUSD,5\n', { sourceId }), { currency: true });
  const { caveats } = await team.viewer.query(sourceId, 'SELECT sum(amount) FROM data');
  expect(caveats).toMatchObject([{ kind: 'currencies', params: { currencies: [] } }]);
  expect((await team.viewer.query(sourceId, 'SELECT sum(amount) FROM data GROUP BY currency')).caveats).toEqual([]);
});
