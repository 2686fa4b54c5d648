import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
let sourceId;
beforeAll(async () => {
  user = await app.guest();
  sourceId = await user.newSource();
});

const HEADERS = ['Ref', 'Day', 'Place', 'Price ($)', 'Price (€)', 'Fee', 'Note'];

const format = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t'),
  mark: fc.constantFrom('.', ','),
  order: fc.constantFrom('dmy', 'mdy', 'iso'),
});

// Few values, so that rows repeat, and mostly such as can be read in two ways.
const number = fc.constantFrom('', '7', '300', '1T500', '2T250', '2D500', '1D250', '99D9', '1T234D50');
const row = fc.record({
  ref: fc.constantFrom('A-1', 'A-2', 'A-3', 'B-1', 'B-2', 'B-3'),
  day: fc.constantFrom(null, [3, 4], [4, 3], [1, 2], [13, 4], [28, 2]),
  place: fc.constantFrom('', 'York', 'york', ' York', 'Leeds', 'N/A'),
  dollars: number,
  euros: number,
  fee: fc.constantFrom('', 'N/A', '€5', '€1T500', '€2D5', '12'),
  note: fc.constantFrom('', '', '', '', '8', 'x y'),
});
const file = fc.record({
  rows: fc.array(row, { minLength: 1, maxLength: 5 }),
  columns: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6], { minLength: 7 }),
});

function csv(rows, { delimiter, mark, order }, columns = [0, 1, 2, 3, 4, 5, 6]) {
  const amount = (text) => text.replace('T', mark === '.' ? ',' : '.').replace('D', mark);
  const date = (parts) => {
    const [day, month] = parts.map((part) => String(part).padStart(2, '0'));
    return { dmy: `${day}/${month}/2025`, mdy: `${month}/${day}/2025`, iso: `2025-${month}-${day}` }[order];
  };
  const cells = rows.map((r) => [
    r.ref,
    r.day ? date(r.day) : '',
    r.place,
    ...[r.dollars, r.euros, r.fee].map(amount),
    r.note,
  ]);
  return [HEADERS, ...cells].map((line) => `${columns.map((at) => `"${line[at]}"`).join(delimiter)}\n`).join('');
}

/** In an order in which any subset can run. */
const STEPS = [
  [{ kind: 'trim', columns: ['place'] }],
  [{ kind: 'nullMarkers', columns: ['place', 'fee'], markers: ['n/a'] }],
  [{ kind: 'fillMissing', columns: ['place', 'ref'], with: 'previous' }],
  [
    { kind: 'dropDuplicates' },
    { kind: 'dropDuplicates', columns: ['ref'] },
    { kind: 'dropDuplicates', columns: ['ref', 'place'], keep: 'last' },
  ],
  [
    { kind: 'mapValues', column: 'place', mapping: [{ from: 'york', to: 'York' }] },
    { kind: 'letterCase', columns: ['place'], to: 'upper' },
  ],
  [
    { kind: 'numbers', columns: ['fee'] },
    { kind: 'numbers', columns: ['fee', 'price', 'price_2'], unreadable: 'null' },
  ],
  [{ kind: 'dates', columns: ['day'] }],
  [
    { kind: 'fillMissing', columns: ['place'], with: 'mode' },
    { kind: 'dropMissing', columns: ['place'] },
  ],
  [{ kind: 'replace', columns: ['ref'], find: '1', with: '11' }],
  [
    { kind: 'split', column: 'ref', separator: '-', into: ['Kind', 'Serial'] },
    { kind: 'dropColumns', columns: ['ref'] },
  ],
  [{ kind: 'unpivot', columns: ['price', 'price_2'], nameColumn: 'Currency', valueColumn: 'Amount' }],
  [
    { kind: 'dropDuplicates', columns: ['place', 'day'] },
    { kind: 'rename', column: 'note', to: 'Remark' },
  ],
];
const steps = fc
  .tuple(...STEPS.map((choices) => fc.option(fc.constantFrom(...choices), { freq: 2 })))
  .map((chosen) => chosen.filter(Boolean));

const story = fc.record({
  format,
  files: fc.array(file, { minLength: 2, maxLength: 4 }),
  steps: fc.oneof({ arbitrary: steps, weight: 4 }, fc.constant([])),
  /** The steps before `cut` are applied after the first file, and the rest after file `secondAfter`. */
  cut: fc.nat(6),
  secondAfter: fc.nat(1),
  edits: fc.boolean(),
});

/** These say that the file is not read as it would be in one file with the others. */
const EXCUSES = /^reading\.(?!emptied)|^append\.totalsLeftOut/;

async function shown(table) {
  const { revision, stale, ...profile } = await user.profile(table);
  return {
    columns: (await user.table(table)).columns,
    cells: await user.cells(table),
    profile: stale ? null : profile,
  };
}

/** By place, which the first rows keep unless a later file supersedes them. */
async function editByHand(table, [first, second]) {
  const rows = await user.rows(table);
  if (first) await user.edit(table, rows[0].id, 'place', 'Edited');
  if (second) await user.change(table, 'row-deletions', { rowIds: [rows[1].id] });
}

test('appending files gives what one file of them all and the recipe would, or a preview says why not', async () => {
  const seen = { lawful: 0, excused: 0 };
  const property = fc.asyncProperty(story, async ({ format, files, steps, cut, secondAfter, edits }) => {
    const rounds = [steps.slice(0, cut), steps.slice(cut)];
    const clean = (table, round) => round.length > 0 && user.clean(table, round);
    let edited = [];
    const asOneFile = async (cleanings) => {
      const table = await user.import(
        csv(
          files.flatMap(({ rows }) => rows),
          format,
        ),
        { sourceId },
      );
      for (const round of cleanings) await clean(table, round);
      await editByHand(table, edited);
      return shown(table);
    };

    const table = await user.import(csv(files[0].rows, format), { sourceId });
    await clean(table, rounds[0]);
    const states = [];
    for (const [index, { rows, columns }] of files.slice(1).entries()) {
      if (index === Math.min(secondAfter, files.length - 2)) {
        await clean(table, rounds[1]);
        const movesRows = steps.some(({ keep, with: filling }) => keep === 'last' || filling === 'mode');
        if (edits && !movesRows) edited = await user.rows(table);
        await editByHand(table, edited);
      }
      states.push(await user.state(table));
      const result = await user.mergeAnyway(table, csv(rows, format, columns), { name: `${index}.csv` });

      if (result.keyedWarnings.some(({ key }) => EXCUSES.test(key))) {
        expect(result.cleaningId).toBeDefined();
        return void seen.excused++;
      }
    }

    // The recipe in its two cleanings, or all at once: a value that only the second removes leaves its column text in one.
    const appended = await shown(table);
    const twice = await asOneFile(rounds);
    const expected = isDeepStrictEqual(twice.columns, appended.columns) ? twice : await asOneFile([steps]);
    expect({ ...appended, profile: null }).toEqual({ ...expected, profile: null });
    if (expected.profile) expect(appended.profile).toEqual(expected.profile);
    seen.lawful++;

    const whole = await user.state(table);
    await user.change(table, 'undo');
    expect(await user.state(table)).toEqual(states.at(-1));
    await user.change(table, 'redo');
    expect(await user.state(table)).toEqual(whole);
  });
  await fc.assert(property, {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: Number(process.env.PROPERTY_SCALE ?? 1) * 25,
    endOnFailure: true,
  });
  expect(seen.lawful).toBeGreaterThan(2 * seen.excused);
}, 900_000);
