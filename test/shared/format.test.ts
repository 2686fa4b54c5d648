import { expect, test } from 'vitest';
import { chooseChart } from '../../shared/contracts/choose-chart.ts';
import { excelFormat, formatCell, formatShort, formatsOf } from '../../shared/contracts/format.ts';

test.each([
  ['738.3001856356420433', { type: 'decimal' }, '738.30'],
  ['51.507351', { type: 'decimal' }, '51.507351'],
  ['0.00012345678901', { type: 'decimal' }, '0.000123'],
  ['-0.004', { style: 'number', decimals: 2 }, '0.00'],
  ['12345678901234567890.125', { style: 'number', decimals: 2 }, '12,345,678,901,234,567,890.13'],
  ['1.5e+20', { type: 'decimal' }, '150,000,000,000,000,000,000.00'],
  ['2025', { type: 'integer' }, '2025'],
  ['-1234.5', { type: 'decimal', unit: '$' }, '-$1,234.50'],
  ['1200', { type: 'integer', unit: 'kg' }, '1,200 kg'],
  ['0.1256', { style: 'percent' }, '12.6%'],
  ['1234.12345678901234', { type: 'decimal', isExact: true }, '1,234.12345678901234'],
  ['1234', { type: 'text', unit: '$' }, '1234'],
  ['NaN', { type: 'decimal' }, 'NaN'],
  ['2025-01-01 00:00:00+08', { type: 'timestamp' }, '2025-01-01'],
  ['2025-01-01 09:05:00-03:30', { type: 'timestamp' }, '2025-01-01 09:05'],
  ['2025-07-01', { grain: 'month' }, 'Jul 2025', '2025年7月'],
  ['2025-07-01', { grain: 'quarter' }, 'Q3 2025', '2025年第3季度'],
])('%s as %j is %s', (cell, format, english, chinese = english) => {
  expect([formatCell(cell, format, 'en'), formatCell(cell, format, 'zh')]).toEqual([english, chinese]);
});

test('an axis and a workbook follow the same format', () => {
  const format = { type: 'decimal', style: 'currency', unit: '¥' };
  expect(['en', 'zh'].map((language) => formatShort(-120000, format, language))).toEqual(['-¥120K', '-¥12万']);
  expect(excelFormat(['1', '2.5', null], format)).toBe('"¥"#,##0.00');
  expect(excelFormat(['0.1256'], { type: 'decimal', style: 'percent' })).toBe('#,##0.0%');
});

const months = (cells) => [4, 3, 2, 1].map((month) => [`2025-0${month}-01`, ...cells]);
const pairs = Array.from({ length: 90 }, (_, n) => [`a${n % 10}`, `b${Math.floor(n / 10)}`, '1']);

test.each([
  ['total:decimal', [['5']], { type: 'figure' }],
  [
    'year:integer total:decimal',
    [
      ['2024', '5'],
      ['2025', '6'],
    ],
    { type: 'bar', x: 'year', y: ['total'] },
  ],
  ['day:date total:decimal', months(['5']), { type: 'line' }],
  ['day:date total:decimal orders:integer', months(['5000', '3']), { type: 'combo', secondAxis: ['orders'] }],
  [
    'price:decimal weight:decimal',
    [
      ['1', '2'],
      ['3', '4'],
    ],
    { type: 'scatter' },
  ],
  ['a:text b:text n:integer', pairs, { type: 'heatmap', x: 'a', series: 'b' }],
  [
    'name:text amount:decimal',
    [
      ['a', '1'],
      ['a', '2'],
    ],
    null,
  ],
  ['name:text', [['a']], null],
])('the chart for %s', (header, rows, expected) => {
  const columns = header.split(' ').map((column) => ({ name: column.split(':')[0], type: column.split(':')[1] }));
  expect(chooseChart({ columns, rows, truncated: false }, formatsOf(columns))).toEqual(
    expected && expect.objectContaining(expected),
  );
});
