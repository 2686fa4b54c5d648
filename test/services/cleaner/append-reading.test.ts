import iconv from 'iconv-lite';
import { beforeAll, describe, expect, test } from 'vitest';
import { useSharedApp } from '../../support/shared-app.ts';
import { workbookParts, zip } from '../../support/workbook.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const keysOf = ({ keyedWarnings }) => keyedWarnings.map(({ key }) => key);

/** The file must stop at a preview, with the table untouched. Returns the warnings' keys, having applied it. */
async function previewed(table, content, options) {
  const before = await user.state(table);
  const result = await user.merge(table, content, options);
  expect([result.cleaningId, await user.state(table)]).toEqual([expect.any(String), before]);
  await user.apply({ id: result.cleaningId });
  return keysOf(result);
}

async function unasked(table, content, options) {
  const { cleaningId, warnings } = await user.merge(table, content, options);
  expect([cleaningId, warnings]).toEqual([undefined, []]);
}

describe('numbers and dates', () => {
  const COMMAS = 'name,amount\na,"1.234,50"\nb,"99,90"\nc,2.000\n';

  test("what could be read in two ways is read in the table's", async () => {
    const table = await user.import(COMMAS);
    await unasked(table, 'name,amount\nd,1.500\ne,2.250\nf,300\n');
    expect((await user.query(table.sourceId, 'SELECT sum(amount) FROM data')).rows).toEqual([['7384.40']]);
  });

  test("a mark that one column proved holds for another's first doubtful value", async () => {
    const table = await user.import('amount;units\n1,5;700\n');
    await unasked(table, 'amount;units\n2;1.500\n');
    expect(await user.lines(table)).toEqual(['1.5|700', '2|1500']);
  });

  test('a file that proves another mark is read its own way, in every column, and the next doubtful one is asked about', async () => {
    const table = await user.import('a;b\n1,5;2,5\n');
    expect(await previewed(table, 'a;b\n2.5;1.500\n')).toEqual(['reading.otherWay', 'reading.otherWay']);
    expect(await previewed(table, 'a;b\n1,250;3\n')).toEqual(['reading.assumed']);
    expect(await user.lines(table)).toEqual(['1.5|2.5', '2.5|1.500', '1.250|3']);
  });

  test('a doubtful value in a file of another make is asked about', async () => {
    const table = await user.import('name;amount\na;1,5\n');
    expect(await previewed(table, 'name,amount\nb,1.500\n')).toEqual(['reading.assumed']);
  });

  test.each([
    ['numbers', 'k;v\na;7\n', 'k;v\nb;1.500\n', 'k;v\nc;2,5\n', ['a|7', 'b|1500', 'c|2.5'], 'decimal'],
    [
      'dates',
      'k;v\na;2025-01-05\n',
      'k;v\nb;03/02/2025\n',
      'k;v\nc;13/03/2025\n',
      ['a|2025-01-05', 'b|2025-02-03', 'c|2025-03-13'],
      'date',
    ],
  ])('%s that no file settles stay as written, until one does', async (_, first, unclear, telling, lines, type) => {
    const table = await user.import(first);
    expect(await previewed(table, unclear)).toEqual(['reading.unclear', 'append.becomesText']);
    expect((await user.lines(table))[1]).toBe(unclear.split('\n')[1].replace(';', '|'));
    expect(await previewed(table, telling)).toContain('append.becomesTyped');
    expect([await user.lines(table), (await user.table(table)).columns[1].type]).toEqual([lines, type]);
  });

  test('a column that was empty takes the type of its first values', async () => {
    const table = await user.import('k,v\na,\n');
    await unasked(table, 'k,v\nb,"1,234.5"\n');
    expect([await user.lines(table), (await user.table(table)).columns[1].type]).toEqual([
      ['a|', 'b|1234.5'],
      'decimal',
    ]);
  });

  test('a column that a stray value made text still has its later numbers read', async () => {
    const table = await user.import(COMMAS);
    expect(await previewed(table, 'name,amount\nd,later\n')).toEqual(['append.becomesText']);
    await user.mergeAnyway(table, 'name,amount\ne,1.500\n');
    await user.clean(table, [{ kind: 'numbers', columns: ['amount'], unreadable: 'null' }]);
    expect(await user.lines(table)).toEqual(['a|1234.50', 'b|99.90', 'c|2000', 'd|', 'e|1500']);
  });

  test('unpivoted decimal commas stay so', async () => {
    const table = await user.import('item;jan;feb\na;1,5;2.500\n');
    await user.clean(table, [{ kind: 'unpivot', columns: ['jan', 'feb'], nameColumn: 'month', valueColumn: 'value' }]);
    await previewed(table, 'item;jan;feb\nb;2.500;3\n');
    expect(await user.lines(table)).toEqual(['a|jan|1.5', 'a|feb|2500', 'b|jan|2500', 'b|feb|3']);
  });

  test('numbers that are unpivoted beside text are not read a second time', async () => {
    const table = await user.import('item;jan;feb\na;1,250;2.500\nb;0,5;N/A\n');
    await user.clean(table, [
      { kind: 'unpivot', columns: ['jan', 'feb'], nameColumn: 'month', valueColumn: 'value' },
      { kind: 'numbers', columns: ['value'], unreadable: 'null' },
      { kind: 'numbers', columns: ['value'], decimalMark: ',' },
    ]);
    expect((await user.cells(table)).map((cells) => cells[2])).toEqual(['1.250', '2500', '0.5', null]);
  });

  test.each([[null], ['aggressive']])('a code among numbers is kept (%s)', async (preset) => {
    const table = await user.import(preset ? 'k,v\na,$5\nb,N/A\n' : 'k,v\na,5\nb,\n');
    if (preset) await user.clean(table, preset);
    expect(await previewed(table, 'k,v\nc,00123\n')).toEqual(['append.becomesText']);
    expect(await user.lines(table)).toEqual(['a|5', 'b|', 'c|00123']);
  });

  test.each([
    ['10%', '15', 'standard', 'a|0.1', 'text'],
    ['10%', '15', null, 'a|10%', 'text'],
    ['15', '10%', null, 'a|15', 'text'],
  ])('%s is not added to %s (%s)', async (first, next, preset, kept, type) => {
    const table = await user.import(`k,v\na,${first}\n`);
    if (preset) await user.clean(table, preset);
    expect((await previewed(table, `k,v\nb,${next}\n`)).length).toBeGreaterThan(0);
    expect([await user.lines(table), (await user.table(table)).columns[1].type]).toEqual([[kept, `b|${next}`], type]);
  });

  test('values a hundred times the usual are asked about', async () => {
    const table = await user.import('price\n12\n15\n11\n19\n14\n');
    expect(await previewed(table, 'price\n1300\n1750\n')).toEqual(['append.otherSize']);
  });

  describe("a preset's day order", () => {
    const [DAY_FIRST, MONTH_FIRST] = ['k,day\na,13/01/2025\nb,N/A\n', 'k,day\nc,02/13/2025\nd,02/03/2025\n'];

    test('gives way to an appended file that proves another', async () => {
      const table = await user.import(DAY_FIRST);
      await user.clean(table, 'standard');
      expect(await previewed(table, MONTH_FIRST)).toEqual(['reading.otherWay']);
      expect(await user.lines(table)).toEqual(['a|2025-01-13', 'b|', 'c|2025-02-13', 'd|2025-02-03']);
    });

    test('gives way to another table that proves another', async () => {
      const { recipe } = await user.preview(await user.import(DAY_FIRST), 'standard');
      const table = await user.import(`${MONTH_FIRST}e,N/A\n`);
      const { impact } = await user.clean(table, recipe.steps);
      expect(impact.notices).toMatchObject([{ key: 'reading.otherWay', params: { way: 'mdy', usual: 'dmy' } }]);
      expect(await user.lines(table)).toEqual(['c|2025-02-13', 'd|2025-02-03', 'e|']);
    });
  });
});

describe('headers', () => {
  const long = (end) => `How satisfied were you with the way in which our team handled your request ${end}`;

  test.each([
    ['Price ($)', 'Price (€)'],
    ['Age <65', 'Age >65'],
    [long('today'), long('last time')],
    ['Temp -5', 'Temp 5'],
  ])('%s and %s are told apart in either order', async (one, other) => {
    const table = await user.import(`k,${one},${other}\na,1,2\n`);
    await unasked(table, `${other.toUpperCase()}, ${one} ,k\n4,3,b\n`);
    expect(await user.lines(table)).toEqual(['a|1|2', 'b|3|4']);
  });

  test.each(['append', 'replace'])('another unit in a header stops an %s', async (mode) => {
    expect(await previewed(await user.import('k,Amount ($)\na,1\n'), 'k,Amount (¥)\nb,7\n', { mode })).toEqual([
      'append.otherHeader',
    ]);
  });

  test('two that could each be either are refused', async () => {
    const table = await user.import('Price ($),Price (€)\n1,2\n');
    await expect(user.merge(table, 'Price (£),Price (¥)\n3,4\n')).rejects.toMatchObject({ code: 'COLUMN_MISMATCH' });
  });

  test('what had to be said of the first file holds for the next', async () => {
    const table = await user.import(iconv.encode('k,v\na,上海\n', 'gbk'), { options: { encoding: 'gbk' } });
    await user.mergeAnyway(table, iconv.encode('k,v\nb,苏州\n', 'gbk'));
    await user.mergeAnyway(table, 'k,v\nc,杭州\n');
    expect(await user.lines(table)).toEqual(['a|上海', 'b|苏州', 'c|杭州']);

    const headless = await user.import('a,x\nb,y\n', { options: { headerRows: 0 } });
    await user.mergeAnyway(headless, 'c,z\n');
    expect(await user.lines(headless)).toEqual(['a|x', 'b|y', 'c|z']);
  });
});

describe('an export that is corrected and comes back', () => {
  const FILE = 'Ref;Weight;Note\nA-1;1,250;=x\nA-2;2,500;-\nB-1;1.000,125;ok\n';

  test.each([
    ['with no recipe', [], ['A-1|1.250|=x', 'A-2|2.750|-', 'B-1|1000.125|ok']],
    [
      'after a step that must not run twice',
      [{ kind: 'replace', columns: ['ref'], find: '1', with: '11' }],
      ['A-11|1.250|=x', 'A-2|2.750|-', 'B-11|1000.125|ok'],
    ],
    [
      'after a split',
      [{ kind: 'split', column: 'ref', separator: '-', into: ['Kind', 'No'] }],
      ['A|1|1.250|=x', 'A|2|2.750|-', 'B|1|1000.125|ok'],
    ],
  ])('keeps its values %s, and the next usual file still follows', async (_, steps, lines) => {
    const table = await user.import(FILE);
    if (steps.length > 0) await user.clean(table, steps);
    const { columns } = await user.table(table);
    const exported = await (await user.download(table, 'csv')).text();
    expect(await previewed(table, exported.replace('2.500', '2.750'), { mode: 'replace' })).toEqual([
      // With no recipe to spoil it, it is only a file with another decimal mark.
      steps.length > 0 ? 'append.ownExport' : 'reading.otherWay',
    ]);
    expect([await user.lines(table), (await user.table(table)).columns]).toEqual([lines, columns]);

    await user.mergeAnyway(table, 'Ref;Weight;Note\nC-3;1.500;new\n');
    expect(await user.lines(table)).toEqual([...lines, expect.stringMatching(/^C.3\|1500\|new$/)]);
  });

  test('a workbook does too', async () => {
    const table = await user.import(FILE);
    await user.mergeAnyway(table, await (await user.download(table, 'xlsx')).blob(), {
      mode: 'replace',
      name: 'back.xlsx',
    });
    expect(await user.lines(table)).toEqual(['A-1|1.25|=x', 'A-2|2.5|-', 'B-1|1000.125|ok']);
  });

  const NET = 'Ref,Side,Amount\nA-1,in,10\nA-2,out,20\nA-3,in,40.5\n';
  const DOUBLED = [
    { kind: 'formula', name: 'Gross', formula: '[Amount] * 2' },
    { kind: 'dropColumns', columns: ['amount'] },
    { kind: 'rename', column: 'gross', to: 'Amount' },
  ];
  const swap = (from, to) => [
    { from, to },
    { from: to, to: from },
  ];

  test.each([
    ["a formula has taken a column's place", DOUBLED, 'xlsx'],
    ['values have changed places', [{ kind: 'mapValues', column: 'side', mapping: swap('in', 'out') }], 'csv'],
    [
      'a second run would remove rows',
      [
        { kind: 'dropRows', where: [{ column: 'side', test: 'equals', value: 'out' }] },
        { kind: 'mapValues', column: 'side', mapping: [{ from: 'in', to: 'out' }] },
      ],
      'csv',
    ],
  ])('is told from the usual file where %s', async (_, steps, format) => {
    const table = await user.import(NET);
    await user.clean(table, steps);
    const lines = await user.lines(table);
    const exported = await (await user.download(table, format)).blob();
    expect(await previewed(table, exported, { mode: 'replace', name: `back.${format}` })).toEqual(['append.ownExport']);
    expect(await user.lines(table)).toEqual(lines);
    expect(await previewed(table, NET, { mode: 'replace' })).toEqual([]);
    expect(await user.lines(table)).toEqual(lines);
  });

  test('is asked about if it is from before the last step', async () => {
    const table = await user.import(NET);
    await user.clean(table, DOUBLED);
    const exported = await (await user.download(table, 'csv')).text();
    await user.clean(table, [{ kind: 'formula', name: 'Tax', formula: '[Amount] / 5' }]);
    expect(await previewed(table, exported, { mode: 'replace' })).toEqual(['append.cleanedBefore']);
  });

  test.each([
    [
      'restates a row',
      [{ kind: 'dropDuplicates', columns: ['ref'], keep: 'last' }],
      `${NET}A-1,in,11\n`,
      ['A-2|out|20', 'A-3|in|40.5', 'A-1|in|11'],
    ],
    [
      'has new rows that are much like the old ones',
      [{ kind: 'dropRows', where: [{ column: 'ref', test: 'contains', value: 'void' }] }],
      'Ref,Side,Amount\nB-1,in,10\nB-2 void,out,20\n',
      ['B-1|in|10'],
    ],
  ])('is not suspected in a usual file that %s', async (_, steps, file, lines) => {
    const table = await user.import(NET);
    await user.clean(table, steps);
    expect([await previewed(table, file, { mode: 'replace' }), await user.lines(table)]).toEqual([[], lines]);
  });

  test('is found in any order, among more rows than are read', async () => {
    const rows = Array.from({ length: 5600 }, (_, n) => `A-${n},in,${n}.50`);
    const table = await user.import(`Ref,Side,Amount\n${rows.join('\n')}\n`);
    await user.clean(table, DOUBLED);
    const wanted = { format: 'csv', sort: 'amount', direction: 'desc' };
    const { url } = await user.finish((await user.post(`/api/tables/${table.id}/exports`, wanted)).jobId);
    const result = await user.merge(table, await (await fetch(url)).text(), { mode: 'replace' });
    expect(keysOf(result)).toEqual(['append.ownExport']);
  });

  test('a newer copy of the usual file is not taken for one', async () => {
    const table = await user.import('Ref,Amount\nA-1,5\nA-2,$7\n');
    await user.clean(table, 'standard');
    expect(await previewed(table, 'Ref,Amount\nA-1,5\nA-2,$7\nA-3,$9\nTotal,$21\n', { mode: 'replace' })).toEqual([]);
    expect(await user.lines(table)).toEqual(['A-1|5', 'A-2|7', 'A-3|9']);
  });
});

describe('rows', () => {
  test.each([[null], ['standard']])(
    "a later file's total is left out, though the first had none (%s)",
    async (preset) => {
      const table = await user.import('Day,Item,Amount\n2025-01-30,a,5\n2025-01-31,b,7\n');
      if (preset) await user.clean(table, preset);
      const keys = await previewed(table, 'Day,Item,Amount\n2025-02-01,c,10\n2025-02-02,d,20\nTotal,,30\n');
      expect(keys).toEqual(preset ? [] : ['append.totalsLeftOut']);
      expect(await user.table(table)).toMatchObject({ rowCount: 4, columns: [{ type: 'date' }, {}, {}] });
    },
  );

  test.each([
    ['replace', ['append.noRows', 'append.shrinks']],
    ['append', ['append.noRows']],
  ])('a header alone stops an %s', async (mode, keys) => {
    expect(await previewed(await user.import('k,v\na,1\n'), 'k,v\n', { mode })).toEqual(keys);
  });
});

describe('title lines', () => {
  const file = (title, first) => `${title}\nregion,amount\nN${first},${first}\nS${first},80\nE${first},95\n`;

  test.each([
    ['Sales report\nAll amounts in USD', 'Sales report\nAll amounts in EUR'],
    ['销售报表\n单位：万元', '销售报表\n单位：千元'],
    ['单位：元', '单位：万元'],
    ['Sales ($000)', 'Sales (in millions of dollars)'],
  ])('with another unit stop a file: %j, then %j', async (usual, other) => {
    const table = await user.import(file(usual, 120));
    expect(await previewed(table, file(other, 125))).toEqual(['append.otherTitle']);
  });

  test('that say the same in other words, or nothing of a unit, do not', async () => {
    const table = await user.import(file('January in thousands of USD', 120));
    await unasked(table, file('February 2025 ($000)', 121));
    await unasked(table, file('Euro Parts Ltd: orders over €500', 122));
    await unasked(table, file('万达元旦销售', 123));
  });
});

test('a file whose amounts all have the other sign stops', async () => {
  const table = await user.import('item,amount\na,-10\nb,-20\nc,-25\n');
  expect(await previewed(table, 'item,amount\nd,13\ne,14\n')).toEqual(['append.otherSign']);
});

describe("a workbook's number formats", () => {
  const [USD, EUR] = ['_("$"* #,##0.00_);_("$"* \\(#,##0.00\\)', '#,##0.00\\ [$€-407]'];
  const name = 'book.xlsx';
  /** Each cell is a text, or a number and its format. */
  function book(...cells) {
    const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
    const rows = cells.map(
      (cell, place) =>
        `<row>${text(`item ${cell}`.replace(/,.*/, ''))}${Array.isArray(cell) ? `<c s="${place + 1}"><v>${cell[0]}</v></c>` : text(cell)}</row>`,
    );
    const parts = workbookParts(`<row>${text('item')}${text('amount')}</row>${rows.join('')}`);
    const codes = ['General', ...cells.map((cell) => (Array.isArray(cell) && cell[1]) || 'General')];
    const styles = `<styleSheet><numFmts>${codes.map((code, id) => `<numFmt numFmtId="${200 + id}" formatCode='${code}'/>`).join('')}</numFmts>
      <cellXfs>${codes.map((_, id) => `<xf numFmtId="${200 + id}"/>`).join('')}</cellXfs></styleSheet>`;
    return zip({ ...parts, 'xl/styles.xml': styles });
  }
  const amounts = async (table) => (await user.cells(table)).map(([, amount]) => amount);

  test('give a column its currency, against which a later workbook is held', async () => {
    const table = await user.import(book([100, USD], [200], [300, USD]), { name });
    expect(table.columns[1]).toMatchObject({ type: 'integer', unit: '$' });
    await unasked(table, book([150, '[$$-409]0'], [160]), { name });
    expect(await previewed(table, book([110, EUR], [210, EUR]), { name })).toContain('append.becomesText');
    expect((await amounts(table)).slice(-2)).toEqual(['110 €', '210 €']);
  });

  test.each([
    [
      [USD, EUR],
      ['100 $', '40 €'],
    ],
    [
      ['0.00" Dr"', '0.00" Cr"'],
      ['-100', '40'],
    ],
    [
      ['0%', '0.0"%"'],
      ['100', '0.4'],
    ],
    [
      ['0 "kg"', '0 "t"'],
      ['100 kg', '40 t'],
    ],
    [
      [USD, '0%'],
      ['100', '40'],
    ],
  ])('%j are cleaned to %j', async ([first, second], cleaned) => {
    const table = await user.import(book([100, first], [40, second]), { name });
    await user.clean(table, 'standard');
    expect(await amounts(table)).toEqual(cleaned);
  });

  test('a true number among texts with decimal commas is told of', async () => {
    const table = await user.import(book([1.125], '12,50', '2.000,50', [40]), { name });
    const { impact } = await user.preview(table, 'standard');
    expect(impact.notices).toMatchObject([{ key: 'reading.ownNumber', params: { value: '1.125' } }]);
  });
});

test('a footer that a later file lacks does not cost it rows unsaid', async () => {
  const table = await user.import('n,amt\n1,5\n2,6\n3,7\nprinted by x,0\n', { options: { footerRows: 1 } });
  await unasked(table, 'n,amt\n4,5\n5,6\nprinted by y,0\n');
  expect(await previewed(table, 'n,amt\n6,5\n7,6\n8,7\n')).toEqual(['append.cutRows']);
});

test('periods that are kept as text overlap too', async () => {
  const table = await user.import('month,cat,amt\n2025-01,a,10\n2025-01,b,20\n');
  await unasked(table, 'month,cat,amt\n2025-02,a,5\n2025-02,b,6\n');
  expect(await previewed(table, 'month,cat,amt\n2025-02,a,7\n2025-03,a,8\n')).toEqual(['append.overlap']);
});

test('a second block under a title of its own is told of', async () => {
  const table = await user.import('Actual\nregion,amt\nN,5\nS,6\nE,7\n\nBudget\nregion,amt\nN,50\nS,60\nE,70\n');
  expect(table.keyedImportNotes).toContainEqual(expect.objectContaining({ key: 'report.doubtfulHeader' }));
});
