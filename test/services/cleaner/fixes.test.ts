import { expect, test } from 'vitest';
import { dirtySales } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();

test.each([
  ['totalRows', null],
  ['duplicateRows', null],
  ['storedAsText', 'amount'],
  ['invalid', 'order_date'],
  ['nullMarkers', 'discount'],
  ['strayWhitespace', 'customer'],
  ['fullWidth', 'customer'],
])('the fix for %s in %s takes that problem away, and touches no other column', async (kind, column) => {
  const user = await app.guest();
  const table = await user.import(dirtySales);
  const problem = expect.objectContaining({ kind, column });
  expect((await user.profile(table)).problems).toContainEqual(problem);

  const started = await user.post(`/api/tables/${table.id}/fixes`, { kind, column });
  await user.finish(started.jobId);
  const { impact } = await user.get(`/api/cleanings/${started.id}`);
  await user.apply(started);
  expect((await user.profile(table)).problems).not.toContainEqual(problem);
  expect(impact.removedRows).toBe(column ? 0 : 1);
  if (column)
    expect(impact.columns.filter(({ changedCells }) => changedCells > 0).map(({ name }) => name)).toEqual([column]);
});
