import { beforeAll, expect, test } from 'vitest';
import { generateDemo } from '../../../services/maintenance/demo/generate.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
let demo;
beforeAll(async () => {
  user = await app.guest();
  demo = await user.demo();
});

const value = async (sql) => (await user.query(demo.id, sql)).rows[0][0];

test('it is the same on every machine', async () => {
  expect(generateDemo()).toEqual(generateDemo());
  expect(demo.tables.map(({ name, rowCount }) => [name, rowCount])).toEqual([
    ['customers', 1500],
    ['categories', 8],
    ['regions', 7],
    ['products', 48],
    ['orders', 7811],
    ['order_items', 15967],
  ]);
});

test('order totals agree with their lines, and lines with their prices', async () => {
  expect(
    await value(
      'SELECT count(*) FROM orders o LEFT JOIN (SELECT order_id, sum(line_total) FROM order_items GROUP BY 1) i ON i.order_id = o.id WHERE total_amount IS DISTINCT FROM i.sum',
    ),
  ).toBe('0');
  expect(
    await value('SELECT count(*) FROM order_items WHERE line_total <> quantity * unit_price * (1 - discount)'),
  ).toBe('0');
});

test('every described relationship holds', async () => {
  expect(demo.relationships).toHaveLength(6);
  for (const { from, to } of demo.relationships) {
    expect(
      await value(
        `SELECT count(*) FROM ${from.table} WHERE ${from.column} NOT IN (SELECT ${to.column} FROM ${to.table})`,
      ),
    ).toBe('0');
  }
});

test('it has two years, seasons, gaps and cancellations', async () => {
  expect(await value(`SELECT min(order_date) || ' ' || max(order_date) FROM orders`)).toBe('2024-01-01 2025-12-31');
  expect(await value('SELECT extract(month FROM order_date) FROM orders GROUP BY 1 ORDER BY count(*) DESC')).toBe('11');
  expect(Number(await value(`SELECT avg((status = 'cancelled')::int) FROM orders`))).toBeCloseTo(0.06, 1);
  expect(Number(await value('SELECT count(*) FROM customers WHERE email IS NULL'))).toBeGreaterThan(50);
  expect(
    await value(
      'SELECT count(*) FROM orders o JOIN customers c ON c.id = o.customer_id WHERE order_date < signup_date',
    ),
  ).toBe('0');
});

test('every column is described, and no table has a problem', async () => {
  for (const table of demo.tables) {
    expect(table.columns.filter(({ description }) => !description)).toEqual([]);
    expect((await user.profile(table)).problems).toEqual([]);
  }
});
