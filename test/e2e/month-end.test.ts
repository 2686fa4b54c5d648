import { expect, test } from 'vitest';
import { say } from '../support/scripted-model.ts';
import { useSharedAppWithModel } from '../support/shared-app.ts';
import {
  button,
  choose,
  dialog,
  downloaded,
  field,
  inspect,
  LANGUAGES,
  link,
  retype,
  upload,
  useBrowser,
} from './browser.ts';

const { app, model } = useSharedAppWithModel();
const visit = useBrowser(app);

// The manual's walk-through. What it should come to is worked out here, in cents.
const CENTS = { 'T-1': 435, 'T-2': 1299, 'T-3': 705, 'T-4': 2150 };
const MONTHS = Array.from({ length: 13 }, (_, index) => new Date(Date.UTC(2025, index)).toISOString().slice(0, 7));
const ORDERS = MONTHS.flatMap((month, index) =>
  Array.from({ length: 9 }, (_, n) => {
    const [code, qty] = [
      `T-${1 + ((index + n) % 3) + Number(index === 12 && n === 0) * 3}`,
      1 + ((index * 7 + n * n) % 9),
    ];
    const day = `${month}-${String(1 + 3 * n + Number(n === 8) * 3).padStart(2, '0')}`;
    return {
      ref: `SO-${1000 + 9 * index + n}`,
      month,
      day,
      region: n % 2 ? 'North' : 'South',
      code,
      qty,
      cents: qty * CENTS[code],
    };
  }),
);
const YEAR = ORDERS.slice(0, 108);
const money = (cents) => (cents / 100).toFixed(2);
const total = (rows) => rows.reduce((sum, { cents }) => sum + cents, 0);

function exportOf(index) {
  const header =
    index < 4
      ? 'Order no,Date,Region,Code,Qty'
      : index < 8
        ? 'Order no,Date,Region,Code,Quantity'
        : 'Order number,Date,Region,Product code,Quantity,Channel';
  const lines = ORDERS.filter(({ month }) => month === MONTHS[index]).map(({ ref, day, region, code, qty }) =>
    [ref, day, region, code, qty, ...(index < 8 ? [] : ['web'])].join(),
  );
  return { [`sales ${MONTHS[index]}.csv`]: `${header}\n${lines.join('\n')}\n` };
}

/** One order is unpaid, one is short by a cent and one by a fee, and one payment is for nothing known. */
const PAYMENTS = [
  ...YEAR.slice(1).map(({ ref, cents }, index) => ({ ref, cents: cents - ([1, 150][index] ?? 0) })),
  { ref: 'INTEREST', cents: 321 },
];
const FILES = {
  ...Object.assign({}, ...MONTHS.slice(0, 12).map((_, index) => exportOf(index))),
  'prices.csv': `Code,Product,Price\nT-1,Green tea,4.35\nT-2,Oolong,12.99\nT-3,Rooibos,7.05\n`,
  'budget.csv': `Line,${MONTHS.slice(0, 12)}\nRevenue,${Array(12).fill(350)}\n`,
  'bank.csv': `Reference,Paid in\n${PAYMENTS.map(({ ref, cents }) => `${ref},${money(cents)}\n`).join('')}`,
};

test.each(LANGUAGES)(
  'a month-end is done once, and a thirteenth month flows through it, in $locale',
  async ({ locale, t }) => {
    const page = await visit({ locale });
    const more = (item) => choose(page, t('More', '更多'), item);
    const set = async (settings) => {
      for (const [label, value] of Object.entries(settings)) {
        const control = field(dialog(page), label);
        if (value === true) await control.check();
        else if (await control.evaluate(({ tagName }) => tagName === 'SELECT')) await control.selectOption(value);
        else await control.fill(value);
      }
    };
    const submit = async (settings, action) => {
      await set(settings);
      await button(dialog(page), action).click();
    };
    const make = async (name, settings = {}) => {
      await submit({ ...settings, [t('Name of the new table', '新表的名称')]: name }, t('Make the table', '生成表'));
      await page.getByRole('heading', { name, exact: true }).waitFor();
    };
    const apply = async () => {
      await button(page, t('Apply', '应用')).click();
      await link(page, t('See its checks', '查看校验结果')).waitFor();
    };
    const home = () =>
      page
        .getByRole('navigation', { name: t('Main', '主导航') })
        .getByRole('link', { name: /^sales/ })
        .click();
    const open = async (table) => {
      await home();
      await page
        .getByRole('main')
        .getByRole('link', { name: new RegExp(`^${table} \\d`) })
        .click();
      await page.getByRole('heading', { name: table, exact: true }).waitFor();
    };
    const tally = async () => {
      const lines = await page
        .getByRole('region', { name: t('How the rows matched', '匹配情况汇总') })
        .getByRole('row')
        .allInnerTexts();
      return lines.slice(1).map((line) => line.replaceAll(',', '').split('\t').join('|'));
    };
    const line = (name, rows, left, right) => [name, rows, money(left), money(right), money(left - right)].join('|');
    const of = (label, chinese, table) => t(`${label} in ${table}`, `${table} 的${chinese}`);
    const [preview, using, all] = [t('Preview', '预览'), t('Use these', '按此导入'), t('In all', '合计')];

    await upload(page, FILES);
    await button(page, t('Combine them', '合并为一张表')).click();
    await inspect(page, 'combine');
    await button(dialog(page), t('Combine', '合并')).click();
    expect(await field(dialog(page), 'Quantity').inputValue()).toBe('qty');
    await button(dialog(page), using).click();
    expect(await field(dialog(page), 'Product code').inputValue()).toBe('code');
    await inspect(page, 'mapping');
    await button(dialog(page), using).click();
    await page.getByText(t('now has 108 rows', '现在有 108 行')).waitFor();
    await page.getByText(t('4 tables', '4 张表'), { exact: true }).waitFor();
    await inspect(page, 'combined');

    await open('sales');
    await more(t('Look up columns in another table', '从另一张表查找列'));
    await set({ [t('Look in', '到这张表中查找')]: 'prices', price: true });
    await inspect(page, 'lookup');
    await make('priced');
    await more(t('Add a column by a formula', '用公式添加列'));
    await set({ [t('New column', '新列')]: 'Revenue', [t('Formula', '公式')]: 'ROUND([Qty] * [Cost], 2)' });
    await inspect(page, 'formula');
    await button(dialog(page), preview).click();
    await page.getByRole('alert').getByText(t('at character 15', '第 15 个字符')).waitFor();
    await button(page, t('Edit', '编辑')).click();
    await submit({ [t('Formula', '公式')]: 'ROUND([Qty] * [Price], 2)' }, preview);
    await button(page, t('Apply', '应用')).waitFor();
    model.script(
      say(JSON.stringify({ steps: [{ kind: 'formula', name: 'Month', formula: 'TEXT([date], "yyyy-mm")' }] })),
    );
    await field(page, t('Or say what to do', '或者直接说要怎么处理')).fill(t('Add the month', '加一列月份'));
    await page.keyboard.press('Enter');
    await page.getByRole('columnheader', { name: 'month' }).first().waitFor();
    await inspect(page, 'asked-steps');
    await apply();

    await open('budget');
    await link(page, t('Clean', '清洗')).click();
    await choose(page, t('Add a step', '添加步骤'), t('Turn columns into rows', '把列转成行'));
    for (const box of (await dialog(page).getByRole('checkbox').all()).slice(1)) await box.check();
    await submit(
      {
        [t('New column for their names', '存放原列名的新列')]: 'Month',
        [t('New column for their values', '存放值的新列')]: 'Budget',
      },
      preview,
    );
    await apply();

    await home();
    const plan = {
      measures: [{ table: 'priced', aggregate: 'sum', column: 'revenue' }],
      by: [{ table: 'priced', column: 'month' }],
    };
    await page.goto(`${page.url()}/explore?${new URLSearchParams({ plan: JSON.stringify(plan) })}`);
    await button(page, t('Save as a table', '保存为表')).click();
    await make('actuals');
    const [comparing, right] = [t('Compare two tables', '核对两张表'), t('Right table', '右表')];
    await more(comparing);
    await make('variance', {
      [right]: 'budget',
      [of('Amount', '金额', 'actuals')]: { index: 1 },
      [of('Amount', '金额', 'budget')]: 'budget',
    });
    await expect.poll(async () => (await tally()).at(-1)).toBe(line(all, 12, total(YEAR), 420_000));

    await open('priced');
    await more(comparing);
    await set({
      [right]: 'bank',
      [of('Key', '键', 'priced')]: 'order_no',
      [of('Key', '键', 'bank')]: 'reference',
      [of('Amount', '金额', 'priced')]: 'revenue',
      [of('Amount', '金额', 'bank')]: 'paid_in',
      [t('Amount tolerance', '金额允许相差')]: '0.05',
    });
    await inspect(page, 'compare');
    await make('reconciled');
    const matched = total(YEAR) - YEAR[0].cents - YEAR[2].cents;
    const reconciled = (unpaid) => [
      line(t('differs', '不一致'), 1, YEAR[2].cents, YEAR[2].cents - 150),
      line(t('left only', '仅左表有'), unpaid.length, total(unpaid), 0),
      line(t('right only', '仅右表有'), 1, 0, 321),
      line(t('matched', '已匹配'), 106, matched, matched - 1),
      line(all, 108 + unpaid.length, matched + YEAR[2].cents + total(unpaid), total(PAYMENTS)),
    ];
    await expect.poll(tally).toEqual(reconciled([YEAR[0]]));
    await inspect(page, 'reconciled');

    // January has a product that the price list lacks, which is said at the far end of the chain.
    await home();
    await upload(page, exportOf(12));
    await button(page, t('Add to sales', '加入 sales')).click();
    await button(dialog(page), t('Combine', '合并')).click();
    await page.getByText(t('now has 117 rows', '现在有 117 行')).waitFor();
    await open('variance');
    const unmatched = page.getByText(t('1 row found no match in prices', '有 1 行在 prices 中没有匹配'));
    await unmatched.waitFor();
    await inspect(page, 'variance');
    await open('prices');
    await button(page, t('Add a row', '添加一行')).click();
    await dialog(page).getByRole('textbox').first().fill('T-4');
    await dialog(page).getByRole('textbox').last().fill('21.50');
    await page.keyboard.press('Enter');
    await page.getByText(t('4 rows, 3 columns', '4 行，3 列')).waitFor();
    await more(t('Rename', '重命名'));
    await submit({ [t('Name', '名称')]: 'Price list' }, t('Save', '保存'));
    await page.getByRole('heading', { name: 'price_list' }).waitFor();
    await more(t('Delete', '删除'));
    await expect
      .poll(() =>
        dialog(page)
          .getByRole('listitem')
          .filter({ hasText: t('Table: ', '表：') })
          .count(),
      )
      .toBe(4);
    await inspect(page, 'dependents');
    await button(dialog(page), t('Cancel', '取消')).click();

    await open('variance');
    await expect
      .poll(async () => (await tally()).at(-1), { timeout: 20_000 })
      .toBe(line(all, 13, total(ORDERS), 420_000));
    expect(await unmatched.count()).toBe(0);
    await open('reconciled');
    await expect.poll(tally, { timeout: 20_000 }).toEqual(reconciled([YEAR[0], ...ORDERS.slice(108)]));
    await link(page, t('left only', '仅左表有')).click();
    await page.getByText(t('10 rows found', '找到 10 行')).waitFor();

    await open('actuals');
    const csv = await downloaded(page, () => more(t('Export as CSV', '导出为 CSV')));
    const months = String(csv)
      .trim()
      .split('\r\n')
      .slice(1)
      .map((row) => row.split(','))
      .sort();
    expect(months.map(([month, sum]) => [month, Number(sum).toFixed(2)])).toEqual(
      MONTHS.map((month) => [month, money(total(ORDERS.filter((order) => order.month === month)))]),
    );
  },
);

test('a long result is downloaded whole, saved, stacked, and changed after it has failed', async () => {
  const page = await visit();
  await upload(page, { 'rates.csv': 'Name,Rate\nLow,2\n' });
  await link(page, 'Ask').click();
  await link(page, 'SQL').click();
  await retype(page, 'SELECT name, n / rate AS part FROM rates, generate_series(1, 1500) AS n');
  await button(page, 'Run').click();
  await button(page, 'Download all rows').click();
  expect(
    String(await downloaded(page, () => button(dialog(page), 'Download').click()))
      .trim()
      .split('\n'),
  ).toHaveLength(1501);
  await button(page, 'Save as a table').click();
  await field(page, 'Name of the new table').fill('parts');
  await page.keyboard.press('Enter');
  await page.getByText('1,500 rows, 2 columns').waitFor();
  expect(await button(page, 'Add a row').count()).toBe(0);
  const parts = page.url();
  await choose(page, 'More', 'Stack tables');
  await field(page, 'rates').check();
  await button(page, 'Make the table').click();
  await page.getByText('1,501 rows, 4 columns').waitFor();

  await link(page, 'Details').click();
  await link(page.getByRole('main'), 'rates').click();
  await link(page, 'Clean').click();
  await choose(page, 'Add a step', 'Remove columns');
  await field(dialog(page), 'rate').check();
  await button(dialog(page), 'Preview').click();
  await page.getByText('Table: stacked').waitFor();
  await button(page, 'Apply').click();
  await link(page, 'See its checks').waitFor();
  await page.goto(parts);
  await link(page, 'See how it is made').click();
  await inspect(page, 'failed-refresh');
  await button(page, 'Change it').click();
  await retype(page, 'SELECT name FROM rates');
  await button(dialog(page), 'Save').click();
  await page.getByText('1 row, 1 column').waitFor();
  expect(await page.getByRole('alert').count()).toBe(0);
});
