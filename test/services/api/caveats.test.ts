import { beforeAll, describe, expect, test } from 'vitest';
import { answered } from '../../support/answers.ts';
import { sql as runSql, say } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const days = Array.from({ length: 70 }, (_, day) => new Date(Date.UTC(2025, 0, 1 + day)).toISOString().slice(0, 10));
const FILES = {
  customers: 'id,name,city\n1,Ann,Leeds\n2,Bo,Leeds\n3,Cy,York\n',
  orders: 'id,customer_id,total\n10,1,100\n11,1,50\n12,2,30\n13,3,20\n',
  items: 'id,order_id,product,quantity\n1,10,pen,1\n2,10,ink,2\n3,11,pen,3\n4,12,pad,4\n5,13,pen,5\n',
  payments: 'id,order_id,paid\n1,10,60\n2,10,40\n3,11,50\n4,99,7\n5,,8\n',
  invoices: 'id,country,currency,amount\n1,FR,EUR,10\n2,US,USD,20\n3,DE,EUR,30\n4,US,USD,5\n',
  ledger: '单位,net,weight\n元,1,2\n万元,3,4\n',
  fees: 'Fee (USD),Fee (EUR)\n1,2\n3,4\n',
  visits: `day,seen\n${days.map((day, place) => `${day},${place}`).join('\n')}\n`,
};
let user;
let sourceId;

beforeAll(async () => {
  user = await app.guest();
  sourceId = await user.newSource();
  for (const [name, text] of Object.entries(FILES)) await user.import(text, { name: `${name}.csv`, sourceId });
});

const caveatsOf = async (sql, kind, source = sourceId) =>
  (await user.query(source, sql)).caveats.filter((caveat) => caveat.kind === kind);
const JOINED = 'orders o JOIN items i ON i.order_id = o.id';

describe.each([
  [
    'repeated',
    [
      `SELECT sum(o.total) FROM ${JOINED}`,
      `SELECT avg(total) FROM ${JOINED}`,
      `SELECT count(o.id) FROM ${JOINED}`,
      `SELECT round(sum(coalesce(o.total, 0)) / 2.0, 1) FROM ${JOINED}`,
      'SELECT sum(total) FROM orders, items WHERE order_id = orders.id',
      'SELECT sum(total) FROM orders LEFT JOIN items ON order_id = orders.id',
      'SELECT sum(total) FROM orders CROSS JOIN customers',
      `WITH lines AS (SELECT o.total, i.product FROM ${JOINED}) SELECT sum(total) FROM lines`,
      `SELECT sum(t) FROM (SELECT o.total AS t FROM ${JOINED}) lines`,
      `SELECT sum(o.total) OVER () FROM ${JOINED}`,
      `SELECT (SELECT sum(o.total) FROM ${JOINED})`,
      `SELECT sum(i.quantity) FROM ${JOINED} JOIN payments p ON p.order_id = o.id`,
      `SELECT c.name, sum(o.total) FROM ${JOINED} JOIN customers c ON c.id = o.customer_id GROUP BY 1`,
      `SELECT o.customer_id FROM ${JOINED} GROUP BY 1 ORDER BY sum(o.total) DESC LIMIT 1`,
      'SELECT sum(o.total) FROM orders o JOIN (SELECT order_id, product FROM items GROUP BY 1, 2) i ON i.order_id = o.id',
      `SELECT sum(o.total) FROM ${JOINED} UNION ALL SELECT 1`,
    ],
    [
      `SELECT sum(i.quantity) FROM ${JOINED}`,
      `SELECT sum(i.quantity * o.total) FROM ${JOINED}`,
      `SELECT count(*) FROM ${JOINED}`,
      `SELECT count(DISTINCT o.id), min(o.total), max(o.total) FROM ${JOINED}`,
      'SELECT c.city, sum(o.total) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY 1',
      'SELECT c.name, count(o.id) FROM customers c LEFT JOIN orders o ON c.id = o.customer_id GROUP BY 1',
      'SELECT sum(o.total), sum(i.n) FROM orders o JOIN (SELECT order_id, count(*) n FROM items GROUP BY 1) i ON i.order_id = o.id',
      'WITH i AS (SELECT DISTINCT order_id FROM items) SELECT sum(total) FROM orders JOIN i ON order_id = id',
      'SELECT sum(total) FROM orders o WHERE EXISTS (SELECT FROM items i WHERE i.order_id = o.id)',
      `SELECT sum(o.total) FROM ${JOINED} WHERE i.product = 'pen'`,
      'SELECT sum(total) / max(t.whole) FROM orders, (SELECT sum(total) AS whole FROM orders) t',
      'SELECT sum(total) FROM orders o, LATERAL (SELECT count(*) FROM items WHERE order_id = o.id) n',
      `SELECT o.total, i.product FROM ${JOINED}`,
    ],
  ],
  [
    'dropped',
    ['SELECT o.customer_id, sum(p.paid) FROM payments p JOIN orders o ON o.id = p.order_id GROUP BY 1'],
    [
      'SELECT o.customer_id, sum(p.paid) FROM payments p LEFT JOIN orders o ON o.id = p.order_id GROUP BY 1',
      'SELECT sum(p.paid) FROM payments p JOIN orders o ON o.id = p.order_id WHERE o.customer_id = 1',
      `SELECT sum(i.quantity) FROM ${JOINED}`,
    ],
  ],
  [
    'currencies',
    [
      'SELECT sum(amount) FROM invoices',
      'SELECT avg(amount) FROM invoices',
      'SELECT currency, sum(amount) FROM invoices GROUP BY ROLLUP (1)',
      'SELECT currency, sum(amount) FROM invoices GROUP BY GROUPING SETS ((currency), ())',
      'SELECT currency, sum(sum(amount)) OVER () FROM invoices GROUP BY 1',
      'SELECT (SELECT sum(fee_usd) FROM fees) + (SELECT sum(fee_eur) FROM fees)',
      'SELECT sum(fee_usd - fee_eur) FROM fees',
      'SELECT sum(net) FROM ledger',
    ],
    [
      'SELECT currency, sum(amount) FROM invoices GROUP BY 1',
      'SELECT country, sum(amount) FROM invoices GROUP BY 1',
      "SELECT sum(amount) FROM invoices WHERE currency = 'EUR'",
      "SELECT sum(amount) FILTER (WHERE currency = 'EUR') FROM invoices",
      "SELECT sum(amount * CASE currency WHEN 'EUR' THEN 1.1 ELSE 1 END) FROM invoices",
      'SELECT count(*) FROM invoices',
      'SELECT sum(weight) FROM ledger',
      'SELECT currency, country, sum(amount) FROM invoices GROUP BY 1, ROLLUP (2)',
      'SELECT currency, sum(amount) FROM invoices GROUP BY GROUPING SETS ((currency, country), (currency))',
      'SELECT currency, sum(sum(amount)) OVER (PARTITION BY currency) FROM invoices GROUP BY 1, country',
      'SELECT currency, sum(count(amount)) OVER () FROM invoices GROUP BY 1',
      'SELECT sum(fee_usd + fee_eur * 1.1), sum(fee_usd) + sum(fee_eur) * 1.1, sum(fee_usd) / sum(fee_eur) FROM fees',
    ],
  ],
  [
    'partial',
    [
      "SELECT date_trunc('month', day) AS month, sum(seen) FROM visits GROUP BY 1",
      "SELECT to_char(day, 'YYYY-MM'), count(*) FROM visits GROUP BY 1",
      "SELECT date_trunc('month', day), sum(seen) FROM visits WHERE day BETWEEN '2025-01-20' AND '2025-02-28' GROUP BY 1",
      "SELECT sum(seen) FILTER (WHERE day BETWEEN '2025-02-01' AND '2025-02-28'), sum(seen) FILTER (WHERE day BETWEEN '2025-03-01' AND '2025-03-31') FROM visits",
    ],
    [
      "SELECT date_trunc('month', day), sum(seen) FROM visits WHERE day < '2025-03-01' GROUP BY 1",
      "SELECT date_trunc('month', day), avg(seen) FROM visits GROUP BY 1",
      'SELECT day, sum(seen) FROM visits GROUP BY 1',
    ],
  ],
])('%s', (kind, warned, clear) => {
  test.each(warned)('is given for %s', async (sql) => expect(await caveatsOf(sql, kind)).toHaveLength(1));
  test.each(clear)('is not given for %s', async (sql) => expect(await caveatsOf(sql, kind)).toEqual([]));
});

test('a caveat says how many rows a join dropped, and how far a period goes', async () => {
  const [dropped] = await caveatsOf('SELECT sum(paid) FROM payments JOIN orders ON orders.id = order_id', 'dropped');
  expect(dropped.message).toMatch(/^2 rows of payments have no match in orders/);
  const plan = {
    measures: [{ table: 'visits', aggregate: 'sum', column: 'seen' }],
    by: [{ table: 'visits', column: 'day', grain: 'month' }],
  };
  const { caveats } = await user.post(`/api/sources/${sourceId}/explore`, { plan });
  expect(caveats).toMatchObject([{ kind: 'partial', message: expect.stringContaining('2025-03-01 to 2025-03-11') }]);
});

test('a repeated sum gets no tick, while a sound one beside it does', async () => {
  const { figures, caveats } = await answered(model, user, sourceId, {
    sql: `SELECT sum(o.total) AS revenue, sum(i.quantity) AS units FROM ${JOINED}`,
    answer: 'Revenue was 300, from 15 units.',
  });
  expect(figures).toMatchObject([
    { text: '300', verified: false, reason: caveats[0].message },
    { text: '15', verified: true },
  ]);
  expect(caveats).toMatchObject([{ kind: 'repeated' }]);
});

test('the model is told, and a query that it mends leaves no caveat', async () => {
  const { id } = await user.demo();
  const total = 'SELECT sum(o.total_amount) AS revenue FROM orders o';
  model.script(
    runSql(`${total} JOIN order_items i ON i.order_id = o.id`),
    runSql(total),
    say('Revenue was 5,766,862.75.'),
  );
  const { figures, caveats } = (await user.ask(await user.conversation(id), 'What is the revenue?')).at(-1).data;
  expect(JSON.parse(model.requests[1].messages.at(-1).content).doubts).toEqual([
    expect.stringMatching(/more than once.*subquery/),
  ]);
  expect(figures).toMatchObject([{ verified: true, cell: { resultId: 'query_2' } }]);
  expect(caveats.map(({ kind }) => kind)).not.toContain('repeated');
});

test('uniqueness follows an append, an edit, an undo and a rename', async () => {
  const own = await user.newSource();
  await user.import(FILES.orders, { name: 'orders.csv', sourceId: own });
  const table = await user.import('id,name\n1,Ann\n2,Bo\n3,Cy\n', { name: 'customers.csv', sourceId: own });
  const repeats = async (key = 'id') =>
    (await caveatsOf(`SELECT sum(total) FROM orders JOIN customers c ON c.${key} = customer_id`, 'repeated', own))
      .length;
  expect(await repeats()).toBe(0);
  await user.mergeAnyway(table, 'id,name\n1,Anne\n');
  expect(await repeats()).toBe(1);
  await user.change(table, 'undo');
  expect(await repeats()).toBe(0);
  await user.edit(table, (await user.rows(table))[2].id, 'id', '2');
  expect(await repeats()).toBe(1);
  await user.clean(table, [{ kind: 'rename', column: 'id', to: 'code' }]);
  expect(await repeats('code')).toBe(1);
});

test('many problems of one table are merged into three lines', async () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const lines = Array.from({ length: 40 }, (_, row) =>
    names.map((_, column) => (row === column ? 'oops' : row * 7 + column)),
  );
  const { sourceId: own } = await user.import([names, ...lines].join('\n'), { name: 'messy.csv' });
  const { caveats } = await user.query(own, 'SELECT * FROM messy');
  expect(caveats.map(({ message }) => message).slice(2)).toEqual([
    expect.stringMatching(/^messy has 4 smaller problems, in c, d, e/),
  ]);
});

describe('accepting a caveat', () => {
  const SQL = 'SELECT sum(paid) FROM payments JOIN orders ON orders.id = order_id';

  test('hides it until it is taken back, or its numbers change', async () => {
    const own = await user.newSource();
    await user.import(FILES.orders, { name: 'orders.csv', sourceId: own });
    const payments = await user.import(FILES.payments, { name: 'payments.csv', sourceId: own });
    const path = `/api/sources/${own}/accepted-caveats`;
    const [{ id, message }] = await caveatsOf(SQL, 'dropped', own);
    await Promise.all([user.post(path, { id, message }), user.post(path, { id, message })]);
    expect((await user.get(`/api/sources/${own}`)).acceptedCaveats).toEqual([{ id, message }]);
    expect(await caveatsOf(SQL, 'dropped', own)).toEqual([]);

    await user.mergeAnyway(payments, 'id,order_id,paid\n6,98,1\n');
    expect(await caveatsOf(SQL, 'dropped', own)).toHaveLength(1);
    await user.change(payments, 'undo');
    expect(await caveatsOf(SQL, 'dropped', own)).toEqual([]);
    await user.send('DELETE', `${path}/${id}`);
    expect(await caveatsOf(SQL, 'dropped', own)).toHaveLength(1);
  });

  test('gives a repeated sum no tick', async () => {
    const sql = `SELECT sum(o.total) AS takings FROM ${JOINED}`;
    const [{ id, message }] = await caveatsOf(sql, 'repeated');
    await user.post(`/api/sources/${sourceId}/accepted-caveats`, { id, message });
    expect(await answered(model, user, sourceId, { sql, answer: 'Takings were 300.' })).toMatchObject({
      figures: [{ verified: false, reason: message }],
      caveats: [],
    });
  });
});
