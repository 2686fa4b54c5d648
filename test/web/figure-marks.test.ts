import { expect, test } from 'vitest';
import { placedIn } from '../../web/src/chat/figure-marks.ts';

test.each(['($1,200', '1,200)', '**12**', '[3', '5?', '+4%', '2\\'])('a figure written %s is found as text', (text) => {
  const answer = `It was ${text} in all.`;
  expect(placedIn(answer, [{ text }, { text, at: 7 }]).map(({ at }) => at)).toEqual([7, 7]);
});

test('figures with no place are found in their order, and not inside other numbers', () => {
  const figures = placedIn('In 2012, 12 of 112, then 12.', [{ text: '12' }, { text: '12' }, { text: '7' }]);
  expect(figures.map(({ at }) => at)).toEqual([9, 25, -1]);
});
