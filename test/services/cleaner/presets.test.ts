import { beforeAll, describe, expect, test } from 'vitest';
import { dirtySales, fixture, oneColumn } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

describe('the dirty sales sample', () => {
  const expected = JSON.parse(fixture('dirty-sales.expected.json'));
  const stateOf = async (table) => {
    const { columns, rows } = await user.state(table);
    return {
      types: columns.map(({ type }) => type).join(' '),
      rows: rows.map(({ id, cells }) => [id, ...cells].join('|')),
    };
  };

  test('is imported and profiled', async () => {
    const table = await user.import(dirtySales);
    expect(await stateOf(table)).toEqual(expected.imported);
    expect((await user.profile(table)).problems.map(({ kind, column, count }) => `${kind} ${column} ${count}`)).toEqual(
      expected.problems,
    );
  });

  test.each(['conservative', 'standard', 'aggressive'])(
    'is cleaned by the %s preset, and brought back by undo',
    async (preset) => {
      const table = await user.import(dirtySales);
      const cleaning = await user.preview(table, preset);
      expect(cleaning.impact).toMatchObject(expected[preset].impact);
      expect(await stateOf(table)).toEqual(expected.imported);
      await user.apply(cleaning);
      expect(await stateOf(table)).toEqual(expected[preset].table);
      await user.change(table, 'undo');
      expect(await stateOf(table)).toEqual(expected.imported);
    },
  );

  test('has its spellings merged from the suggested clusters', async () => {
    const table = await user.import(dirtySales);
    await user.clean(table, 'standard');
    const steps = (await user.profile(table)).columns.flatMap(({ name, nearDuplicates }) =>
      nearDuplicates.map(({ spellings, suggested }) => ({
        kind: 'mapValues',
        column: name,
        mapping: spellings.map(({ value }) => ({ from: value, to: suggested })),
      })),
    );
    await user.clean(table, steps);
    expect(
      (
        await user.query(
          table.sourceId,
          `SELECT customer, city, sum(amount) FROM data WHERE country = 'CN' GROUP BY 1, 2 ORDER BY 1`,
        )
      ).rows,
    ).toEqual(expected.merged);
  });
});

test.each([
  ['NA among country codes', ['US', 'NA', 'N/A'], 'text', ['US', 'NA', null]],
  ['NA among numbers', ['1', 'NA', '无'], 'integer', ['1', null, null]],
  ['无 beside 有', ['有', '无', '暂无'], 'text', ['有', '无', null]],
  ['a minus beside a plus', ['+', '-'], 'text', ['+', '-']],
  [
    'postcodes',
    ['00731', '10450', '10451', '10452', '10453', 'N/A'],
    'text',
    ['00731', '10450', '10451', '10452', '10453', null],
  ],
  ['guarded identifiers', ['="123"', '456\t', '`789'], 'text', ['123', '456', '789']],
  ['a column of mostly F', ['F', 'F', 'F', 'F', 'M'], 'text', ['F', 'F', 'F', 'F', 'M']],
  ['wholly ambiguous dates', ['01/02/2025', '03/04/2025'], 'text', ['01/02/2025', '03/04/2025']],
  ['75% numbers', ['$1', '$2', '$3', 'x'], 'text', ['$1', '$2', '$3', 'x']],
  ['80% numbers', ['$1', '$2', '$3', '$4', 'x', 'N/A'], 'integer', ['1', '2', '3', '4', null, null]],
])('even the aggressive preset, run twice, is right about %s', async (_, values, type, expected) => {
  const table = await user.import(oneColumn(values));
  await user.clean(table, 'aggressive');
  await user.clean(table, 'aggressive');
  const { columns, rows } = await user.state(table);
  expect([columns[1].type, rows.map(({ cells }) => cells[1])]).toEqual([type, expected]);
});

test.each([
  ['two identical bank fees', 'date,text,amount\n2025-01-01,Fee,-5\n2025-01-01,Fee,-5\n2025-01-02,Pay,90\n', false],
  ['two identical lines of an order with several', 'order_id,item\n1,a\n1,a\n1,b\n2,a\n', false],
  ['a row that repeats with its identifier', 'order_id,item\n1,a\n1, a\n2,a\n', true],
])('the standard preset on %s', async (_, content, isRemoved) => {
  const table = await user.import(content);
  const { recipe, impact } = await user.preview(table, 'standard');
  expect([recipe.steps.at(-1), impact.removedRows]).toMatchObject([
    { kind: 'dropDuplicates', enabled: isRemoved },
    isRemoved ? 1 : 0,
  ]);
  expect((await user.preview(table, 'aggressive')).impact.removedRows).toBe(1);
});

test('a preset refreshes a stale profile first', async () => {
  const table = await user.import(oneColumn(['1', 'x']));
  await user.edit(table, '2', 'v', '$2');
  expect((await user.preview(table, 'standard')).impact.columns[1].typeAfter).toBe('integer');
  expect(await user.table(table)).toMatchObject({ profileStatus: 'fresh', revision: 2 });
});
