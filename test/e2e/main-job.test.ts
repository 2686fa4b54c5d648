import { expect, test } from 'vitest';
import { useApp } from '../support/app.ts';
import { dirtySales, fixture } from '../support/fixtures.ts';
import { call, say, sql, useScriptedModel } from '../support/scripted-model.ts';
import { picture, useBrowser } from './browser.ts';

const model = useScriptedModel();
const app = useApp(() => ({ ...model.settings(), OPENAI_MODEL: 'scripted' }));
const visit = useBrowser(app);

const firstRow = ({ messages }) => JSON.parse(messages.find(({ role }) => role === 'tool').content).rows[0];
const money = (cell) => Number(cell).toLocaleString('en-US', { minimumFractionDigits: 2 });

async function upload(page, name, buffer) {
  await page.locator('input[type=file]').setInputFiles({ name, buffer, mimeType: 'application/octet-stream' });
}

async function ask(page, question) {
  await page.getByLabel('Your question').fill(question);
  await page.keyboard.press('Enter');
}

test.each([
  {
    question: 'Which five products brought the most revenue?',
    query: `SELECT p.name AS product, sum(i.line_total) AS revenue
FROM order_items i JOIN orders o ON o.id = i.order_id JOIN products p ON p.id = i.product_id
WHERE o.status <> 'cancelled' GROUP BY 1 ORDER BY 2 DESC LIMIT 5`,
    chart: { type: 'bar', title: 'Top five products by revenue (CNY)', x: 'product', y: ['revenue'] },
    marks: ['.recharts-bar-rectangle', 5],
    answer: ([name, revenue]) => `The **${name}** leads with ¥${money(revenue)}. Cancelled orders are left out.`,
  },
  {
    question: '2025 年每月的销售趋势如何？',
    query: `SELECT to_char(order_date, 'YYYY-MM') AS 月份, sum(total_amount) AS 销售额 FROM orders
WHERE status <> 'cancelled' AND order_date >= '2025-01-01' GROUP BY 1 ORDER BY 1`,
    chart: { type: 'line', title: '2025 年每月销售额', x: '月份', y: ['销售额'] },
    marks: ['.recharts-line-dot', 12],
    answer: ([, revenue]) => `2025 年 1 月的销售额为 ${money(revenue)} 元，不含已取消的订单。`,
  },
  {
    question: '各个地区的销售额占比是多少？',
    query: `SELECT r.name_zh AS 地区, round(100 * sum(total_amount) / sum(sum(total_amount)) OVER (), 1) AS 占比
FROM orders o JOIN regions r ON r.id = o.region_id WHERE status <> 'cancelled' GROUP BY 1 ORDER BY 2 DESC`,
    chart: { type: 'pie', title: '各地区销售额占比', x: '地区', y: ['占比'] },
    marks: ['.recharts-pie-sector', 7],
    answer: ([name, share]) => `${name}最高，占 ${share}%。`,
  },
])('a guest asks the demo: $question', async ({ question, query, chart, marks: [mark, count], answer }) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  model.script(sql(query), call('renderChart', { resultId: 'query_1', ...chart }), (request) =>
    held.then(() => say(answer(firstRow(request)))),
  );
  const page = await visit();
  await page.getByRole('button', { name: question }).waitFor();
  await picture(page, 'home');
  await page.getByRole('button', { name: question }).click();

  // The model has not answered yet, so what is on the page has been streamed.
  await page.locator(mark).first().waitFor({ state: 'attached' });
  expect(await page.locator('pre').textContent()).toBe(query);
  expect(await page.locator(mark).count()).toBe(count);
  expect(await page.getByLabel('Result').locator('tbody tr').count()).toBe(count);
  expect(await page.locator('.answer').count()).toBe(0);
  release();

  await page.getByText('1 figure checked').waitFor();
  await page.reload();
  await page.locator('.answer button').click();
  expect(await page.locator('.answer').textContent()).toBe(answer(firstRow(model.requests[2])).replaceAll('**', ''));
  expect((await page.locator('td[aria-current]').textContent()).replaceAll(',', '')).toBe(
    firstRow(model.requests[2])[1],
  );
  await page.locator(mark).first().waitFor({ state: 'attached' });
  await picture(page, chart.type);
});

test('a guest uploads, profiles, cleans and asks, and finds it all after a restart', async () => {
  const page = await visit();
  await upload(page, 'sales.csv', dirtySales);
  await page.getByRole('columnheader', { name: 'Amount text' }).waitFor();
  await page.getByRole('link', { name: 'See what is wrong' }).waitFor();
  await picture(page, 'rows');
  await page.getByRole('link', { name: 'See what is wrong' }).click();
  await page.getByText('amount holds numbers as text').waitFor();
  await picture(page, 'profile');

  await page.getByRole('link', { name: 'Clean this table' }).click();
  await page.getByRole('button', { name: 'Preview' }).click();
  await page.getByText('Removed: repeats row 2').waitFor();
  const changed = page.getByLabel('Changed rows').getByRole('cell', { name: '$1,200.00' });
  expect(await changed.locator('ins').textContent()).toBe('1200.00');
  await page.getByText('11 rows, 8 columns').waitFor();
  await picture(page, 'clean');
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.getByText('9 rows, 8 columns').waitFor();

  model.script(
    sql('SELECT sum(amout) FROM sales'),
    sql('SELECT sum(amount) FROM sales'),
    say('Sales came to $5,650.84, up 12%.'),
  );
  await page.getByRole('link', { name: 'Ask', exact: true }).click();
  await ask(page, 'What is the total?');
  await page.getByText('No query result shows 12%.').waitFor();
  await picture(page, 'repair');

  await app.restart();
  await page.reload();
  await page.getByText('column "amout" does not exist').waitFor();
  await page.getByRole('cell', { name: '5,650.84' }).waitFor();
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'sales', exact: true }).click();
  await page.getByRole('link', { name: '9 rows, 8 columns' }).click();
  await page.getByRole('columnheader', { name: 'Amount decimal' }).waitFor();
  await page.getByRole('button', { name: 'Undo' }).click();
  await page.getByRole('cell', { name: '$1,200.00' }).waitFor();
});

test('a workbook gives a table for each sheet, and a bad file says what to do', async () => {
  const page = await visit({ viewport: { width: 390, height: 800 }, colorScheme: 'dark' });
  await upload(page, 'old.xls', fixture('imports/refuse-biff-workbook.xls'));
  expect(await page.getByRole('alert').textContent()).toMatch(/old\.xls.*save it as \.xlsx or CSV/);
  await picture(page, 'phone-home');
  await upload(page, 'book.xlsx', fixture('imports/several-sheets.xlsx'));
  await page.getByRole('link', { name: '2 rows, 2 columns' }).click();
  await page.getByRole('cell', { name: '杭州' }).waitFor();
  await picture(page, 'phone-rows');
});

test('text from a file or a model stays text', async () => {
  const page = await visit();
  await upload(page, 'a.csv', Buffer.from('<b>name</b>,n\n<img src=x onerror=alert(1)>,1\n'));
  await page.getByRole('cell', { name: '<img src=x onerror=alert(1)>' }).waitFor();
  model.script(say(`<script>alert(1)</script>\n\n![a](${app.url}/leak) [b](${app.url}/leak) The end.`));
  await page.getByRole('link', { name: 'Ask', exact: true }).click();
  await ask(page, 'Hello');
  await page.getByText('The end.').waitFor();
  expect(await page.locator('.answer :is(img, a, script)').count()).toBe(0);
});

test('with no model, the page says how to set a key and SQL still runs', async () => {
  await app.restart({ OPENAI_API_KEY: '', LOCAL_MODEL: '/nowhere/model.gguf' });
  const page = await visit();
  await page.getByRole('button', { name: 'Which five products' }).click();
  expect(await page.getByRole('alert').textContent()).toMatch(/model\.gguf, does not exist.*OPENAI_API_KEY/);
  await picture(page, 'no-model');
  await page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: 'Retail demo' }).click();
  await page.getByRole('link', { name: 'SQL' }).click();
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText('20 rows').waitFor();
});
