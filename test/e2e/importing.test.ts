import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { fixture } from '../support/fixtures.ts';
import { useSharedApp } from '../support/shared-app.ts';
import { workbookParts, zip } from '../support/workbook.ts';
import { button, dialog, field, inspect, LANGUAGES, link, upload, useBrowser } from './browser.ts';

const app = useSharedApp();
const visit = useBrowser(app);
const sourceCount = async (page) => (await (await page.request.get(`${app.url}/api/sources`)).json()).sources.length;

test.each(LANGUAGES)(
  'what was left out is shown, and the header and the encoding are chosen over a preview, in $locale',
  async ({ locale, t }) => {
    const page = await visit({ locale });
    const content = 'Draft,List\n\nTown,Shop\nMinsk,Дом\nOslo,Hus\n\nSource: the shop list\n';
    await upload(page, { 'shops.csv': iconv.encode(content, 'cp866') });
    await page.getByText(t('Left out line 7, which is a note: Source', '第 7 行是备注，没有导入：Source')).waitFor();
    await inspect(page, 'left-out');
    await link(page, t('See how the file was read', '查看文件是如何读取的')).click();
    const openSettings = () => button(page, t('Import with other settings', '换一种设置重新导入')).click();
    await openSettings();
    await field(page, t('Encoding', '编码')).selectOption('cp866');
    await dialog(page).getByRole('cell', { name: 'Дом' }).waitFor();
    await dialog(page).getByRole('cell', { name: 'Town' }).click();
    await field(dialog(page), 'shop').selectOption('text');
    await inspect(page, 'import-preview');
    await button(page, t('Import', '导入')).click();
    await page.getByText(t('The header is line 3.', '表头在第 3 行。')).waitFor();

    await openSettings();
    await field(dialog(page), 'shop').waitFor();
    const kept = [t('Encoding', '编码'), t('The header is on row', '表头所在的行'), 'shop'].map((name) =>
      field(dialog(page), name).inputValue(),
    );
    expect(await Promise.all(kept)).toEqual(['cp866', '3', 'text']);
    await page.keyboard.press('Escape');
    await link(page, t('Rows', '数据')).click();
    await expect.poll(() => page.getByRole('gridcell').allTextContents()).toEqual(['Minsk', 'Дом', 'Oslo', 'Hus']);
  },
);

test('a refused file is put right over its preview, and one that is given up leaves no source', async () => {
  const page = await visit();
  await upload(page, { 'stock.csv': 'item,count\nbolt,30\nnut,4,5\n' });
  await button(page, 'Try other settings').click();
  await dialog(page).getByText('Line 3 has 3 cells').waitFor();
  await field(page, 'Rows to leave out at the end').fill('1');
  await field(dialog(page), 'count').waitFor();
  await button(page, 'Import').click();
  await page.getByText('Left out line 3').waitFor();
  expect(await sourceCount(page)).toBe(2);

  await page.goto(app.url);
  await upload(page, { 'other.csv': 'a,b\n1,2,3\n' });
  await button(page, 'Try other settings').waitFor();
  await page.reload();
  await expect.poll(() => sourceCount(page)).toBe(2);
});

test.each(LANGUAGES)('the columns that are read can be chosen, in $locale', async ({ locale, t }) => {
  const page = await visit({ locale });
  await upload(page, { 'areas.csv': 'Memo,Area,Sum,Draft\nx,N,5,9\ny,S,6,8\n' });
  await link(page, t('Details', '说明')).click();
  await button(page, t('Import with other settings', '换一种设置重新导入')).click();
  await field(page, t('From column number', '从第几列起')).fill('2');
  await field(page, t('To column number', '到第几列止')).fill('3');
  await field(dialog(page), 'draft').waitFor({ state: 'detached' });
  await button(page, t('Import', '导入')).click();
  await link(page, t('History', '历史')).click();
  await page.getByText(t('from column 2 · to column 3', '从第 2 列起 · 到第 3 列止')).waitFor();
  await link(page, t('Rows', '数据')).click();
  await expect.poll(() => page.getByRole('gridcell').allTextContents()).toEqual(['N', '5', 'S', '6']);
});

test('a new table tells of formulas that were saved with no value', async () => {
  const page = await visit();
  const cells = (...all) => `<row>${all.map((cell) => `<c>${cell}</c>`).join('')}</row>`;
  await upload(page, {
    'sums.xlsx': zip(workbookParts(cells('<v>1</v>', '<v>2</v>') + cells('<v>3</v>', '<f>A2*2</f>'))),
  });
  await page.getByText('Left 1 formula empty').waitFor();
});

test('an .xls is read', async () => {
  const page = await visit();
  await upload(page, { 'vans.xls': fixture('imports/biff-workbook.xls') });
  await page.getByRole('gridcell', { name: '2025-01-07' }).waitFor();
});
