import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
let table;
beforeAll(async () => {
  user = await app.guest();
  table = await user.import(
    'Unit price,Qty,Name,Day,Paid\n1.005,3,ann LEE,2024-01-31,true\n0.1,0,张三,2025-12-01,false\n,2,,,\n',
  );
});

async function resultOf(of, steps) {
  const { id, impact } = await user.preview(of, steps);
  const { columns, rows } = await user.get(`/api/cleanings/${id}/rows?limit=1000`);
  return { columns, impact, rows: rows.map(({ cells }) => cells) };
}
const calculated = (formula, of = table) => resultOf(of, [{ kind: 'formula', name: 'Result', formula }]);

test.each([
  ['ROUND([Unit price] * [Qty], 2)', 'decimal', ['3.02', '0', null]],
  ['=[unit_price] + 0.2', 'decimal', ['1.205', '0.3', '0.2']],
  ['-2 ^ 2 + 50% * [qty] - (1 - 2)', 'decimal', ['6.5', '5', '6']],
  ['ROUND(-2.5) & ROUNDUP(-2.1) & INT(-2.5) & MOD(-7; 3) & ROUND(1250, -2)', 'text', Array(3).fill('-3-3-321300')],
  ['IF([Qty] > 2, "many", IF([Paid], "paid", "few"))', 'text', ['many', 'few', 'few']],
  ['IFERROR(6 / [Qty], -1)', 'integer', ['2', '-1', '3']],
  ['IF([Qty] = 0, "", 6 / [Qty])', 'integer', ['2', null, '3']],
  ['PROPER([Name]) & "/" & LEFT([Name]) & LEN([Name])', 'text', ['Ann Lee/a7', '张三/张2', '/0']],
  ['IF（[Name] = “ANN lee”，1，0）', 'integer', ['1', '0', '0']],
  ['EDATE([Day], 1)', 'date', ['2024-02-29', '2026-01-01', null]],
  ['EOMONTH([Day], 0) - [Day]', 'integer', ['0', '30', null]],
  ['TEXT([Day], "yyyy-mm")', 'text', ['2024-01', '2025-12', null]],
  ['AND([Day] >= "2025-01-01", NOT([Paid]))', 'boolean', ['false', 'true', 'false']],
  ['VALUE("$1,200.50") + DAY(DATE(2025, 2, 29))', 'decimal', Array(3).fill('1201.5')],
  ['TEXT([Unit price], "0.00")', 'text', ['1.01', '0.10', null]],
  ['"007"', 'text', Array(3).fill('007')],
])('%s', async (formula, type, cells) => {
  const { columns, rows } = await calculated(formula);
  expect([columns.at(-1), rows.map((row) => row.at(-1))]).toEqual([{ name: 'result', type }, cells]);
});

test('a row that fails is left empty, and the preview says why', async () => {
  const { impact, rows } = await calculated('6 / [Qty]');
  expect(rows.map((row) => row.at(-1))).toEqual(['2', null, '3']);
  expect(impact.notices).toMatchObject([{ message: 'result is empty in 1 row, for a division by zero.' }]);
});

test.each([
  ['[Qty] * [Cost]', /character 9, "\[Cost\]", there is no such column/],
  ['ROUND([Qty], 2', /its end, character 15, a \) is missing/],
  ['[Qty] * [Name]', /character 9.*it is text, where a number is needed/],
  ['Qty * 2', /character 1.*square brackets/],
  ['1 + constructor("x")', /character 5.*no such function/],
  ['MID([Name], 1)', /takes 3 values/],
  ['1 2', /character 3.*operator/],
  [`${'('.repeat(900)}1${')'.repeat(900)}`, /nested too deeply/],
])('the fault in %.30s is pointed at', async (formula, fault) => {
  await expect(calculated(formula)).rejects.toThrow(fault);
});

test("arithmetic and rounding agree with PostgreSQL's exact numbers", async () => {
  const decimal = fc.tuple(fc.integer({ min: -1e9, max: 1e9 }), fc.nat(9999)).map((parts) => parts.join('.'));
  const numbers = await user.import(
    `a,b\n${fc.sample(fc.tuple(decimal, decimal), { seed: 1, numRuns: 40 }).join('\n')}\n`,
  );
  const { expression } = fc.letrec((tie) => ({
    expression: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('[a]', '[b]', '0.1', '3.0'),
      fc.tuple(tie('expression'), fc.constantFrom('+', '-', '*'), tie('expression')).map((parts) => parts.join(' ')),
      fc
        .tuple(fc.constantFrom('ROUND', 'TRUNC'), tie('expression'), fc.integer({ min: -2, max: 3 }))
        .map(([name, of, places]) => `${name}(${of}, ${places})`),
    ),
  }));
  const formulas = fc.sample(expression, { seed: 2, numRuns: 40 });
  const { rows } = await resultOf(
    numbers,
    formulas.map((formula, index) => ({ kind: 'formula', name: `f${index}`, formula })),
  );
  const sql = `SELECT a, b, ${formulas.map((formula) => `trim_scale(${formula.replace(/[[\]]/g, '')})`)} FROM data`;
  expect(rows).toEqual((await user.query(numbers.sourceId, sql)).rows);
});

test("a formula is worked for next month's rows, through a rename and an undo", async () => {
  const sales = await user.import('Price,Qty\n1.5,2\n');
  await user.clean(sales, [{ kind: 'formula', name: 'Total', formula: '[Price] * [Qty]' }]);
  await user.clean(sales, [{ kind: 'rename', column: 'price', to: 'Cost' }]);
  await user.edit(sales, 1, 'qty', '4');
  await user.change(sales, 'undo');
  await user.mergeAnyway(sales, 'Qty,Price\n3,2.25\n');
  expect(await user.lines(sales)).toEqual(['1.5|2|3', '2.25|3|6.75']);
});

test.each([
  [{ take: 'before', mark: ',' }, ['INV-1042', null]],
  [{ take: 'afterLast', mark: ' ' }, ['x', '-3.5']],
  [{ take: 'between', mark: '(', end: ')' }, ['Oslo', null]],
  [{ take: 'number' }, ['1042', '-3.5']],
])('extract %j', async (settings, parts) => {
  const notes = await user.import('id,note\n1,"INV-1042, (Oslo) x"\n2,owes -3.5\n');
  const { rows } = await resultOf(notes, [{ kind: 'extract', column: 'note', into: 'Part', ...settings }]);
  expect(rows.map((row) => row[2])).toEqual(parts);
});

test('a formula that an edit has put out of date says so, until that is undone or it is added again', async () => {
  const sales = await user.import('Item,Qty,Price\nx,2,10\ny,3,5\n');
  const formula = { kind: 'formula', name: 'Total', formula: '[Qty] * [Price]' };
  await user.clean(sales, [
    formula,
    { kind: 'formula', name: 'Tax', formula: '[Total] / 5' },
    { kind: 'rename', column: 'qty', to: 'Units' },
  ]);
  const staleIn = async (column) =>
    (await user.query(sales.sourceId, `SELECT sum(${column}) FROM data`)).caveats.find(
      ({ key }) => key === 'caveat.unworked',
    )?.params.count;
  await user.edit(sales, 1, 'item', 'z');
  expect(await staleIn('total')).toBeUndefined();
  await user.edit(sales, 1, 'units', '20');
  await user.change(sales, 'rows', { values: { item: 'n', units: '7', price: '10' } });
  expect([await staleIn('total'), await staleIn('tax'), await staleIn('price')]).toEqual([2, 2, undefined]);
  await user.change(sales, 'undo');
  expect([await staleIn('total'), (await user.table(sales)).unworked.length]).toEqual([1, 2]);
  await user.clean(sales, [
    { kind: 'dropColumns', columns: ['total', 'tax'] },
    { ...formula, formula: '[Units] * [Price]' },
  ]);
  expect([await staleIn('total'), (await user.lines(sales))[0]]).toEqual([undefined, 'z|20|10|200']);
});

describe('a pivot', () => {
  const LONG = 'Region,Month,Amount\nNorth,Jan,1.10\nSouth,Jan,2\nNorth,Feb,3\nNorth,Jan,0.20\n';
  const pivot = (more) => [{ kind: 'pivot', columns: ['region'], nameColumn: 'month', valueColumn: 'amount', ...more }];

  test('adds up, and takes in the rows and columns of a later file', async () => {
    const long = await user.import(LONG);
    await user.clean(long, pivot());
    const before = await user.state(long);
    expect(await user.lines(long)).toEqual(['North|1.3|3', 'South|2|']);
    await user.mergeAnyway(long, 'Region,Month,Amount\nNorth,Feb,4\nWest,Mar,5\n');
    expect((await user.table(long)).columns.map(({ name }) => name)).toEqual(['region', 'jan', 'feb', 'mar']);
    expect(await user.lines(long)).toEqual(['North|1.3|7|', 'South|2||', 'West|||5']);
    await user.change(long, 'undo');
    expect(await user.state(long)).toEqual(before);
  });

  test("warns that an edit would swallow a later file's amounts", async () => {
    const long = await user.import(LONG);
    await user.clean(long, pivot());
    await user.edit(long, 1, 'jan', '4');
    expect((await user.merge(long, 'Region,Month,Amount\nNorth,Jan,10\n')).warnings).toContainEqual(
      expect.stringMatching(/edited after its pivot/),
    );
  });

  test('drops no value unsaid', async () => {
    await expect(user.preview(await user.import(LONG), pivot({ combine: 'only' }))).rejects.toThrow(
      /several values for Jan/,
    );
    await expect(user.preview(await user.import(`${LONG}West,Jan,soon\n`), pivot())).rejects.toThrow(/amount/);
  });
});

test('a formula that adds dollars to euros says so, in its preview and in every sum of it, unless it converts', async () => {
  const table = await user.import('Fee,Tax\n$10.00,€2.00\n$20.00,€4.00\n');
  await user.clean(table, 'standard');
  const formulas = { mixed: 'ROUND([Fee] + [Tax], 2)', converted: '[Fee] + [Tax] * 1.1', again: '[mixed] - 1' };
  const { impact } = await user.clean(
    table,
    Object.entries(formulas).map(([name, formula]) => ({ kind: 'formula', name, formula })),
  );
  expect(impact.notices).toMatchObject([{ key: 'caveat.units', params: { units: ['$', '€'] } }]);
  await user.mergeAnyway(table, 'Fee,Tax\n$30.00,€6.00\n');
  const kinds = async (column) =>
    (await user.query(table.sourceId, `SELECT sum(${column}) FROM data`)).caveats.map(({ kind }) => kind);
  expect([await kinds('mixed'), await kinds('converted'), await kinds('again')]).toEqual([
    ['currencies'],
    [],
    ['currencies'],
  ]);
});

const keysOf = async ({ sourceId }, sql) => (await user.query(sourceId, sql)).caveats.map(({ key }) => key);

test('an extracted number keeps its sign, its point and its scale, or is told of', async () => {
  const numbers = {
    '.5 kg': '0.5',
    'No.5': '5',
    '−7': '-7',
    'refund -$12.50': '-12.50',
    '(30)': '-30',
    '约1.5万元': '15000',
    '3千克': '3',
    '1 200 kr': '1200',
    '1.234,50 EUR': '1.234,50',
    '10-20': '10',
    'Annual (2024)': '2024',
    'Pens (12)': '12',
    '2.5 million': '2.5',
    'Room 12 305': '12',
  };
  const lines = Object.keys(numbers).map((text, id) => `${id},"${text}"`);
  const notes = await user.import(`id,note\n${lines.join('\n')}\n`);
  const { rows, impact } = await resultOf(notes, [{ kind: 'extract', column: 'note', into: 'n', take: 'number' }]);
  expect(Object.fromEntries(rows.map((row) => row.slice(1)))).toEqual(numbers);
  expect(impact.notices).toMatchObject([{ key: 'extract.doubtful', params: { count: 3 } }]);
});

test('a pivot, or dropping a column, does not forget the currency of each row', async () => {
  const book = await user.import(
    'who,month,currency,amount\nA,Jan,USD,100\nA,Jan,JPY,10000\nA,Feb,USD,5\nB,Feb,EUR,7\nB,Mar,EUR,1\n',
  );
  const pivot = (...columns) => [{ kind: 'pivot', columns, nameColumn: 'month', valueColumn: 'amount' }];
  const { impact } = await user.clean(book, pivot('who'));
  expect(impact.notices).toMatchObject([{ key: 'pivot.currencies', params: { currencies: ['JPY', 'USD'] } }]);
  expect(await keysOf(book, 'SELECT who, jan FROM data')).toEqual(['caveat.units']);
  expect(await keysOf(book, 'SELECT sum(feb) FROM data')).toEqual(['caveat.lostCurrency']);
  expect(await keysOf(book, 'SELECT sum(mar), max(feb) FROM data')).toEqual([]);

  await user.change(book, 'undo');
  expect((await user.clean(book, pivot('currency'))).impact.notices).toEqual([]);
  expect(await keysOf(book, 'SELECT sum(jan) FROM data')).toEqual(['caveat.currencies']);

  const dollars = await user.import('who,currency,amount\nA,USD,1\nB,USD,2\n');
  await user.clean(dollars, [{ kind: 'dropColumns', columns: ['currency'] }]);
  expect(await keysOf(dollars, 'SELECT sum(amount) FROM data')).toEqual([]);
  await user.mergeAnyway(dollars, 'who,currency,amount\nC,EUR,3\n');
  expect(await keysOf(dollars, 'SELECT sum(amount) FROM data')).toEqual(['caveat.lostCurrency']);
});

test('an unpivot remembers the units that it has put in one column, and what it has repeated', async () => {
  const wide = await user.import('month,us,jp,staff\nJan,$100,¥10000,3\nFeb,$200,¥20000,4\n');
  await user.clean(wide, 'standard');
  const { impact } = await user.clean(wide, [
    { kind: 'unpivot', columns: ['us', 'jp'], nameColumn: 'k', valueColumn: 'v' },
    { kind: 'rename', column: 'k', to: 'land' },
  ]);
  expect(impact.notices).toMatchObject([{ key: 'unpivot.units', params: { units: ['$', '¥'] } }]);
  await user.clean(wide, 'standard');
  await user.mergeAnyway(wide, 'month,us,jp,staff\nMar,$1,¥100,5\n');
  expect(await keysOf(wide, 'SELECT sum(v) FROM data')).toEqual(['caveat.currencies']);
  expect(await keysOf(wide, 'SELECT sum(staff) FROM data')).toEqual(['caveat.unpivoted']);
  expect(await keysOf(wide, 'SELECT sum(v), sum(staff) FROM data GROUP BY land')).toEqual([]);
  expect(await keysOf(wide, 'SELECT avg(staff) FROM data')).toEqual([]);
});

test.each([
  ['1.250,50', '3.500', ['3.5']],
  ['1,250', '3,500', ['3500']],
  ['1,250', '3.5', []],
])('beside %s, a cell that is corrected to %s says how it was read', async (first, typed, reads) => {
  const half = await user.import(`id;eur\n1;${first}\n2;12,50\n3;offen\n4;4,50\n5;7,25\n6;8\n`);
  await user.clean(half, 'standard');
  await user.edit(half, 3, 'eur', typed);
  const { impact } = await user.preview(half, 'standard');
  expect(impact.notices.map(({ params }) => params.read)).toEqual(reads);
});

test('a pivot of a formula that is out of date is so too', async () => {
  const sales = await user.import('who,month,qty\nA,Jan,2\nB,Feb,3\n');
  await user.clean(sales, [{ kind: 'formula', name: 'twice', formula: '[qty] * 2' }]);
  await user.edit(sales, 1, 'qty', '20');
  await user.clean(sales, [{ kind: 'pivot', columns: ['who'], nameColumn: 'month', valueColumn: 'twice' }]);
  expect(await keysOf(sales, 'SELECT sum(jan) FROM data')).toEqual(['caveat.unworked']);
});

test("VALUE reads by its whole column's decimal mark, and tells of several currencies", async () => {
  const texts = await user.import('id,amt,fee\n1,1.500 €,$5\n2,"2.250,50 €",€6\n');
  const { rows, impact } = await calculated('VALUE([amt])', texts);
  expect([rows.map((row) => row.at(-1)), impact.notices]).toEqual([['1500', '2250.5'], []]);
  expect((await calculated('VALUE([fee])', texts)).impact.notices).toMatchObject([{ key: 'caveat.lostCurrency' }]);
});

test('a step that would disguise a total row says so', async () => {
  const budget = await user.import('dept,jan,feb\nA,10,20\nB,30,40\nC,5,6\nTotal,45,66\n');
  const unpivot = { kind: 'unpivot', columns: ['jan', 'feb'], nameColumn: 'month', valueColumn: 'v' };
  expect((await user.preview(budget, [unpivot])).impact.notices).toMatchObject([{ key: 'step.hidesTotals' }]);
  expect((await user.preview(budget, [{ kind: 'dropTotals' }, unpivot])).impact.notices).toEqual([]);
});

const BUDGET = 'dept,item,cost\nA,pens,10\nA,,20\nB,ink,35\nTotal,,65\n';
const totalsOf = async (of) =>
  (await user.profile(of)).problems.flatMap(({ kind, key, count }) => (kind === 'totalRows' ? [[key, count]] : []));

test.each([
  [[{ kind: 'replace', columns: ['dept'], find: 'Total', with: 'All' }]],
  [
    [
      { kind: 'dropRows', where: [{ column: 'item', test: 'equals', value: 'pens' }] },
      { kind: 'dropColumns', columns: ['dept'] },
    ],
  ],
])('a total row is still known, and can be removed, after %j', async (steps) => {
  const budget = await user.import(BUDGET);
  const { impact } = await user.clean(budget, [...steps, { kind: 'fillMissing', columns: ['item'], with: 'previous' }]);
  expect(impact.notices).toMatchObject([{ key: 'step.hidesTotals' }]);
  expect(JSON.stringify((await user.query(budget.sourceId, 'SELECT sum(cost) FROM data')).caveats)).toMatch(
    /total row/,
  );
  await user.mergeAnyway(budget, 'dept,item,cost\nC,tape,1\n');
  expect(await totalsOf(budget)).toEqual([['step.hiddenTotals', 1]]);

  await user.clean(budget, [{ kind: 'dropTotals' }]);
  // Taking a file out runs the whole recipe again.
  await user.apply(await user.previewTakeOut(budget, 'next.csv'));
  expect([await totalsOf(budget), (await user.cells(budget)).at(-1).at(-1)]).toEqual([[], '35']);
});

test('a disguised total row is forgotten once it is deleted, and one that a pivot adds in is told of', async () => {
  const budget = await user.import(BUDGET);
  const fill = { kind: 'fillMissing', columns: ['item'], with: 'previous' };
  const pivot = { kind: 'pivot', columns: ['item'], nameColumn: 'year', valueColumn: 'cost' };
  const { impact } = await user.preview(budget, [fill, { kind: 'formula', name: 'year', formula: '2025' }, pivot]);
  expect(impact.notices).toMatchObject([{ key: 'pivot.totals' }]);

  await user.clean(budget, [fill, { kind: 'dropColumns', columns: ['dept'] }]);
  const back = await user.merge(budget, await (await user.download(budget, 'csv')).text(), { mode: 'replace' });
  expect(back.keyedWarnings).toMatchObject([{ key: 'append.ownExport' }, { key: 'append.forgetsTotals' }]);
  await user.change(budget, 'row-deletions', { rowIds: ['4'] });
  await user.finish((await user.post(`/api/tables/${budget.id}/profile`)).jobId);
  expect(await totalsOf(budget)).toEqual([]);
});

test('dollars and euros are told apart through VALUE, a quantity and an earlier formula', async () => {
  const fees = await user.import('Fee,Tax,Qty,Rate\n$10.00,€2.00,2,1.1\n$20.00,€4.00,3,1.2\n');
  const isTold = async (...formulas) => {
    const steps = formulas.map((formula, place) => ({ kind: 'formula', name: `f${place}`, formula }));
    return (await user.preview(fees, steps)).impact.notices.some(({ key }) => key === 'caveat.units');
  };
  expect(await isTold('VALUE([Fee]) + VALUE([Tax])')).toBe(true);
  await user.clean(fees, 'standard');
  await user.clean(fees, [{ kind: 'formula', name: 'Line', formula: '[Qty] * [Fee]' }]);
  expect(await isTold('[Line] + [Tax]')).toBe(true);
  expect(await isTold('[Tax] * [Rate]', '[Line] + [f0]', '[Fee] / [Line] + [Tax] / [f0]')).toBe(false);
});

test.each([
  ['America/New_York', '([End] - [Start]) * 24', [2]],
  ['America/New_York', '[Start] + 0.25', [2]],
  ['America/New_York', 'DAYS([End], [Start]) & ([Start] + 1) & (DATE(2025, 7, 1) - DATE(2025, 1, 1))', []],
  ['Asia/Shanghai', '([End] - [Start]) * 24', []],
])('in %s, %s tells of the rows in which the clocks changed', async (timeZone, formula, counts) => {
  const shifts = await user.import(
    'Start,End\n2025-03-08 22:00,2025-03-09 06:00\n2025-03-09 22:00,2025-03-10 06:00\n2025-11-02T01:10-04:00,2025-11-02T01:20-05:00\n',
    { sourceId: await user.newSource({ timeZone }) },
  );
  const { impact } = await calculated(formula, shifts);
  expect(impact.notices).toMatchObject(counts.map((count) => ({ key: 'formula.clockChange', params: { count } })));
});

test.each([
  ['€950', ['1.2']],
  ['€9.50', []],
])('€1.200 beside %s says how it was read, unless that is proven', async (other, reads) => {
  const { impact } = await user.preview(await user.import(`id,amt\n1,€1.200\n2,${other}\n`), 'standard');
  expect(impact.notices.map(({ params }) => params.read)).toEqual(reads);
});
