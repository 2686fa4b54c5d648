import { expect, test } from 'vitest';
import { sharedName } from '../../web/src/sources/alike-tables.ts';

test.each([
  ['sales_2025_01 sales_2025_02', 'sales'],
  ['web_sales_north web_sales_south web_sales_east', 'web_sales'],
  ['销售1月 销售二月', '销售'],
  ['jan feb mar', ''],
  ['north south', ''],
  ['sales_north sales_south returns_north', ''],
])('%s are together called "%s", and never after one of them', (names, name) => {
  expect(sharedName(names.split(' '))).toBe(name);
});
