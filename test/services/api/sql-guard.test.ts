import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { FUNCTIONS, ROW_FUNCTIONS } from '../../../shared/sql/allowlists.ts';
import { guard } from '../../../shared/sql/guard.ts';
import { isVetoed } from '../../../shared/sql/second-opinion.ts';
import { claimName } from '../../../shared/tables/names.ts';
import { useApp } from '../../support/app.ts';
import { fixture, jsonLines } from '../../support/fixtures.ts';

const app = useApp();
const catalog = new Map([['orders', ['id', 'customer', 'region', 'amount', 'order_date', 'note']]]);
const REFUSED = { code: expect.stringMatching(/^(VALIDATION_ERROR|UNKNOWN_TABLE)$/) };
let user;
let sourceId;

beforeAll(async () => {
  user = await app.guest();
  const table = await user.import(fixture('sql/orders.csv'), { name: 'orders.csv' });
  sourceId = table.sourceId;
  await app.sql(
    'CREATE SCHEMA plain; CREATE TABLE plain.orders (id bigint, customer text, region text, amount numeric, order_date date, note text)',
  );
  for (const cells of await user.cells(table))
    await app.sql('INSERT INTO plain.orders VALUES ($1, $2, $3, $4, $5, $6)', cells);
});

async function onPlainPostgres(text) {
  const client = await app.db.connect();
  try {
    await client.query(`BEGIN; SET LOCAL search_path = plain; SET LOCAL TimeZone = 'UTC'`);
    const types = { getTypeParser: (oid) => (cell) => (oid === 16 ? String(cell === 't') : cell) };
    return (await client.query({ text, rowMode: 'array', types })).rows;
  } finally {
    await client.query('ROLLBACK');
    client.release();
  }
}

test.each(jsonLines('sql/allow.jsonl'))('accepts $kind: $sql', async ({ sql, rowCount }) => {
  const { rows } = await user.query(sourceId, sql);
  const sorted = (list) => list.map((row) => JSON.stringify(row)).sort();
  expect(rows).toHaveLength(rowCount);
  expect(sorted(rows)).toEqual(sorted(await onPlainPostgres(sql)));
});

test.each([
  ...jsonLines('sql/refuse.jsonl'),
  ...[
    `SELECT current_setting.current_setting FROM jsonb_array_elements_text('["search_path"]') AS current_setting`,
    `SELECT unnest.current_setting FROM unnest(ARRAY['search_path'])`,
    `SELECT (SELECT s.current_setting) FROM orders JOIN unnest(ARRAY['search_path']) s ON true`,
    `SELECT text.current_setting FROM CAST('search_path' AS text)`,
    'SELECT o.pg_typeof FROM orders o',
    'SELECT current_schema',
    'SELECT user',
    `SELECT * FROM json_to_record('{"a":"secrets"}') AS r(a regclass)`,
    `SELECT ARRAY['secrets']::regclass[]`,
    'SELECT 1 OPERATOR(neighbour.+) 2',
    `SELECT xmlelement(name a)`,
    'SELECT 1 INTO copy UNION SELECT 2',
    '(SELECT id FROM orders FOR UPDATE) UNION SELECT 2',
  ].map((sql) => ({ kind: 'disguised', sql })),
])('refuses $kind: $sql', async ({ sql }) => {
  await expect(guard(sql, catalog)).rejects.toMatchObject(REFUSED);
  await expect(user.query(sourceId, sql)).rejects.toMatchObject({ ...REFUSED, status: 422 });
});

test.each([
  `SELECT e.key, e.value FROM orders o, jsonb_each_text(to_jsonb(o)) e`,
  'SELECT g.g, s.n FROM generate_series(1, 2) g, generate_series(1, 2) s(n)',
  `SELECT current_date - order_date, date(order_date), initcap(note), regexp_count(note, 'a') FROM orders`,
  'VALUES (1), (2)',
  'TABLE orders',
])('accepts %s', async (sql) => {
  expect((await user.query(sourceId, sql)).rows.length).toBeGreaterThan(1);
});

describe('wherever it is nested', () => {
  /** Each wraps a query in another. */
  const PLACES = [
    (q) => `SELECT * FROM (${q}) t`,
    (q) => `SELECT (${q})`,
    (q) => `SELECT id FROM orders WHERE EXISTS (${q})`,
    (q) => `SELECT id FROM orders WHERE id = ANY (ARRAY(${q}))`,
    (q) => `SELECT id FROM orders ORDER BY (${q})`,
    (q) => `SELECT 1 FROM orders GROUP BY ROLLUP ((${q}))`,
    (q) => `SELECT 1 FROM orders HAVING count(*) > (${q})`,
    (q) => `SELECT id FROM orders LIMIT 1 OFFSET (${q})`,
    (q) => `SELECT DISTINCT ON ((${q})) id FROM orders`,
    (q) => `SELECT sum(id) FILTER (WHERE id > (${q})) FROM orders`,
    (q) => `SELECT rank() OVER (PARTITION BY (${q})) FROM orders`,
    (q) => `SELECT sum(id) OVER w FROM orders WINDOW w AS (ROWS (${q}) PRECEDING)`,
    (q) => `SELECT array_agg(id ORDER BY (${q})) FROM orders`,
    (q) => `SELECT CASE WHEN false THEN (${q}) END`,
    (q) => `SELECT (ARRAY[1])[(${q})]`,
    (q) => `SELECT make_interval(days => (${q})::int)`,
    (q) => `SELECT a.id FROM (orders a JOIN orders b ON a.id = (${q}))`,
    (q) => `SELECT o.id FROM orders o, LATERAL (${q}) l`,
    (q) => `SELECT 1 FROM generate_series(1, (${q})) g`,
    (q) => `VALUES ((${q}))`,
    (q) => `WITH c AS (${q}) SELECT * FROM c`,
    (q) => `WITH RECURSIVE unused AS (${q}) SELECT 1`,
    (q) => `(${q}) UNION SELECT 1`,
    (q) => `SELECT 1 EXCEPT (${q})`,
    (q) => `(WITH secrets AS (SELECT 1) TABLE secrets) UNION (${q})`,
    (q) => `SELECT json_array(SELECT * FROM (${q}) t)`,
  ];
  const nested = fc
    .array(fc.constantFrom(...PLACES), { minLength: 1, maxLength: 5 })
    .map((places) => (core) => places.reduce((q, place) => place(q), core));

  test.each([
    ['relation', ['secrets', 'app.users', 'pg_class', 'public.orders'].map((name) => `SELECT 1 FROM ${name}`)],
    [
      'call',
      ['pg_sleep(1)', `set_config('a', 'b', true)`, `'a'::regclass`, 'neighbour.abs(1)', 'session_user'].map(
        (call) => `SELECT ${call}`,
      ),
    ],
  ])('a forbidden %s is refused, and a harmless one in its place is not', async (_, cores) => {
    await fc.assert(
      fc.asyncProperty(nested, fc.constantFrom(...cores), async (wrap, core) => {
        await guard(wrap('SELECT abs(id) FROM orders'), catalog);
        await expect(guard(wrap(core), catalog)).rejects.toMatchObject(REFUSED);
      }),
      { seed: 3, numRuns: 200 },
    );
  });
});

test('the second parser vetoes on its own, and abstains where it would take too long', () => {
  // Its first parse also compiles it, which may outlast the deadline.
  for (let warmUp = 0; warmUp < 5; warmUp++) isVetoed('DELETE FROM orders');
  expect(['DELETE FROM orders', 'SELECT * FROM pg_catalog.pg_class', 'SELECT * FROM orders'].map(isVetoed)).toEqual([
    true,
    true,
    false,
  ]);
  expect(isVetoed(`DELETE FROM orders WHERE ${'('.repeat(40)}`)).toBe(false);
});

describe('the lists agree with the catalog', () => {
  test('on the functions that accept a whole row', async () => {
    const found = await app.sql(`
      SELECT DISTINCT proname AS name FROM pg_proc WHERE pronargs - pronargdefaults <= 1 AND pronamespace = 'pg_catalog'::regnamespace
        AND proargtypes[0] = ANY ('{record,\\"any\\",anyelement,anynonarray,anycompatible,anycompatiblenonarray}'::regtype[])`);
    expect(found.map(({ name }) => name)).toContain('pg_typeof');
    expect(found.filter(({ name }) => !FUNCTIONS.has(name) && !ROW_FUNCTIONS.has(name))).toEqual([]);
  });

  test('on the allowed functions that are volatile', async () => {
    const found = await app.sql(
      `SELECT DISTINCT proname FROM pg_proc WHERE provolatile = 'v' AND proname = ANY ($1) ORDER BY 1`,
      [[...FUNCTIONS]],
    );
    expect(found.map(({ proname }) => proname)).toEqual(['clock_timestamp', 'random']);
  });

  test('on the keywords that cannot be names', async () => {
    const names = (await app.sql('SELECT word FROM pg_get_keywords()')).map(({ word }) =>
      claimName(word, '', new Set()),
    );
    const [row] = await app.sql(
      `SELECT ${names.map((name) => `coalesce(${name})`).join(' + ')} AS sum FROM (SELECT ${names.map((name) => `1 AS "${name}"`)}) t`,
    );
    expect(row.sum).toBe(names.length);
  });
});

test.each(
  [
    ['SELECT amout FROM orders', 'UNKNOWN_COLUMN', /Perhaps you meant.*amount/],
    ['SELECT o.date FROM orders o', 'UNKNOWN_COLUMN', /Similar columns: orders\.order_date/],
    ['SELECT * FROM ordres', 'UNKNOWN_TABLE', /The tables are: orders/],
    ['SELEC 1', 'SYNTAX_ERROR', /near "SELEC"/],
    ['SELECT note::int FROM orders', 'QUERY_ERROR', /invalid input syntax/],
    ['SELECT order_date + id FROM orders', 'QUERY_ERROR', /n::int/],
    ['SELECT sum(note) FROM orders', 'QUERY_ERROR', /stored as text/],
    ['SELECT (SELECT orders.id) + x.id FROM orders x', 'UNKNOWN_TABLE', /FROM-clause/],
    ['SELECT orders + 1 FROM orders', 'QUERY_ERROR', /operator does not exist: orders \+ integer/],
    [`SELECT '${'x'.repeat(66_000)}'`, 'VALIDATION_ERROR', /64 KB/],
    [`SELECT ${'1+'.repeat(30_000)}1`, 'SYNTAX_ERROR', /depth/],
  ].map(([sql, code, message]) => ({ sql, code, message })),
)('$sql gives $code', async ({ sql, code, message }) => {
  const error = await user.query(sourceId, sql).catch((refusal) => refusal);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
  expect(error.message).not.toMatch(/[sv]_[\da-f]{24}|store\.|\bc\d+\b/);
});
