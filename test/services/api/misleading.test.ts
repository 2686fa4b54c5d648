// Figures that are true to their query, and would still mislead.

import { beforeAll, expect, test } from 'vitest';
import { say, sql } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const { app, model } = useSharedAppWithModel();
let user;
beforeAll(async () => {
  user = await app.guest();
});
const keysOf = ({ caveats }) => caveats.map(({ key }) => key);
const explore = ({ sourceId }, plan) => user.post(`/api/sources/${sourceId}/explore`, { plan });

test.each([
  ['a ledger', '日期,金额\n甲,10\n乙,20\n本月合计,30\n本年累计,130\n丙,5\n丁,6\n本月合计,11\n本年累计,141\n', '41'],
  [
    'a statement',
    'Item,Sum\nSales,1000\nServices,500\nTotal Income,1500\nRent,300\nWages,400\nPower,50\nTotal Expenses,750\nNet Income,750\n',
    '2250',
  ],
  ['rounded subtotals', 'Item,Sum\nA,10.3\nB,20.3\nC,30.3\nNorth total,61.0\nD,5.2\nE,6.2\nSouth total,11.5\n', '72.3'],
  ['statistics', 'Item,Sum\nA,10\nB,50\nC,60\nTotal,120\nAverage,40\nMax,60\n', '120'],
  ['pages', 'Item,Sum\nA,25\nB,30\nCarried forward,55\nBrought forward,55\nC,12\nTotal,67\n', '67'],
  ['expenses', 'Item,Sum\nA,-100\nB,-50\nRent total,-150\nC,-10\nD,-15\nFood total,-25\n', '-175'],
  ['wide rows', 'Region,Sum,Item,Channel\nN,10,a,Web\nN,20,b,Shop\nN,30,Subtotal,All\nS,40,a,Web\n', '70'],
  ['groups under their subtotals', '地区,金额\n北京,100\n华东小计,200\n上海,120\n江苏,80\n', '300'],
  ['mere names', 'Name,Sum\nAnn,40\nMax,25\nTotal Energies,80\nMin,7\n', '152'],
])('the standard preset leaves no total among the rows of %s', async (_, content, total) => {
  const table = await user.import(content);
  await user.clean(table, 'standard');
  expect((await user.query(table.sourceId, `SELECT sum(${table.columns[1].name}) FROM data`)).rows).toEqual([[total]]);
});

test('a total that no longer adds up is still told of', async () => {
  const table = await user.import('Item,Sum\nA,110\nB,50\nTotal,150\n');
  expect(keysOf(await user.query(table.sourceId, 'SELECT sum(sum) FROM data'))).toEqual(['caveat.inTable']);
  expect((await user.profile(table)).problems).toMatchObject([{ key: 'problem.doubtfulTotals' }]);
});

test.each([
  ['销售报表\n单位：万元\n\n地区,金额\n北区,500\n南区,80\n', '金额', '总金额为580万元。', '总金额为580元。'],
  [
    'Sales (in thousands of USD)\n\nRegion,Amount\nNorth,500\nSouth,100\n',
    'amount',
    'The total amount is $600,000.',
    'The total amount is $600.',
  ],
])('money is counted in what the title says: %j', async (content, column, right, wrong) => {
  const { sourceId } = await user.import(content);
  const states = [];
  for (const answer of [right, wrong]) {
    model.script(sql(`SELECT sum(${column}) AS ${column} FROM data`), say(answer), say(answer));
    states.push((await user.ask(await user.conversation(sourceId), 'Total?')).at(-1).data.figures[0].state);
  }
  expect(states).toEqual(['checked', 'contradicted']);
});

test('an empty payment leaves all of an invoice owed, and SQL that loses rows or fractions says so', async () => {
  const table = await user.import(
    'At,Amount,Paid\n2025-01-05 09:00,100,100\n2025-01-20 10:00,200,50\n2025-01-31 15:00,300,\n',
  );
  const [amount, minus] = ['amount', 'paid'].map((column) => ({ table: 'data', column }));
  const owing = { table: 'data', aggregate: 'count', where: [{ ...amount, minus, test: 'greaterThan', value: '0' }] };
  expect((await explore(table, { measures: [{ ...amount, aggregate: 'sum', minus }, owing] })).rows).toEqual([
    ['450', '2'],
  ]);
  for (const [text, keys] of [
    ['sum(amount - paid) FROM data', ['caveat.emptyOperand']],
    ['sum(amount - coalesce(paid, 0)) FROM data', []],
    [`sum(amount) FROM data WHERE at BETWEEN '2025-01-01' AND '2025-01-31'`, ['caveat.midnight']],
    [`sum(amount) FROM data WHERE at::date <= '2025-01-31'`, []],
    ['count(paid) / count(*) * 100 FROM data', ['caveat.wholeDivision']],
  ])
    expect(keysOf(await user.query(table.sourceId, `SELECT ${text}`)), text).toEqual(keys);
});

test('a month that has only begun is told of through a saved table, a last change and a filter', async () => {
  const days = Array.from(
    { length: 71 },
    (_, n) => `${new Date(Date.UTC(2025, 0, 1 + n)).toISOString().slice(0, 10)},10`,
  );
  const table = await user.import(`Day,Amount\n${days.join('\n')}\n`);
  const { sourceId } = table;
  const byMonth = `SELECT date_trunc('month', day)::date AS month, sum(amount) AS total FROM data GROUP BY 1`;
  await user.derive(sourceId, 'monthly', { sql: byMonth });
  const change = { table: 'monthly', aggregate: 'sum', column: 'total', show: 'changeFromPrevious' };
  expect(
    keysOf(await explore(table, { measures: [change], by: [{ table: 'monthly', column: 'month', grain: 'month' }] })),
  ).toEqual(['caveat.partial']);
  const last = `WITH m AS (${byMonth}) SELECT month, total - lag(total) OVER (ORDER BY month) AS change FROM m ORDER BY month DESC LIMIT 1`;
  expect(keysOf(await user.query(sourceId, last))).toEqual(['caveat.partial']);

  const board = `/api/boards/${(await user.post('/api/boards', { name: 'A' })).id}`;
  const day = { table: 'data', column: 'day' };
  await user.send('PATCH', board, { filters: [{ sourceId, ...day }] });
  async function filtered(text, value) {
    const { id } = await user.post(`${board}/tiles`, { sourceId, title: 'A', sql: text });
    return user.get(`${board}/tiles/${id}?where=${JSON.stringify([{ ...day, test: 'during', value }])}`);
  }
  expect(await filtered(byMonth, '2025-01-20/2025-02-28')).toMatchObject({
    caveats: [{ message: expect.stringContaining('2025-01-20') }],
    notes: [],
  });
  expect((await filtered(last, '2025-02')).notes).toMatchObject([{ key: 'board.narrowed' }]);
});

test('a figure from an earlier turn gets no tick for another question, or once the data has changed', async () => {
  const table = await user.import(
    'Day,Region,Amount\n2024-03-05,North,100\n2025-03-05,South,70\n2025-06-05,South,20\n',
  );
  const conversation = await user.conversation(table.sourceId);
  async function isTicked(question, answer, query) {
    model.script(...(query ? [sql(query)] : []), say(answer), say(answer));
    return (await user.ask(conversation, question)).at(-1).data.figures[0].verified;
  }
  const same = 'The total amount is 190.';
  expect(await isTicked('What is the total amount?', same, 'SELECT sum(amount) AS total FROM data')).toBe(true);
  expect([await isTicked('Say that again.', same), await isTicked('And in South?', same)]).toEqual([true, false]);
  await user.edit(table, 1, 'amount', '101');
  expect(await isTicked('What is it now?', same)).toBe(false);
  await user.finish((await user.post(`/api/tables/${table.id}/profile`)).jobId);
  const march = 'SELECT sum(amount) AS total FROM data WHERE extract(month from day) = 3';
  expect(
    await isTicked('What was the total amount in March 2025?', 'The total amount in March 2025 was 171.', march),
  ).toBe(false);
});

test('a total that an unpivot has spread over the months is still told of', async () => {
  const table = await user.import('Dept,Jan,Feb\nA,10,20\nB,30,40\nTotal,40,60\n');
  await user.clean(table, [{ kind: 'unpivot', columns: ['jan', 'feb'], nameColumn: 'Month', valueColumn: 'Budget' }]);
  expect(keysOf(await user.query(table.sourceId, 'SELECT sum(budget) FROM data'))).toEqual(['caveat.inTable']);
});
