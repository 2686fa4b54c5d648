import { describe, expect, test } from 'vitest';
import { useApp } from '../support/app.ts';
import { fixture } from '../support/fixtures.ts';
import { call, say, sql, useScriptedModel } from '../support/scripted-model.ts';
import { ask, button, field, inspect, LANGUAGES, link, retype, upload, useBrowser } from './browser.ts';

const model = useScriptedModel();
const app = useApp(() => ({ ...model.settings(), OPENAI_MODEL: 'scripted' }));
const visit = useBrowser(app);

describe.each(LANGUAGES)('in $locale', ({ locale, t }) => {
  test('a guest uploads, profiles, cleans, asks and signs up, and finds it all after a restart', async () => {
    const page = await visit({ locale });
    await button(page, 'Which five products brought the most revenue?').waitFor();
    await inspect(page, 'home');
    await button(page, t('Try a messy sample', '试试一份杂乱的示例')).click();
    await page.getByRole('columnheader', { name: t('Amount text', 'Amount 文本') }).waitFor();
    const problems = page.getByRole('link', { name: t('See what is wrong', '看看哪里有问题') });
    await problems.waitFor();
    await inspect(page, 'rows');
    await problems.click();
    await page.getByText(t('amount holds numbers as text', 'amount 把数字存成了文本')).waitFor();
    await inspect(page, 'profile');

    await link(page, t('Clean this table', '清洗这张表')).click();
    await button(page, t('Preview', '预览')).click();
    await page.getByText(t('Removed: repeats row 2', '删除：与第 2 行重复')).waitFor();
    await page.reload();
    const diff = field(page, t('Changed rows', '有变化的行'));
    expect(await diff.getByRole('cell', { name: '$1,200.00' }).locator('ins').textContent()).toBe('1200.00');
    expect(await diff.getByRole('cell', { name: 'Harbour' }).locator('del').textContent()).toBe('··Harbour Books·');
    await page.getByText(t('11 rows, 8 columns', '11 行，8 列')).waitFor();
    await inspect(page, 'clean');
    await button(page, t('Apply', '应用')).click();
    await page.getByText(t('9 rows, 8 columns', '9 行，8 列')).waitFor();

    const byCountry = 'SELECT country, sum(amount) AS sales FROM dirty_sales GROUP BY 1 ORDER BY 2 DESC';
    model.script(
      sql(byCountry.replace('amount', 'amout')),
      sql(byCountry),
      call('renderChart', { resultId: 'query_1', type: 'bar', title: 'Sales', x: 'country', y: ['sales'] }),
      say(t('China leads with $4,895.35, up 12%.', '中国最高，为 4,895.35 美元，增长 12%。')),
    );
    await link(page, t('Ask', '提问')).click();
    await ask(page, t('Which country bought most?', '哪个国家买得最多？'));
    await page
      .getByText(t('12%: No result has what this is compared with.', '12%：查询结果中没有用来比较的另一方。'))
      .waitFor();
    await page.getByText(t('1 of 2 figures checked', '2 个数字中有 1 个已与查询结果核对')).waitFor();
    await page.locator('.recharts-bar-rectangle').nth(3).waitFor({ state: 'attached' });
    await inspect(page, 'repair');
    const conversation = page.url();

    const account = { email: `${locale}@example.com`.toLowerCase(), password: 'a long password' };
    async function enter(on, way) {
      await link(on, t('Guest: keep your work', '访客：注册以保存')).click();
      await field(on, t('E-mail', '邮箱')).fill(account.email);
      await field(on, t('Password', '密码')).fill(account.password);
      await inspect(on, 'account');
      await button(on, way).click();
      await link(on, account.email).waitFor();
    }
    await enter(page, t('Create an account', '注册'));

    await page.close();
    await app.restart();
    const other = await visit({ locale });
    await enter(other, t('Sign in', '登录'));
    await other.goto(conversation);
    await other.getByText(t('A query failed, and was repaired below', '查询失败，已在下方修正')).waitFor();
    await other.getByRole('cell', { name: '4,895.35' }).waitFor();
    await link(other.getByRole('navigation'), 'dirty-sales').click();
    await other.getByRole('link', { name: t('9 rows, 8 columns', '9 行，8 列') }).click();
    await other.getByRole('columnheader', { name: t('Amount decimal', 'Amount 小数') }).waitFor();
    await button(other, t('Undo', '撤销')).click();
    await other.getByRole('gridcell', { name: '($40.00)' }).waitFor();
    await button(other, t('Redo', '重做')).click();
    await other.getByRole('gridcell', { name: '-$40.00' }).waitFor();
  });

  test('each dropped file gets its own outcome, and a bad one says what to do', async () => {
    const page = await visit({ locale });
    await upload(page, {
      'half.xlsx': fixture('imports/refuse-half-download.xlsx'),
      'book.xlsx': fixture('imports/several-sheets.xlsx'),
    });
    expect(await page.getByRole('alert').textContent()).toMatch(t(/half\.xlsx.*again/, /half\.xlsx.*重新/));
    await link(page, 'book.xlsx').waitFor();
    await inspect(page, 'uploads');
    await link(page.getByRole('navigation'), 'book').click();
    await page.getByRole('link', { name: t('2 rows, 2 columns', '2 行，2 列') }).waitFor();
    await inspect(page, 'source');
    await page.getByRole('link', { name: t('2 rows, 2 columns', '2 行，2 列') }).click();
    await page.getByRole('gridcell', { name: '杭州' }).waitFor();
  });
});

test('text from a file or a model stays text', async () => {
  const page = await visit();
  await upload(page, { 'a.csv': '<b>name</b>,n\n<img src=x onerror=alert(1)>,1\n' });
  await page.getByRole('gridcell', { name: '<img src=x onerror=alert(1)>' }).waitFor();
  model.script(say(`<script>alert(1)</script>\n\n![a](${app.url}/leak) [b](${app.url}/leak) The end.`));
  await link(page, 'Ask').click();
  await ask(page, 'Hello');
  await page.getByText('The end.').waitFor();
  expect(await page.locator('.answer :is(img, a, script)').count()).toBe(0);
});

test('with no model, the page says how to set a key, and SQL still runs and is completed', async () => {
  await app.restart({ OPENAI_API_KEY: '', LOCAL_MODEL: '/nowhere/model.gguf' });
  const page = await visit();
  await page.getByRole('button', { name: 'Which five products' }).click();
  expect(await page.getByRole('alert').textContent()).toMatch(/model\.gguf, does not exist.*OPENAI_API_KEY/);
  await inspect(page, 'no-model');
  await link(page.getByRole('navigation'), 'Retail demo').click();
  await link(page, 'SQL').click();
  await retype(page, 'SELECT * FROM ');
  await page.keyboard.type('regi');
  await page.getByRole('option', { name: 'regions' }).click();
  await page.keyboard.press('Control+Enter');
  await page.getByText('7 rows').waitFor();
  await inspect(page, 'sql');
});
