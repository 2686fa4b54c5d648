import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withGuard, withoutGuard } from '../../shared/contracts/formula-guard.ts';
import { readAmount } from '../../shared/values/amounts.ts';

test.each([
  ['- $12.50', '-12.50'],
  ['+ $1,200.00', '1200.00'],
  ['+ 3.50', '3.50'],
  ['–7', '-7'],
  ['64.35 DR', '-64.35'],
  ['£1,025.00Dr', '-1025.00'],
  ['CR 42.50', '42.50'],
  ['860¹', '860'],
  ['1,250ᵃ,ᵇ', '1250'],
  ['12%*', '0.12'],
  ['-5.00 DR', undefined],
  ['CR1042', undefined],
  ['10³', undefined],
  ['$12⁹⁹', undefined],
  ['+ 44 207 946 095', undefined],
])('the amount %s is %s', (text, value) => expect(readAmount(text, '.')?.value).toBe(value));

test.each(['+44 20 7946 0958', '+442079460958', '-', '--', '-$5', '- $12.50', '-12%', "'quoted'"])(
  '%s needs no guard',
  (text) => expect(withGuard(text)).toBe(text),
);

test.each(['=1+1', ' @cmd', '-2+3', '+1-555-0100', '-A1', '-$A$1', '+44 20+cmd|x', '\t=1', '＝1'])(
  '%j is guarded',
  (text) => expect(withGuard(text)).toBe(`'${text}`),
);

test('taking the guard off gives any text back', () => {
  const text = fc.string({ unit: fc.constantFrom("'", '=', '-', '+', '$', '5', ' ', 'a'), maxLength: 5 });
  fc.assert(
    fc.property(text, (written) => withoutGuard(withGuard(written)) === written),
    { seed: 1, numRuns: 3000 },
  );
});
