import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
let table;
beforeAll(async () => {
  user = await app.guest();
  table = await user.import('Order No,Sold On,Amount ($),Status\n1,2025-01-05,10,paid\n2,2024-03-01,5,void\n', {
    name: 'sales.csv',
  });
});
const read = (sql) => user.query(table.sourceId, sql);

test.each([
  [
    "SELECT status, sum(amount) AS total FROM sales WHERE sold_on >= '2025-01-01' AND (status = 'paid' OR amount > 7) GROUP BY 1 HAVING count(*) > 0 ORDER BY total DESC LIMIT 5",
    'Sum of Amount ($) in sales, where Sold On is on or after 2025-01-01 and (Status is paid or Amount ($) is over 7), by Status, only groups where number of rows is over 0, sorted by sum of Amount ($), highest first, only the first 5.',
  ],
  [
    "SELECT count(*) FILTER (WHERE status NOT IN ('void', 'x')) FROM sales WHERE status NOT ILIKE 'v%' OFFSET 0",
    'Number of rows (where Status is not void or x) in sales, where it is not so that (Status starts with v, in any case), skipping the first 0.',
  ],
  [
    "SELECT a.order_no FROM sales a LEFT JOIN sales b ON b.order_no = a.order_no AND b.status = 'void'",
    'Order No of sales in sales with sales (b). The table sales (b) is matched where Order No of sales (b) is Order No of sales and Status of sales (b) is void, and rows with no match in sales (b) are kept.',
  ],
  [
    "WITH paid AS (SELECT amount FROM sales WHERE status = 'paid') SELECT DISTINCT amount FROM paid",
    'Step 1: Amount ($) in sales, where Status is paid. Then: Amount ($) in step 1, without repeats.',
  ],
])('%s', async (sql, reading) => {
  expect(await read(sql)).toMatchObject({ reading, isReadingComplete: true });
});

test.each([
  [
    "SELECT count(*) FROM sales WHERE status ~ '^p' AND amount > 1",
    "where [not put into words: status ~ '^p'] and Amount ($) is over 1",
  ],
  [
    "SELECT count(*) FROM sales WHERE md5(status || '上)') <> 'x'",
    "[not put into words: md5(status || '上)')] is not x",
  ],
  [
    'SELECT sum(amount) OVER (ORDER BY sold_on ROWS 2 PRECEDING) FROM sales',
    '[not put into words: sum(amount) OVER (ORDER BY sold_on ROWS 2 PRECEDING)]',
  ],
  ['SELECT status, count(*) FROM sales GROUP BY ROLLUP (status)', '[not put into words: ROLLUP (status)]'],
  ['SELECT n FROM generate_series(1, 2) AS n', '[not put into words: generate_series(1, 2)]'],
])('%s says what it has no words for', async (sql, part) => {
  expect(await read(sql)).toMatchObject({ reading: expect.stringContaining(part), isReadingComplete: false });
});

test("the demo's reference queries are read whole, with every value, and their nearest plans give the same figures", async () => {
  const { id } = await user.demo();
  const cases = readFileSync('eval/accuracy/demo-questions.jsonl', 'utf8').trim().split('\n').map(JSON.parse);
  const figures = ({ rows }) => rows.map((row) => Number(row.at(-1)).toFixed(4)).sort();
  let plans = 0;
  for (const { query } of cases.filter(({ query }) => query)) {
    const choice = /\{([^,}]+)/.exec(query)?.[1];
    const sql = query.replace(/\{.*?\}/g, choice);
    const answer = await user.query(id, sql);
    expect(answer.isReadingComplete, sql).toBe(true);
    for (const value of sql.split("'").filter((part, place) => place % 2 === 1 && !part.startsWith('YYYY'))) {
      for (const reading of Object.values(answer.readings)) expect(reading, sql).toContain(value);
    }
    if (!answer.plan) continue;
    plans++;
    expect(figures(await user.post(`/api/sources/${id}/explore`, { plan: answer.plan })), sql).toEqual(figures(answer));
  }
  expect(plans).toBeGreaterThan(25);
});
