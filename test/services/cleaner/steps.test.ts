import { beforeAll, describe, expect, test } from 'vitest';
import { oneColumn } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const on = (kind, more = {}) => ({ kind, columns: ['v'], ...more });
const big = '12345678901234567890.000000001';

describe('on one column', () => {
  test.each([
    [
      on('trim'),
      [' a  b ', '\u3000c\u200b', ' ', 'one\ntwo', '="007"', '`123'],
      'text',
      ['a b', 'c', null, 'one\ntwo', '007', '123'],
    ],
    [
      on('halfWidth'),
      ['ＡＢ－１２', '（１，２００）', '你好，世界！１号'],
      'text',
      ['AB-12', '(1,200)', '你好，世界！1号'],
    ],
    [on('letterCase', { to: 'title' }), ["o'BRIEN smith-jones", 'école'], 'text', ["O'brien Smith-Jones", 'École']],
    [on('nullMarkers', { markers: ['TBD'] }), [' tbd', 'N/A'], 'text', [null, 'N/A']],
    [on('nullMarkers', { markers: ['-999'] }), ['-999', '5'], 'integer', [null, '5']],
    [
      on('numbers'),
      ['$1,200', '($1,200.50)', '$(3)', '40-', '-$5', '7 USD'],
      'decimal',
      ['1200', '-1200.50', '-3', '-40', '-5', '7'],
    ],
    [on('numbers'), ['12.3%', '0.5', '7%', '0.07%'], 'decimal', ['0.123', '0.5', '0.07', '0.0007']],
    [on('numbers'), ['1.5万', '2亿元', '¥3', '1.1万'], 'integer', ['15000', '200000000', '3', '11000']],
    [on('numbers'), ['1.234,56 €', '1.234 €'], 'decimal', ['1234.56', '1234']],
    [on('numbers'), [`$${big}`, '1'], 'decimal', [big, '1']],
    [on('numbers'), ['$5', 'soon', '007'], 'text', ['5', 'soon', '007'], 2],
    [on('numbers', { unreadable: 'null' }), ['$5', 'soon'], 'integer', ['5', null]],
    [on('numbers', { unreadable: 'null' }), ['$5', '€6', '7'], 'text', ['$5', '€6', '7'], 2],
    [on('numbers', { unreadable: 'null' }), ['1,5', '2.5', '1.234'], 'text', ['1,5', '2.5', '1.234'], 2],
    [on('numbers', { decimalMark: ',' }), ['1.234', '5%'], 'decimal', ['1234', '0.05']],
    [
      on('dates'),
      ['2025/1/7', '14/01/2025', '02/03/2025', '2025年3月4日 9:05'],
      'timestamp',
      ['2025-01-07 00:00:00', '2025-01-14 00:00:00', '2025-03-02 00:00:00', '2025-03-04 09:05:00'],
    ],
    [
      on('dates', { unreadable: 'null' }),
      ['02/03/2025', '2025-02-30', '4 Mar 2025'],
      'text',
      ['02/03/2025', null, '2025-03-04'],
      1,
    ],
    [on('dates'), ['13/04/2025', '04/14/2025', '05/06/2025'], 'text', ['2025-04-13', '2025-04-14', '05/06/2025'], 1],
    [on('dates', { order: 'mdy' }), ['02/03/2025'], 'date', ['2025-02-03']],
    [on('dates'), ['20250304'], 'text', ['20250304'], 1],
    [on('dates', { form: 'yyyymmdd' }), ['20250304'], 'date', ['2025-03-04']],
    [
      on('dates', { form: 'excelSerial' }),
      ['45720', '45720.75'],
      'timestamp',
      ['2025-03-04 00:00:00', '2025-03-04 18:00:00'],
    ],
    [
      on('booleans'),
      ['Yes', 'n', '是', '否', '1', '0'],
      'boolean',
      ['true', 'false', 'true', 'false', 'true', 'false'],
    ],
    [on('setType', { type: 'text' }), ['1', '2'], 'text', ['1', '2']],
    [on('setType', { type: 'decimal' }), ['1', '2'], 'decimal', ['1', '2']],
    [on('setType', { type: 'integer', unreadable: 'null' }), ['1.0', '2.5'], 'integer', ['1', null]],
    [on('setType', { type: 'integer' }), ['1.0', '2.5'], 'text', ['1', '2.5'], 1],
    [on('fillMissing', { with: 'value', value: '0' }), ['1', null], 'integer', ['1', '0']],
    [on('fillMissing', { with: 'mean' }), [null, '1', '2', '2'], 'decimal', ['1.666667', '1', '2', '2']],
    [
      on('fillMissing', { with: 'median' }),
      [null, '0.1', '9', '0.2', '0'],
      'decimal',
      ['0.15', '0.1', '9', '0.2', '0'],
    ],
    [
      on('fillMissing', { with: 'median' }),
      [null, `${big}3`, `${big}1`, `${big}2`],
      'decimal',
      [`${big}2`, `${big}3`, `${big}1`, `${big}2`],
    ],
    [on('fillMissing', { with: 'mode' }), [null, 'b', 'a', 'a', 'b'], 'text', ['b', 'b', 'a', 'a', 'b']],
    [on('fillMissing', { with: 'previous' }), [null, 'a', null, null, 'b'], 'text', [null, 'a', 'a', 'a', 'b']],
    [on('dropMissing'), ['a', null, 'b'], 'text', ['a', 'b']],
    [on('replace', { find: 'a.', with: '$&', matchCase: false }), ['A.b a.', 'ab'], 'text', ['$&b $&', 'ab']],
    [on('replace', { find: '1', with: 'one', wholeCell: true }), ['1', '11'], 'text', ['one', '11'], 1],
    [
      {
        kind: 'mapValues',
        column: 'v',
        mapping: [
          { from: '上海市', to: '上海' },
          { from: '?', to: null },
        ],
      },
      ['上海市', '?', 'constructor'],
      'text',
      ['上海', null, 'constructor'],
    ],
    [
      { kind: 'dropRows', where: [{ column: 'v', test: 'lessThan', value: '10' }] },
      ['9', '10', null, '100'],
      'integer',
      ['10', null, '100'],
    ],
    [
      {
        kind: 'dropRows',
        where: [
          { column: 'v', test: 'contains', value: 'TEST' },
          { column: 'n', test: 'greaterThan', value: '1' },
        ],
      },
      ['test', 'a test'],
      'text',
      ['test'],
    ],
  ])('%j on %j', async (step, values, type, expected, unresolved = 0) => {
    const table = await user.import(oneColumn(values));
    const { impact } = await user.clean(table, [step]);
    const { columns, rows } = await user.state(table);
    expect([columns[1].type, rows.map(({ cells }) => cells[1]), impact.unresolvedCells]).toEqual([
      type,
      expected,
      unresolved,
    ]);
  });
});

test('a shared unit is recorded, and sums are given before and after', async () => {
  const table = await user.import(oneColumn(['33g', '0.1 g', '0.2g', '33g']));
  const { impact } = await user.clean(table, [on('numbers'), on('dropDuplicates')]);
  expect(impact.columns[1]).toMatchObject({
    typeBefore: 'text',
    typeAfter: 'decimal',
    sumBefore: '66.3',
    sumAfter: '33.3',
  });
  expect((await user.table(table)).columns[1].unit).toBe('g');
});

test('a value that only the last row holds still decides the type', async () => {
  const table = await user.import(oneColumn([...Array(30_000).fill('$1'), '$0.5', 'soon']));
  const kept = await user.preview(table, [on('numbers')]);
  expect(kept.impact).toMatchObject({
    changedCells: 30_001,
    unresolvedCells: 1,
    columns: { 1: { typeAfter: 'text', unresolvedExamples: ['soon'] } },
  });
  await user.clean(table, [on('numbers', { unreadable: 'null' }), on('fillMissing', { with: 'median' })]);
  expect((await user.query(table.sourceId, 'SELECT sum(v) FROM data')).rows).toEqual([['30001.5']]);
});

test.each([
  ['first', ['1', '2', '5', '6'], { 3: '1', 4: '1' }],
  ['last', ['2', '4', '5', '6'], { 1: '4', 3: '4' }],
])('duplicates by key keep the %s, and each names the row that stands for it', async (keep, kept, duplicates) => {
  const table = await user.import(oneColumn(['a', 'b', 'a', 'a', null, null]));
  const cleaning = await user.preview(table, [on('dropDuplicates', { keep })]);
  const diff = await user.pages(`/api/cleanings/${cleaning.id}/diff?limit=1`);
  expect(Object.fromEntries(diff.map(({ id, removal }) => [id, removal.duplicateOf]))).toEqual(duplicates);
  await user.apply(cleaning);
  expect((await user.rows(table)).map(({ id }) => id)).toEqual(kept);
});

test('columns are renamed, dropped, split and unpivoted', async () => {
  const table = await user.import('Place,Note,Jan 2025,Feb 2025\nLeeds - UK - North,x,1,2.5\nLyon,y,,4\n');
  const { impact } = await user.clean(table, [
    { kind: 'dropColumns', columns: ['note'] },
    { kind: 'split', column: 'place', separator: '-', into: ['Town', 'Area'] },
    { kind: 'unpivot', columns: ['jan_2025', 'feb_2025'], nameColumn: 'Month', valueColumn: 'Value' },
    { kind: 'rename', column: 'value', to: 'Sales (k)' },
  ]);
  expect(impact).toMatchObject({ inputRows: 2, outputRows: 4, removedRows: 2, addedRows: 4 });
  expect(await user.query(table.sourceId, 'TABLE data')).toMatchObject({
    columns: [{ name: 'town' }, { name: 'area' }, { name: 'month' }, { name: 'sales_k', type: 'decimal' }],
    rows: [
      ['Leeds', 'UK - North', 'Jan 2025', '1'],
      ['Leeds', 'UK - North', 'Feb 2025', '2.5'],
      ['Lyon', null, 'Jan 2025', null],
      ['Lyon', null, 'Feb 2025', '4'],
    ],
  });
});

test.each([
  [{ kind: 'trim', columns: ['nope'] }, /Step 1 \(trim\).*no column named nope/],
  [on('fillMissing', { with: 'mean' }), /holds no numbers/],
  [{ kind: 'fillMissing', columns: ['n'], with: 'value', value: 'x' }, /"x" is not a number/],
  [{ kind: 'rename', column: 'v', to: 'N' }, /already a column named n/],
  [{ kind: 'dropColumns', columns: ['n', 'v'] }, /at least one column/],
  [on('replace', { find: 'a', with: 'b'.repeat(1000) }), /longer than 1 MB/],
  [{ kind: 'explode' }, /recipe\.steps\.0/],
])('a recipe that cannot run says why (%#)', async (step, message) => {
  await expect(user.preview(await user.import(oneColumn(['a'.repeat(2000)])), [step])).rejects.toThrow(message);
});
