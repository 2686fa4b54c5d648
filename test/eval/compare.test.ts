import { expect, test } from 'vitest';
import { compare } from '../../eval/accuracy/compare.ts';
import { expandReferences, readCases } from '../../eval/accuracy/read-cases.ts';
import { interval } from '../../eval/accuracy/report.ts';

const result = (rows, types = ['text', 'decimal']) => ({
  columns: rows[0].map((_, index) => ({ name: `c${index}`, type: types[index] ?? 'text' })),
  rows,
  truncated: false,
});
const [east, west, north] = [
  ['East', '200.00'],
  ['West', '100.004'],
  ['North', '0'],
];
const reference = { ...result([east, west, north]), sortedBy: [1] };
const LOOSE = { ordered: true, tolerance: 0.005, extraColumns: true };

test.each([
  ['swapped columns', [east, west, north].map((row) => row.toReversed()), 'wrong values'],
  ['a wrong order', [west, east, north], 'wrong order'],
  ['0.5% off', [['East', '201'], west, north], 'wrong values'],
  ['a missing row', [east, west], 'wrong row count'],
  ['a row twice in place of another', [east, east, north], 'wrong values'],
  ['NULL for 0', [east, west, ['North', null]], 'wrong values'],
  ['values under the wrong labels', [['West', '200'], ['East', '100.004'], north], 'wrong values'],
  ['a missing column', [['East'], ['West'], ['North']], 'wrong columns'],
])('%s fails even under a loose contract', (_, rows, difference) => {
  expect(compare(result(rows), reference, LOOSE)).toBe(difference);
});

test.each([
  ['rounding', [east, ['West', '100.00'], north], { tolerance: 0.005 }],
  ['an extra column', [east, west, north].map(([name, sum]) => [name, 'x', sum]), { extraColumns: true }],
])('%s passes only where the contract allows it', (_, rows, contract) => {
  expect(compare(result(rows), reference, contract)).toBeNull();
  expect(compare(result(rows), reference, {})).not.toBeNull();
});

test('trailing zeros and an order that was not asked for make no difference, but a cut does', () => {
  expect(compare(result([north, ['East', '200'], west]), reference, {})).toBeNull();
  expect(compare({ ...reference, truncated: true }, reference, {})).toBe('cut result');
});

test('joined text and periods are equivalent only as the contract says', () => {
  const names = { ...result([['Li', 'Na']], []), sortedBy: [] };
  expect([{ joinedText: [0, 1] }, {}].map((contract) => compare(result([['Li Na']]), names, contract))).toEqual([
    null,
    'wrong columns',
  ]);
  const months = { ...result([['2025-03']]), sortedBy: [] };
  const period = { period: { column: 0, unit: 'month' } };
  expect(['2025-03-01', '2024-03-01', '3'].map((month) => compare(result([[month]]), months, period))).toEqual([
    null,
    'wrong values',
    'wrong values',
  ]);
});

test('choices of columns are written out, and quoted text is left alone', () => {
  expect(expandReferences("SELECT {a,b} FROM t WHERE c = '{;}' GROUP BY {}; SELECT 1")).toEqual([
    ...['a', 'b', 'a, b'].map((choice) => `SELECT ${choice} FROM t WHERE c = '{;}' GROUP BY ${choice}`),
    'SELECT 1',
  ]);
});

test("the interval is Wilson's", () => {
  expect(interval(45, 50).map((bound) => bound.toFixed(3))).toEqual(['0.786', '0.957']);
});

test('the demo suite has 60 cases, half of them in Chinese', async () => {
  const cases = await readCases('eval/accuracy/demo-questions.jsonl');
  expect([cases.length, cases.filter(({ messages }) => /\p{Script=Han}/u.test(messages[0])).length]).toEqual([60, 30]);
});
