import iconv from 'iconv-lite';
import { beforeAll, expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { fixture } from '../../support/fixtures.ts';

const app = useApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const again = async (table, options) => user.finish((await user.change(table, 'reimport', { options })).jobId);

test.each([
  [
    'an encoding',
    iconv.encode('a,b\nx,the price is 5 €\n', 'iso-8859-15'),
    { encoding: 'iso-8859-15' },
    ['a', 'b'],
    [['x', 'the price is 5 €']],
  ],
  ['a delimiter', 'a:b\n1:2\n', { delimiter: ':' }, ['a', 'b'], [['1', '2']]],
  ['a column as text', 'a,b\n"1,250",2\n', { types: { a: 'text' } }, ['a', 'b'], [['1,250', '2']]],
  ['a wider type', 'a\n2025-01-02\n', { types: { a: 'timestamp' } }, ['a'], [['2025-01-02 00:00:00']]],
  [
    'no header',
    'x,y\nz,w\n',
    { headerRows: 0 },
    [null, null],
    [
      ['x', 'y'],
      ['z', 'w'],
    ],
  ],
  ['three header rows', 'a,b\nc,d\ne,f\n1,2\n', { headerRows: 3, titleRows: 0 }, ['a c e', 'b d f'], [['1', '2']]],
  ['a title row', 'a,b\nc,d\ne,f\n', { titleRows: 1 }, ['c', 'd'], [['e', 'f']]],
])('a table is imported again with %s, and that can be undone', async (_, content, options, headers, cells) => {
  const table = await user.import(content);
  const before = await user.state(table);
  await again(table, options);
  const after = await user.state(table);
  expect([after.columns.map(({ header }) => header), after.rows.map((row) => row.cells)]).toEqual([headers, cells]);
  expect(Number(after.rows[0].id)).toBeGreaterThan(before.rowCount);
  await user.change(table, 'undo');
  expect(await user.state(table)).toEqual(before);
});

test.each([
  [{ types: { b: 'integer' } }, /"x" on line 3 cannot be read as integer/],
  [{ types: { a: 'integer' } }, /its values need decimal/],
  [{ types: { c: 'text' } }, /no column named c/],
  [{ encoding: 'klingon' }, /encoding klingon/],
])('%j is refused, and the table stays', async (options, message) => {
  const table = await user.import('a,b\n1.5,1\n2,x\n');
  await expect(again(table, options)).rejects.toThrow(message);
  expect(await user.table(table)).toEqual(table);
});

test('a table from a workbook is read again from its own sheet', async () => {
  const [, second] = await user.importAll(fixture('imports/several-sheets.xlsx'), { name: 'book.xlsx' });
  await again(second, { headerRows: 0 });
  expect((await user.cells(second))[0]).toEqual(['编号', '城市']);
});

test('a file whose import failed is tried again without another upload', async () => {
  const failed = await user.upload(await user.newSource(), 'a.csv', new Blob(['a,b\n1,2,3\n']));
  expect((await user.job(failed)).error.code).toBe('MALFORMED_CSV');
  const { tableIds } = await user.finish(
    (await user.post(`/api/jobs/${failed}/retry`, { options: { delimiter: ';' } })).jobId,
  );
  expect(await user.cells({ id: tableIds[0] })).toEqual([['1,2,3']]);
});
