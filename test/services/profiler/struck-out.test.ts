import ExcelJS from 'exceljs';
import { expect, test } from 'vitest';
import { readFile, warningsOf } from '../../support/read-file.ts';
import { workbookParts, zip } from '../../support/workbook.ts';

const page = (row, head = '') =>
  `<html><head>${head}</head><table><tr><th>Item<th>Price<tr><td>Jam<td>5${row}<tr><td>Pie<td>7</table></html>`;

test.each([
  ['<tr><td>Tea<td><s>120</s> 99', 'Tea,99'],
  ['<tr><td>Tea<td><del>120</del> <ins>130</ins>', 'Tea,130'],
  ['<tr><td>Tea<td>99<br><strike><b>120</b></strike>', 'Tea,99'],
  ['<tr><td>Tea<td><span style="text-decoration: line-through">1</span>20', 'Tea,20'],
  ['<tr><td><s>Coffee</s> Tea<td><i class="text-decoration-line-through">120</i>99', 'Tea,99'],
  ['<tr><td>Tea<td><span class="was">120</span>99', 'Tea,99'],
  ['<tr><td>Tea<td><s> </s>99', 'Tea,99'],
  ['<tr><td>Tea<td><a class="link">120</a>', 'Tea,120'],
  ['<tr><td>Tea<td class="sum">120', 'Tea,120'],
  ['<tr><td>Tea<td style="text-line-through: none">120', 'Tea,120'],
  ['<tr><td>Tea<td style="TEXT-DECORATION: LINE-THROUGH">120', 'Tea,120,Price'],
  ['<tr><td>Tea<td><s>120</s>', 'Tea,120,Price'],
  ['<tr><td>Tea<td>$<s>120</s>', 'Tea,$120,Price'],
  ['<tr><td>Tea<td><s>120</s> void', 'Tea,120 void,Price'],
  ['<tr><td><s>Tea<td>120', 'Tea,120,Item'],
  ['<tr style="text-decoration:line-through"><td>Tea<td>120', 'Tea,120,whole row'],
  ['<tr class="void"><td class="sum">Tea<td class="sum">120', 'Tea,120,whole row'],
])('in a page, %s gives %s', async (row, expected) => {
  const css =
    '<!-- .was, .void .sum { color: red; text-decoration: line-through } .link:hover { text-decoration: line-through } -->';
  const [table] = await readFile(page(row, `<style>${css}</style>`), {}, 31);
  const isKept = expected.split(',').length > 2;
  expect([table.rows[1].join(), table.rows[2].filter(Boolean), warningsOf(table)]).toEqual([
    expected,
    ['Pie', '7'],
    isKept ? ['problem.struckRows 1'] : [],
  ]);
});

function xlsx() {
  const book = new ExcelJS.Workbook();
  const sheet = book.addWorksheet('A');
  const strike = { strike: true };
  sheet.addRows([
    ['Item', 'Price'],
    ['Jam', { richText: [{ text: '120', font: strike }, { text: ' 99' }] }],
    ['Tea', 30],
    // As Excel saves it: the first run has the cell's font.
    ['Pie', { richText: [{ text: '8' }, { text: ' 7', font: { bold: true } }] }],
  ]);
  for (const name of ['A3', 'B3', 'B4']) sheet.getCell(name).font = strike;
  return book.xlsx.writeBuffer();
}

function ods() {
  const style = (name, line) => `<style name="${name}"><text-properties text-line-through-style="${line}"/></style>`;
  const cell = (text, more = '') => `<table-cell ${more}><p>${text}</p></table-cell>`;
  const rows = [
    cell('Item') + cell('Price', 'style-name="plain"'),
    cell('Jam') + cell('<span style-name="struck">120</span> 99', 'style-name="plain"'),
    cell('Tea', 'style-name="struck"') + cell('30', 'value-type="float" value="30"'),
    cell('Pie') + cell('8<span style-name="plain"> 7</span>'),
  ];
  return zip({
    'content.xml': `<document-content>${style('struck', 'solid')}${style('plain', 'none')}<spreadsheet><table name="A"><table-column/>
      <table-column default-cell-style-name="struck"/>${rows.map((row) => `<table-row>${row}</table-row>`).join('')}</table></spreadsheet></document-content>`,
  });
}

function xml() {
  const cell = (text, more = '', data = 'Type="String"') => `<Cell ${more}><Data ${data}>${text}</Data></Cell>`;
  const rich = 'Type="String" xmlns="html"';
  const rows = [
    cell('Item') + cell('Price'),
    cell('Jam') + cell('<S>120</S> 99', '', rich),
    cell('Tea', 'StyleID="s"') + cell('30', 'StyleID="s"', 'Type="Number"'),
    cell('Pie') + cell('<S>8</S><Font> 7</Font>', 'StyleID="s"', rich),
  ];
  return `<Workbook><Style ID="s"><Font StrikeThrough="1"/></Style><Worksheet Name="A">${rows.map((row) => `<Row>${row}</Row>`).join('')}</Worksheet></Workbook>`;
}

/** Each cell's text, its font, and the places at which that changes. Font 1 is struck out, and style 1 has it. */
const BINARY_CELLS = [
  [
    ['Item', 0],
    ['Price', 0],
  ],
  [
    ['Jam', 0],
    ['120 99', 0, 0, 1, 3, 0],
  ],
  [
    ['Tea', 1],
    [30, 1],
  ],
  [
    ['Pie', 0],
    ['8 7', 1, 1, 0],
  ],
];
const bytes = (parts) =>
  Buffer.concat(parts.map((part) => (Array.isArray(part) ? Buffer.from(Uint16Array.from(part).buffer) : part)));
const real = (value) => Buffer.from(Float64Array.of(value).buffer);

function xls() {
  const record = (type, ...parts) => bytes([[type, bytes(parts).length], ...parts]);
  const cells = BINARY_CELLS.flatMap((row, line) =>
    row.map(([value, style, ...runs], column) =>
      value.length
        ? record(0x204, [line, column, style, value.length], Buffer.of(8), [runs.length / 2], Buffer.from(value), runs)
        : record(0x203, [line, column, style], real(value)),
    ),
  );
  const styles = [0, 1].flatMap((index) => [record(0x31, [200, 8 * index, 0, 400, 0]), record(0xe0, [index, 0])]);
  return bytes([record(0x809, [0x600, 0x10]), ...styles, ...cells, record(0x0a)]);
}

function xlsb() {
  const record = (type, ...parts) =>
    bytes([Buffer.of(...(type < 128 ? [type] : [type | 128, type >> 7]), bytes(parts).length), ...parts]);
  const text = (value) => bytes([[value.length, 0], Buffer.from(value, 'utf16le')]);
  const cells = BINARY_CELLS.flatMap((row, line) => [
    record(0, [line, 0]),
    ...row.map(([value, style, ...runs], column) =>
      value.length
        ? record(62, [column, 0, style, 0], Buffer.of(1), text(value), [runs.length / 2, 0], runs)
        : record(5, [column, 0, style, 0], real(value)),
    ),
  ]);
  const links = Object.entries(workbookParts('')).filter(([path]) => path.endsWith('.rels'));
  return zip({
    ...Object.fromEntries(links.map((link) => link.map((part) => part.replaceAll('.xml', '.bin')))),
    'xl/workbook.bin': record(156, [0, 0, 0, 0], text('worksheet'), text('A')),
    'xl/styles.bin': bytes([
      record(43, [200, 0, 400, 0]),
      record(43, [200, 8, 400, 0]),
      record(617),
      record(47, [0, 0, 0]),
      record(47, [0, 0, 1]),
    ]),
    'xl/sheet.bin': bytes([...cells, record(146)]),
  });
}

test.each(Object.entries({ xlsx, xlsb, xls, ods, xml }))(
  'a workbook saved as %s is read in the same way',
  async (_, make) => {
    const [table] = await readFile(await make());
    expect(table).toMatchObject({
      headers: ['Item', 'Price', 'Struck out in the file'],
      types: ['text', 'integer', 'text'],
      rows: [
        ['Jam', '99', null],
        ['Tea', '30', 'whole row'],
        ['Pie', '7', null],
      ],
      notes: expect.arrayContaining([expect.stringMatching(/^In 2 cells, left out text that is struck out/)]),
    });
  },
);

test('a row far down is marked too, and a remark beside it keeps its own column', async () => {
  const [{ headers, rows }] = await readFile(
    page(`${'<tr><td>Nut<td>1'.repeat(300)}<tr><td>Tea<td><s>9</s><td>ask Ann`),
  );
  expect([headers, rows.at(-2)]).toEqual([
    ['Item', 'Price', 'Struck out in the file', null],
    ['Tea', '9', 'Price', 'ask Ann'],
  ]);
});
