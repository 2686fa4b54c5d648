import { beforeAll, describe, expect, test } from 'vitest';
import { oneColumn } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const search = ({ filter = [], ...rest }) => new URLSearchParams({ filter: JSON.stringify(filter), ...rest });
const values = async (table, query) =>
  (await user.pages(`/api/tables/${table.id}/rows?${search({ limit: 2, ...query })}`)).map(({ cells }) => cells[1]);
const AMOUNTS = ['$900', '$1,200', '($50)', '9', 'N/A', '100'];
const TIMES = ['2025-03-03 23:59:59', '2025-03-04 00:00:00', '2025-03-04 18:30:00', '2025-03-05 00:00:00'];

test.each([
  [AMOUNTS, 'greaterThan', '99', ['$900', '$1,200', '100']],
  [AMOUNTS, 'lessThan', '$10', ['($50)', '9']],
  [['9', '100', 'many', 'few', 'some'], 'greaterThan', '20', ['100']],
  [['1,5 €', '1.200,50 €', '1.100 €'], 'greaterThan', '1000', ['1.200,50 €', '1.100 €']],
  [['13/01/2025', '02/03/2025', 'N/A'], 'greaterThan', '2025-02-15', ['02/03/2025']],
  [['apple', 'Zebra', 'Mango'], 'lessThan', 'n', ['apple', 'Mango']],
  [TIMES, 'equals', '2025-03-04', TIMES.slice(1, 3)],
  [TIMES, 'notEquals', '2025-03-04', [TIMES[0], TIMES[3]]],
  [TIMES, 'greaterThan', '2025-03-04', TIMES.slice(3)],
  [TIMES, 'lessThan', '2025-03-04', TIMES.slice(0, 1)],
  [TIMES, 'greaterThan', '2025-03-04 12:00', TIMES.slice(2)],
])('of %j, those that meet %s %s are %j', async (all, test, value, found) => {
  expect(await values(await user.import(oneColumn(all)), { filter: [{ column: 'v', test, value }] })).toEqual(found);
});

test('a step that removes the rows of a day removes those that the filter shows', async () => {
  const table = await user.import(oneColumn(TIMES));
  await user.clean(table, [{ kind: 'dropRows', where: [{ column: 'v', test: 'equals', value: '2025-03-04' }] }]);
  expect(await values(table, {})).toEqual([TIMES[0], TIMES[3]]);
});

test.each([
  [['apple', 'Banana', 'Éclair', 'item 9', 'item 10', 'zebra', '北京', '上海']],
  [['($50)', '9', '100', '$900', '$1,200']],
])('text sorts as %j, from page to page', async (sorted) => {
  const table = await user.import(oneColumn([...sorted.slice(3), ...sorted.slice(0, 3).reverse()]));
  expect(await values(table, { sort: 'v' })).toEqual(sorted);
  expect(await values(table, { sort: 'v', direction: 'desc' })).toEqual(sorted.toReversed());
});

test('rows that are edited keep their places in a view from before the edits', async () => {
  const table = await user.import(oneColumn(['30', '10', '20', '99']));
  const view = { sort: 'v', filter: [{ column: 'v', test: 'lessThan', value: '50' }] };
  await user.edit(table, 2, 'v', '70');
  await user.change(table, 'edits', {
    cells: [
      { rowId: '2', column: 'v', value: '80' },
      { rowId: '3', column: 'v', value: '40' },
    ],
  });
  expect(await values(table, { ...view, asOf: table.revision })).toEqual(['80', '40', '30']);
  expect(await values(table, view)).toEqual(['30', '40']);
});

test('a block is added up exactly, as it is sorted and filtered', async () => {
  const table = await user.import('name,a,b\nw,0.1,1\nx,0.2,\ny,9007199254740993.5,3\nz,5,4\n');
  const sum = (query) =>
    user.get(`/api/tables/${table.id}/sum?${search({ firstColumn: 'b', lastColumn: 'name', ...query })}`);
  expect(await sum({ rows: 2 })).toEqual({ filled: 5, numbers: 3, sum: '1.3' });
  expect((await sum({ rows: 9, offset: 1, sort: 'a', filter: [{ column: 'b', test: 'notEmpty' }] })).sum).toBe(
    '9007199254741005.5',
  );
  expect(await sum({ rows: 2, firstColumn: 'name' })).toEqual({ filled: 2, numbers: 0, sum: null });
});

describe('a block of edits', () => {
  const block = {
    cells: [
      { rowId: '1', column: 'v', value: '7' },
      { rowId: '2', column: 'v', value: null },
    ],
    rows: [{ n: '3', v: '9' }],
  };

  test('is one change, which undo takes back and redo makes again', async () => {
    const table = await user.import(oneColumn(['1', '2']));
    const before = await user.state(table);
    await user.change(table, 'edits', block);
    await user.change(table, 'undo');
    expect(await user.state(table)).toEqual(before);
    await user.change(table, 'redo');
    expect(await user.lines(table)).toEqual(['1|7', '2|', '3|9']);
    expect((await user.history(table))[0]).toMatchObject({ kind: 'editCells', rowsAfter: 3 });
  });

  test('is refused whole for one value that does not fit', async () => {
    const table = await user.import(oneColumn(['1', '2']));
    await expect(user.change(table, 'edits', { ...block, rows: [{ v: 'many' }] })).rejects.toThrow(/"many"/);
    expect(await user.table(table)).toEqual(table);
  });

  test('outlives the recipe being run again, as when a file is taken out', async () => {
    const table = await user.import(oneColumn(['$1', '$2']));
    await user.clean(table, 'standard');
    await user.change(table, 'edits', block);
    await user.mergeAnyway(table, 'n,v\n4,$4\n');
    await user.apply(await user.previewTakeOut(table, 'next.csv'));
    expect(await user.lines(table)).toEqual(['1|7', '2|', '3|9']);
  });
});
