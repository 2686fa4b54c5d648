import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { replyFor, tryClaims } from '../../../eval/claims/try-claims.ts';
import { answered, unmark } from '../../support/answers.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const FILES = {
  shops: `City,Day,Revenue (EUR),Orders
Lyon,2025-03-01,40000,100
Lyon,2025-04-01,50000,110
Porto,2025-03-01,30000,150
Porto,2025-04-01,27000,90
Graz,2025-03-01,2019,20
Graz,2025-04-01,981,30
`,
  studios: 'id,studio,revenue_millions,share\n4711,Kite,1234.5,0.3524\n815,27-Inch Films,88,0.0251\n',
  门店: '区域,月份,销售额（元）,订单数\n华东,2025-03,100000000,2300\n华东,2025-04,23460000,1700\n华南,2025-03,30000000,900\n华南,2025-04,45000000,1100\n',
};
let user;
let sourceId;
const tables = {};

beforeAll(async () => {
  user = await app.guest();
  sourceId = await user.newSource();
  for (const [name, text] of Object.entries(FILES))
    tables[name] = await user.import(text, { name: `${name}.csv`, sourceId });
});

const BY_CITY = 'SELECT city, sum(revenue_eur) AS revenue, sum(orders) AS orders FROM shops GROUP BY 1 ORDER BY 2 DESC';
const figuresOf = async (sql, answer, question) =>
  (await answered(model, user, sourceId, { sql, answer, question })).figures;

describe.each([
  [
    BY_CITY,
    [
      'Lyon took [€90,000], or [90K], or [0.09 million].',
      'Lyon took {€90,001}.',
      'Porto took {€90,000}.',
      'Lyon took {$90,000}.',
      'Lyon took {90,000 million}.',
      'Lyon had {90,000} orders.',
      'Lyon had {€210} orders.',
      'Porto took about [€60,000], and Lyon roughly {€70,000}.',
      'Lyon took more than [€85,000], and Porto more than {€60,000}.',
      'Lyon ([€90,000]) and Porto ([€57,000]) lead, together making up [98%].',
      'Lyon has the highest revenue, [€90,000] or [60%] of the [€150,000] total.',
      'Lyon took [30 times] as much as the lowest, Graz ([€3,000]).',
      'Lyon orders are [60%] of the revenue.',
      'Lyon orders are {42%} of the revenue.',
      'Orders came to [210] in Lyon. Revenue there was [€90,000], or [€428.57] per order.',
      'Revenue across different cities:\n- Lyon: [90,000]',
      'Lyon, not Porto, took [€90,000].',
      'Graz was higher, at {€3,000}.',
      'Lyon lost <€90,000>.',
      'Lyon spent <€90,000>.',
      'Lyon will take <€90,000>.',
      'Online revenue in Lyon was <€90,000>.',
      'Lyon took <33,000> more than Nantes.',
      'Lyon and Porto took [90,000] and [57,000] respectively.',
      'Porto and Lyon took {90,000} and {57,000} respectively.',
      'Lyon is [33,000] ahead of Porto.',
      'Porto is {33,000} ahead of Lyon.',
      'Lyon holds [60%] of the revenue, and Graz {3%}.',
      'Lyon took [30 times] as much as Graz.',
      'Together the cities took [150,000] from [500] orders.',
      'Lyon and Graz together took [93,000].',
      'Revenue per order was [237.50] in Porto.',
      'Porto has the most orders, [240].',
      'Porto has the highest revenue, {57,000}.',
      'Lyon has the [highest] revenue.',
      'Lyon has the {most} orders.',
      'Lyon leads with [90,000], followed by Porto with [57,000].',
      'Lyon leads with [90,000], followed by Graz with {3,000}.',
      'The top 2 by revenue:\n1. Lyon: [90,000]\n2. Porto: [57,000]',
      'The top 2 by revenue:\n1. Porto: {57,000}\n2. Lyon: {90,000}',
      '| City | Revenue | Orders |\n|---|---|---|\n| Lyon | [90,000] | {240} |\n| Porto | [57,000] | {210} |',
      'Nantes took <90,000>.',
      'Lyon refunded <90,000>.',
      'Lyon took <90,000> in April.',
      'Lyon made a profit of <90,000>.',
      'There are [3] cities.',
    ],
  ],
  [
    `${BY_CITY} LIMIT 2`,
    [
      'Lyon is the largest, with [90,000].',
      'Porto is the smallest, with <57,000>.',
      'Total revenue was <147,000>.',
      'Lyon holds <61.2%> of the revenue.',
      'Lyon and Porto together took [147,000].',
    ],
  ],
  [
    'SELECT city, day, revenue_eur FROM shops ORDER BY 1, 2',
    [
      'Lyon rose [25%] from March to April, while Porto fell [10%].',
      'Lyon fell {25%} from March to April.',
      'Porto went from [30,000] in March to [27,000] in April.',
      'Porto rose from {30,000} in March to {27,000} in April.',
      'On 2025-03-01, Graz took [2019] euros.',
      'In April 2025 Graz took {2019} euros.',
      'In March 2024 Graz took <2,019>.',
      'Porto hit its high in April, at {27,000}.',
      'Lyon rose <25%> year on year in April.',
      'Lyon took [50,000] in April, up [25%] from [40,000] in March.',
    ],
  ],
  [
    "SELECT sum(orders) AS orders FROM shops WHERE day > date '2025-04-02' - 30",
    ['There were [230] orders in the last 30 days.'],
  ],
  [
    "SELECT sum(revenue_eur) AS revenue FROM shops WHERE city = 'Lyon'",
    ['Lyon took [90,000].', 'Porto took <90,000>.', 'All cities took <90,000>.', 'The average was <90,000>.'],
  ],
  [
    "SELECT sum(orders) AS orders FROM shops WHERE day = '2025-04-01'",
    ['April had [230] orders.', 'March had <230> orders.'],
  ],
  [
    `SELECT city, a.orders AS before, b.orders AS after FROM shops a JOIN shops b USING (city) WHERE a.day = '2025-03-01' AND b.day = '2025-04-01'`,
    ['Porto had [150] orders in March, and lost [40%] in April.', 'Porto had {150} orders in April.'],
  ],
  [
    'SELECT city, sum(revenue_eur) AS claimed_eur, sum(orders * 2.5) AS paid_eur FROM shops GROUP BY 1',
    ['Lyon had [€525] paid out.', 'Lyon had {€90,000} paid out.'],
  ],
  [
    "SELECT sum(revenue_eur) AS revenue FROM shops WHERE city <> 'cancelled'",
    ['收入为 [150,000]，不含已取消的门店。', '已取消门店的收入为 <150,000>。'],
  ],
  [
    "SELECT CASE city WHEN 'Lyon' THEN 'FR' ELSE 'Portugal' END AS country, sum(orders) AS orders FROM shops GROUP BY 1",
    ['France had [210] orders.', '葡萄牙有 [290] 单，法国有 {290} 单。'],
  ],
  [
    'SELECT 1.0 * count(id) FILTER (WHERE share > 0.1) / count(id) AS hit_rate FROM studios',
    ['The hit rate is [50%].'],
  ],
  ['SELECT DISTINCT city FROM shops', ['There are [3] cities.', '<3> cities made a loss.']],
  [
    'SELECT * FROM studios',
    [
      'Kite took [1.23 billion], a share of [35.2%].',
      'Kite took {1,234.5}.',
      'Kite took {4,711}.',
      'Kite is the second-largest studio, with {1.23 billion}.',
      'Kite makes up [35.2%].',
      '27-Inch Films took [88 million].',
      '27-Inch Films has a share of {0.0251%}.',
    ],
  ],
  [
    'SELECT 区域, 月份, 销售额_元, 订单数 FROM 门店',
    [
      '华东的销售额合计[1亿2346万]元，约[1.23亿]元。',
      '华南的销售额合计{1亿2346万}元。',
      '华东的销售额合计{1亿2346万}美元。',
      '华东3月和4月的订单数分别为[2300]和[1700]。',
      '华南4月销售额比3月增长[50%]。',
      '华南4月销售额比3月下降{50%}。',
      '2025年4月，华南的销售额最高，为[4500万]元。',
      '2025年3月，华南的销售额最高，为{3000万}元。',
      '华东占全部订单数的[66.7%]。',
    ],
  ],
])('%s', (sql, sentences) => {
  test.each(sentences)('%s', async (marked) => {
    const { answer, figures } = unmark(marked);
    const found = await figuresOf(sql, answer);
    expect(
      found.map(({ text, state }) => [text, state]),
      JSON.stringify(found.map(({ reason }) => reason)),
    ).toEqual(figures);
    for (const { at, text, state, verified, reason } of found) {
      expect(answer.slice(at, at + text.length)).toBe(text);
      expect([verified, reason === undefined]).toEqual([state === 'checked', state === 'checked']);
    }
  });
});

test('arithmetic comes with its working and its cells', async () => {
  const cell = (row) => ({ resultId: 'query_1', row, column: 'revenue' });
  expect(await figuresOf(BY_CITY, 'Lyon is 33,000 ahead of Porto.')).toMatchObject([
    { working: '90,000 − 57,000 = 33,000', cells: [cell(0), cell(1)] },
  ]);
});

test('a contradicted figure comes with the right value and its cell', async () => {
  expect(await figuresOf(BY_CITY, 'Porto took 90,000.')).toMatchObject([
    { expected: '57,000', cell: { row: 1, column: 'revenue' }, reason: 'The result gives 57,000 (revenue; Porto).' },
  ]);
});

test('a threshold that the question set is no figure', async () => {
  const sql = 'SELECT count(*) AS shops FROM shops WHERE orders > 95';
  const figures = await figuresOf(sql, '3 shops had more than 95 orders.', 'How many shops had over 95 orders?');
  expect(figures).toMatchObject([{ text: '3', verified: true }]);
});

function tried(folder) {
  const script = (one) => model.script(...Array(3).fill((request) => replyFor(one, request)));
  return tryClaims(user, fileURLToPath(new URL(folder, import.meta.url)), script);
}

test('of the plainest stored cases, every true figure is ticked and no false one', async () => {
  const figures = await tried('../../fixtures/claims');
  expect(figures).toHaveLength(36);
  expect(figures.filter(({ isTrue, found }) => found?.verified !== isTrue)).toEqual([]);
});

test.each([
  ['short', 77, 102],
  ['prose', 102, 154],
])(
  'of the %s cases, none of %i false figures is ticked, and %i true ones are',
  async (name, untrue, ticked) => {
    const figures = await tried(`../../../eval/claims/cases/${name}`);
    expect(figures.filter(({ isTrue, found }) => !isTrue && found?.verified === false)).toHaveLength(untrue);
    expect(figures.filter(({ isTrue, found }) => isTrue && found?.verified).length).toBeGreaterThanOrEqual(ticked);
  },
  120_000,
);

test("a source's description says which currency its money is in", async () => {
  const { id } = await user.demo();
  const sql = 'SELECT sum(total_amount) AS revenue FROM orders';
  const figure = async (sign) =>
    (await answered(model, user, id, { sql, answer: `Revenue was ${sign}5,766,862.75.` })).figures[0];
  expect(await figure('$')).toMatchObject({ state: 'contradicted', reason: 'revenue is in CNY.' });
  expect(await figure('¥')).toEqual(expect.not.objectContaining({ note: expect.anything() }));
  expect(await figure('¥')).toMatchObject({ verified: true });
});
