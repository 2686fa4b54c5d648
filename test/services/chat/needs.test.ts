import { beforeAll, expect, test } from 'vitest';
import { call, say, sql } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
const OTHER_SHOPS = Array.from({ length: 24 }, (_, n) => `2024-01-02,Shop ${n % 12},open,0\n`).join('');
const SALES = `day,shop,state,amount\n2024-03-05,Lyon,open,1\n2025-03-06,Lyon,void,20\n2025-07-01,Graz,open,300\n2025-12-31,Lyon,open,4000\n${OTHER_SHOPS}`;
let user;
let sourceId;

beforeAll(async () => {
  user = await app.guest();
  ({ sourceId } = await user.import(SALES, { name: 'sales.csv' }));
});

async function ask(question, ...replies) {
  model.script(...replies);
  const events = await user.ask(await user.conversation(sourceId), question);
  return { ...events.at(-1).data, text: events.flatMap(({ data }) => data.delta ?? []).join('') };
}
const total = (where) => sql(`SELECT sum(amount) AS amount FROM sales WHERE ${where}`);
const ignored = ({ caveats }) => caveats.find(({ key }) => key === 'caveat.ignored')?.params.words;

test.each([
  ['The amount in 2025?', total('true'), ['2025']],
  ['The amount in 2025?', total("day >= '2024-01-01' AND day < '2024-12-31'"), ['2025']],
  ['The amount in March 2025?', total('extract(year from day) = 2025'), ['March 2025']],
  ['2025年7月 Lyon 的金额？', total("shop = 'Lyon'"), ['2025年7月']],
  [
    'The amount by month in 2025?',
    sql("SELECT to_char(day, 'Mon') AS month, sum(amount) FROM sales GROUP BY 1"),
    ['2025'],
  ],
  [
    'The amount in March 2025?',
    sql("SELECT date_trunc('year', day)::date AS year, sum(amount) FROM sales GROUP BY 1"),
    ['March 2025'],
  ],
  ['The amount of Graz in 2025?', total('extract(year from day) = 2025'), ['Graz']],
  ['The amount, without void ones?', total('amount > 0'), ['void']],
  ['The amount in 2025?', total('extract(year from day) = 2025')],
  ['The amount in 2025?', total("day >= '2025-01-01'")],
  ['The amount in March 2025?', total("to_char(day, 'YYYY-MM') = '2025-03'")],
  ['The amount in Q3 2025?', total("day BETWEEN '2025-07-01' AND '2025-09-30'")],
  ['The amount in the last 30 days?', total('day > current_date - 30')],
  ['The amount since 2023?', total('true')],
  ['The amount in 2025?', sql("SELECT date_trunc('year', day)::date AS year, sum(amount) FROM sales GROUP BY 1")],
  ['The amount of Graz?', total("shop ILIKE '%gra%'")],
  ['The amount of Graz?', sql('SELECT shop, sum(amount) FROM sales GROUP BY 1')],
  ['The amount, without void ones?', total("state = 'open'")],
  ['The amount, void ones included?', total('true')],
  [
    'The amount in 2025?',
    call('explore', {
      plan: { measures: [{ table: 'sales', aggregate: 'count' }], where: [{ test: 'during', value: '2025' }] },
    }),
  ],
])('what "%s" loses, with %j', async (question, query, words) => {
  expect(ignored(await ask(question, query, say('See above.')))).toEqual(words);
});

test('a figure that is true to a query which dropped the year gets no tick', async () => {
  const answers = [
    await ask('The total amount?', total('true'), say('The amount is 4,321.')),
    await ask('The total amount in 2025?', total('true'), say('The amount is 4,321.')),
  ];
  expect(answers.map(({ figures }) => figures.map(({ state, keyedReason }) => [state, keyedReason?.key]))).toEqual([
    [['checked', undefined]],
    [['unchecked', 'caveat.ignored']],
  ]);
});

test('one query may have one year and the next another', async () => {
  const [first, second] = [2024, 2025].map((year) => total(`extract(year from day) = ${year}`));
  expect(ignored(await ask('How did 2025 compare with 2024?', first, second, say('Well.')))).toBeUndefined();
});

test.each([
  ['What was the profit in 2025?', 'costs', 'The data cannot say. What it lacks: costs.'],
  ['2025 年的利润是多少？', '成本', '现有数据无法回答，缺少的是：成本。'],
])('that the data cannot say "%s" is an outcome of its own', async (question, missing, text) => {
  const answer = await ask(question, total('true'), call('cannotSay', { missing }));
  expect([answer.missing, answer.text, ignored(answer)]).toEqual([missing, text, undefined]);
});
