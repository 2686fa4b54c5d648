import { expect, test } from 'vitest';
import { useApp } from '../support/app.ts';
import { call, say, sql, useScriptedModel } from '../support/scripted-model.ts';
import { ask, button, choose, dialog, field, inspect, link, pickFile, upload, useBrowser } from './browser.ts';

const model = useScriptedModel();
const app = useApp(() => ({ ...model.settings(), OPENAI_MODEL: 'scripted' }));
const visit = useBrowser(app);

const JANUARY =
  'Order ID,Day,Amount\nA-1,2025/1/3,"$1,200.00"\nA-2,17 Jan 2025,$85.50\nA-3,2025-01-20,$14.50\nTotal,,"$1,300.00"\n';
const FEBRUARY =
  'Order ID,Day,Amount\nA-3,2025/1/20,14.5\nA-4,2025年2月9日," $２,000 "\nA-5,2025/2/14,($40.00)\nA-6,2025/2/20,N/A\nTotal,,$1974.50\n';

test('next month’s file flows through the recipe to a shared board, until the link is revoked', async () => {
  const page = await visit();
  await upload(page, { 'sales.csv': JANUARY });
  await link(page, 'Clean').click();
  await button(page, 'Preview').click();
  await button(page, 'Apply').click();
  await page.getByText('3 rows, 3 columns').waitFor();
  const table = page.url().replace(/\/clean.*/, '');

  model.script(
    sql("SELECT to_char(day, 'YYYY-MM') AS month, sum(amount) AS sales FROM sales GROUP BY 1 ORDER BY 1"),
    call('renderChart', { resultId: 'query_1', type: 'bar', title: 'Sales by month', x: 'month', y: ['sales'] }),
    say('January came to $1,300.'),
  );
  await link(page, 'Ask').click();
  await ask(page, 'What were the sales in each month?');
  await page.getByText('1 figure checked').waitFor();
  await button(page, 'Pin the chart to a board').click();
  await field(page, 'Name of the new board').fill('Monthly');
  await button(page, 'Pin').click();
  await link(page, 'Open the board').waitFor();
  await button(page, 'Close').click();
  await button(page, 'Pin the table to a board').click();
  await button(page, 'Pin').click();
  await link(page, 'Open the board').click();
  await choose(page, 'Arrange this tile', 'Move later', page.getByRole('figure', { name: 'Sales by month' }));
  await expect.poll(() => page.locator('figcaption').first().textContent()).toContain('What were the sales');
  await button(page, 'Share').click();
  await button(page, 'Create a link').click();
  const url = await field(page, 'Link').inputValue();
  await inspect(page, 'share');

  const reader = await visit({ url, refusals: [404] });
  const figures = async () => {
    await reader.locator('.recharts-bar-rectangle').first().waitFor({ state: 'attached' });
    await reader.getByRole('cell').first().waitFor();
    return [
      await reader.locator('.recharts-bar-rectangle').count(),
      ...(await reader.getByRole('cell').allTextContents()),
    ];
  };
  expect(await figures()).toEqual([1, '2025-01', '$1,300.00']);

  await page.goto(table);
  await pickFile(page, () => choose(page, 'More', 'Append a file'), 'february.csv', FEBRUARY);
  await page.getByText('Removed: repeats row 3').waitFor();
  await page.getByText('Removed: a total').waitFor();
  await inspect(page, 'append');
  await reader.reload();
  expect(await figures()).toEqual([1, '2025-01', '$1,300.00']);
  await button(page, 'Apply').click();
  await page.getByText('6 rows, 3 columns').waitFor();

  await reader.reload();
  expect(await figures()).toEqual([2, '2025-01', '$1,300.00', '2025-02', '$1,960.00']);
  expect(await reader.context().cookies()).toEqual([]);
  await inspect(reader, 'shared-board');

  await link(page, 'Monthly').click();
  await page.getByRole('cell', { name: '$1,960.00' }).waitFor();
  await inspect(page, 'board');
  await button(page, 'Share').click();
  await button(page, 'Revoke the link').click();
  await button(dialog(page), 'Create a link').waitFor();
  await reader.reload();
  await reader.getByRole('heading', { name: 'This link no longer works' }).waitFor();
  expect(await reader.getByRole('cell').count()).toBe(0);
});

test('one answer can be shared, and a token made and revoked', async () => {
  const page = await visit();
  model.script(sql('SELECT count(*) AS regions FROM regions'), say('There are 7 regions.'));
  await ask(page, 'How many regions?');
  await button(page, 'Share').click();
  await button(page, 'Create a link').click();
  const reader = await visit({ url: await field(page, 'Link').inputValue() });
  await reader.getByRole('cell', { name: '7' }).waitFor();
  expect(await reader.getByRole('textbox').count()).toBe(0);
  await inspect(reader, 'shared-answer');

  await page.goto(`${app.url}/account`);
  await button(page, 'New token').click();
  await field(page, 'Name').fill('Script');
  await button(page, 'Create').click();
  const headers = { authorization: `Bearer ${await field(page, 'Token').inputValue()}` };
  const status = async () => (await fetch(`${app.url}/api/sources`, { headers })).status;
  expect(await status()).toBe(200);
  await button(page, 'Close').click();
  await button(page.getByRole('listitem').filter({ hasText: 'Script' }), 'Revoke').click();
  await button(dialog(page), 'Delete').click();
  await page.getByText('No tokens yet.').waitFor();
  expect(await status()).toBe(401);
});
