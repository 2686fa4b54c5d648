import { beforeAll, describe, expect, test } from 'vitest';
import { bookOf } from '../../support/read-file.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
let user;
beforeAll(async () => {
  user = await app.guest();
});

const JANUARY = 'Order no,Date,Customer,Qty,Amount\nA-1,2025-01-05,Ann,1,10.50\nA-2,2025-01-31,Bo,2,20\n';
const DRIFTED = 'Client,Order number,Net value,Quantity,Order date,Channel\nAnn,A-3,30.25,3,2025-02-01,web\n';
const PROPOSAL = {
  Client: 'customer',
  'Order number': 'order_no',
  'Net value': 'amount',
  Quantity: 'qty',
  'Order date': 'date',
  Channel: 'channel',
};
const namesOf = async (table) => (await user.table(table)).columns.map(({ name }) => name);

test('other headers are refused with a proposal, which a retry takes and the table remembers', async () => {
  const table = await user.import(JANUARY);
  const before = await user.state(table);
  const jobId = await user.upload(table.sourceId, 'feb.csv', new Blob([DRIFTED]), {
    tableId: table.id,
    mode: 'append',
  });
  const error = await user.finish(jobId).catch((caught) => caught);
  expect(error).toMatchObject({
    code: 'COLUMN_MISMATCH',
    proposal: PROPOSAL,
    examples: { file: { Channel: ['web'] } },
  });

  const { cleaningId } = await user.finish(
    (await user.post(`/api/jobs/${jobId}/retry`, { mapping: error.proposal })).jobId,
  );
  if (cleaningId) await user.apply({ id: cleaningId });
  await user.mergeAnyway(table, DRIFTED.replace('A-3', 'A-4').replace('02-01', '02-02'), { name: 'mar.csv' });
  await user.mergeAnyway(table, 'Order no,Date,Customer,Qty,Amount\nA-5,2025-02-03,Bo,5,1\n', { name: 'apr.csv' });
  expect((await user.lines(table)).slice(1)).toEqual([
    'A-2|2025-01-31|Bo|2|20|',
    'A-3|2025-02-01|Ann|3|30.25|web',
    'A-4|2025-02-02|Ann|3|30.25|web',
    'A-5|2025-02-03|Bo|5|1|',
  ]);

  await user.apply(await user.previewTakeOut(table, 'feb.csv'));
  expect((await user.lines(table)).slice(2)).toEqual(['A-4|2025-02-02|Ann|3|30.25|web', 'A-5|2025-02-03|Bo|5|1|']);
  for (let undone = 0; undone < 4; undone++) await user.change(table, 'undo');
  expect(await user.state(table)).toEqual(before);
  await expect(user.merge(table, DRIFTED)).rejects.toMatchObject({ code: 'COLUMN_MISMATCH' });
});

test('a mapping goes by the names that columns have now, leaves out, adds a typed column, and fills the rest with NULL', async () => {
  const table = await user.import(JANUARY);
  await user.clean(table, [
    { kind: 'rename', column: 'amount', to: 'Net' },
    { kind: 'formula', name: 'Each', formula: '[net] / [qty]' },
  ]);
  const mapping = { Sum: 'net', Internal: null, VAT: 'Tax' };
  await user.mergeAnyway(table, 'Order no,Qty,Sum,Internal,VAT\nA-3,4,10,x,2.5\n', { mapping });
  expect((await user.table(table)).columns.find(({ name }) => name === 'tax')).toMatchObject({ type: 'decimal' });
  const { rows } = await user.query(
    table.sourceId,
    `SELECT date, customer, net, each, tax FROM data WHERE order_no = 'A-3'`,
  );
  expect(rows).toEqual([[null, null, '10', '2.5', '2.5']]);
  expect(await namesOf(table)).not.toContain('internal');
});

test('two columns of the same names can be swapped', async () => {
  const table = await user.import('a,b\n1,x\n');
  await user.mergeAnyway(table, 'a,b\ny,2\n', { mapping: { a: 'b', b: 'a' } });
  expect(await user.lines(table)).toEqual(['1|x', '2|y']);
});

test.each([
  [{ ...PROPOSAL, Client: 'qty' }, /Two of the file's columns are mapped to qty/],
  [{ ...PROPOSAL, Absent: null }, /"Absent", which the file does not have/],
  [Object.fromEntries(Object.keys(PROPOSAL).map((header) => [header, null])), /leaves out every column/],
  [{ Client: 'customer' }, /Net value/],
])('the mapping %j is refused', async (mapping, cause) => {
  await expect(user.merge(await user.import(JANUARY), DRIFTED, { mapping })).rejects.toThrow(cause);
});

describe('sheets', () => {
  const month = (number) => [
    ['Day', 'Amount'],
    [`2025-0${number}-01`, number],
    [`2025-0${number}-28`, 10 * number],
  ];
  const NOTES = [
    ['Topic', 'Said', 'By'],
    ['Tax', 'late', 'Ann'],
  ];
  const combine = async (table, tables, mode) => {
    const { jobId } = await user.post(`/api/tables/${table.id}/combinations`, {
      mode,
      tableIds: tables.map(({ id }) => id),
    });
    const { cleaningId } = await user.finish(jobId);
    if (cleaningId) await user.apply({ id: cleaningId });
  };

  test("are combined, each row with its sheet's name, and next month's workbook brings only its new one", async () => {
    const [first, second] = await user.importAll(await bookOf({ Jan: month(1), Feb: month(2), Notes: NOTES }), {
      name: 'year.xlsx',
    });
    await user.clean(first, [{ kind: 'origin', name: 'Sheet', of: 'sheet' }]);
    await combine(first, [first, second], 'replace');
    await expect(combine(first, [second], 'append')).rejects.toThrow(/loaded before/);
    await user.send('DELETE', `/api/tables/${second.id}`);
    const next = await bookOf({ Jan: month(1), Feb: month(2), Mar: month(3), Notes: NOTES });
    const { warnings } = await user.mergeAnyway(first, next, { name: 'year.xlsx' });
    expect(warnings).toContainEqual(expect.stringMatching(/Only the new sheets were read, and not Jan, Feb/));
    const expected = [
      ['Feb', '22'],
      ['Jan', '11'],
      ['Mar', '33'],
    ];
    const sums = async () =>
      (await user.query(first.sourceId, `SELECT sheet, sum(amount) FROM ${first.name} GROUP BY 1 ORDER BY 1`)).rows;
    expect(await sums()).toEqual(expected);
    await user.mergeAnyway(first, next, { name: 'year.xlsx', mode: 'replace' });
    expect(await sums()).toEqual(expected);
  });

  test('a new one that is not read stops at a preview', async () => {
    const table = await user.import(await bookOf({ Sales: month(1) }), { name: 'jan.xlsx' });
    const result = await user.merge(table, await bookOf({ Sales: month(2), Online: month(3) }), { name: 'feb.xlsx' });
    expect(result).toMatchObject({
      cleaningId: expect.any(String),
      warnings: [expect.stringMatching(/new, and was not read: Online/)],
    });
  });

  test('a table whose file no longer stands for it is not combined', async () => {
    const first = await user.import('Id,Amount\n1,5\n', { name: 'a.csv' });
    const second = await user.import('Id,Amount\n2,6\n', { name: 'b.csv', sourceId: first.sourceId });
    for (const change of [
      () => user.edit(second, 1, 'amount', '60'),
      () => user.clean(second, [{ kind: 'replace', columns: ['amount'], find: '6', with: '60' }]),
    ]) {
      await change();
      await expect(combine(first, [second], 'append')).rejects.toMatchObject({ key: 'append.changedPart' });
      await user.change(second, 'undo');
    }
    await combine(first, [second], 'append');
    expect(await user.lines(first)).toEqual(['1|5', '2|6']);
  });

  test('nor are two that were read from one file with other settings', async () => {
    const parts = await user.importAll(await bookOf({ Jan: month(1), Feb: month(2) }), { name: 'year.xlsx' });
    await user.finish((await user.change(parts[1], 'reimport', { options: { footerRows: 1 } })).jobId);
    await expect(combine(parts[0], parts, 'replace')).rejects.toMatchObject({ key: 'append.otherOptions' });
  });

  test('a combined file outlives the table that it came as, and repeats are found whatever their file', async () => {
    const first = await user.import('Id,Amount\n1,5\n2,6\n', { name: 'a.csv' });
    const second = await user.import('Id,Amount\n2,6\n3,7\n', { name: 'b.csv', sourceId: first.sourceId });
    await user.clean(first, [{ kind: 'origin', name: 'File' }]);
    await combine(first, [second], 'append');
    await user.send('DELETE', `/api/tables/${second.id}`);
    await user.clean(first, [{ kind: 'dropDuplicates' }]);
    expect(await user.lines(first)).toEqual(['1|5|a.csv', '2|6|a.csv', '3|7|b.csv']);
    await user.apply(await user.previewTakeOut(first, 'b.csv'));
    expect(await user.lines(first)).toEqual(['1|5|a.csv', '2|6|a.csv']);
  });
});
