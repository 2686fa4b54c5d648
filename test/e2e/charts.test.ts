import { join } from 'node:path';
import { expect, test } from 'vitest';
import { salesStory } from '../support/sales-story.ts';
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
  picture,
  upload,
  useBrowser,
} from './browser.ts';

const app = useSharedApp();
const visit = useBrowser(app);

const apiOf =
  (page) =>
  async (path, data, method = 'post') =>
    (await page.request[method](`${app.url}/api/${path}`, { data, headers: { origin: app.url } })).json();
const tile = (page, name) => page.getByRole('figure', { name, exact: true });
const boxesOf = (locator) => locator.evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
const ticks = (figure, axis) => figure.locator(`.recharts-${axis}Axis-tick-labels text`).allTextContents();

const rowsOf = (columns, ...rows) => `SELECT * FROM (VALUES (${rows.join('), (')})) AS given(${columns})`;
const MONTHS = rowsOf(
  'month, amount, orders',
  `TIMESTAMPTZ '2025-05-01', 738.3001856356420433, 9`,
  `'2025-04-01', -200, 4`,
  `'2025-02-01', 1500, 12`,
  `'2025-01-01', 900, 7`,
);
const SIGNED = rowsOf('name, income, refunds', `'North', 100, -40`, `'South', -30, 50`, `NULL, 20, NULL`);
const LONG = `SELECT '华东地区上海市浦东新区张江高科技园区第' || n || '分公司' AS name, 13 - n AS amount, n * 1000 AS other FROM generate_series(1, 12) AS n`;
const MANY = `SELECT 'Product ' || n AS name, (n * 37) % 101 - 20 AS amount, n AS other FROM generate_series(1, 200) AS n`;
const ONE = rowsOf('name, amount, other', `'Only', 1234567.891, 1000000`);
const GRID = `SELECT 'Shop ' || a AS name, DATE '2025-01-01' + 31 * (9 - b) - extract(day FROM DATE '2025-01-01' + 31 * (9 - b))::int + 1 AS month, nullif((a * b) % 11 - 3, 0) * 125 AS amount FROM generate_series(1, 5) a, generate_series(1, 6) b`;
const POINTS = rowsOf('price, weight', '1000.5, 20', '1001, NULL', 'NULL, 5', '1002.25, 30', '1003, 25');
const of = (type, x, y, more) => ({ type, x, y: y.split(' '), ...more });

const GALLERY = {
  'line, backwards with a gap': [MONTHS, of('line', 'month', 'amount')],
  'bars over time': [MONTHS, of('bar', 'month', 'amount')],
  combo: [MONTHS, of('combo', 'month', 'amount orders', { secondAxis: ['orders'] })],
  area: [MONTHS, of('area', 'month', 'amount')],
  'stack of both signs': [SIGNED, of('bar', 'name', 'income refunds', { stacked: true })],
  waterfall: [SIGNED, of('waterfall', 'name', 'income')],
  'long bars': [LONG, of('bar', 'name', 'amount')],
  'long pie': [LONG, of('pie', 'name', 'amount')],
  'long combo': [LONG, of('combo', 'name', 'amount other', { secondAxis: ['other'] })],
  'long waterfall': [LONG, of('waterfall', 'name', 'amount')],
  '200 bars': [MANY, of('horizontalBar', 'name', 'amount')],
  '200 in a line': [MANY, of('line', 'name', 'amount')],
  scatter: [POINTS, of('scatter', 'price', 'weight')],
  times: [
    rowsOf('at, n', `TIMESTAMP '2025-01-03 09:30', 3`, `'2025-01-01 08:00', 1`, `'2025-01-01 11:15', 5`),
    of('line', 'at', 'n'),
  ],
  heatmap: [GRID, of('heatmap', 'name', 'amount', { series: 'month' })],
  pivot: [GRID, of('pivot', 'name', 'amount', { series: 'month' })],
  'kpi over time': [MONTHS, of('kpi', 'month', 'amount')],
  'kpi of two': [ONE, of('kpi', 'name', 'amount other')],
  'one point': [ONE, of('line', 'name', 'amount')],
  'one slice': [ONE, of('pie', 'name', 'amount')],
  figure: [ONE, of('figure', 'name', 'amount')],
  empty: [`${ONE} WHERE false`, of('pie', 'name', 'amount')],
};

test('awkward data is drawn truthfully in every type, and prints whole', async () => {
  const page = await visit({ refusals: [500, 500, 500] });
  await link(page, 'Retail demo').first().waitFor();
  const api = apiOf(page);
  const [{ id: sourceId }] = (await api('sources', undefined, 'get')).sources;
  const { id } = await api('boards', { name: 'Gallery' });
  for (const [title, [sql, chart]] of Object.entries(GALLERY))
    expect(await api(`boards/${id}/tiles`, { sourceId, title, sql, chart: { ...chart, title } })).toHaveProperty('id');
  await page.goto(`${app.url}/boards/${id}`);
  await tile(page, 'empty').getByText('No rows.').waitFor();
  await expect.poll(() => page.locator('.recharts-wrapper').count()).toBe(16);
  await picture(page, 'gallery', 5600);

  const line = tile(page, 'line, backwards with a gap');
  expect((await ticks(line, 'x')).map((tick) => tick.replace(/\s/, ' '))).toEqual(
    ['Jan', 'Feb', 'Mar', 'Apr', 'May'].map((month) => `${month} 2025`),
  );
  await line.getByText('No rows for Mar 2025.').waitFor();
  expect((await line.locator('.recharts-line-curve').getAttribute('d')).match(/M/g)).toHaveLength(2);

  const bars = (await boxesOf(tile(page, 'stack of both signs').locator('.recharts-bar-rectangle path'))).filter(
    ({ height }) => height > 0,
  );
  const [income, refund] = bars.filter(({ x }) => x === bars[0].x);
  expect([refund.top - income.bottom, refund.height / income.height]).toEqual([
    expect.closeTo(0, 0),
    expect.closeTo(0.4, 1),
  ]);

  const scatter = tile(page, 'scatter');
  expect(await scatter.locator('.recharts-scatter-symbol').count()).toBe(3);
  expect(await scatter.innerText()).toMatch(/price.*weight.*Not drawn, for an empty value: 2 rows/s);
  for (const [name, axis, count] of [
    ['200 bars', 'y', 200],
    ['200 in a line', 'x', 200],
    ['long bars', 'y', 12],
    ['long combo', 'x', 12],
  ])
    expect(new Set(await ticks(tile(page, name), axis)).size, name).toBe(count);
  const [first, second, last] = await boxesOf(tile(page, 'times').locator('.recharts-line-dot'));
  expect((second.x - first.x) / (last.x - first.x)).toBeCloseTo(3.25 / 49.5, 2);
  expect(await tile(page, 'kpi over time').innerText()).toMatch(
    /May 2025\s+738\.30\s+▲ \+938\.30 against -200 for Apr 2025/,
  );
  expect(await tile(page, 'kpi of two').innerText()).toContain('+234,567.891 (+23.5%) against 1,000,000 for other');

  await choose(page, 'Chart type', 'Waterfall', line);
  await line.getByText('Total of these').waitFor();
  await page.reload();
  await line.getByText('Total of these').waitFor();

  await page.evaluate('window.print = () => { window.isPrinting = true; }');
  await choose(page, 'More', 'Print, or save as PDF');
  await expect.poll(() => page.evaluate('window.isPrinting'), { timeout: 20_000 }).toBe(true);
  const path = process.env.SCREENSHOTS && join(process.env.SCREENSHOTS, 'gallery.pdf');
  const pages = String(await page.pdf({ path, preferCSSPageSize: true })).match(/\/Type \/Page\b/g).length;
  expect(pages).toBeGreaterThan(3);
  expect(pages).toBeLessThan(8);
  await button(page, 'More').waitFor();

  const { tiles } = await api(`boards/${id}`, undefined, 'get');
  await page.route(`**/tiles/${tiles[0].id}`, (route) =>
    route.request().method() === 'GET' ? route.fulfill({ status: 500 }) : route.continue(),
  );
  await choose(page, 'Chart type', 'Line', line);
  await line.getByRole('alert').waitFor();
  expect(await line.locator('svg.recharts-surface').count()).toBe(0);
});

test.each(LANGUAGES)(
  'a fall is explained, and its board is filtered, arranged, frozen and shared, in $locale',
  async ({ locale, t }) => {
    const months = salesStory(3, (sale, luck) => (sale.region !== 'East' || luck > 0.8) && sale);
    const money = (sales) =>
      (sales.reduce((sum, { cents }) => sum + cents, 0) / 100).toLocaleString('en', { minimumFractionDigits: 2 });
    const page = await visit({ locale });
    const more = (item) => choose(page, t('More', '更多'), item);
    const save = () => button(dialog(page), t('Save', '保存')).click();
    await upload(page, {
      'sales.csv': `Day,Region,Channel,Amount\n${months
        .flat()
        .map(({ day, region, channel, cents }) => `${day},${region},${channel},${(cents / 100).toFixed(2)}\n`)
        .join('')}`,
    });
    await link(page, t('Ask', '提问')).click();
    const sourceId = page.url().split('/').at(-1);
    const amount = { table: 'sales', aggregate: 'sum', column: 'amount' };
    const [byMonth, byRegion] = [
      { table: 'sales', column: 'day', grain: 'month' },
      { table: 'sales', column: 'region' },
    ];
    const explore = (plan) =>
      page.goto(`${app.url}/sources/${sourceId}/explore?${new URLSearchParams({ plan: JSON.stringify(plan) })}`);

    await explore({ measures: [amount], by: [byMonth] });
    await button(page, t('Why did it change?', '为什么变了？')).click();
    await dialog(page)
      .getByText(`${money(months[0])} → ${money(months[1])}`)
      .waitFor();
    expect(await dialog(page).locator('b').innerText()).toMatch(/^Region(: |：)East \(-[\d,.]+\)$/);
    await dialog(page).locator('.recharts-bar-rectangle').nth(4).waitFor({ state: 'attached' });
    await inspect(page, 'why');

    await explore({ measures: [{ ...amount, aggregate: 'average' }], by: [byRegion, byMonth] });
    await choose(page, t('Chart type', '图表类型'), t('Pivot table', '透视表'));
    await page.reload();
    const mean = (months.flat().reduce((sum, { cents }) => sum + cents, 0) / months.flat().length / 100).toFixed(2);
    await expect.poll(() => page.getByRole('figure').getByRole('cell').last().innerText()).toBe(mean);
    await button(page, t('Pin the chart to a board', '把图表固定到看板')).click();
    await field(page, t('Title', '标题')).fill('Averages');
    await field(page, t('Name of the new board', '新看板的名称')).fill('Monthly');
    await button(page, t('Pin', '固定')).click();
    await link(page, t('Open the board', '打开看板')).click();
    const path = `boards/${page.url().split('/').at(-1)}`;
    const api = apiOf(page);
    await api(`${path}/tiles`, {
      sourceId,
      title: 'Total',
      sql: 'SELECT sum(amount) FROM sales',
      chart: { type: 'figure', title: '', x: 'sum', y: ['sum'] },
    });
    await api(`${path}/tiles`, { sourceId, title: 'Apart', sql: 'SELECT 1 AS one' });
    await more(t('Add a text', '添加文字'));
    await field(page, t('Title', '标题')).fill('Summary');
    await field(page, t('Text, in Markdown', '正文（Markdown）')).fill('**East** fell. <img src=x> 华东下降。');
    await save();
    await more(t('Choose filters', '选择筛选项'));
    for (const name of ['sales.day', 'sales.region']) await field(page, name).check();
    await save();

    const titles = () => page.getByRole('figure').evaluateAll((all) => all.map((one) => one.ariaLabel));
    await tile(page, 'Summary').getByTitle(t('Drag to move', '拖动以移动')).dragTo(tile(page, 'Averages'));
    await expect.poll(titles).toEqual(['Summary', 'Averages', 'Total', 'Apart']);
    const corner = await tile(page, 'Total')
      .locator('..')
      .getByTitle(t('Drag to resize', '拖动以调整大小'))
      .boundingBox();
    await page.mouse.move(corner.x + 8, corner.y + 8);
    await page.mouse.down();
    await page.mouse.move(corner.x - 240, corner.y + 8, { steps: 3 });
    await page.mouse.up();
    await expect
      .poll(async () => (await api(path, undefined, 'get')).tiles.map(({ width }) => width))
      .toEqual([4, 2, 1, 2]);

    const narrow = async (reader, label, act) => {
      await reader.getByRole('button', { name: new RegExp(`^${label}[:：]`) }).click();
      await act(dialog(reader));
      await button(dialog(reader), t('Show', '显示')).click();
    };
    await narrow(page, 'Day', (form) => field(form, t('Period', '期间')).selectOption('2025-02'));
    await tile(page, 'Total').getByText(money(months[1])).waitFor();
    await tile(page, 'Apart').getByText(t('does not apply to this tile', '对这张卡片不起作用')).waitFor();
    await tile(page, 'Total').getByText(t('Data as of', '数据更新于')).waitFor();
    await inspect(page, 'filtered-board');
    const east = months[1].filter(({ region }) => region === 'East');
    await button(
      tile(page, 'Averages'),
      (east.reduce((sum, { cents }) => sum + cents, 0) / east.length / 100).toFixed(2),
    ).click();
    await dialog(page)
      .getByText(t(`Behind it: ${east.length} rows`, `对应的数据：${east.length} 行`))
      .waitFor();
    await page.keyboard.press('Escape');
    expect((await downloaded(page, () => more(t('Export as Excel', '导出为 Excel')))).toString('latin1', 0, 2)).toBe(
      'PK',
    );

    const reader = await visit({ locale, url: (await api('shares', { boardId: path.split('/')[1] })).url });
    await narrow(reader, 'Region', (form) => field(form, 'East').check());
    await tile(reader, 'Total')
      .getByText(money(months.flat().filter(({ region }) => region === 'East')))
      .waitFor();

    await more(t('Take a snapshot', '保存快照'));
    await save();
    await page.getByRole('heading', { name: 'Monthly 2025-02' }).waitFor();
    const { tables } = await api(`sources/${sourceId}`, undefined, 'get');
    await api(`tables/${tables[0].id}`, undefined, 'delete');
    await page.reload();
    await tile(page, 'Total').getByText(money(months[1])).waitFor();
    await inspect(page, 'snapshot');
  },
);
