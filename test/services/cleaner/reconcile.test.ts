import Big from 'big.js';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const pair = (column, other = column) => ({ left: { table: 'book', column }, right: { table: 'bank', column: other } });
const sum = (cells) => cells.reduce((total, cell) => total.plus(cell || 0), new Big(0)).toFixed();

async function sides(book, bank) {
  const { sourceId } = await user.import(book, { name: 'book.csv' });
  await user.import(bank, { name: 'bank.csv', sourceId });
  return (definition) => user.derive(sourceId, 'result', definition);
}

test('a lookup keeps each row once, puts the doubtful first, and guesses no value', async () => {
  const derive = await sides(
    'Code,Qty\na1,1\nB2 ,2\nC3,3\nD4,4\n,5\n',
    'Code,Price,Qty\nA1,1.50,9\nb2,2,9\nB2,3,9\nD4,4,9\nD4,4,9\n,7,9\n',
  );
  const columns = ['price', 'qty'].map((column) => ({ table: 'bank', column }));
  const made = await derive({ lookup: { keys: [pair('code')], columns } });
  expect(made.columns.map(({ name }) => name)).toEqual(['match', 'code', 'qty', 'price', 'bank_qty']);
  const lines = await user.lines(made);
  expect(lines.at(-1)).toBe('matched|a1|1|1.50|9');
  expect(lines.slice(0, -1).sort()).toEqual([
    'no match|C3|3||',
    'no match||5||',
    'several matches|B2 |2||9',
    'several matches|D4|4|4|9',
  ]);
  const { caveats } = await user.query(made.sourceId, 'SELECT sum(price) FROM result');
  expect(caveats.map(({ key }) => key)).toEqual(expect.arrayContaining(['derived.unmatched', 'derived.several']));
});

test('a number finds the same number written as text', async () => {
  const derive = await sides('Code,Qty\n7,1\n8,2\n', 'Code,Price\n7.0,1\nX,2\n80,3\n');
  const made = await derive({
    lookup: { keys: [pair('code')], columns: [{ table: 'bank', column: 'price' }], language: 'zh' },
  });
  expect(await user.lines(made)).toEqual(['未匹配|8|2|', '已匹配|7|1|1']);
});

test("a lookup's formula keeps its column when the left table gains one of that name, and repeats are told of", async () => {
  const derive = await sides('Code,Qty\nx,1\ny,2\n', 'Code,Price\nx,10\ny,20\n');
  const made = await derive({ lookup: { keys: [pair('code')], columns: [{ table: 'bank', column: 'price' }] } });
  await user.clean(made, [{ kind: 'formula', name: 'Total', formula: '[Qty] * [Price]' }]);
  async function sumOf(column) {
    await user.settled(made);
    const { rows, caveats } = await user.query(made.sourceId, `SELECT sum(${column}) FROM result`);
    return [...rows[0], ...caveats.filter(({ kind }) => kind === 'repeated').map(({ key }) => key)];
  }
  expect([await sumOf('total'), await sumOf('price')]).toEqual([['50'], ['30']]);
  const [book] = (await user.get(`/api/sources/${made.sourceId}`)).tables;
  await user.mergeAnyway(book, 'Code,Qty,Price\nX,1,9\n', { mapping: { Price: 'price' } });
  expect([await sumOf('total'), await sumOf('price'), await sumOf('price_2')]).toEqual([
    ['60'],
    ['40', 'caveat.repeated'],
    ['9'],
  ]);
});

test('a comparison by key tells matched, differing and one-sided rows apart', async () => {
  const derive = await sides(
    'Ref,Day,Amount\nA,2025-01-01,10.00\nB,2025-01-02,20.00\nC,2025-01-03,30.00\nD,2025-01-04,40.00\nE,2025-01-05,50.00\n',
    'Ref,Day,Paid\na,2025-01-03,-10.04\nB,2025-01-02,-21.00\nC,2025-01-09,-30.00\nE,2025-01-05,-50\nE,2025-01-05,-50\n',
  );
  const compare = {
    keys: [pair('ref')],
    amount: pair('amount', 'paid'),
    date: pair('day'),
    tolerance: '0.05',
    days: 2,
    isOpposite: true,
  };
  const made = await derive({ compare });
  expect(
    (await user.cells(made)).map(
      ([match, difference, left, right]) => `${match} ${left ?? right} ${Number(difference)}`,
    ),
  ).toEqual(['differs B -1', 'differs C 0', 'left only D 40', 'right only E -50', 'matched A -0.04', 'matched E 0']);
  expect(made.derived.tally.at(-1)).toEqual({ match: 'matched', rows: 2, sums: ['60.00', '-60.04', '-0.04'] });
});

test('every row of either table is in a comparison once, pairs are within the tolerances, and none is left that could pair', async () => {
  const row = fc.tuple(
    fc.constantFrom('a', 'b', 'c', ''),
    fc.integer({ min: 1, max: 9 }),
    fc.constantFrom('', '5.00', '5.01', '5.03', '-5.00', '9.5'),
  );
  const rows = fc.array(row, { minLength: 1, maxLength: 25 });
  const file = (lines) =>
    `Id,Ref,Day,Amount\n${[['z', 1, '0.10'], ...lines].map(([ref, day, amount], id) => `${id},${ref},2025-01-0${day},${amount}\n`).join('')}`;
  const property = fc.asyncProperty(
    rows,
    rows,
    fc.boolean(),
    fc.constantFrom('0', '0.02'),
    fc.constantFrom(0, 2),
    async (book, bank, hasKey, tolerance, days) => {
      const derive = await sides(file(book), file(bank));
      const made = await derive({
        compare: { keys: hasKey ? [pair('ref')] : [], amount: pair('amount'), date: pair('day'), tolerance, days },
      });
      const sideOf = (cells, table) =>
        ['id', 'ref', 'day', 'amount'].map(
          (own) => cells[made.columns.findIndex(({ name }) => name === `${table}_${own}`)],
        );
      const result = (await user.cells(made)).map((cells) => ({
        match: cells[0],
        left: sideOf(cells, 'book'),
        right: sideOf(cells, 'bank'),
      }));
      for (const [side, lines] of [
        ['left', book],
        ['right', bank],
      ])
        expect(result.flatMap((one) => one[side][0] ?? []).sort((a, b) => a - b)).toEqual(
          [...lines, 0].map((_, id) => String(id)),
        );
      const [booked, banked] = [book, bank].map((lines) => sum(lines.map((line) => line[2])));
      expect(sum(made.derived.tally.map(({ sums }) => sums[2]))).toBe(new Big(booked).minus(banked).toFixed());

      const agree = ([, ref, day, amount], [, otherRef, otherDay, otherAmount]) =>
        (hasKey ? ref !== null && ref === otherRef : amount !== null && otherAmount !== null) &&
        Math.abs(day.at(-1) - otherDay.at(-1)) <= days &&
        new Big(amount ?? 0)
          .minus(otherAmount ?? 0)
          .abs()
          .lte(tolerance);
      const open = result.filter(({ match }) => match !== 'matched');
      for (const { left, right } of result.filter((one) => !open.includes(one))) expect(agree(left, right)).toBe(true);
      for (const { left } of open)
        for (const { right } of open) expect(!!left[0] && !!right[0] && agree(left, right)).toBe(false);
    },
  );
  await fc.assert(property, { seed: 22, numRuns: 12 });
});

test.each([
  [{ compare: {} }, /key or an amount/],
  [{ compare: { amount: pair('ref') } }, /ref is not stored as numbers/],
  [{ compare: { amount: pair('amount'), tolerance: '1; DROP' } }, /such as 0.05/],
  [{ lookup: { keys: [pair('ref', 'gone')], columns: [{ table: 'bank', column: 'amount' }] } }, /gone/],
])('%j is refused with its cause', async (definition, cause) => {
  const derive = await sides('Ref,Amount\nA,1\n', 'Ref,Amount\nA,1\n');
  await expect(derive(definition)).rejects.toThrow(cause);
});
