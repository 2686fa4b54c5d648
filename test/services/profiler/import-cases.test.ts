import { beforeAll, expect, test } from 'vitest';
import { withoutTrailingZeros } from '../../../shared/values/numbers.ts';
import { fixture, fixtureNames } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const cases = fixtureNames('imports')
  .filter((name) => !name.endsWith('.json'))
  .map((name) => ({ name, ...JSON.parse(fixture(`imports/${name.replace(/\.\w+$/, '.expected.json')}`)) }));

test.each(cases.filter(({ tables }) => tables))('$name: $about', async ({ name, tables, preset }) => {
  let imported = await user.importAll(fixture(`imports/${name}`), { name });
  if (preset) {
    for (const table of imported) await user.clean(table, preset);
    imported = await Promise.all(imported.map((table) => user.table(table)));
  }
  expect(imported).toHaveLength(tables.length);
  for (const [index, { columns, rows, rowCount }] of tables.entries()) {
    expect(imported[index].columns.map(({ header, type }) => ({ header, type }))).toEqual(columns);
    expect(imported[index]).toMatchObject({ rowCount: rowCount ?? rows.length, profileStatus: 'fresh' });
    // A decimal keeps the zeros that it was written with, which a case may leave out.
    const byValue = (all) =>
      all.map((cells) =>
        cells.map((cell, column) => (cell && columns[column].type === 'decimal' ? withoutTrailingZeros(cell) : cell)),
      );
    if (rows) expect(byValue(await user.cells(imported[index]))).toEqual(byValue(rows));
  }
});

test.each(cases.filter(({ refused }) => refused))('$name is refused: $about', async ({ name, refused }) => {
  const sourceId = await user.newSource();
  await expect(user.import(fixture(`imports/${name}`), { name, sourceId })).rejects.toThrow(new RegExp(refused));
  expect((await user.get(`/api/sources/${sourceId}`)).tables).toEqual([]);
});

test('every awkward name can be used in SQL without quotes', async () => {
  const table = await user.import(fixture('imports/awkward-headers.csv'), { name: 'order.csv' });
  const names = table.columns.map(({ name }) => name);
  expect(names.slice(0, 7)).toEqual(['id', 'order_', '金额', '金额_2', 'column_5', 'xmin', 'order_2']);
  const { rows } = await user.query(table.sourceId, `SELECT ${names.join(', ')} FROM ${table.name}`);
  expect(rows).toEqual(await user.cells(table));
});
