import { expect, test } from 'vitest';
import { useApp } from '../support/app.ts';
import { say, sql, useScriptedModel } from '../support/scripted-model.ts';
import { ask, button, dialog, field, inspect, LANGUAGES, link, upload, useBrowser } from './browser.ts';

const model = useScriptedModel();
const app = useApp(() => ({ ...model.settings(), OPENAI_MODEL: 'scripted' }));
const visit = useBrowser(app);

const SALES =
  'Sold On,Region,Product,Amount\n2024-12-30,North,Tea,1000.50\n2025-01-05,North,Tea,200\n2025-02-06,North,Cake,30\n2025-03-07,South,Tea,4\n2025-04-01,,Cake,0.25\n';
const cellsIn = (scope) => scope.getByRole('cell').allTextContents();

test.each(LANGUAGES)(
  'a newcomer gets a chart with no model, changes it, drills into it and pins it, in $locale',
  async ({ locale, t }) => {
    const page = await visit({ locale, refusals: [422] });
    const shows = (cells) => expect.poll(() => cellsIn(page)).toEqual(cells);
    const [done, empty] = [t('Done', '确定'), t('empty', '空')];
    await upload(page, { 'sales.csv': SALES });
    await link(page, t('Sum of Amount, by Region', 'Amount 的合计，按 Region 分组')).click();
    await shows(['North', '1,230.50', 'South', '4', empty, '0.25']);

    await button(page, t('Add a condition', '添加条件')).press('Enter');
    await field(page, t('Value', '值')).fill('last year');
    await page.keyboard.press('Enter');
    await dialog(page).getByText(t('is not a period', '不是一个期间')).waitFor();
    await field(page, t('Value', '值')).fill('2025');
    await page.keyboard.press('Enter');
    await shows(['North', '230', 'South', '4', empty, '0.25']);
    await page
      .getByRole('status')
      .getByText(t('where Sold On is in 2025, by Region', '条件是 Sold On 在 2025 内'))
      .waitFor();

    await button(page, t('Add a measure', '添加度量')).click();
    await field(page, t('What', '度量')).last().selectOption('Amount');
    await field(page, t('Shown', '显示为')).selectOption('shareOfTotal');
    await inspect(page, 'measure');
    await button(page, done).click();
    await shows(['North', '230', '98.2%', 'South', '4', '1.7%', empty, '0.25', '0.1%']);
    await page.locator('.recharts-bar-rectangle').first().waitFor();
    await inspect(page, 'explore');

    await page.locator('.recharts-bar-rectangle').first().click();
    await expect
      .poll(() => cellsIn(dialog(page)))
      .toEqual(['2025-01-05', 'North', 'Tea', '200', '2025-02-06', 'North', 'Cake', '30']);
    await inspect(page, 'drill');
    await button(page, t('Break it down', '按其他列细分')).click();
    await button(page, done).click();
    await shows(['Tea', '200', '200', 'Cake', '30', '30']);
    await page.goBack();
    await page.reload();
    await button(page, t('Remove: Sold On is in 2025', '移除：Sold On 在 2025 内')).click();
    await shows(['North', '1,230.50', '99.7%', 'South', '4', '0.3%', empty, '0.25', '0.0%']);

    await button(page, t('Save as verified', '保存为已核实')).click();
    await button(page, t('Save', '保存')).click();
    await button(page, t('Saved as verified', '已保存为已核实')).waitFor();
    await button(page, t('Pin the table to a board', '把表格固定到看板')).click();
    await field(page, t('Name of the new board', '新看板的名称')).fill('Monthly');
    await button(page, t('Pin', '固定')).click();
    await link(page, t('Open the board', '打开看板')).click();
    await page
      .getByRole('figure')
      .getByRole('img', { name: t('What this is', '含义') })
      .waitFor();
    await shows(['North', '1,230.50', '99.7%', 'South', '4', '0.3%', empty, '0.25', '0.0%']);
  },
);

test("the year in a model's answer is changed without the model, and a metric is defined once", async () => {
  const page = await visit();
  await upload(page, { 'sales.csv': SALES });
  await link(page, 'Ask').click();
  model.script(
    sql("SELECT sum(amount) FROM sales WHERE extract(year FROM sold_on) = 2025 AND product = 'Tea'"),
    say('It came to 204.'),
  );
  await ask(page, 'Tea in 2025?');
  await page.getByText('1 figure checked').waitFor();
  await button(page, 'Sold On is in 2025').click();
  await field(page, 'Value').fill('2024');
  await button(page, 'Done').click();
  const last = page.getByRole('article').nth(1);
  await expect.poll(() => cellsIn(last)).toEqual(['1,000.50']);
  await inspect(page, 'changed-answer');
  expect(model.requests).toHaveLength(2);

  await link(last, 'Open in Explore').click();
  await link(page, 'Knowledge').click();
  await button(page, 'Sum of Amount').click();
  await field(page, 'Name').fill('Tea sales');
  await button(page, 'Only some rows').click();
  await field(page, 'Column').selectOption('Product');
  await field(page, 'Value').fill('Tea');
  await field(page, 'Currency').fill('€');
  await inspect(page, 'metric');
  await button(page, 'Save').click();
  await link(page, 'Tea sales').waitFor();
  await inspect(page, 'knowledge');
  await link(page, 'Tea sales').click();
  await expect.poll(() => cellsIn(page)).toEqual(['€1,204.50']);
});

test('one measure is taken from another', async () => {
  const page = await visit();
  await upload(page, { 'sales.csv': 'Region,Amount,Cost\nNorth,100,30.5\nNorth,50,20\nSouth,10,40\n' });
  await link(page, 'Sum of Amount, by Region').click();
  await button(page, 'Add a measure').click();
  await field(page, 'What').last().selectOption('Amount');
  await field(page, 'Take another measure from it').check();
  await field(page, 'Minus').selectOption('Cost');
  await button(page, 'Done').click();
  await expect.poll(() => cellsIn(page)).toEqual(['North', '150', '99.5', 'South', '10', '-30']);
});

test('the rows behind a figure are all sorted, or it is said that they are not', async () => {
  const page = await visit();
  const sales = (region, length) => Array.from({ length }, (_, index) => `${region},${index}.5\n`).join('');
  await upload(page, { 'sales.csv': `Region,Amount\n${sales('North', 300)}${sales('South', 1100)}` });
  await link(page, 'Sum of Amount, by Region').click();
  const warning = dialog(page).getByText('Only the first 1,000 rows are sorted.');
  const sortBehind = async (figure) => {
    await page.getByRole('button', { name: figure }).click();
    await dialog(page).locator('th button').last().click({ clickCount: 2 });
  };
  await sortBehind('45,000');
  expect(await dialog(page).locator('td').nth(1).textContent()).toBe('299.5');
  expect([await dialog(page).locator('tbody tr').count(), await warning.count()]).toEqual([200, 0]);
  await page.keyboard.press('Escape');
  await sortBehind('605,000');
  await warning.waitFor();
});
