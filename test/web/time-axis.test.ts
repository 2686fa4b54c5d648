import { expect, test } from 'vitest';
import { periodsBetween, timelineOf } from '../../web/src/charts/time-axis.ts';

test.each([
  ['2025-04-30 2025-01-31 2025-02-28', 'month', 4],
  ['2022-04-01 2023-04-01 2024-04-01', 'year', 3],
  ['2025-03-31 2025-06-30 2025-12-31', 'quarter', 4],
  ['2025-01-01 2025-03-01', 'month', 3],
  ['2025-01 2025-07', 'month', 7],
  ['2024-Q4 2025-Q2', 'quarter', 3],
  ['2025-01-06 2025-01-13 2025-01-27', 'week', 4],
  ['2025-01-30 2025-02-02', 'day', 4],
])('%s are by %s, and take %i places', (labels, expected, places) => {
  const { grain, starts } = timelineOf(labels.split(' '), 'when', undefined);
  expect([grain, periodsBetween(starts.sort()[0], starts.at(-1), grain).length]).toEqual([expected, places]);
});
