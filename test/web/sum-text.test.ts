import { expect, test, vi } from 'vitest';

vi.stubGlobal('localStorage', { getItem: () => 'en' });
vi.stubGlobal('navigator', { language: 'en-US' });
const { sumText } = await import('../../web/src/grid/sum-text.ts');
vi.unstubAllGlobals();

const column = (header, unit, type = 'decimal') => ({ name: header.toLowerCase(), header, type, unit });

test.each([
  [[column('Paid')], 'Sum: 1,234.5 (4 values)'],
  [[column('Note', undefined, 'text'), column('Paid', '$')], 'Sum: $1,234.50 (4 values)'],
  [[column('Net', 'kg'), column('Tare', 'kg')], 'Net + Tare = 1,234.5 kg (4 values)'],
  [[column('Net', '$'), column('Tax')], 'Net + Tax = 1,234.5 (4 values)'],
  [['Jan', 'Feb', 'Mar', 'Apr'].map((month) => column(month)), 'Jan + … + Apr = 1,234.5 (4 values)'],
  [[column('Paid', '$'), column('Fee', '€')], 'No sum: these are in different units ($, €).'],
])('a selection of %j reads: %s', (columns, text) => {
  expect(sumText({ filled: 4, numbers: 4, sum: '1234.5' }, columns)).toBe(text);
});
