import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { renamedSql } from '../../shared/sql/renamed-sql.ts';
import { createDatabase } from '../support/app.ts';

const CATALOG = new Map([
  ['sales', ['id', 'region', 'amount']],
  ['regions', ['region', 'head', 'target']],
]);
/** Onto free names, onto another table's, onto an alias, and onto each other. */
const RENAMES = [
  ['orders', {}],
  ['s', {}],
  ['orders', { amount: 'net', region: 'area' }],
  ['sales', { amount: 'target' }],
  ['sales', { amount: 'total' }],
  ['sales', { amount: 'id', id: 'amount' }],
  ['recent', { region: 'head' }],
];

let db;
beforeAll(async () => {
  db = new pg.Client(await createDatabase());
  await db.connect();
  await db.query(`CREATE TEMP TABLE sales AS SELECT * FROM (VALUES (1, 'N', 30), (2, 'S', 10), (3, 'N', 20), (4, 'W', 5)) v(id, region, amount);
    CREATE TEMP TABLE regions AS SELECT * FROM (VALUES ('N', 'Ann', 25), ('S', 'Bo', 7)) v(region, head, target)`);
});
afterAll(() => db.end());

async function run(text) {
  const { fields, rows } = await db.query({ text, rowMode: 'array' });
  return { names: fields.map(({ name }) => name), rows };
}

test.each([
  'SELECT * FROM sales ORDER BY amount',
  `SELECT '销售 amount' AS note, amount, amount::text, -amount, "amount" FROM "sales" ORDER BY id`,
  'SELECT region, sum(amount) AS total FROM sales GROUP BY region HAVING sum(amount) > 5 ORDER BY total',
  'SELECT -amount AS amount FROM sales ORDER BY amount',
  'SELECT sales.amount, r.head FROM sales JOIN regions r ON r.region = sales.region WHERE amount > target ORDER BY 1',
  'SELECT region, head, s.amount FROM sales s JOIN regions USING (region) ORDER BY id',
  'SELECT * FROM sales NATURAL JOIN regions ORDER BY id',
  'SELECT head, (SELECT sum(amount) FROM sales WHERE region = s.region) FROM regions s ORDER BY 1',
  'SELECT id FROM sales WHERE EXISTS (SELECT FROM regions WHERE target < amount) ORDER BY id',
  'WITH sales AS (SELECT amount * 2 AS amount FROM sales) SELECT amount FROM sales ORDER BY 1',
  'WITH recent AS (SELECT * FROM sales WHERE id > 1) SELECT amount, (SELECT max(amount) FROM sales) FROM recent ORDER BY 1',
  'SELECT amount FROM (SELECT amount FROM sales UNION ALL SELECT target FROM regions) all_of ORDER BY amount',
  'SELECT amount FROM sales UNION SELECT target FROM regions ORDER BY amount',
  'SELECT a.amount, b.amount, rank() OVER (PARTITION BY a.region ORDER BY b.amount) FROM sales a, sales b WHERE a.id = b.id + 1 ORDER BY a.id',
  'SELECT DISTINCT ON (region) region, CASE WHEN id > 1 THEN 0 ELSE amount END FROM sales ORDER BY region, amount',
  'SELECT x.amount FROM regions, LATERAL (SELECT amount FROM sales WHERE sales.region = regions.region) x ORDER BY 1',
])('%s gives the same result after any rename', async (sql) => {
  const expected = await run(sql);
  for (const [to, changes] of RENAMES) {
    const columns = new Map(Object.entries(changes));
    const renamed = await renamedSql(sql, CATALOG, { table: 'sales', to, columns }, true);
    const selected = CATALOG.get('sales').map((name) => `${name} AS ${columns.get(name) ?? name}`);
    await db.query(`BEGIN; ALTER TABLE sales RENAME TO old; CREATE TEMP TABLE ${to} AS SELECT ${selected} FROM old`);
    const result = await run(renamed).catch(({ message }) => message);
    await db.query('ROLLBACK');
    expect(result, `${to} ${JSON.stringify(changes)}: ${renamed}`).toEqual(expected);
  }
});
