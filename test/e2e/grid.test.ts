import { expect, test } from 'vitest';
import { useSharedApp } from '../support/shared-app.ts';
import {
  button,
  choose,
  dialog,
  downloaded,
  field,
  inspect,
  LANGUAGES,
  link,
  pickFile,
  upload,
  useBrowser,
} from './browser.ts';

const app = useSharedApp();
const visit = useBrowser(app);

const STOCK = 'item,count\nbolt,30\nnut,4\nscrew,200\n';
const cell = (page, name) => page.getByRole('gridcell', { name, exact: true });
const shows = (page, cells) =>
  expect.poll(() => page.getByRole('gridcell').allTextContents(), { timeout: 20_000 }).toEqual(cells);

const saved = (page) => page.getByText(/^(Saving…|正在保存…)$/).waitFor({ state: 'detached' });

async function open(content, options) {
  const page = await visit(options);
  await upload(page, { 'stock.csv': content });
  await page.getByRole('gridcell').first().waitFor({ timeout: 90_000 });
  return page;
}

test('the sort and the filter are in the address', async () => {
  const page = await open(STOCK, { refusals: [422] });
  await page.getByRole('button', { name: 'count' }).click();
  await shows(page, ['nut', '4', 'bolt', '30', 'screw', '200']);
  await button(page, 'Filter').click();
  await field(page, 'Column').selectOption('count');
  await field(page, 'Test').selectOption('is over');
  await field(page, 'Value').fill('ten');
  await page.keyboard.press('Enter');
  expect(await dialog(page).getByRole('alert').textContent()).toContain('ten');
  await inspect(page, 'filter');
  await field(page, 'Value').fill('10');
  const counting = new Promise((resolve) => page.route(/count=true/, resolve, { times: 1 }));
  await page.keyboard.press('Enter');
  const request = await counting;
  await button(page, 'count is over 10').waitFor();
  expect(await page.getByText(/rows? found/).count()).toBe(0);
  await request.continue();
  await page.getByText('2 rows found').waitFor();
  await page.getByRole('button', { name: 'count integer' }).click();
  await page.reload();
  await shows(page, ['screw', '200', 'bolt', '30']);
});

test('cells are edited from the keyboard, rows added and deleted, and all of it exported', async () => {
  const page = await open(STOCK, { refusals: [422] });
  await cell(page, 'bolt').click();
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('many\n');
  expect(await page.getByRole('alert').textContent()).toContain('many');
  await inspect(page, 'refused-edit');
  expect(await page.getByRole('textbox').inputValue()).toBe('many');
  await page.getByRole('textbox').fill('31');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox').waitFor({ state: 'detached' });
  await page.keyboard.press('Delete');
  await shows(page, ['bolt', '31', 'nut', 'empty', 'screw', '200']);

  await button(page, 'Add a row').click();
  await field(page, 'item').fill('washer');
  await button(page, 'Add').click();
  await cell(page, 'washer').waitFor();
  await field(page, 'Select row 3').check();
  await button(page, 'Delete 1 row').click();
  await shows(page, ['bolt', '31', 'nut', 'empty', 'washer', 'empty']);
  const file = await downloaded(page, () => choose(page, 'More', 'Export as CSV'));
  expect(file.toString()).toBe('\ufeffitem,count\r\nbolt,31\r\nnut,\r\nwasher,\r\n');
  await link(page, 'Profile').click();
  await page.getByRole('heading', { name: 'Problems' }).waitFor();
  await page.getByText('Out of date').waitFor({ state: 'detached' });
});

test('an edit of a table that has changed elsewhere is refused, and what was typed is kept', async () => {
  const page = await open(STOCK, { refusals: [409] });
  await cell(page, 'nut').dblclick();
  await page.keyboard.type('s');
  const data = { revision: 1, column: 'count', value: '5' };
  const elsewhere = await page.request.patch(`${page.url().replace('/tables', '/api/tables')}/rows/2`, {
    data,
    headers: { origin: app.url },
  });
  expect(elsewhere.status()).toBe(200);
  await page.keyboard.press('Enter');
  expect(await page.getByRole('alert').textContent()).toContain('changed elsewhere');
  await cell(page, '5').waitFor();
  expect(await page.getByRole('textbox').inputValue()).toBe('nuts');
  await inspect(page, 'conflict');
  await button(page, 'Save again').click();
  await saved(page);
  await page.reload();
  await shows(page, ['bolt', '30', 'nuts', '5', 'screw', '200']);
});

test('every row of a table taller than a browser allows can be reached, with only a screenful in the page', async () => {
  const page = await open(`name\n${Array.from({ length: 1_100_000 }, (_, index) => `r${index + 1}`).join('\n')}`);
  const grid = page.getByRole('grid');
  const topRow = () =>
    grid.evaluate((element) => {
      const { left, top } = element.getBoundingClientRect();
      return document.elementFromPoint(left + 150, top + 48).textContent;
    });
  await cell(page, 'r1').click();
  await page.mouse.wheel(0, 320);
  await expect.poll(topRow).toBe('r11');
  await page.keyboard.press('Control+End');
  await cell(page, 'r1100000').click();
  await grid.evaluate((element) => element.scrollTo(0, (element.scrollHeight - element.clientHeight) / 2));
  await expect.poll(topRow, { timeout: 20_000 }).toMatch(/^r5499\d\d$/);
  expect(await page.getByRole('row').count()).toBeLessThan(50);
});

const stored = async (page, column) => {
  const { rows } = await (
    await page.request.get(`${page.url().replace('/tables', '/api/tables').split('?')[0]}/rows?limit=1000`)
  ).json();
  return rows.map(({ cells }) => cells[column]);
};

/** Holds back every request for a table until the returned function is called, and slows them from then on. */
async function stall(page) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/api/tables/**', async (route) => {
    await released;
    await new Promise((resolve) => setTimeout(resolve, 60));
    await route.continue().catch(() => {});
  });
  return release;
}

test('no keystroke is lost to a slow server, a refused value, or the end of the table', async () => {
  const page = await open(STOCK, { refusals: [422] });
  await cell(page, '30').click();
  const release = await stall(page);
  await page.keyboard.type('1250\n2375\n3480\n4590\n');
  await shows(page, ['bolt', '1250', 'nut', '2375', 'screw', '3480', 'empty', '4590']);
  await page.keyboard.press('Control+Home');
  await page.keyboard.type('pin');
  await page.keyboard.press('Tab');
  await page.keyboard.type('many\n77\n');
  release();
  await saved(page);
  expect([await stored(page, 0), await stored(page, 1)]).toEqual([
    ['pin', 'nut', 'screw', null],
    ['1250', '77', '3480', '4590'],
  ]);
  expect(await field(page, 'Row 1 · count').inputValue()).toBe('many');
  await button(page, 'Discard').click();
});

test('typing goes on down a column that the rows are sorted by, and into rows that have not been read', async () => {
  const page = await open(`n,count\n${Array.from({ length: 600 }, (_, index) => `r${index},${index}`).join('\n')}`);
  await page.getByRole('button', { name: 'count' }).click();
  await page.getByRole('button', { name: 'count' }).click();
  await cell(page, '599').click();
  await page.keyboard.type('-1\n');
  await saved(page);
  await page.keyboard.type('-2\n');
  await saved(page);
  const release = await stall(page);
  for (const key of ['Control+End', 'ArrowUp']) await page.keyboard.press(key);
  await page.keyboard.type('1001\n1000\n');
  release();
  await saved(page);
  const counts = await stored(page, 1);
  expect([...counts.slice(0, 3), ...counts.slice(-3)]).toEqual(['1000', '1001', '2', '597', '-2', '-1']);
});

test.each(LANGUAGES)('a block is added up, copied, pasted and undone, in $locale', async ({ locale, t }) => {
  const page = await open(STOCK.replace('nut', '=nut'), { locale, permissions: ['clipboard-read', 'clipboard-write'] });
  await cell(page, 'bolt').click();
  await cell(page, '4').click({ modifiers: ['Shift'] });
  await page.getByText(t('Sum: 34 (2 values, and 2 not', '求和：34（2 个值，另有 2 个')).waitFor();
  await inspect(page, 'selection');
  await page.keyboard.press('Control+c');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("bolt\t30\n'=nut\t4");
  await cell(page, 'screw').click();
  await page.keyboard.press('Control+v');
  await saved(page);
  expect(await stored(page, 0)).toEqual(['bolt', '=nut', 'bolt', '=nut']);
  await page.keyboard.press('Delete');
  await shows(page, ['bolt', '30', '=nut', '4', ...Array(4).fill(t('empty', '空'))]);
  for (const key of ['Control+z', 'Control+z', 'Control+z']) await page.keyboard.press(key);
  await shows(page, ['bolt', '30', '=nut', '4', 'screw', '200']);
  await page.keyboard.press('Control+Shift+z');
  await shows(page, ['bolt', '30', '=nut', '4', 'bolt', '30', '=nut', '4']);
});

test('a filter takes the ticks off, is offered for export, and Back does not bring a deleted table back', async () => {
  const page = await open(STOCK, { refusals: [404] });
  await field(page, 'Select row 2').check();
  await button(page, 'Filter').click();
  await field(page, 'Value').fill('o');
  await page.keyboard.press('Enter');
  await shows(page, ['bolt', '30']);
  const exported = async (item) =>
    (await downloaded(page, () => choose(page, 'More', item))).toString().trim().split('\r\n').length - 1;
  expect([await exported('Export the filtered rows as CSV'), await exported('Export all rows as CSV')]).toEqual([1, 3]);
  await field(page, 'Select row 1').check();
  await button(page, 'Delete 1 row').click();
  await saved(page);
  expect(await stored(page, 0)).toEqual(['nut', 'screw']);

  await choose(page, 'More', 'Delete');
  await button(dialog(page), 'Delete').click();
  await page.waitForURL(/sources/);
  await page.goBack();
  await page.getByRole('alert').waitFor();
  expect(await page.getByRole('grid').count()).toBe(0);
});

test('a file can be read again with other settings, and replaced', async () => {
  const page = await open(STOCK);
  await link(page, 'Details').click();
  await page.getByText('How the file was read').waitFor();
  await inspect(page, 'details');
  await button(page, 'Import with other settings').click();
  await field(dialog(page), 'count').selectOption('text');
  await inspect(page, 'import-options');
  await button(page, 'Import').click();
  await link(page, 'Rows').click();
  await page.getByRole('columnheader', { name: 'count text' }).waitFor();
  await pickFile(page, () => choose(page, 'More', 'Replace with a file'), 'new.csv', 'item,count\nrivet,1\n');
  await page.getByText('new.csv is in.').waitFor();
  await shows(page, ['rivet', '1']);
});
