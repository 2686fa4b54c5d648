import iconv from 'iconv-lite';
import { beforeAll, describe, expect, test } from 'vitest';
import { fixture } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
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

const headersOf = async (table) => (await user.table(table)).columns.map(({ header, type }) => `${header} ${type}`);
const preview = async (path, options) =>
  user.finish((await user.post(`/api${path}/import-previews`, { options })).jobId);

test('importing again keeps the settings that it does not name', async () => {
  const table = await user.import('a:b\n1:2\n3:4\n', { options: { delimiter: ':', types: { a: 'text' } } });
  await again(table, { footerRows: 1 });
  expect([await headersOf(table), await user.lines(table)]).toEqual([['a text', 'b integer'], ['1|2']]);
  await again(table, { headerLine: 2, footerRows: null });
  expect(await user.get(`/api/tables/${table.id}/import-options`)).toEqual({
    options: { delimiter: ':', headerLine: 2 },
  });
  await again(table, {});
  expect(await headersOf(table)).toEqual(['a:b text']);
});

test('a description made from the titles goes with them and comes back with undo, but one that the user wrote stays', async () => {
  const table = await user.import('Ann\nBo,Leeds,Red\nCy,Lyon,Blue\n');
  const description = async () => (await user.table(table)).description;
  expect(table.description).toBe('Ann');
  await again(table, { headerLine: 1, headerRows: 0 });
  expect(await description()).toBe(null);
  await user.change(table, 'undo');
  expect(await description()).toBe('Ann');
  await user.send('PATCH', `/api/tables/${table.id}`, { description: 'Mine' });
  await user.change(table, 'redo');
  await again(table, { headerLine: 2 });
  expect(await description()).toBe('Mine');
});

test('a preview says what each row is taken for, and changes nothing', async () => {
  const table = await user.import('Fares\n\nRoute,Fare\nLoop,20\nFerry,30\nTotal,50\n\nSource: tills\n');
  const roles = ({ rows }) => rows.map(({ line, role }) => `${line} ${role}`).join();
  const shown = await preview(`/tables/${table.id}`);
  expect(roles(shown)).toBe('1 title,3 header,4 data,5 data,6 total,8 note');
  expect(shown).toMatchObject({
    encoding: 'UTF-8',
    delimiter: ',',
    encodings: expect.arrayContaining(['koi8r', 'cp437', 'gbk']),
  });
  expect(roles(await preview(`/tables/${table.id}`, { headerLine: 4, footerRows: 0 }))).toBe(
    '1 title,3 title,4 header,5 data,6 data,8 data',
  );
  expect(await user.table(table)).toEqual(table);
});

test('the preview of a failed import shows its rows beside its fault', async () => {
  const failed = await user.upload(await user.newSource(), 'a.csv', new Blob(['a,b\n1,2\n3,4,5\n']));
  await user.job(failed);
  expect(await preview(`/jobs/${failed}`)).toMatchObject({ rows: { length: 3 }, fault: { key: 'import.extraCells' } });
  expect((await preview(`/jobs/${failed}`, { footerRows: 1 })).fault).toBeUndefined();
});

describe('tables one under the other', () => {
  const rows = (count, line) => Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');
  const first = `Item,Count\n${rows(300, (n) => `Item ${n},${n}`)}`;
  const content = `${first}\nDeliveries\nDay,Van,Miles\n${rows(12, (n) => `2025-03-${n + 10},Van ${n},${n}`)}`;

  test('become a table each, and each can be imported again', async () => {
    const tables = await user.importAll(content);
    expect(tables).toMatchObject([
      { rowCount: 300, description: null },
      { rowCount: 12, description: 'Deliveries' },
    ]);
    await again(tables[1], { types: { miles: 'decimal' } });
    expect(await headersOf(tables[1])).toEqual(['Day date', 'Van text', 'Miles decimal']);
  });

  test('stop an append at a preview', async () => {
    const table = await user.import('Item,Count\nNut,150\n');
    expect(await user.merge(table, content)).toMatchObject({
      cleaningId: expect.any(String),
      warnings: expect.arrayContaining([expect.stringContaining('Another table starts on line 304')]),
    });
  });
});

test('a table beside another is read again, and appended to, from its own columns', async () => {
  const month = (n) => `Area,Sum,,Area,Sum\nN${n},5,,N${n},70\nS${n},6,,S${n},80\n`;
  const [, right] = await user.importAll(month(1));
  await again(right, { types: { sum: 'decimal' } });
  await user.mergeAnyway(right, month(2));
  await user.mergeAnyway(right, 'Area,Sum\nW,90\n');
  expect(await user.lines(right)).toEqual(['N1|70', 'S1|80', 'N2|70', 'S2|80', 'W|90']);
});

test('cleaning takes the totals out of titled blocks, and keeps a row that two of them have', async () => {
  const table = await user.import(
    'Budget\nItem,Sum\nRent,90\nTea,20\n,110\n\nActual\nItem,Sum\nRent,90\nTea,35\nTotal,125\n',
  );
  await user.clean(table, 'aggressive');
  expect(await user.lines(table)).toEqual(['Rent|90|Budget', 'Tea|20|Budget', 'Rent|90|Actual', 'Tea|35|Actual']);
});

test('struck-out rows put a caveat on answers until they are gone, and a later file need have none', async () => {
  const page = (rows) => `<table><tr><th>Item<th>Sum${rows}</table>`;
  const table = await user.import(page('<tr><td>Jam<td>$5<tr><td><s>Tea</s><td><s>$120</s><tr><td>Pie<td>$7'));
  const answer = async () => {
    const { rows, caveats } = await user.query(table.sourceId, 'SELECT sum(sum) FROM data');
    return [rows[0][0], ...caveats.map(({ params }) => params.problem.key)];
  };
  await user.clean(table, 'standard');
  await user.mergeAnyway(table, page('<tr><td>Nut<td>$8'));
  expect(await answer()).toEqual(['140', 'problem.struckRows']);
  await user.clean(table, [{ kind: 'dropRows', where: [{ column: 'struck_out_in_the_file', test: 'notEmpty' }] }]);
  expect(await answer()).toEqual(['20']);
});

describe('added columns and tables side by side, with what follows an import', () => {
  const BLOCKS = 'Budget\nItem,Sum\nRent,90\nTea,20\n\nActual\nItem,Sum\nRent,95\nTea,35\n';
  const page = (rows) => `<table><tr><th>Item<th>Sum${rows}</table>`;
  const STRUCK = page('<tr><td>Jam<td>5<tr><td><s>Tea</s><td><s>120</s><tr><td>Pie<td>7');
  const renamed = [{ kind: 'rename', column: 'block_in_the_file', to: 'Plan' }];

  test('a renamed column keeps its caveat, through an append and the return of its export', async () => {
    const table = await user.import(BLOCKS);
    await user.clean(table, renamed);
    await user.mergeAnyway(table, 'Forecast\nItem,Sum\nRent,99\nTea,40\n');
    const lines = await user.lines(table);
    expect((await user.profile(table)).blocks).toEqual({ column: 'plan', count: 3 });
    await user.mergeAnyway(table, await (await user.download(table, 'csv')).text(), { mode: 'replace' });
    expect(await user.lines(table)).toEqual(lines);
    expect((await user.profile(table)).blocks).toEqual({ column: 'plan', count: 3 });
  });

  test('so does one that a mapping adds', async () => {
    const table = await user.import(page('<tr><td>Nut<td>8<tr><td>Oil<td>9'));
    await user.mergeAnyway(table, STRUCK, { mapping: { 'Struck out in the file': 'Void' } });
    await user.mergeAnyway(table, page('<tr><td>Rye<td>3'));
    expect((await user.profile(table)).struckRows).toEqual({ column: 'void', count: 1 });
  });

  test('a lookup and a comparison hand the caveat on', async () => {
    const { sourceId } = await user.import(STRUCK, { name: 'prices.html' });
    await user.import('Item,Qty\nTea,2\nJam,1\n', { name: 'orders.csv', sourceId });
    const keys = [{ left: { table: 'orders', column: 'item' }, right: { table: 'prices', column: 'item' } }];
    const lookup = { keys, columns: [{ table: 'prices', column: 'sum' }] };
    for (const [name, definition] of Object.entries({ found: { lookup }, held: { compare: { keys } } })) {
      await user.derive(sourceId, name, definition);
      const { caveats } = await user.query(sourceId, `SELECT count(*) FROM ${name}`);
      expect(JSON.stringify(caveats)).toContain('problem.struckRows');
    }
  });

  test.each([
    [['item'], ['pivot.addedColumn']],
    [['item', 'block_in_the_file'], []],
  ])('a pivot by %j tells of %j', async (columns, keys) => {
    const { impact } = await user.preview(await user.import(BLOCKS), [
      { kind: 'formula', name: 'year', formula: '2025' },
      { kind: 'pivot', columns, nameColumn: 'year', valueColumn: 'sum' },
    ]);
    expect(impact.notices.map(({ key }) => key)).toEqual(keys);
  });

  test("a table on the right takes another file's left one, and a mapped file that has only one", async () => {
    const month = (n) => `Area,Sum,,Area,Sum\nN${n},5,,N${n},70\nS${n},6,,S${n},80\n`;
    const [, right] = await user.importAll(month(1));
    const [left] = await user.importAll(month(2), { name: 'next.csv', sourceId: right.sourceId });
    const { jobId } = await user.post(`/api/tables/${right.id}/combinations`, { mode: 'append', tableIds: [left.id] });
    const { cleaningId } = await user.finish(jobId);
    if (cleaningId) await user.apply({ id: cleaningId });
    const mapping = { Zone: 'area', A: null, B: null, Net: 'sum' };
    await user.mergeAnyway(right, 'Zone,A,B,Net\nW,x,y,90\nE,x,y,91\n', { mapping });
    expect(await user.lines(right)).toEqual(['N1|70', 'S1|80', 'N2|5', 'S2|6', 'W|90', 'E|91']);
  });

  test('cells past the header can be read as dates', async () => {
    const table = await user.import(page('<tr><td>Jam<td>5'.repeat(30).concat('<td>20250128')));
    await again(table, { types: { column_3: 'date' } });
    expect((await user.lines(table)).at(-1)).toBe('Jam|5|2025-01-28');
  });
});

test('a later file is read as the first was: its notes, its compact dates and its versions', async () => {
  const month = (day, version) => `Export\nDue date,Version,Order\n${day},${version},${day}\n\nSource: billing\n`;
  const table = await user.import(month(20250128, '1.1'));
  await user.mergeAnyway(table, month(20250228, '1.10'));
  expect(await user.lines(table)).toEqual(['2025-01-28|1.1|20250128', '2025-02-28|1.10|20250228']);
  const asNumbers = await user.import(month(20250128, '1'), { options: { types: { due_date: 'integer' } } });
  await user.mergeAnyway(asNumbers, month(20250228, '2'));
  expect(await user.lines(asNumbers)).toEqual(['20250128|1|20250128', '20250228|2|20250228']);
});

test('credits that alone are marked count against the charges, also when they first come in a later file', async () => {
  const table = await user.import('Shop,Amount\nGrocer,$64.35\nCafe,$5.65\n');
  await user.clean(table, 'standard');
  const { warnings } = await user.mergeAnyway(table, 'Shop,Amount\nBooks,$10.00\nRefund,$30.00 CR\n');
  expect(warnings.join()).toContain('only the credits are marked');
  expect((await user.query(table.sourceId, 'SELECT sum(amount) FROM data')).rows).toEqual([['50.00']]);
});
