import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { csv } from '../../support/fixtures.ts';
import { readFile, warningsOf, workbookOf } from '../../support/read-file.ts';

const read = async (content, options, chunkBytes) => (await readFile(content, options, chunkBytes))[0];
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index + 1)}\n`).join('');
const HEADER = 'Day,Route,Fare\n';
const FARES = lines(6, (n) => `2025-06-0${n},Loop ${n},${n * 7}.5`);
const NAMES = ['Day', 'Route', 'Fare'];
const PEOPLE = 'name,team,city\nAnn,Red,Leeds\nBo,Blue,Lyon\nCy,Red,Oslo\n';

describe('the table is found', () => {
  test.each([
    ['under comments with commas', `# Fares, by route, in June\n# ----\n${HEADER}${FARES}`, NAMES, 6],
    [
      'under names and values with no colons',
      `Account,12345\nOpening balance,100\nOwner,Ann\n${HEADER}${FARES}`,
      NAMES,
      6,
    ],
    ['under a summary as wide as itself', `From,To,Currency\nJune,July,EUR\n\n${HEADER}${FARES}`, NAMES, 6],
    [
      'under small print, in text alone',
      `Staff\nNames, teams, and cities.\nKeep it.\n\n${PEOPLE}`,
      ['name', 'team', 'city'],
      3,
    ],
    [
      'between a title and notes, with semicolons',
      `Fares, June\n${(HEADER + FARES).replaceAll(',', ';')}\nAll fares, in euros\nSee page 2\n`,
      NAMES,
      6,
    ],
    ['with no header, under a title', `Fares in June\n\n${FARES}`, [null, null, null], 6],
    ['with no header, and a word among its first numbers', `2025-05-31,Loop,free\n${FARES}`, [null, null, null], 7],
    ['with an empty line after every row', (HEADER + FARES).replaceAll('\n', '\n\n'), NAMES, 6],
    [
      'with an empty line and then a word among its numbers',
      `name,score\nAl,1\nDi,2\n\nAnn,absent\n${lines(30, (n) => `P${n},${n}`)}`,
      ['name', 'score'],
      33,
    ],
    ['with labels for its sections', `${HEADER}North,,\n${FARES}South,,\n${FARES}`, NAMES, 14],
    ['with its header on every page', `Fares\n${HEADER}${FARES}\nFares\n${HEADER}${FARES}`, NAMES, 12],
    ['with a line under its header', `${HEADER}-----,-----,----\n${FARES}`, NAMES, 6],
    ['with a translation under its header', `${HEADER}日期,线路,票价\n${FARES}`, NAMES, 6],
    [
      'with questions under its codes',
      'StartDate,Q1\nStart Date,How was it?\n2025-01-02,4\n2025-01-03,5\n',
      ['StartDate', 'Q1'],
      2,
    ],
    [
      'with answers named under its questions',
      'Id,Rate us,Why,\n,Response,Price,Speed\n101,Good,Price,\n102,Bad,,Speed\n103,Good,Price,Speed\n',
      ['Id', 'Rate us Response', 'Why Price', 'Why Speed'],
      3,
    ],
    [
      'with a first row that lacks its numbers',
      'name,math,art\nAnn,absent,sick\nBo,1,2\nCy,3,4\n',
      ['name', 'math', 'art'],
      3,
    ],
    ['with its total first', 'Region,Sales\nTotal,600\nNorth,100\nSouth,200\nWest,300\n', ['Region', 'Sales'], 3],
    [
      'with a company named Total first',
      'Company,Sales\nTotal,650\nNorth,100\nSouth,200\nWest,300\n',
      ['Company', 'Sales'],
      4,
    ],
    ['with a total last, which cleaning removes', `${HEADER}${FARES}Total,,150\nSource: tills\n`, NAMES, 7],
    ['with a label beside its last total', `${HEADER}${FARES},,150,Total\n`, NAMES, 6],
    ['over a closing balance', `${HEADER}${FARES}\nClosing balance,,150\n`, NAMES, 6],
    ['over a small summary', `${HEADER}${FARES}\nSummary\nRoute,Trips\nLoop,4\nFerry,2\n`, NAMES, 6],
    [
      'over a footer with more cells than it',
      `${HEADER}${FARES}\nFares include tax, fees, tolls, and tips.\n`,
      NAMES,
      6,
    ],
    [
      'over a Chinese footer',
      '品名,数量,单价\n茶,1,2\n糖,3,4\n制表人：财务部,,审核人：经理\n',
      ['品名', '数量', '单价'],
      2,
    ],
    ['over a count of its rows', `${PEOPLE}(3 rows)\n`, ['name', 'team', 'city'], 3],
    ['with a short last record', `${PEOPLE}Di,,\nEd\n`, ['name', 'team', 'city'], 5],
    ['with a column named #', '#,Name\n1,Ann\n2,Bo\n', ['#', 'Name'], 2],
    ['with colons in its headers', 'Q1: age,Q2: town\nyoung,Leeds\nold,Lyon\n', ['Q1: age', 'Q2: town'], 2],
    [
      'with a last column after groups',
      'Shop,2024,,2025,,\n,Q1,Q2,Q1,Q2,Staff\nA,1,2,3,4,5\nB,5,3,1,2,2\n',
      ['Shop', '2024 Q1', '2024 Q2', '2025 Q1', '2025 Q2', 'Staff'],
      2,
    ],
    [
      'with three levels of header',
      'Shop,2024,,,\n,Men,,Women,\n,Old,Young,Old,Young\nA,1,2,3,4\nB,4,2,3,1\n',
      ['Shop', '2024 Men Old', '2024 Men Young', '2024 Women Old', '2024 Women Young'],
      2,
    ],
    ['with padded headers too', 'Id\t,Paid\t,Note\n123456\t,1.5\t,a\n123457\t,2\t,b\n', ['Id', 'Paid', 'Note'], 2],
    [
      'with semicolons, where the commas split more rows',
      'Konto;1\nStand;;2.000,00\nTag;Text;Soll;Haben\n13.01.2025;Miete;-7,10;\n14.01.2025;Lohn;;2.453,72\nKontostand;;4.446,62\n',
      ['Tag', 'Text', 'Soll', 'Haben'],
      2,
    ],
    [
      'with tabs, one more in its header',
      `Balance :\t1,23,456.00\nDay\tRoute\tFare\t\n${lines(4, (n) => `2025-06-0${n}\tLoop\t1,22,69${n}.85`)}`,
      NAMES,
      4,
    ],
    [
      'in a report of two columns, the first unnamed',
      'Acme,\nBalance Sheet,\n,\n,Total\nAssets,\nCash,22.5\nStock,14\nVans,30\n',
      [null, 'Total'],
      4,
    ],
    [
      "under a logger's longer line, and over its units",
      `TOA5,Station,CR1000,Std,Hourly\n${HEADER}TS,Name,EUR\n,,Avg\n${FARES}`,
      NAMES,
      6,
    ],
    [
      'under the captions of a pivot table',
      'Sum of Sales,Column Labels,\nRow Labels,East,West\nTea,1,2\nJam,4,3\n',
      ['Row Labels', 'East', 'West'],
      2,
    ],
    ['with short dashes under its header', `${HEADER}--,-----,---\n${FARES}`, NAMES, 6],
    [
      'with a numbered title on every page',
      `Fares,,Page 1\n${HEADER}${FARES}\nFares,,Page 2\n${HEADER}${FARES}`,
      NAMES,
      12,
    ],
    [
      'with a tax between its totals',
      `${HEADER}${FARES},Subtotal,150\n,VAT,30\n,Total,180\n\nThank you for your business\n`,
      NAMES,
      9,
    ],
    [
      'over a narrow summary, with no empty line',
      `Day,Id,State,Sum\n${lines(4, (n) => `2025-06-0${n},A${n},paid,${n}.5`)}Payments,Sum\n4,12\n`,
      ['Day', 'Id', 'State', 'Sum'],
      4,
    ],
    ['in one record of whole numbers', 'Rent,900,12\n', [null, null, null], 1],
  ])('%s', async (_, content, headers, rowCount) => {
    const table = await read(content);
    expect([table.headers, table.rows.length]).toEqual([headers, rowCount]);
  });

  test('and each row that is left out is quoted, and can be taken back', async () => {
    const content = `${HEADER}${FARES}\nSource: tills\n`;
    expect((await read(content)).notes).toContain('Left out line 9, which is a note: Source: tills');
    expect((await read(content, { footerRows: 0 })).rows.at(-1)).toEqual(['Source: tills', null, null]);
    expect((await read(content, { footerRows: 3 })).rows).toHaveLength(4);
  });

  test.each([{ headerLine: 5 }, { titleRows: 4 }, { titleRows: 2 }])('where %j says', async (options) => {
    for (const table of [HEADER + FARES, PEOPLE]) {
      const { headers, description } = await read(`Report\n\nFor June\n\n${table}`, options);
      expect([headers.join(), description]).toEqual([table.split('\n')[0], 'Report\nFor June']);
    }
  });
});

describe('whatever stands around a table, no record is lost and none is made up', () => {
  const CELLS = {
    word: fc.constantFrom('Lime', 'Oak', 'Field maple', '上海', 'Mill Walk, east'),
    whole: fc.integer({ min: 1, max: 1500 }).map(String),
    day: fc.integer({ min: 10, max: 28 }).map((day) => `2025-03-${day}`),
  };
  const table = fc.array(fc.constantFrom('word', 'whole', 'day'), { minLength: 2, maxLength: 6 }).chain((kinds) =>
    fc.record({
      headers: fc.constant(['Name', ...kinds.map((kind, index) => `The ${kind} ${'ABCDEF'[index]}`)]),
      rows: fc.array(fc.tuple(CELLS.word, ...kinds.map((kind) => CELLS[kind])), {
        minLength: 3,
        maxLength: 120,
        size: 'max',
      }),
    }),
  );
  const above = fc.subarray([
    ['Trees in June'],
    [],
    ['Printed:', '2025-07-01'],
    ['# From the register'],
    ['单位：棵'],
    [],
  ]);
  const below = fc.constantFrom(
    [],
    [['Source: the register']],
    [[], ['Thank you']],
    [['--------'], ['Exported today']],
  );

  test('in a text file, wherever its chunks end', () =>
    fc.assert(
      fc.asyncProperty(
        table,
        above,
        below,
        fc.integer({ min: 7, max: 900 }),
        async ({ headers, rows }, titles, notes, chunkBytes) => {
          expect(
            await read(csv(...titles, headers, ...rows, ...notes), { encoding: 'utf8' }, chunkBytes),
          ).toMatchObject({ headers, rows });
        },
      ),
      { seed: 21, numRuns: 300 },
    ));

  test('in a workbook, with a remark beside any row', () =>
    fc.assert(
      fc.asyncProperty(table, above, below, fc.nat(), async ({ headers, rows }, titles, notes, place) => {
        const isRemarked = (index) => index === place % rows.length;
        const written = rows.map((cells, index) =>
          isRemarked(index) ? [...cells, null, null, 'ask about this'] : cells,
        );
        expect(await read(await workbookOf([...titles, headers, ...written, ...notes]))).toMatchObject({
          headers: [...headers, null],
          rows: rows.map((cells, index) => [...cells, isRemarked(index) ? 'ask about this' : null]),
        });
      }),
      { seed: 22, numRuns: 100 },
    ));
});

describe('blocks with one header', () => {
  const [A, B] = ['Area,Sum\nN,5\nS,6\n', 'Area,Sum\nN,50\nS,60\n'];
  const html = (title, block) => `<h2>${title}</h2><table>${block.replace(/(.*),(.*)\n/g, '<tr><td>$1<td>$2')}</table>`;
  const TWO = 'Budget,Budget,Actual,Actual';

  test.each([
    ['under titles', `Budget\n${A}\nActual\n${B}`, TWO],
    ['with no empty line', `Budget\n${A}Actual\n${B}`, TWO],
    ['with an empty line under each title', `Acme\n\nBudget\n\n${A}\n\nActual\n\n${B}`, TWO],
    ['in a page', html('Budget', A) + html('Actual', B), TWO],
    ['under years', `2024\n${A}\n2025\n${B}`, '2024,2024,2025,2025'],
    ['under captions', `Plan:,B\n${A}\nPlan:,A\n${B}`, 'Plan: B,Plan: B,Plan: A,Plan: A'],
    ['named in their corners', 'Budget,2024,2025\nN,5,1\nS,6,2\n\nActual,2024,2025\nN,50,3\nS,60,4\n', TWO],
    [
      'over several pages',
      `Budget\n${A}\nBudget (continued)\n${A}\nActual\n${B}\nPage 3 of 4\n${B}`,
      'Budget,Budget,Budget,Budget,Actual,Actual,Actual,Actual',
    ],
    ['far apart', `Budget\n${A}${lines(300, (n) => `P${n},1`)}\nActual\n${B}`, `${'Budget,'.repeat(300)}${TWO}`],
  ])('%s say which each row is from, and are warned of', async (_, content, titles) => {
    const table = await read(content, {}, 16);
    const sums = table.rows.filter(([, sum]) => sum !== null);
    expect([table.headers.at(-1), sums.map((cells) => cells.at(-1)).join()]).toEqual(['Block in the file', titles]);
    expect(warningsOf(table)).toContain('problem.blocks 2');
  });

  test('keep their totals', async () => {
    const table = await read(`Budget\n${A}Subtotal,11\n\nActual\n${B},110\n`);
    expect(warningsOf(table)).toEqual(['problem.totalRows 2', 'problem.blocks 2']);
  });

  test('do not repeat one another where they have the same row', async () => {
    expect(warningsOf(await read(`Budget\n${A}\nActual\n${A}`))).toEqual(['problem.blocks 2']);
  });

  test('are told apart where the first has no title', async () => {
    expect(warningsOf(await read(`,Sum\nN,5\nS,6\n\nActual\n,Sum\nN,50\nS,60\n`))).toEqual(['problem.blocks 2']);
  });

  test.each([
    ['the same title', `Sales\n${A}\nSales\n${B}`],
    ['numbered pages', `Sales, page 1 of 2\n${A}\nSales, page 2 of 2\n${B}`.replaceAll(', page', ' - page')],
    ['a footer between them', `Sales\n${A}\nPrinted on 3 May\n${B}`],
    ['no title', `${A}\n${B}`],
    ['a short record between them', `${A}W\n${B}`],
  ])('with %s are one', async (_, content) => expect((await read(content)).headers).toEqual(['Area', 'Sum']));

  test.each([
    ['a name in common', 'Area,Budget\nN,5\nS,6\nE,7\n\nArea,Actual\nN,50\nS,60\nE,70\n', [3, 3]],
    ['a title each', 'Budget\nArea,Plan\nN,5\nS,6\nE,7\n\nActual\nRegion,Spent\nN,50\nS,60\n', [3, 2]],
    [
      'only a word under the label of a section',
      'Marks\nName,Mark\nClass A\nAl,5\nDi,6\nEd,7\n\nClass B\nAnn,absent\nBo,8\nCy,9\n',
      [8],
    ],
  ])('and blocks of one shape with other headers and %s give tables of %j rows', async (_, content, counts) => {
    expect((await readFile(content)).map(({ rows }) => rows.length)).toEqual(counts);
  });
});

describe('tables side by side', () => {
  const tablesOf = async (content) =>
    (await readFile(content)).map(({ description, headers, rows }) => `${description ?? ''}|${headers}|${rows.length}`);

  test.each([
    [
      'under titles',
      'Budget,,,Actual,\nArea,Sum,,Area,Sum\nN,5,,N,7\nS,6,,S,8\n',
      ['Budget|Area,Sum|2', 'Actual|Area,Sum|2'],
    ],
    [
      'with no column between',
      'Budget,,Actual,\nArea,Sum,Area,Sum\nN,5,N,7\nS,6,S,8\n',
      ['Budget|Area,Sum|2', 'Actual|Area,Sum|2'],
    ],
    ['in threes', 'Area,Sum,,Area,Sum,,Area,Sum\nN,5,,N,7,,E,1\nS,6,,S,8,,W,2\n', Array(3).fill('|Area,Sum|2')],
    [
      'of other lengths',
      'From,Sum,,For,Sum\nPay,50,,Rent,7\nGift,6,,Food,8\n,,,Bus,2\n',
      ['|From,Sum|2', '|For,Sum|3'],
    ],
    [
      'at other heights',
      'Id,Qty,,,\n1,5,,,\n2,6,,Item,Price\n3,7,,Tea,2.5\n4,8,,Jam,3.5\n',
      ['|Id,Qty|4', '|Item,Price|2'],
    ],
    [
      'where a long one has a short list beside it',
      `Day,Item,Qty,,Item,Price\n2025-01-01,Tea,1,,Tea,2.5\n2025-01-02,Jam,2,,Jam,3.5\n${lines(300, (n) => `2025-01-03,Tea,${n},,,`)}`,
      ['|Day,Item,Qty|302', '|Item,Price|2'],
    ],
  ])('%s become a table each', async (_, content, tables) => {
    expect(await tablesOf(content)).toEqual(tables);
    const cells = content.split('\n').map((line) => line.split(',').map((cell) => cell || null));
    expect(await tablesOf(await workbookOf(cells))).toEqual(tables);
  });

  test.each([
    ['groups of figures', ',2024,,,2025,\nArea,Q1,Q2,,Q1,Q2\nN,1,2,,3,4\nS,5,6,,7,8\n'],
    ['more of each record', 'Name,Age,,Town,Rent\nAnn,30,,Leeds,500\nBo,41,,Lyon,600\n'],
    ['titled parts of each record', 'Buyer,,,Order,\nName,Age,,Item,Sum\nAnn,30,,Tea,5\nBo,41,,Jam,6\n'],
    [
      'what only its first rows have yet',
      'Bill,Sum,,Paid on,Paid\nA,5,,2025-01-02,5\nB,6,,2025-01-03,6\nC,7,,,\nD,8,,,\nE,9,,,\n',
    ],
    ['pairs', 'Team,Goals,Team,Goals\nRed,1,Blue,2\nGreen,0,Red,3\n'],
    ['remarks', 'Area,Sum,,Note\nN,5,,late\nS,6,,\n'],
  ])('but one with %s stays whole', async (_, content) => expect(await tablesOf(content)).toHaveLength(1));

  test('are one for whoever names the header, and any columns can be chosen', async () => {
    const content = 'Area,Sum,,Area,Sum\nN,5,,N,7\nS,6,,S,8\n';
    expect((await read(content)).notes).toContain(
      'Another table starts in column 4, and its rows are not in this one.',
    );
    expect((await read(content, { headerLine: 1 })).rows[0]).toEqual(['N', '5', 'N', '7']);
    expect((await read(content, { firstColumn: 2, lastColumn: 4 })).rows[0]).toEqual(['5', 'N']);
  });
});

test.each([
  [
    [950, '€1.200', 1500.5],
    ['950', '€1200', '1500.5'],
  ],
  [
    [12.5, '1.234 €', 40],
    ['12.5', '1234 €', '40'],
  ],
  [
    [950, '1.200', '12.345', 1500],
    ['950', '1200', '12345', '1500'],
  ],
  [
    [2.5, '3,75', 'EUR 1.234'],
    ['2.5', '3,75', 'EUR 1234'],
  ],
  [
    ['€1.200', '€3.500'],
    ['€1200', '€3500'],
  ],
  [
    [1.65, '€1.659', 1.7],
    ['1.65', '€1.659', '1.7'],
  ],
  [
    [1.65, '€1.700', 1.7, 45],
    ['1.65', '€1.700', '1.7', '45'],
  ],
  [
    [0.5, '1.250%', 0.75],
    ['0.5', '1.250%', '0.75'],
  ],
  [
    [1.25, '1.500', 2.5],
    ['1.25', '1.500', '2.5'],
  ],
  [
    [950, 1.125, 1500],
    ['950', '1.125', '1500'],
  ],
  [
    [950.125, '1.200', 1500],
    ['950.125', '1.200', '1500'],
  ],
  [
    [950, '$1.200', 1500],
    ['950', '$1.200', '1500'],
  ],
])('in a workbook, the cells %j are stored as %j', async (cells, stored) => {
  const { rows, notes } = await read(await workbookOf([['Item', 'Sum'], ...cells.map((cell) => ['Tea', cell])]));
  expect(rows.map(([, cell]) => cell)).toEqual(stored);
  expect(notes.some((note) => note.includes('was read as'))).toBe(cells.join() !== stored.join());
});

test.each([
  ['1.250,5|80,25|7,5', [3, '1.500', 7], '3|1500|7', '1500'],
  ['1.250,5|80,25|7,5', ['1,500', '2,250', 7], '1.500|2.250|7', '1.500'],
  ['1,3|2,4|1,2', ['1,500', '2,250', 7], '1500|2250|7', undefined],
  ['1.5|80,25|7.5', ['1,500', '2,250', 7], '1500|2250|7', undefined],
  ['a|b|c', [3, '1.500', 7], '3|1.500|7', '1.500'],
])('in a workbook with the texts %s, the cells %j beside them are %s', async (texts, cells, stored, noted) => {
  const records = texts.split('|').map((text, row) => ['Tea', text, cells[row]]);
  const { rows, notes } = await read(await workbookOf([['Item', 'Sum', 'Qty'], ...records]));
  expect(rows.map((row) => row[2]).join('|')).toBe(stored);
  expect(notes.join().match(/was read as ([\d.]*\d)/)?.[1]).toBe(noted);
});

describe('merged cells', () => {
  test('give a label to each of their rows, and an amount to the first alone', async () => {
    const rows = [
      ['Order', 'Year', 'Customer', 'Total', 'Item'],
      [1001, 2025, 'Ann', 30.5, 'Tea'],
      [null, null, null, null, 'Jam'],
      [1002, 2025, null, 7, 'Tea'],
    ];
    const table = await read(await workbookOf(rows, ['A2:A3', 'B2:B3', 'C2:C3', 'D2:D3']));
    expect(table.rows).toEqual([
      ['1001', '2025', 'Ann', '30.5', 'Tea'],
      ['1001', '2025', 'Ann', null, 'Jam'],
      ['1002', '2025', null, '7', 'Tea'],
    ]);
    expect(table.notes.join()).toContain('In total, a number that is merged');
  });

  test.each([
    [
      'in text alone',
      [
        ['Name', 'Contact', null, 'Town'],
        [null, 'Phone', 'Mail'],
        ['Ann', 'none yet', 'ask', 'Leeds'],
      ],
      ['A1:A2', 'B1:C1', 'D1:D2'],
      ['Name', 'Contact Phone', 'Contact Mail', 'Town'],
    ],
    [
      'with a column between two groups',
      [
        [null, 'In', null, null, 'Out'],
        ['Item', 'Cases', 'Singles', 'Price', 'Cases', 'Singles'],
        ['Tea', 1, 2, 3, 4, 5],
      ],
      ['B1:C1', 'E1:F1'],
      ['Item', 'In Cases', 'In Singles', 'Price', 'Out Cases', 'Out Singles'],
    ],
    [
      'over two columns of the data',
      [
        ['Name', null, 'Town'],
        ['Ann', 'Lee', 'Leeds'],
      ],
      ['A1:B1'],
      ['Name', null, 'Town'],
    ],
  ])('name a group, %s', async (_, rows, merges, headers) => {
    const table = await read(await workbookOf(rows, merges));
    expect([table.headers, table.rows.length]).toEqual([headers, 1]);
  });
});

test.each([
  [
    'at the end of a cell',
    '"Pipe 3/4"",12\n"Tape",3\n',
    [
      ['Pipe 3/4"', '12'],
      ['Tape', '3'],
    ],
  ],
  [
    'in pairs',
    '"The "best" pipe, long",12\n"Two\nlines",3\n',
    [
      ['The "best" pipe, long', '12'],
      ['Two\nlines', '3'],
    ],
  ],
  [
    'around the first word',
    '"Best" pipe,12\r\nTape,3\r\n',
    [
      ['"Best" pipe', '12'],
      ['Tape', '3'],
    ],
  ],
  ['in a wrapped cell with a comma', '="Pipe, long",12\n', [['="Pipe, long"', '12']]],
])('quotes that are not doubled are text, %s', async (_, body, rows) => {
  for (const chunkBytes of [5, 65_536]) expect((await read(`item,count\n${body}`, {}, chunkBytes)).rows).toEqual(rows);
});

test.each([
  ['Version', ['2.0', '1.5'], 'text'],
  ['Version', ['2', '3'], 'integer'],
  ['Item', ['1.1', '1.9', '1.10'], 'text'],
  ['Item', ['1.1', '1.10', '2.75'], 'decimal'],
  ['Price', ['1.1', '1.10'], 'decimal'],
  ['Q4', ['1,3', '2', '2,4', '1,2', '3,5'], 'text'],
  ['Q4 (多选)', ['1,3', '2'], 'text'],
  ['Q4', ['1,3', '2,0', '2,4', '1,2', '3,5'], 'decimal'],
  ['交易日期', ['20250128', '20241231'], 'date'],
  ['PostedAt', ['20250128143000'], 'timestamp'],
  ['Due date', ['20250128', '20251340'], 'integer'],
  ['Date key', ['20250128'], 'integer'],
  ['Order', ['20250128'], 'integer'],
  ['Datum', ['28. 1. 2025.', '3. 2. 2025', '04.02.2025.'], 'date'],
  ['Kelt', ['2025. 01. 28. 14:30', '2025.02.03.'], 'timestamp'],
])('under the header %s, %j is %s', async (header, values, type) => {
  expect((await read(csv(['name', header], ...values.map((value) => ['x', value])))).types[1]).toBe(type);
});

test("Excel's counts of days stay numbers, and are pointed out", async () => {
  const { types, notes } = await read('Date,Amount to date\n45672,45000\n45700,46000\n');
  expect([types, notes.filter((note) => note.includes('counts of days'))]).toEqual([
    ['integer', 'integer'],
    [expect.stringMatching(/^date stays/)],
  ]);
});
