import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { csv } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const JUNK = [null, ' ', 'N/A', '-', 'NA', '无', 'soon', 'Total'];
const KINDS = [
  ['1', '2', ' 3', '1,200', '$4.50', '(5)', '１２', '12.5%', '1.5万'],
  ['1,5', '1.234', '2.500,75', '3', '4 €', '$9'],
  ['2025-01-31', '2025/2/3', '13/04/2025', '05/06/2025', '04/14/2025', '2025-02-30', '2025-03-04 10:00'],
  ['yes', 'No', 'Y', '否', '1'],
  ['Ann', ' Ann', 'Ｂo  b', 'a\\b\tc', '="12"', '007', '上海，市'],
];
const column = fc
  .constantFrom(...KINDS)
  .map((values) => fc.oneof({ weight: 6, arbitrary: fc.constantFrom(...values) }, fc.constantFrom(...JUNK)));

/** Rows drawn from a few, so that some repeat. */
const dirtyFile = fc
  .tuple(column, column, column)
  .chain((cells) =>
    fc.array(fc.tuple(fc.integer({ min: 1, max: 30 }).map(String), ...cells), { minLength: 2, maxLength: 10 }),
  )
  .chain((rows) =>
    fc
      .array(fc.constantFrom(...rows), { maxLength: 4 })
      .map((repeats) => csv(['id', 'a', 'b', 'c'], ...rows, ...repeats)),
  );

const preset = fc.constantFrom('conservative', 'standard', 'aggressive');
const columns = fc.subarray(['a', 'b', 'c'], { minLength: 1 });
const step = fc.oneof(
  fc.record({ kind: fc.constantFrom('trim', 'halfWidth', 'dropMissing'), columns }),
  fc.record({
    kind: fc.constantFrom('numbers', 'dates', 'booleans'),
    columns,
    unreadable: fc.constantFrom('keep', 'null'),
  }),
  fc.record({ kind: fc.constant('fillMissing'), columns, with: fc.constantFrom('mode', 'previous') }),
  fc.record({ kind: fc.constant('dropDuplicates'), columns, keep: fc.constantFrom('first', 'last') }),
  fc.record({
    kind: fc.constant('replace'),
    columns,
    find: fc.constantFrom('1', '-'),
    with: fc.constantFrom('', '0', '-'),
  }),
);
const reshaping = fc.subarray([
  { kind: 'split', column: 'a', separator: ',', into: ['x', 'y'] },
  { kind: 'unpivot', columns: ['b', 'c'], nameColumn: 'k', valueColumn: 'v' },
]);
const recipe = fc.tuple(fc.array(step, { maxLength: 4 }), reshaping).map((parts) => parts.flat());
const read = (content) => user.import(content, { options: { titleRows: 0, headerRows: 1 } });
const check = (numRuns, ...args) =>
  fc.assert(fc.asyncProperty(...args), { seed: 5, numRuns: numRuns * Number(process.env.PROPERTY_SCALE ?? 1) });
const SLOW = { timeout: 600_000 };

test('what is applied is exactly the table with the previewed diff on it', SLOW, () =>
  check(30, dirtyFile, fc.oneof(preset, recipe), async (content, how) => {
    const table = await read(content);
    const before = await user.state(table);
    const cleaning = await user.preview(table, how);
    const { columns: aligned } = await user.get(`/api/cleanings/${cleaning.id}/diff`);
    const diff = await user.pages(`/api/cleanings/${cleaning.id}/diff?limit=3`);
    expect(await user.state(table)).toEqual(before);

    const named = (names, cells) =>
      Object.fromEntries(names.flatMap((name, index) => (name === null ? [] : [[name, cells[index]]])));
    const foretold = new Map(
      before.rows.map(({ id, cells }) => [
        id,
        named(
          aligned.map(({ after }) => after),
          aligned.map((_, index) => cells[index] ?? null),
        ),
      ]),
    );
    for (const { id, after } of diff)
      after
        ? foretold.set(
            id,
            named(
              aligned.map((one) => one.after),
              after,
            ),
          )
        : foretold.delete(id);

    await user.apply(cleaning);
    const after = await user.state(table);
    expect(
      after.rows.map(({ id, cells }) => [
        id,
        named(
          after.columns.map(({ name }) => name),
          cells,
        ),
      ]),
    ).toEqual([...foretold]);
    expect(cleaning.impact).toMatchObject({
      outputRows: after.rowCount,
      removedRows: diff.filter((row) => !row.after).length,
    });
    expect(cleaning.impact.columns.map(({ typeAfter }) => typeAfter)).toEqual(after.columns.map(({ type }) => type));
    if (typeof how === 'string') {
      const changed = diff.flatMap((row) => row.after?.filter((cell, index) => cell !== row.before[index]) ?? []);
      expect(cleaning.impact.changedCells).toBe(changed.length);
    }
  }),
);

test('undo and redo restore every state exactly', SLOW, () => {
  const upload = (mode) => async (table, content) => {
    const { cleaningId } = await user.finish(
      await user.upload(table.sourceId, 'next.csv', new Blob([content]), {
        tableId: table.id,
        mode,
        options: { titleRows: 0 },
      }),
    );
    if (cleaningId) await user.apply({ id: cleaningId });
  };
  const firstRow = async (table, act) => {
    const [row] = await user.rows(table);
    return row ? act(row.id) : user.change(table, 'rows', { values: {} });
  };
  const change = fc.constantFrom(
    (table) => user.clean(table, 'aggressive'),
    (table) =>
      user.clean(table, [
        { kind: 'fillMissing', columns: ['a'], with: 'previous' },
        { kind: 'numbers', columns: ['b'] },
      ]),
    (table) => firstRow(table, (id) => user.edit(table, id, 'a', null)),
    (table) => firstRow(table, (id) => user.change(table, 'row-deletions', { rowIds: [id] })),
    (table) => user.change(table, 'rows', { values: { id: '99' } }),
    upload('append'),
    upload('replace'),
  );
  return check(
    10,
    dirtyFile,
    dirtyFile,
    fc.array(change, { minLength: 2, maxLength: 5 }),
    async (content, next, changes) => {
      const table = await read(content);
      const states = [await user.state(table)];
      for (const make of changes) {
        await make(table, next);
        states.push(await user.state(table));
      }
      for (const [direction, expected] of [
        ['undo', states.toReversed().slice(1)],
        ['redo', states.slice(1)],
      ]) {
        for (const state of expected) {
          await user.change(table, direction);
          expect(await user.state(table)).toEqual(state);
          expect((await user.query(table.sourceId, 'SELECT count(*) FROM data')).rows).toEqual([
            [String(state.rowCount)],
          ]);
        }
        await expect(user.change(table, direction)).rejects.toMatchObject({ status: 409 });
      }
    },
  );
});

test('a preset changes nothing the second time', SLOW, () =>
  check(50, dirtyFile, preset, async (content, name) => {
    const table = await read(content);
    await user.clean(table, name);
    const once = await user.state(table);
    await user.clean(table, name);
    expect(await user.state(table)).toEqual(once);
  }),
);

test('of two writers that race, exactly one wins', SLOW, () => {
  const writer = fc.constantFrom(
    async (table) => {
      const cleaning = await user.preview(table, 'standard');
      return () => user.apply(cleaning);
    },
    async (table) => () => user.change(table, 'rows/1', { revision: 2, column: 'a', value: null }, 'PATCH'),
    async (table) => () => user.change(table, 'undo', { revision: 2 }),
  );
  return check(15, dirtyFile, writer, writer, async (content, ...writers) => {
    const table = await read(content);
    await user.edit(table, '1', 'b', null);
    const starts = await Promise.all(writers.map((prepare) => prepare(table)));
    const outcomes = await Promise.all(
      starts.map((start) =>
        start().then(
          () => 'won',
          ({ code }) => code,
        ),
      ),
    );
    expect(outcomes.sort()).toEqual(['REVISION_CONFLICT', 'won']);
    expect((await user.table(table)).revision).toBe(3);
  });
});
