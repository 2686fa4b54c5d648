import { expect, test } from 'vitest';
import { dirtySales } from '../support/fixtures.ts';
import { useSharedApp } from '../support/shared-app.ts';
import {
  button,
  choose,
  dialog,
  downloaded,
  field,
  inspect,
  link,
  PHONE,
  pickFile,
  upload,
  useBrowser,
} from './browser.ts';

const app = useSharedApp();
const visit = useBrowser(app);

const item = (page, text) => page.getByRole('listitem').filter({ hasText: text });

async function open(tab) {
  const page = await visit();
  await upload(page, { 'sales.csv': dirtySales });
  await link(page, tab).click();
  return page;
}

test('a problem opens its rows, and offers a fix for itself alone', async () => {
  const page = await open('Profile');
  const problem = item(page, '2025-01-32');
  await button(problem, 'Show rows').click();
  await dialog(page).getByRole('cell', { name: 'SO-1007' }).waitFor();
  expect(await dialog(page).locator('tbody tr').count()).toBe(1);
  await inspect(page, 'problem-rows');
  const desktop = page.viewportSize();
  await page.setViewportSize(PHONE);
  const rows = field(page, 'Rows with this problem');
  const edge = () => rows.evaluate((scroller) => getComputedStyle(scroller).maskImage);
  await expect.poll(edge).toContain('gradient');
  await rows.evaluate((scroller) => scroller.scrollTo(scroller.scrollWidth, 0));
  await expect.poll(edge).toBe('none');
  await page.setViewportSize(desktop);
  await page.keyboard.press('Escape');
  await button(problem, 'Fix').click();
  await button(page, 'Apply').waitFor();
  expect(await page.getByRole('radio', { checked: true }).count()).toBe(0);
  await button(page, 'Apply').click();
  await page.getByText('Applied, exactly as previewed.').waitFor();
  await link(page, 'Rows').click();
  await page.getByRole('columnheader', { name: 'Order date date' }).waitFor();
  await page.getByRole('columnheader', { name: 'Amount text' }).waitFor();
});

test('steps are switched, edited and added, spellings merged, and the recipe kept', async () => {
  const page = await open('Clean');
  await button(page, 'Preview').click();
  await page.getByText('2 rows removed').waitFor();
  await field(page, 'Remove total rows').click();
  await page.getByText('1 row removed').waitFor();

  await button(item(page, 'Read dates'), 'Edit').click();
  await field(page, 'Values that cannot be read').selectOption('Empty them');
  await inspect(page, 'step');
  await button(dialog(page), 'Preview').click();
  await page.getByText('4 columns retyped').waitFor();
  await button(item(page, '上海市'), 'Merge').click();
  await button(page, 'Keep apart').waitFor();
  await choose(page, 'Add a step', 'Remove matching rows');
  await field(page, 'Column').selectOption('city');
  await field(page, 'Value').fill('Lyon');
  await button(dialog(page), 'Preview').click();
  await page.getByText('Removed: matches the condition').waitFor();
  await button(page, 'Keep apart').scrollIntoViewIfNeeded();
  await inspect(page, 'steps');
  await choose(page, 'Recipes', 'Save these steps');
  await field(page, 'Name').fill('Monthly');
  await button(page, 'Save').click();
  await button(page, 'Apply').click();
  await page.getByText('9 rows, 8 columns').waitFor();

  await link(page, 'Cleaning').click();
  const recipe = await downloaded(page, () => choose(page, 'More', 'Export'));
  expect(JSON.parse(recipe).steps[0]).toMatchObject({ kind: 'mapValues', mapping: [{ from: '上海市', to: '上海' }] });
  await pickFile(page, () => button(page, 'Import').click(), 'copy.json', String(recipe).replace('Monthly', 'Copy'));
  await page.getByText('Copy').waitFor();
  await inspect(page, 'runs');
  await link(page, 'sales · Monthly').click();
  await page.getByText('11 → 9').waitFor();
  await page.getByText('city contains Lyon').waitFor();
  await inspect(page, 'run');

  await link(page, 'Home').click();
  await upload(page, { 'again.csv': dirtySales });
  await link(page, 'Clean').click();
  await choose(page, 'Recipes', 'Copy');
  await page.getByText('2 rows removed').waitFor();
});

test('a recipe that only renames a column can be applied, on a phone', async () => {
  const page = await open('Clean');
  await page.setViewportSize(PHONE);
  await choose(page, 'Add a step', 'Rename a column');
  await field(page, 'New name').fill('Reference');
  await button(dialog(page), 'Preview').click();
  await button(page, 'Apply').click();
  await page.getByText('Applied, exactly as previewed.').waitFor();
  await link(page, 'Rows').click();
  await page.getByRole('columnheader', { name: 'Reference' }).waitFor();
});
