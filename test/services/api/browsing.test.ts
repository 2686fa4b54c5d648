import { readFile } from 'node:fs/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { csv } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();

test('a page can start at any place, sorted and filtered, and say how many rows there are', async () => {
  const user = await app.guest();
  const table = await user.import(`n\n${Array.from({ length: 50 }, (_, n) => n + 1).join('\n')}\n`);
  await user.change(table, 'row-deletions', { rowIds: ['2'] });
  const page = async (query) => {
    const { rows, ...rest } = await user.get(
      `/api/tables/${table.id}/rows?${new URLSearchParams({ limit: 2, count: true, ...query })}`,
    );
    return { cells: rows.map(({ cells }) => cells[0]), ...rest };
  };
  expect(await page({ offset: 10 })).toEqual({ cells: ['12', '13'], next: '13', total: 49 });
  const filter = JSON.stringify([{ column: 'n', test: 'greaterThan', value: '40' }]);
  expect(await page({ offset: 8, filter, sort: 'n', direction: 'desc' })).toEqual({
    cells: ['42', '41'],
    next: null,
    total: 10,
  });
});

test('each problem of a column opens the rows that it counted', async () => {
  const user = await app.guest();
  const table = await user.import(await readFile('docs/samples/dirty-sales.csv'));
  const rowsOf = ({ kind, column }) =>
    user.pages(`/api/tables/${table.id}/problem-rows?kind=${kind}&column=${column}&limit=1`);
  const counted = (await user.profile(table)).problems.filter(({ kind }) =>
    ['nullMarkers', 'strayWhitespace', 'fullWidth', 'invalid'].includes(kind),
  );
  expect(new Set(counted.map(({ kind }) => kind)).size).toBe(4);
  for (const problem of counted)
    expect([problem.message, (await rowsOf(problem)).length]).toEqual([problem.message, problem.count]);
  expect((await rowsOf({ kind: 'invalid', column: 'order_date' }))[0].cells[1]).toBe('2025-01-32');
  expect(await rowsOf({ kind: 'nullMarkers', column: 'country' })).toEqual([]);
});

test('every problem has as many rows as it says, whatever the column holds', async () => {
  const user = await app.guest();
  const cell = fc.constantFrom(
    '$5',
    '€7',
    '12',
    '1.234',
    'N/A',
    'none',
    ' Leeds',
    'Leeds',
    'LEEDS',
    '２',
    '03/04/2025',
    '2025-01-02',
    'Total ',
    `${'x'.repeat(2500)} `,
    null,
  );
  const column = fc
    .tuple(cell, fc.array(cell, { minLength: 3, maxLength: 3 }))
    .map(([usual, odd]) => [...Array(13).fill(usual), ...odd]);
  const kinds = new Set();
  await fc.assert(
    fc.asyncProperty(fc.tuple(column, column, column), async (columns) => {
      const rows = columns[0].map((_, index) => [...columns.map((cells) => cells[index]), String(index + 1)]);
      const table = await user.import(csv(['a', 'b', 'c', 'n'], ...rows, ['Subtotal ', 'N/A', null, '136']), {
        options: { headerLine: 1, headerRows: 1, footerRows: 0 },
      });
      for (const { kind, column: name, count, message } of (await user.profile(table)).problems.filter(
        (one) => one.column,
      )) {
        kinds.add(kind);
        expect(
          (await user.pages(`/api/tables/${table.id}/problem-rows?kind=${kind}&column=${name}`)).length,
          message,
        ).toBe(count);
      }
    }),
    { seed: 3, numRuns: 25 },
  );
  expect(kinds.size).toBe(9);
});

test('conversations are renamed, and found by title or question', async () => {
  const user = await app.guest();
  const { id: sourceId } = await user.demo();
  const [first, second] = [await user.conversation(sourceId), await user.conversation(sourceId)];
  await user.ask(first, '华东 100%', { query: { sql: 'SELECT 1' } });
  await user.send('PATCH', `/api/conversations/${first}`, { title: 'East' });
  await user.send('PATCH', `/api/conversations/${second}`, { title: 'Northeast' });
  const found = async (search) =>
    (await user.get(`/api/conversations?${new URLSearchParams({ search })}`)).conversations
      .map(({ title }) => title)
      .sort();
  expect([await found('EAST'), await found('华东'), await found('%')]).toEqual([
    ['East', 'Northeast'],
    ['East'],
    ['East'],
  ]);
});
