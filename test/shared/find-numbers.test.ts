import { expect, test } from 'vitest';
import { numbersIn } from '../../shared/language/find-numbers.ts';

test.each([
  ['over two hundred and fifty', 'greaterThan 250'],
  ['under seventy-five', 'lessThan 75'],
  ['at least two hundred fifty thousand', 'atLeast 250000'],
  ['a million two hundred thousand or more', 'atLeast 1200000'],
  ['超过一万五', 'greaterThan 15000'],
  ['不到一万零五', 'lessThan 10005'],
  ['一千二百万以上', 'atLeast 12000000'],
  ['低于3万5000', 'lessThan 35000'],
  ['超过1万一共多少', 'greaterThan 10000'],
  ['超过1万2024年', 'greaterThan 10000, 2024'],
  ['超过两三百', ''],
  ['10 to 20 thousand', 'atLeast 10000, atMost 20000'],
  ['twenty to twenty-five thousand', 'atLeast 20000, atMost 25000'],
  ['500 to 2k', 'atLeast 500, atMost 2000'],
  ['一到两万', 'atLeast 10000, atMost 20000'],
  ['1万-2万', 'atLeast 10000, atMost 20000'],
  ['10 to 20%', 'atLeast 10%, atMost 20%'],
  ['10%-20%', 'atLeast 10%, atMost 20%'],
  ['between two hundred and three thousand', 'atLeast 200, atMost 3000'],
  ['between two hundred and fifty and nine hundred', 'atLeast 250, atMost 900'],
  ['over 5 and under 9', 'greaterThan 5, lessThan 9'],
  ['5 and under', 'atMost 5'],
  ['低于-5', 'lessThan -5'],
  ['which one has at least one', ''],
])('"%s" holds: %s', (text, expected) => {
  const found = numbersIn(text).map(({ test = '', value, isPercent }) =>
    `${test} ${value}${isPercent ? '%' : ''}`.trim(),
  );
  expect(found.join(', ')).toBe(expected);
});
