import { expect, test } from 'vitest';
import { isMerged, withMerge, withoutMerge } from '../../web/src/cleaning/spelling-merges.ts';

const trim = { kind: 'trim', enabled: true, columns: ['city'] };
const [LEEDS, LYON] = [
  ['Leeds', 'leeds', 'LEEDS'],
  ['Lyon', 'Lyons'],
];

test("a column's merges share one step before all others, and each can be taken back alone", () => {
  const both = withMerge(withMerge([trim], 'city', LEEDS, 'Leeds'), 'city', LYON, 'Lyon');
  const step = (...pairs) => ({
    kind: 'mapValues',
    enabled: true,
    column: 'city',
    mapping: pairs.map(([from, to]) => ({ from, to })),
  });
  expect(both).toEqual([step(['leeds', 'Leeds'], ['LEEDS', 'Leeds'], ['Lyons', 'Lyon']), trim]);
  expect(isMerged(both, 'town', LEEDS)).toBe(false);

  const one = withoutMerge(both, 'city', LEEDS);
  expect(one).toEqual([step(['Lyons', 'Lyon']), trim]);
  expect([LEEDS, LYON].map((spellings) => isMerged(one, 'city', spellings))).toEqual([false, true]);
  expect(withoutMerge(one, 'city', LYON)).toEqual([trim]);
});
