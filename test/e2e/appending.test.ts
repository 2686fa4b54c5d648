import { expect, test } from 'vitest';
import { useSharedApp } from '../support/shared-app.ts';
import { button, choose, inspect, LANGUAGES, link, pickFiles, upload, useBrowser } from './browser.ts';

const app = useSharedApp();
const visit = useBrowser(app);

const month = (number, ...rows) =>
  `Day;Region;Amount\n${rows.map((row, index) => `${20 + index}.0${number}.2025;${row}\n`).join('')}`;

test.each(LANGUAGES)(
  'files are queued, reviewed in turn, and one is taken out again, in $locale',
  async ({ locale, t }) => {
    const page = await visit({ locale });
    const figures = () =>
      page
        .getByRole('region', { name: t('Rows and sums', '行数与合计') })
        .getByRole('cell')
        .allTextContents();
    const [rows, sum] = [t('Rows', '行数'), t('Sum of amount (€)', 'amount 合计 (€)')];
    const apply = async (rowCount) => {
      await button(page, t('Apply', '应用')).click();
      await page.getByText(t(`${rowCount} rows, 3 columns`, `${rowCount} 行，3 列`)).waitFor();
    };

    await upload(page, { 'sales.csv': month(1, 'North;1.234,50 €', 'South;99,90 €', 'North;2.000 €') });
    await link(page, t('Clean', '清洗')).click();
    await button(page, t('Preview', '预览')).click();
    await button(page, t('Apply', '应用')).waitFor();
    await link(page, t('Rows', '数据')).click();
    await link(page, t('Clean', '清洗')).click();
    await button(page, t('Apply', '应用')).click();
    await link(page, t('See its checks', '查看校验结果')).waitFor();

    await pickFiles(page, () => choose(page, t('More', '更多'), t('Append a file', '追加文件')), {
      '4.csv': month(4, 'West;1.500 €', 'north;300 €'),
      '2.csv': month(2, 'South;2.250 €'),
      '3.csv': 'Day;Total\n1;2\n',
      '5.csv': month(5, 'South;1 €'),
    });
    await button(page.getByRole('dialog', { name: /3\.csv/ }), t('Cancel', '取消')).click();
    await page.getByRole('alert').getByText('3.csv').waitFor();
    await expect.poll(figures).toEqual([rows, '3', '1', '4', sum, '3,334.4', '2,250', '5,584.4']);
    await apply(4);

    await link(page, '4.csv').click();
    await expect.poll(figures).toEqual([rows, '4', '2', '6', sum, '5,584.4', '1,800', '7,384.4']);
    await page
      .getByText(t('no row has day between 2025-02-20 and 2025-04-20', '2025-02-20 与 2025-04-20 之间'))
      .waitFor();
    await inspect(page, 'append-summary');
    await page.reload();
    await button(page, t('The result', '结果')).click();
    await expect
      .poll(() =>
        page
          .getByRole('region', { name: t('The result', '结果') })
          .getByRole('row')
          .count(),
      )
      .toBe(7);
    await apply(6);

    await link(page, '5.csv').click();
    await expect.poll(figures).toContain('7,385.4');
    await button(page, t('Discard', '放弃')).click();
    await button(page, t('Preview', '预览')).waitFor();
    await expect.poll(() => link(page, '5.csv').count()).toBe(0);

    await link(page, t('History', '历史')).click();
    await page.getByText(/^\d+ (steps|个步骤)$/).click();
    await page.getByText('1.234,5').waitFor();
    await inspect(page, 'history');
    await button(page.getByRole('listitem').filter({ hasText: '2.csv' }), t('Take out', '移出')).click();
    await expect.poll(figures).toEqual([rows, '6', '5', sum, '7,384.4', '5,134.4']);
    await apply(5);
  },
);
