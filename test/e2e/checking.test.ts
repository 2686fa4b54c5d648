import { expect, test } from 'vitest';
import { call, say, sql } from '../support/scripted-model.ts';
import { useSharedAppWithModel } from '../support/shared-app.ts';
import { ask, button, inspect, LANGUAGES, link, upload, useBrowser } from './browser.ts';

const { app, model } = useSharedAppWithModel();
const visit = useBrowser(app);
const BY_CITY = sql('SELECT city, sum(revenue) AS revenue FROM shops GROUP BY 1 ORDER BY 2 DESC');
const SHOPS = 'city,revenue\nLyon,400\nLyon,500\nPorto,570\nGraz,30\n';

async function askAbout(page, t, files, ...replies) {
  await upload(page, files);
  await link(page, t('Ask', '提问')).click();
  model.script(...replies);
  await ask(page, t('How did the shops do?', '各门店的情况如何？'));
}

const marks = (page) =>
  page
    .locator('[data-state]:is(.answer *):visible')
    .evaluateAll((all) => all.map((one) => `${one.textContent} ${one.dataset.state}`));

test.each(LANGUAGES)('each figure shows its own state, its cells and its working ($locale)', async ({ locale, t }) => {
  const page = await visit({ locale });
  const answer = t(
    'Lyon took **900**, which is 330 more than Porto.\n\n- Graz: 900\n- Nantes: 12',
    'Lyon 的收入为 **900**，比 Porto 多 330。\n\n- Graz：900\n- Nantes：12',
  );
  await askAbout(page, t, { 'shops.csv': SHOPS }, BY_CITY, say(answer), say(answer));
  await page.getByText(t('2 of 4 figures checked', '4 个数字中有 2 个已与查询结果核对')).waitFor();
  await page.reload();
  await page.getByText('900 − 570 = 330').waitFor();
  expect(await marks(page)).toEqual(['900 checked', '330 checked', '900 contradicted', '12 unchecked']);
  expect(await page.locator('.answer ins').textContent()).toBe('30');
  expect(await page.getByRole('alert').textContent()).toContain(t('The result gives 30', '查询结果是 30'));

  await button(page.locator('.answer'), '330').click();
  expect(await page.locator('td[aria-current]').allTextContents()).toEqual(['900', '570']);
  await inspect(page, 'checked');
});

test('a corrected answer takes the place of the first, which can still be read', async () => {
  const page = await visit();
  await askAbout(page, LANGUAGES[0].t, { 'shops.csv': SHOPS }, BY_CITY, say('Porto took 900.'), say('Porto took 570.'));
  await page.getByText('1 figure checked').waitFor();
  expect(await marks(page)).toEqual(['570 checked']);
  await page.getByText('the model corrected it').click();
  expect(await marks(page)).toEqual(['900 contradicted', '570 checked']);
  await inspect(page, 'corrected');
});

test.each(LANGUAGES)('a repeated sum has no tick, and its caveat can be accepted ($locale)', async ({ locale, t }) => {
  const page = await visit({ locale });
  const joined = sql('SELECT sum(a.revenue) AS revenue FROM shops a JOIN shops b USING (city)');
  await askAbout(page, t, { 'shops.csv': SHOPS }, joined, say(t('Revenue was 2,400.', '收入为 2,400。')));
  const accept = button(page, t('Accept', '接受'));
  await accept.waitFor();
  expect(await marks(page)).toEqual(['2,400 unchecked']);
  await inspect(page, 'repeated');
  await accept.click();
  await accept.waitFor({ state: 'detached' });
  expect(await marks(page)).toEqual(['2,400 unchecked']);

  await link(page.getByRole('main'), 'shops').click();
  await link(page, t('Knowledge', '业务知识')).click();
  await page.getByText(t('more than once', '重复计算')).waitFor();
  await inspect(page, 'accepted');
  await button(page, t('Warn again', '恢复提示')).click();
  await page.getByText(t('more than once', '重复计算')).waitFor({ state: 'detached' });
});

test('a board says once what is wrong with the table of its tiles', async () => {
  const page = await visit();
  await upload(page, { 'shops.csv': `${SHOPS}Total,1500\n` });
  await link(page, 'Ask').waitFor();
  const api = async (path, data) =>
    (
      await page.request.fetch(`${app.url}/api/${path}`, {
        method: data ? 'POST' : 'GET',
        data,
        headers: { origin: app.url },
      })
    ).json();
  const sourceId = (await api('sources')).sources.find(({ kind }) => kind === 'upload').id;
  const { id } = await api('boards', { name: 'Shops' });
  for (const title of ['sum', 'avg', 'max'])
    await api(`boards/${id}/tiles`, { sourceId, title, sql: `SELECT ${title}(revenue) FROM shops`, chart: null });
  await page.goto(`${app.url}/boards/${id}`);
  await page.getByLabel('Result', { exact: true }).nth(2).waitFor();
  expect(await page.getByText('holds a total of other rows').count()).toBe(1);
  await inspect(page, 'board-caveats');
});

test.each(LANGUAGES)(
  'a dropped value loses its tick, and what the data lacks is named ($locale)',
  async ({ locale, t }) => {
    const page = await visit({ locale });
    await upload(page, { 'shops.csv': SHOPS });
    await link(page, t('Ask', '提问')).click();
    model.script(sql('SELECT sum(revenue) AS revenue FROM shops'), say(t('The revenue is 1,500.', '收入是 1,500。')));
    await ask(page, t('What did Porto take?', 'Porto 的收入是多少？'));
    await page.getByText(t('The question says “Porto”', '问题中提到了“Porto”')).waitFor();
    expect(await marks(page)).toEqual(['1,500 unchecked']);

    model.script(call('cannotSay', { missing: t('costs', '成本') }));
    await ask(page, t('And the profit?', '利润呢？'));
    await page.getByText(t('No figure is given', '这里不给出数字')).waitFor();
    await page.reload();
    await page.getByText(t('What it lacks: costs.', '缺少的是：成本。')).waitFor();
    await inspect(page, 'cannot-say');
  },
);
