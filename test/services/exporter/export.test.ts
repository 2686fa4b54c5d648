import ExcelJS from 'exceljs';
import { beforeAll, expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { csv, fixture } from '../../support/fixtures.ts';

const app = useApp();
let user;
let table;
beforeAll(async () => {
  user = await app.guest();
  const content = csv(
    ['=Note', 'Amount (€)', 'Day', 'At', 'Paid'],
    ['=1+1', '-5.5', '2025-03-04', '2025-03-04 10:30:59', 'true'],
    [' @cmd\nsecond line', '1234567890.1234567', '1899-01-01', null, 'false'],
    ['-2+3 _x0041_ \u0007', null, null, null, null],
  );
  table = await user.import(content, { name: '销售.csv' });
});

test('CSV has a byte-order mark and the original headers, and no cell that a spreadsheet would run', async () => {
  const response = await user.download(table, 'csv');
  expect(response.headers.get('content-disposition')).toContain(encodeURIComponent('销售.csv'));
  expect(
    Buffer.from(await response.arrayBuffer())
      .toString()
      .split('\r\n'),
  ).toEqual([
    `\ufeff"'=Note",Amount (€),Day,At,Paid`,
    `"'=1+1",-5.5,2025-03-04,2025-03-04 10:30:59,true`,
    `"' @cmd\nsecond line",1234567890.1234567,1899-01-01,,false`,
    `"'-2+3 _x0041_ \u0007",,,,`,
    '',
  ]);
});

test('XLSX has real numbers and dates, and text for formulas and long numbers', async () => {
  const content = await (await user.download(table, 'xlsx')).arrayBuffer();
  const [sheet] = (await new ExcelJS.Workbook().xlsx.load(content)).worksheets;
  expect(sheet.getRow(2).values.slice(2)).toEqual([
    -5.5,
    new Date('2025-03-04'),
    new Date('2025-03-04T10:30:59Z'),
    true,
  ]);
  expect([sheet.getCell('A2').text, sheet.getCell('A2').formula]).toEqual(['=1+1', undefined]);
  expect(sheet.getCell('B3').value).toBe('1234567890.1234567');
  expect(await user.state(await user.import(content, { name: 'back.xlsx' }))).toEqual(await user.state(table));
});

test.each(['csv', 'xlsx'])('a long Chinese table comes back whole from %s', async (format) => {
  const long = await user.import(fixture('imports/chunk-edge-utf8.csv'));
  const back = await user.import(await (await user.download(long, format)).arrayBuffer(), { name: `back.${format}` });
  expect(await user.state(back)).toEqual(await user.state(long));
});

test.each([
  ['a cell', `a\n${'x'.repeat(32_768)}\n`, /32,767 characters/],
  ['a table', `a\n${'1\n'.repeat(1_048_576)}`, /1,048,575 rows/],
])("%s past Excel's limits is refused", async (_, content, message) => {
  await expect(user.download(await user.import(content), 'xlsx')).rejects.toThrow(message);
});

test('a CSV export imports as it was, and guards only what would run', async () => {
  const texts = ['+44 20 7946 0958', '-', '-$5', '=1+1', "'=quoted", '-2+3', '# one', 'last'];
  const own = await user.import(
    csv(['=text', 'n'], ...texts.map((_, index) => ['x', index % 2 ? null : String(index)])),
  );
  await user.change(own, 'edits', {
    cells: texts.map((value, index) => ({ rowId: String(index + 1), column: 'text', value })),
  });
  const content = await (await user.download(own, 'csv')).text();
  expect(content).toContain('\r\n+44 20 7946 0958,0\r\n-,\r\n-$5,2\r\n');
  expect(await user.state(await user.import(content))).toEqual(await user.state(own));
});

test('an export can take the filter and the order of the grid', async () => {
  const own = await user.import('item,cost\nO\'Neil\\,$900\nb,$5\nc,"$1,200"\n');
  const filter = [
    { column: 'cost', test: 'greaterThan', value: '10' },
    { column: 'item', test: 'notEquals', value: "'; --\\" },
  ];
  const { jobId } = await user.post(`/api/tables/${own.id}/exports`, {
    format: 'csv',
    filter,
    sort: 'cost',
    direction: 'desc',
  });
  const { url, rowCount } = await user.finish(jobId);
  expect([rowCount, await (await fetch(url)).text()]).toEqual([2, 'item,cost\r\nc,"$1,200"\r\nO\'Neil\\,$900\r\n']);
});
