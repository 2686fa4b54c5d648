import { beforeAll, describe, expect, test } from 'vitest';
import { fixture } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const JANUARY = 'Order ID,Day,Amount,Zip\nA-101,13/01/2025,5,00731\nA-102,14/01/2025,7,10450\n';
const send = (table, content, mode = 'append') =>
  user.upload(table.sourceId, 'next.csv', new Blob([content]), { tableId: table.id, mode });
const merge = async (...args) => user.finish(await send(...args));
const lines = async (table) => (await user.cells(table)).map((cells) => cells.join('|'));

describe('with no recipe', () => {
  test.each([
    ['append', ['A-101|2025-01-13|5|00731', 'A-102|2025-01-14|7|10450', 'A-201|2025-02-20|1.5|10451']],
    ['replace', ['A-201|2025-02-20|1.5|10451']],
  ])('%s commits at once, whatever the order, case and delimiter of the columns', async (mode, expected) => {
    const table = await user.import(JANUARY);
    expect(
      (await merge(table, 'ZIP;amount;order id;Day\n10451;1,5;A-201;2025-02-20\n', mode)).cleaningId,
    ).toBeUndefined();
    expect(await lines(table)).toEqual(expected);
    expect(await user.table(table)).toMatchObject({
      name: 'data',
      revision: 2,
      profileStatus: 'fresh',
      columns: [{ header: 'Order ID' }, { type: 'date' }, { type: 'decimal' }, { type: 'text' }],
    });
    expect((await user.rows(table)).at(-1).id).toBe('3');
  });

  test("values that do not fit make it a preview, read in the first file's day order", async () => {
    const table = await user.import(JANUARY);
    const { cleaningId } = await merge(table, 'Order ID,Day,Amount,Zip\nA-201,03/02/2025,N/A,1\n');
    expect(await user.table(table)).toEqual(table);
    expect(await user.pages(`/api/cleanings/${cleaningId}/diff`)).toMatchObject([
      { id: '3', before: ['A-201', '03/02/2025', 'N/A', '1'], after: ['A-201', '2025-02-03', null, '1'] },
    ]);
    await user.apply({ id: cleaningId });
    expect((await user.table(table)).columns).toEqual(table.columns);
  });

  test('a file that was loaded before, and keys that overlap, are explained first', async () => {
    const table = await user.import(JANUARY);
    expect(await merge(table, JANUARY)).toMatchObject({
      cleaningId: expect.any(String),
      warnings: [
        expect.stringMatching(/loaded before, as data\.csv/),
        expect.stringMatching(/2 new rows have a value of order_id.*A-101/),
      ],
    });
    expect(await user.table(table)).toEqual(table);
  });

  test('columns that do not match are named', async () => {
    const table = await user.import(JANUARY);
    await expect(merge(table, 'Order ID,Day,Total,Zip\nA-201,2025-02-01,1,1\n')).rejects.toThrow(
      /It lacks "Amount"\. It has "Total"/,
    );
    expect(await user.table(table)).toEqual(table);
  });

  test('files that are appended together all arrive', async () => {
    const table = await user.import('n\n0\n');
    await Promise.all([1, 2, 3, 4].map((n) => merge(table, `n\n${n}\n`)));
    expect((await lines(table)).sort()).toEqual(['0', '1', '2', '3', '4']);
  });

  test('a workbook gives the sheet that fits', async () => {
    const table = await user.import('编号,城市\nC-0,上海\n');
    await merge(table, fixture('imports/several-sheets.xlsx'));
    expect(await lines(table)).toEqual(['C-0|上海', 'C-1|杭州', 'C-2|成都']);
  });
});

describe('with a recipe', () => {
  const DIRTY = 'Order ID,Share,Amount\nA-101,10%,$5\nA-102,20%,$7\nTotal,,$12\n';
  const NEXT = 'Order ID,Share,Amount\nA-102 ,25%,$8\nA-201,30%,$9\nTotal,,$17\n';
  async function cleaned() {
    const table = await user.import(DIRTY);
    await user.clean(table, 'standard');
    await user.clean(table, [
      { kind: 'dropDuplicates', columns: ['order_id'], keep: 'last' },
      { kind: 'rename', column: 'order_id', to: 'Ref' },
      { kind: 'replace', columns: ['ref'], find: 'A', with: 'A' },
    ]);
    return table;
  }

  test('it runs on the new rows only, and a later export updates an earlier one', async () => {
    const table = await cleaned();
    await user.clean(table, [{ kind: 'replace', columns: ['amount'], find: '5', with: '55' }]);
    const { cleaningId, removedRows } = await merge(table, NEXT);
    expect(removedRows).toBe(2);
    expect((await user.pages(`/api/cleanings/${cleaningId}/diff`)).map(({ id, removal }) => [id, removal])).toEqual([
      ['2', { reason: 'duplicate', duplicateOf: '4' }],
      ['4', null],
      ['5', null],
      ['6', { reason: 'total', duplicateOf: null }],
    ]);
    await user.apply({ id: cleaningId });
    expect(await lines(table)).toEqual(['A-101|0.1|55', 'A-102|0.25|8', 'A-201|0.3|9']);
  });

  test('a replacement is cleaned too', async () => {
    const table = await cleaned();
    await user.apply({ id: (await merge(table, NEXT, 'replace')).cleaningId });
    expect(await lines(table)).toEqual(['A-102|0.25|8', 'A-201|0.3|9']);
  });

  test("another currency is not merged into the table's", async () => {
    const result = await merge(await cleaned(), 'Order ID,Share,Amount\nA-201,1%,€9\n');
    expect(result.columns[2]).toMatchObject({ typeAfter: 'text', unresolvedExamples: ['€9'] });
  });

  test('steps that were undone are not part of it', async () => {
    const table = await user.import(DIRTY);
    await user.clean(table, 'standard');
    await user.change(table, 'undo');
    expect(await user.get(`/api/tables/${table.id}/recipe`)).toEqual({ version: 1, steps: [] });
  });

  test('it is saved, exported, imported by someone else and used on their table', async () => {
    const recipe = await user.get(`/api/tables/${(await cleaned()).id}/recipe`);
    const exported = await user.get(
      `/api/recipes/${(await user.post('/api/recipes', { ...recipe, name: 'Monthly' })).id}`,
    );
    const other = await app.guest();
    const { steps } = await other.get(`/api/recipes/${(await other.post('/api/recipes', exported)).id}`);
    const table = await other.import(NEXT);
    await other.clean(table, steps);
    expect(await other.cells(table)).toEqual([
      ['A-102', '0.25', '8'],
      ['A-201', '0.3', '9'],
    ]);
    await expect(other.preview(await other.import('Order ID\n1\n'), steps)).rejects.toThrow(/no column named share/);
    await expect(other.post('/api/recipes', { ...exported, version: 2 })).rejects.toMatchObject({ status: 400 });
  });
});

test('applying twice is applying once, and the run is recorded with its checks', async () => {
  const table = await user.import('id,v\n1,$1\n1,$1\n2,N/A\n');
  const cleaning = await user.preview(table, 'standard');
  await Promise.all([user.apply(cleaning), user.apply(cleaning)]);
  await user.apply(cleaning);
  expect((await user.change(table, 'undo')).revision).toBe(3);
  const validation = {
    before: { rows: 3, nulls: 0, invalidValues: 1, duplicateRows: 1 },
    after: { rows: 2, nulls: 1, invalidValues: 0, duplicateRows: 0 },
  };
  expect((await user.get(`/api/cleanings?tableId=${table.id}`)).cleanings).toMatchObject([
    { id: cleaning.id, preset: 'standard', baseRevision: 1, appliedRevision: 2, undone: true, impact: { validation } },
  ]);
});

test('ten whole-table changes can be undone, twenty runs are listed, and older copies are dropped', async () => {
  const table = await user.import('v\nx\n');
  for (let run = 0; run < 21; run++)
    await user.clean(table, [{ kind: 'replace', columns: ['v'], find: 'x', with: 'x.' }]);
  expect((await user.get('/api/cleanings')).cleanings.map(({ appliedRevision }) => appliedRevision)).toEqual(
    Array.from({ length: 20 }, (_, age) => 22 - age),
  );
  // The table, ten copies for undo, and the rows as they were imported, from which the recipe is replayed.
  expect(await app.sql('SELECT count(*)::int FROM versions WHERE table_id = $1', [table.id])).toEqual([{ count: 12 }]);
  for (let step = 0; step < 10; step++) await user.change(table, 'undo');
  expect([await lines(table), (await user.table(table)).canUndo]).toEqual([[`x${'.'.repeat(11)}`], false]);
});
