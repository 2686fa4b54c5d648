import { deserialize, serialize } from 'node:v8';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TableProfiler } from '../../shared/profile/table-profiler.ts';

function profile(columns, rows) {
  const profiler = new TableProfiler(
    Object.entries(columns).map(([name, type]) => ({ name, header: name, type })),
    { timeZone: 'UTC' },
  );
  for (const row of rows) profiler.add(row);
  return profiler.finish();
}

const column = (type, values) =>
  profile(
    { v: type },
    values.map((value) => [value]),
  ).columns[0];

test('a number column has its range, exact sum, quartiles, histogram and outliers', () => {
  const { numbers, ...rest } = column('decimal', ['0.1', '0.2', '0.20', '0.4', '100', null]);
  expect(rest).toMatchObject({
    nulls: 1,
    distinct: 4,
    estimated: false,
    range: { min: '0.1', max: '100' },
    topValues: { 0: { value: '0.2', count: 2 } },
  });
  expect(numbers).toMatchObject({ sum: '100.9', mean: '20.18', quartiles: [0.2, 0.2, 0.4], outliers: 1 });
  expect(numbers.histogram.map(({ count }) => count)).toEqual([4, ...Array(18).fill(0), 1]);
});

test('sums are exact for any decimals', () => {
  const value = fc.tuple(
    fc.oneof(fc.bigInt(-(10n ** 22n), 10n ** 22n), fc.bigInt(-(10n ** 13n), 10n ** 13n)),
    fc.integer({ min: 0, max: 6 }),
  );
  const written = (units, places) => {
    const digits = String(units < 0n ? -units : units).padStart(places + 1, '0');
    return (units < 0n ? '-' : '') + (places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits);
  };
  fc.assert(
    fc.property(fc.array(value, { minLength: 1 }), (values) => {
      const total = values.reduce((sum, [units, places]) => sum + units * 10n ** BigInt(6 - places), 0n);
      expect(
        column(
          'decimal',
          values.map((one) => written(...one)),
        ).numbers.sum,
      ).toBe(written(total, 6).replace(/\.?0{1,6}$/, ''));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a text column says what it seems to hold, and what stands in the way', () => {
  expect(
    column('text', ['01/02/2025', '2025-03-04', ' 2025-03-05', '２０２５-03-06', '2025-02-30', 'N/A', null]),
  ).toMatchObject({
    apparentType: 'date',
    nulls: 1,
    nullMarkers: { count: 1, examples: ['N/A'] },
    strayWhitespace: { count: 1 },
    fullWidth: { count: 1 },
    reading: { invalid: { count: 1, examples: ['2025-02-30'] }, ambiguous: { count: 1, examples: ['01/02/2025'] } },
  });
});

test('exact repeats and repeats once clean are counted apart, where only a stretch of a long table is dirty', () => {
  const name = (n) => (n >= 9000 && n < 9100 ? ` item ${n - 9000}` : `item ${n % 19_000}`);
  const rows = Array.from({ length: 20_000 }, (_, n) => [name(n)]);
  expect(profile({ name: 'text' }, rows)).toMatchObject({ duplicateRows: 1000, duplicateRowsOnceClean: 1100 });
});

test('past the tally, what is estimated is marked, and the rest stays exact', () => {
  const rows = Array.from({ length: 200_000 }, (_, n) => [String(n), `name ${n}`, String(n % 150_000)]);
  const { columns, keys, duplicateRows } = profile({ id: 'integer', name: 'text', size: 'integer' }, rows);
  expect(columns[0]).toMatchObject({
    estimated: true,
    range: { min: '0', max: '199999' },
    numbers: { sum: '19999900000' },
  });
  expect(columns[2].distinct / 150_000).toBeCloseTo(1, 1);
  expect(columns[0].numbers.quartiles[1] / 100_000).toBeCloseTo(1, 1);
  expect([keys, duplicateRows]).toEqual([
    [
      { column: 'id', estimated: false },
      { column: 'name', estimated: true },
    ],
    0,
  ]);
});

test.each([
  [['ShangHai Retail Co.', 'Shanghai Retail Co', 'Shanghai Retail Co'], 'Shanghai Retail Co'],
  [['上海', '上海', '上海市'], '上海'],
  [['Café Noir', 'cafe  noir'], 'Café Noir'],
  [[...Array(20).fill('Manchester'), 'Manchster'], 'Manchester'],
  [['Austria', 'Australia', 'Slovakia', 'Slovenia'], null],
  [['C', 'C++', 'C#', 'A', 'A-', 'A+'], null],
  [['Room 1-12', 'Room 11-2', '沙市', '沙'], null],
])('near-duplicates of %j', (values, suggested) => {
  expect(column('text', values).nearDuplicates.map((cluster) => cluster.suggested)).toEqual(
    suggested ? [suggested] : [],
  );
});

describe('total rows', () => {
  test.each([
    ['by label', 'a,x,1;b,y,2;Total,,99', 1],
    ['in Chinese, with subtotals', 'a,x,1;b,y,2;小计,,3;c,z,4;小 计,,4;合计：,,7', 3],
    ['by a longer label that adds up', 'a,x,1;b,y,2;North total,,3', 1],
    ['of expenses', 'a,x,-100;b,y,-50;Rent total,z,-150;c,x,-10;d,y,-15;Food total,z,-25', 2],
    ['by arithmetic alone', 'a,x,1;b,y,2.5;,,3.5', 1],
    ['of money in and out', 'a,x,500;b,y,-120;c,z,30;,,410', 1],
    ['not for a company called Total', 'Shell,UK,1;BP,UK,2;Total,FR,5', 0],
    ['not for a film', 'Up,x,1;It,y,2;Total Recall,,5', 0],
    ['not for a named row that happens to add up', 'a,x,1;b,y,2;c,z,3', 0],
    ['not for a count of 1, 2, 3', 'a,x,1;b,y,2;,,3', 0],
    ['not after a refund', 'a,x,500;b,y,-500;c,z,500;,,500', 0],
    ['not for a row that only lacks its name', 'a,x,1;b,y,2;,,4', 0],
  ])('%s', (_, text, count) => {
    const rows = text.split(';').map((row) => row.split(',').map((cell) => cell || null));
    expect(profile({ name: 'text', kind: 'text', amount: 'decimal' }, rows).totalRows).toBe(count);
  });
});

describe('totals above their rows', () => {
  const found = (rows) => profile({ name: 'text', kind: 'text', amount: 'decimal' }, rows).leadingTotals;

  test.each([
    ['by label', 'North total,,300;,a,100;,b,200;South total,,70;,c,30;,d,40', 2],
    ['by one label', 'x,y,7;Rent total,z,-150;a,z,-100;b,z,-50', 1],
    ['by the cell that they lack', 'North,,300;North,a,100;North,b,200;South,,70;South,c,70', 2],
    ['with no name', ',,30.5;a,x,10;b,x,20.5;,,7.25;c,x,3;d,x,4.25', 2],
    ['with money in and out', 'Jan,,380;,a,500;,b,-120;Feb,,-60;,a,40;,b,-100', 2],
    ['in a compact pivot table', 'North,,300;a,,100;b,,200;West,,9;a,,9;South,,70;a,,30;b,,40;Grand Total,,379', 3],
    ['in levels', 'EU,,370;FR,,300;a,,100;b,,200;DE,,70;a,,30;b,,40;US,,95;NY,,95;a,,50;b,,45', 5],
    ['that are rounded', 'N,,610.0;a,,100.3;b,,209.3;c,,300.3;S,,115.5;a,,52.2;b,,63.2', 2],
    ['not for one row that happens to add up', 'a,x,300;b,x,100;c,x,200;d,x,75;e,x,40;f,x,90', undefined],
    ['not for one that also lacks a cell', 'a,x,75;b,,300;c,x,100;d,x,200', undefined],
    ['not for small counts', 'a,x,3;b,x,1;c,x,2;d,x,5;e,x,2;f,x,3', undefined],
    ['not for two prices', 'a,x,100;b,x,50;c,x,50;d,x,100;e,x,50;f,x,50', undefined],
    ['not for pairs', 'a,x,300;b,x,300;c,x,70;d,x,70', undefined],
    ['not for a film', 'Total Recall,x,260;Up,x,100;It,x,200', undefined],
  ])('%s', (_, text, count) => {
    expect(found(text.split(';').map((row) => row.split(',').map((cell) => cell || null)))?.count).toBe(count);
  });

  test('are found at the start of a long report', () => {
    const group = (n) => [90 + 7 * n, ...Array(6).fill(10 + n), 30 + n].map((amount) => ['a', 'x', String(amount)]);
    const rows = Array.from({ length: 400 }, (_, n) => group(n)).flat();
    expect(found([['z', 'x', '1'], ...rows])).toEqual({ count: 249, firstRow: 2, isAll: false });
  });

  test('are not found among round amounts and empty cells', () => {
    const row = fc.tuple(
      fc.constant('a'),
      fc.constantFrom('x', 'y', 'z', null),
      fc.integer({ min: -3, max: 30 }).map((n) => String(50 * n)),
    );
    const tables = fc.sample(fc.array(row, { minLength: 30, maxLength: 200, size: 'max' }), {
      seed: 3,
      numRuns: 100,
      unbiased: true,
    });
    expect(tables.filter(found)).toEqual([]);
  });
});

test('a profile that goes on from a stored sketch is the profile of all the rows', () => {
  const columns = [
    ['order_id', 'text'],
    ['amount', 'decimal'],
    ['day', 'date'],
    ['note', 'text'],
  ].map(([name, type]) => ({ name, type }));
  const notes = ['N/A', ' a', '€1,5', 'Total', null];
  // Past the tally, with repeats within and across the parts.
  const rows = Array.from({ length: 160_000 }, (_, n) => (n * 7919) % 90_001).map((n) => [
    `A-${n}`,
    `${n}.50`,
    `2025-01-1${n % 10}`,
    notes[n % 5],
  ]);
  const through = (cuts) => {
    const lists = {};
    let last;
    for (const [index, start] of cuts.entries()) {
      const profiler = new TableProfiler(
        columns,
        { timeZone: 'UTC' },
        last && { head: deserialize(serialize(last.sketch.head)), lists },
      );
      for (const cells of rows.slice(start, cuts[index + 1])) profiler.add(cells);
      last = profiler.finishWithSketch();
      for (const [name, parts] of Object.entries(last.sketch.lists)) lists[name] = [...(lists[name] ?? []), ...parts];
    }
    return last.profile;
  };
  expect(through([0]).duplicateRows).toBe(69_999);
  expect(through([0, 0, 3, 15_000, 159_000])).toEqual(through([0]));
});
