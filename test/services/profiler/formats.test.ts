import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { AppError } from '../../../shared/contracts/errors.ts';
import { fixture } from '../../support/fixtures.ts';
import { readFile } from '../../support/read-file.ts';
import { zip } from '../../support/workbook.ts';

// One workbook, saved by LibreOffice. SheetJS then saved the .xlsb, without raised text, and the Excel 95 file, without merges too.
const stock = (extension) => fixture(`formats/stock${extension}`);
const STOCK = {
  headers: [
    'Store',
    'Item',
    'Counted Cases',
    'Counted Singles',
    'Postcode',
    'Day',
    'At',
    'Share',
    'Sold out',
    'Label',
    'Visits',
  ],
  description: 'Stock count',
  rows: [
    ['North', 'Tea & cake', '14', '5', '00731', '2025-01-07', '09:30:00', '0.125', 'true', 'No. 14', '980'],
    ['North', '龙井茶', '9', '0.3', '10450', '2025-02-28', '14:00:00', '0.5', 'false', 'No. 9', '860¹'],
    ['North', 'Two\nlines', '-3', '1234567.89', '00002', '2024-12-31', '00:15:00', '1', 'false', 'No. -3', '455'],
    ['South', '<b>Jam</b>', '21', '7', '99999', '2025-03-01', '23:59:59', '0.07', 'true', 'No. 21', '#DIV/0!'],
  ],
};
const withoutLast = (rows) => rows.map((cells) => cells.slice(0, -1));

test.each(['.xlsx', '.xls', '.ods', '.xlsb'])('a workbook saved as %s gives the same tables', async (extension) => {
  const [first, long, ...others] = await readFile(stock(extension), {}, 97);
  const rows = extension === '.xlsb' ? STOCK.rows.with(1, STOCK.rows[1].with(-1, '8601')) : STOCK.rows;
  expect(first).toMatchObject({ ...STOCK, rows });
  expect(first.notes).toContain('Skipped the hidden sheet "Lookup".');
  expect(long.rows.map(([, text]) => text)).toEqual([1, 2, 3].map((n) => (n % 2 ? 'abc' : '上海').repeat(2000) + n));
  expect(others).toEqual([]);
});

describe('an .xls of an older system', () => {
  const record = (type, ...parts) => {
    const data = Buffer.concat(
      parts.map((part) => (Array.isArray(part) ? Buffer.from(Uint16Array.from(part).buffer) : part)),
    );
    return Buffer.concat([Buffer.from(Uint16Array.of(type, data.length).buffer), data]);
  };
  const label = (row, column, bytes) => record(0x204, [row, column, 0, bytes.length], bytes);
  const number = (row, column, value) => record(0x203, [row, column, 0], Buffer.from(Float64Array.of(value).buffer));
  const bare = (...records) => Buffer.concat([record(0x809, [0, 0x10, 0, 0]), ...records, record(0x0a)]);
  const gbk = (text) => iconv.encode(text, 'gbk');

  test('may be from Excel 95', async () => {
    const [{ rows }] = await readFile(stock('-95.xls'));
    expect(withoutLast([rows[0], rows[3]])).toEqual(withoutLast([STOCK.rows[0], STOCK.rows[3]]));
  });

  test('may have no container, its cells by column, and a code page that the user must name', async () => {
    const cells = [label(0, 0, gbk('城市')), label(1, 0, gbk('上海')), label(0, 1, gbk('金额')), number(1, 1, 2.5)];
    const table = { headers: ['城市', '金额'], rows: [['上海', '2.5']] };
    expect(await readFile(bare(...cells), { encoding: 'gbk' })).toMatchObject([table]);
    expect(await readFile(bare(record(0x42, [936]), ...cells))).toMatchObject([table]);
  });

  test("gives the text of a shared formula, and not its chart's cells", async () => {
    const formula = [record(0x06, [1, 0, 0, 0, 0, 0, 0xffff]), record(0x4bc, [0]), record(0x207, [2], gbk('ok'))];
    const content = bare(label(0, 0, gbk('state')), ...formula, bare(number(5, 0, 9)), label(2, 0, gbk('late')));
    expect((await readFile(content))[0].rows).toEqual([['ok'], ['late']]);
  });

  test.each([
    ['a password', bare(record(0x2f, [1])), /encrypted/],
    ['half of it', stock('.xls').subarray(0, 15_000), /damaged/],
    ['a version before 95', record(0x409, [0, 0x10, 0]), /before Excel 95/],
  ])('is refused for %s', (_, content, message) => expect(readFile(content)).rejects.toThrow(message));
});

test("a bank's web page gives its table, whatever tags it leaves open", async () => {
  const page = `<html><head><meta http-equiv="Content-Type" content="text/html; charset=gb2312"><title>x</title><script>a = '<td>'</script></head>
    <body><h1>对账单</h1><table><tr><td>账号：<td>6222</table>
    <table><tr><td><table><TR><TH rowspan=2>网点<TH colspan=2>金额<TH rowspan=2>摘要<TR><TH>借<TH>贷
    <tr><td rowspan=2>东城</td><td>1,200.50</td><td>&nbsp;</td><td>房租<br> 三月</td></tr>
    <tr><td></td><td>30</td><td><b>A &amp; B</b> 5 m<sup>2</sup></td></tr></table></td></tr></table><p>制表：系统</p></body></html>`;
  expect(await readFile(iconv.encode(page, 'gbk'), {}, 50)).toMatchObject([
    {
      headers: ['网点', '金额 借', '金额 贷', '摘要'],
      description: '对账单\n账号： 6222',
      rows: [
        ['东城', '1200.50', null, '房租\n三月'],
        ['东城', null, '30', 'A & B 5 m²'],
      ],
    },
  ]);
});

describe("Excel 2003's XML", () => {
  const cell = (text, type = 'String', more = '') =>
    `<ss:Cell ${more}><ss:Data ss:Type="${type}">${text}</ss:Data></ss:Cell>`;
  const sheet = (name, rows, more = '') =>
    `<ss:Worksheet ss:Name="${name}"><ss:Table>${rows.map((row) => `<ss:Row>${row.join('')}</ss:Row>`).join('')}</ss:Table>${more}</ss:Worksheet>`;
  const book = `<?xml version="1.0"?><ss:Workbook><ss:Styles><ss:Style ss:ID="n"><ss:NumberFormat ss:Format="Standard"/></ss:Style></ss:Styles>${[
    sheet('Hidden', [[cell('a')]], '<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions>'),
    sheet('First', [
      [cell('shop'), cell('sum'), cell('at')],
      [
        cell('R & D 上海', 'String', 'ss:MergeDown="1"'),
        cell('45000.5', 'Number', 'ss:StyleID="n"'),
        cell('2025-01-08T09:30:00.000', 'DateTime'),
      ],
      [
        cell('2025-01-09T00:00:00.000', 'DateTime', 'ss:Index="3"').replace(
          '</ss:Cell>',
          '<Comment><ss:Data>no</ss:Data></Comment></ss:Cell>',
        ),
      ],
    ]),
    sheet('Second', [[cell('n')], [cell('860<Sup>1</Sup>')]]),
  ].join('')}</ss:Workbook>`;

  test.each(['utf8', 'utf16'])('is read in %s, sheet by sheet', async (encoding) => {
    expect((await readFile(iconv.encode(book, encoding), {}, 64)).map(({ rows }) => rows)).toEqual([
      [
        ['R & D 上海', '45000.5', '2025-01-08 09:30:00'],
        ['R & D 上海', null, '2025-01-09 00:00:00'],
      ],
      [['860¹']],
    ]);
  });

  test('is refused if it stops short', () => expect(readFile(book.slice(0, -200))).rejects.toThrow(/damaged/));
});

test('an OpenDocument row may stand for many, but not for more than the limit', async () => {
  const repeating = (rows, columns) =>
    zip({
      'content.xml': `<document-content><spreadsheet><table name="A"><table-row><table-cell><p>n</p></table-cell></table-row>
        <table-row number-rows-repeated="${rows}"><table-cell number-columns-repeated="${columns}" value-type="float" value="7"/></table-row>
        <table-row number-rows-repeated="1048000"><table-cell number-columns-repeated="16384"/></table-row></table></spreadsheet></document-content>`,
    });
  expect((await readFile(repeating(300, 1)))[0].rows).toEqual(Array(300).fill(['7']));
  await expect(readFile(repeating(1_000_000, 1000))).rejects.toThrow(/Unpacked, a workbook may be/);
});

test.each(['.xls', '-95.xls'])('a spoiled %s is read or refused, and never crashes', (extension) =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 1, 2, 127, 254, 255)), { minLength: 1, maxLength: 30 }),
      async (changes) => {
        const bytes = Buffer.from(stock(extension));
        for (const [at, value] of changes) bytes[8 + (at % (bytes.length - 8))] = value;
        const outcome = await readFile(bytes).catch((error) => error);
        expect(Array.isArray(outcome) || outcome instanceof AppError, String(outcome?.stack)).toBe(true);
      },
    ),
    { seed: 5, numRuns: 200 },
  ),
);
