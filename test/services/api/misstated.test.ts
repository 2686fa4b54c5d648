// A figure that is true of its rows, under words that speak of other rows.

import { beforeAll, describe, expect, test } from 'vitest';
import { answered, unmark } from '../../support/answers.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const FILES = {
  orders: `order_id,day,month,customer,region,product_id,quantity,amount
1,2025-01-01,2025-01,Ann,North,1,2,100
2,2025-01-31,2025-01,Ann,Northeast,1,1,200
3,2025-02-10,2025-02,Bo,South,2,3,700
4,2025-02-28,2025-02,Cy,North,3,1,900
5,2025-03-15,2025-03,Bo,South,9,4,530
6,2025-03-31,2025-03,Di,West,2,1,
`,
  products: 'product_id,name,price\n1,pen,10\n2,ink,20\n3,pad,\n',
  hours: 'job,hours,price,fee_cents\na,2,10,150\nb,3,,250\nc,,,99\n',
  quotes: 'job,fee\na,$99\nb,$100\nc,ask\nd,$20\ne,$35\nf,$41\ng,$7\nh,$8\ni,$9\nj,$12\n',
  visits: `day,month,seen\n${Array.from({ length: 64 }, (_, n) => new Date(Date.UTC(2025, 0, 1 + n)).toISOString())
    .map((day) => `${day.slice(0, 10)},${day.slice(0, 7)},1`)
    .join('\n')}\n`,
  销售: '月份,客户名称,区域,销售额\n2025-01-01,甲,华东,100\n2025-02-01,甲,华南,200\n2025-03-01,乙,华东,400\n',
};
let user;
let sourceId;
const tables = {};

beforeAll(async () => {
  user = await app.guest();
  sourceId = await user.newSource();
  for (const [name, text] of Object.entries(FILES))
    tables[name] = await user.import(text, { name: `${name}.csv`, sourceId });
});

const TOTAL = 'SELECT sum(amount) AS amount FROM';
const keysOf = ({ caveats }) => caveats.filter(({ kind }) => kind !== 'dirty').map(({ key }) => key);

describe.each([
  [
    `${TOTAL} (SELECT * FROM orders ORDER BY amount DESC NULLS LAST LIMIT 2) t`,
    ['The total amount is <1,600>.', ['What do the 2 largest orders come to?', 'The total amount is [1,600].']],
  ],
  [
    'SELECT region, sum(amount) AS amount FROM (SELECT * FROM orders ORDER BY day LIMIT 3) t GROUP BY 1',
    ['South took <700>.'],
  ],
  [
    `WITH best AS (SELECT region FROM orders GROUP BY 1 ORDER BY count(*), 1 LIMIT 2)
     SELECT region, sum(amount) AS amount FROM orders JOIN best USING (region) GROUP BY 1`,
    ['Northeast took [200].'],
  ],
  [`${TOTAL} orders LIMIT 5`, ['The total amount is [2,430].']],
  [
    'SELECT count(*) AS orders FROM orders WHERE amount < 500',
    [
      'There are <2> orders over 500.',
      '金额超过500的订单有<2>笔。',
      'There are <2> orders of at most 500.',
      'There are [2] orders under 500.',
    ],
  ],
  [
    `${TOTAL} orders WHERE region LIKE 'North%'`,
    ['North took <1,200>.', ['And the regions starting with North?', 'North took [1,200].']],
  ],
  [`${TOTAL} orders WHERE region LIKE 'South%'`, ['South took [1,230].']],
  [
    `${TOTAL} orders WHERE region = 'North'`,
    ['The amount outside North is <1,000>.', 'The amount beyond North is <1,000>.', 'The amount in North is [1,000].'],
  ],
  [
    'SELECT 区域, sum(销售额) AS 销售额 FROM 销售 GROUP BY 1',
    ['华东以外的销售额为{500}。', '华东以外的销售额为[200]。', '除了华南，销售额为[500]。'],
  ],
  [
    'SELECT 月份, sum(销售额) AS 销售额 FROM 销售 GROUP BY 1 ORDER BY 1',
    ['截至3月累计销售额为<400>。', '2月以来销售额为<200>。', '1月累计销售额为[100]。', '1月至3月累计销售额为[700]。'],
  ],
  [
    "SELECT date_trunc('month', day) AS month, sum(amount) AS amount FROM orders GROUP BY 1 ORDER BY 1",
    [
      'The cumulative amount in February was <1,600>.',
      'The amount through February was <1,600>.',
      'The amount since February was <1,600>.',
      'The amount before February was <1,600>.',
      'The amount since March was [530].',
    ],
  ],
  [
    'SELECT count(*) AS customers FROM orders',
    [
      'There are <6> customers.',
      'The number of customers is <6>.',
      ['How many customers are there?', 'There are <6>.'],
    ],
  ],
  ['SELECT count(customer) AS n FROM orders', ['There are <6> customers.']],
  ['SELECT count(*) AS orders FROM orders', ['There are [6] orders.']],
  ['SELECT count(DISTINCT customer) AS customers FROM orders', ['There are [4] customers.']],
  ['SELECT count(*) AS customers FROM (SELECT customer FROM orders GROUP BY 1) c', ['There are [4] customers.']],
  ['SELECT customer, count(*) AS orders FROM orders GROUP BY 1', ['The customer Ann has [2] orders.']],
  ['SELECT count(*) AS 客户数 FROM 销售', ['共有<3>位客户。', '客户数为<3>。']],
])('%s', (sql, cases) => {
  test.each(cases.map((one) => (Array.isArray(one) ? one : ['Tell me', one])))('%s %s', async (question, marked) => {
    const { answer, figures } = unmark(marked);
    const done = await answered(model, user, sourceId, { sql, answer, question });
    expect(
      done.figures.map(({ text, state }) => [text, state]),
      done.figures[0]?.reason,
    ).toEqual(figures);
  });
});

test.each([
  ['How many orders are over 500?', 'amount < 500', ['ignored']],
  ['How many orders are at least 700?', 'amount > 700', ['unsure']],
  ['How many orders are over 500?', 'amount > 500', []],
  ['How many orders, leaving out those over 500?', 'amount <= 500', []],
  ['How many orders are over 500?', 'order_id NOT IN (SELECT order_id FROM orders WHERE amount <= 500)', []],
  ['How many orders are outside South?', "region = 'South'", ['ignored']],
  ['How many orders are outside South?', "region <> 'South'", []],
])('%s is held against %s', async (question, condition, kinds) => {
  const sql = `SELECT count(*) AS orders FROM orders WHERE ${condition}`;
  const { caveats } = await answered(model, user, sourceId, { sql, question, answer: 'See the result.' });
  expect(caveats.map(({ kind }) => kind)).toEqual(kinds);
});

const PRICED = 'SELECT sum(quantity * price) FROM orders';
test.each([
  [`${TOTAL} (SELECT * FROM orders LIMIT 3) t`, ['anyRows']],
  [`${TOTAL} (SELECT * FROM orders LIMIT 1000) t`, []],
  [`${TOTAL} orders, (SELECT price FROM products LIMIT 1) p`, []],
  ['SELECT region, sum(amount) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 1', ['emptyFirst']],
  ['SELECT region FROM orders GROUP BY 1 ORDER BY sum(amount) DESC LIMIT 1', ['emptyFirst']],
  ['SELECT day FROM (SELECT *, rank() OVER (ORDER BY amount DESC) r FROM orders) t WHERE r = 1', ['emptyFirst']],
  ['SELECT day FROM orders ORDER BY quantity - lag(quantity) OVER (ORDER BY day) DESC LIMIT 1', ['emptyFirst']],
  ['SELECT region FROM orders GROUP BY 1 ORDER BY sum(amount) DESC NULLS LAST LIMIT 1', []],
  ["SELECT customer, 'desc' FROM orders GROUP BY 1 HAVING sum(amount) > 0 ORDER BY sum(amount) DESC LIMIT 1", []],
  ['SELECT * FROM orders ORDER BY amount DESC', []],
  [`${PRICED} LEFT JOIN products USING (product_id)`, ['unvalued 2']],
  [`${PRICED} JOIN products USING (product_id)`, ['unvalued 1', 'dropped 1']],
  [`${PRICED} LEFT JOIN products USING (product_id) WHERE price IS NOT NULL`, []],
  ['SELECT sum(quantity * coalesce(price, 0)) FROM orders LEFT JOIN products USING (product_id)', []],
  ['SELECT sum(hours * price) FROM hours', ['unvalued 1']],
  ['WITH t AS (SELECT count(amount) AS a, count(*) AS b FROM orders) SELECT a / b FROM t', ['wholeDivision']],
  ['WITH t AS (SELECT * FROM orders) SELECT amount / quantity FROM t', ['wholeDivision']],
  ['WITH t AS (SELECT sum(amount) AS amount, count(*) AS n FROM orders) SELECT amount / n FROM t', []],
  ['SELECT sum(fee_cents / 100) FROM hours', ['wholeDivision']],
  ['SELECT count(*) / 12 FROM orders', ['wholeDivision']],
  ['SELECT amount / 100 * 100, quantity / 2 FROM orders', []],
  ["SELECT count(*) FROM quotes WHERE fee > '$100'", ['textOrder']],
  ['SELECT max(fee) FROM quotes', ['textOrder']],
  ['SELECT max(job) FROM quotes', []],
  ['SELECT month, sum(seen) FROM visits GROUP BY 1', ['partial']],
])('%s has the caveats %j', async (sql, expected) => {
  const { caveats } = await user.query(sourceId, sql);
  const found = caveats
    .filter(({ kind }) => kind !== 'dirty')
    .map(({ key, params }) => `${key.slice(7)} ${params?.count ?? ''}`.trim());
  expect(found.sort()).toEqual(expected.sort());
});

test('a plan tells of the rows that have no price', async () => {
  const measure = {
    table: 'orders',
    aggregate: 'sum',
    column: 'quantity',
    times: { table: 'products', column: 'price' },
  };
  await user.send('PUT', `/api/sources/${sourceId}/relationships`, {
    from: { table: 'orders', column: 'product_id' },
    to: { table: 'products', column: 'product_id' },
    status: 'confirmed',
  });
  const explored = await user.post(`/api/sources/${sourceId}/explore`, { plan: { measures: [measure] } });
  expect([explored.rows, keysOf(explored)]).toEqual([[['110']], ['caveat.unvalued']]);
});

test('a derived table and an exported result keep the slips of their query', async () => {
  const sql = 'SELECT order_id, amount / quantity AS unit_price FROM orders';
  await user.derive(sourceId, 'each', { sql });
  const said = { sql: 'SELECT avg(unit_price) AS price FROM each WHERE order_id = 3', answer: 'The price is 233.' };
  const done = await answered(model, user, sourceId, said);
  expect([done.figures[0].state, keysOf(done)]).toEqual(['unchecked', ['caveat.wholeDivision', 'caveat.unvalued']]);
  const { jobId } = await user.post(`/api/sources/${sourceId}/exports`, { sql, format: 'csv' });
  expect(await user.finish(jobId)).toMatchObject({ keyedWarnings: [{ key: 'caveat.wholeDivision' }] });
});

test('lines are in the currency of their invoice, though the query does not join it', async () => {
  const own = await user.newSource();
  await user.import('invoice_id,currency\nA1,EUR\nA2,USD\nA3,EUR\n', { name: 'invoices.csv', sourceId: own });
  const lines = await user.import('invoice_id,amount,quantity\nA1,10,1\nA1,5,2\nA2,20,1\nA3,1,1\n', {
    name: 'lines.csv',
    sourceId: own,
  });
  const keys = async (sql) => keysOf(await user.query(own, sql));
  expect(await keys(`${TOTAL} lines`)).toEqual(['caveat.currencyElsewhere']);
  expect(await keys('SELECT invoice_id, sum(amount) FROM lines GROUP BY 1')).toEqual([]);
  expect(await keys('SELECT sum(quantity) FROM lines')).toEqual([]);
  await user.send('PATCH', `/api/tables/${lines.id}`, { description: 'Amounts are in EUR.' });
  expect(await keys(`${TOTAL} lines`)).toEqual([]);
});

test('an accepted caveat does not cover as many rows of another file', async () => {
  const table = await user.import('Item,Sum\nA,10\nB,50\nTotal,60\n');
  const caveats = async () => (await user.query(table.sourceId, 'SELECT sum(sum) FROM data')).caveats;
  const [{ id, message }] = await caveats();
  await user.post(`/api/sources/${table.sourceId}/accepted-caveats`, { id, message });
  expect(await caveats()).toEqual([]);
  const exported = await user.post(`/api/tables/${table.id}/exports`, { format: 'csv' });
  expect(await user.finish(exported.jobId)).toMatchObject({ warnings: [message] });
  await user.mergeAnyway(table, 'Item,Sum\nC,1\nD,2\nTotal,3\n', { mode: 'replace' });
  expect(await caveats()).toMatchObject([{ message }]);
});

test.each([
  ['100', 422],
  ['$100', 422],
  ['1,000', 422],
  ['USD 5', 422],
  ['12%', 422],
  ['2025-03', 200],
  ['b', 200],
])('a plan that asks for text over %s gets %i', async (value, status) => {
  const where = [{ table: 'quotes', column: 'fee', test: 'greaterThan', value }];
  const plan = { measures: [{ table: 'quotes', aggregate: 'count' }], where };
  expect((await user.fetch('POST', `/api/sources/${sourceId}/explore`, { plan })).status).toBe(status);
});
