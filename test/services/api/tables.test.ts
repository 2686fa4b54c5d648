import { beforeAll, describe, expect, test } from 'vitest';
import { inSnapshot, inTransaction } from '../../../shared/db/transaction.ts';
import { computeProfile, publishProfile } from '../../../shared/tables/stored-profile.ts';
import { loadTable } from '../../../shared/tables/table-record.ts';
import { csv } from '../../support/fixtures.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();
const PEOPLE =
  'name,age,joined\nAnn,30,2025-01-05\nbo,,2025-03-01\nCy,4,\nDee,30,2024-12-31\nEd,,2025-02-01\n100%,200,2025-02-01\n';
let user;
beforeAll(async () => {
  user = await app.guest();
});

describe('paging', () => {
  let table;
  beforeAll(async () => {
    table = await user.import(PEOPLE);
  });

  test.each([
    [{}, '123456'],
    [{ sort: 'age' }, '314625'],
    [{ sort: 'age', direction: 'desc' }, '614325'],
    [{ filter: [{ column: 'age', test: 'greaterThan', value: '4.5' }] }, '146'],
    [{ filter: [{ column: 'age', test: 'notEquals', value: '30' }] }, '2356'],
    [{ filter: [{ column: 'name', test: 'contains', value: '%' }] }, '6'],
    [{ filter: [{ column: 'name', test: 'equals', value: `' OR true --` }] }, ''],
    [
      {
        sort: 'joined',
        filter: [
          { column: 'age', test: 'empty' },
          { column: 'joined', test: 'lessThan', value: '2025-12-01' },
        ],
      },
      '52',
    ],
  ])('with %j', async ({ filter = [], ...rest }, ids) => {
    for (const limit of [1, 4]) {
      const rows = await user.pages(
        `/api/tables/${table.id}/rows?${new URLSearchParams({ ...rest, limit, filter: JSON.stringify(filter) })}`,
      );
      expect(rows.map(({ id }) => id).join('')).toBe(ids);
    }
  });

  test.each([
    ['limit=1001', 400],
    ['after=x', 400],
    ['filter=[', 400],
    ['sort=nope', 422],
  ])('refuses %s', async (query, status) => {
    await expect(user.get(`/api/tables/${table.id}/rows?${query}`)).rejects.toMatchObject({ status });
  });

  test('stops a page at 4 MB, and gets past a row that is larger than that', async () => {
    const long = 'x'.repeat(900_000);
    const wide = await user.import(
      csv(['a', 'b', 'c', 'd', 'e'], ...Array(6).fill([long]), Array(5).fill(long), ['end']),
    );
    expect(await user.get(`/api/tables/${wide.id}/rows`)).toMatchObject({ rows: { length: 4 }, next: '4' });
    expect((await user.rows(wide)).map(({ cut }) => cut ?? false)).toEqual([
      false,
      false,
      false,
      false,
      false,
      false,
      true,
      false,
    ]);
  });
});

describe('editing', () => {
  test('changes a cell, raises the revision and leaves the profile stale until it is refreshed', async () => {
    const table = await user.import(PEOPLE);
    expect(await user.edit(table, '2', 'age', ' 1,000 ')).toMatchObject({ revision: 2, profileStatus: 'stale' });
    expect((await user.query(table.sourceId, 'SELECT max(age) FROM data')).rows).toEqual([['1000']]);
    expect(await user.profile(table)).toMatchObject({ revision: 1, stale: true });
    await user.finish((await user.post(`/api/tables/${table.id}/profile`)).jobId);
    expect(await user.profile(table)).toMatchObject({
      revision: 2,
      stale: false,
      columns: { 1: { range: { max: '1000' } } },
    });
  });

  test.each([
    [{ column: 'age', value: '1.5' }, 'INVALID_VALUE'],
    [{ column: 'joined', value: '01/02/2025' }, 'INVALID_VALUE'],
    [{ column: 'nope', value: '1' }, 'UNKNOWN_COLUMN'],
    [{ column: 'name', value: 'x'.repeat(1_100_000) }, 'TOO_LARGE'],
    [{ column: 'age', value: '1', revision: 0 }, 'REVISION_CONFLICT'],
  ])('refuses a bad edit (%#) and changes nothing', async (edit, code) => {
    const table = await user.import(PEOPLE);
    await expect(user.change(table, 'rows/1', edit, 'PATCH')).rejects.toMatchObject({ code });
    expect(await user.table(table)).toEqual(table);
  });

  test('never gives a row id twice', async () => {
    const table = await user.import('a\n1\n2\n');
    await user.change(table, 'rows', { values: { a: '3' } });
    await user.change(table, 'undo');
    await user.change(table, 'row-deletions', { rowIds: ['2'] });
    expect(await user.change(table, 'rows', { values: {} })).toMatchObject({ rowCount: 2, canRedo: false });
    expect(await user.rows(table)).toEqual([
      { id: '1', cells: ['1'] },
      { id: '4', cells: [null] },
    ]);
    await expect(user.change(table, 'row-deletions', { rowIds: ['1', '2'] })).rejects.toMatchObject({ status: 404 });
  });

  test('a profile that an edit overtakes is never published as fresh', async () => {
    const table = await user.import(PEOPLE);
    await user.edit(table, '1', 'age', '31');
    await inSnapshot(app.db, async (snapshot) => {
      const seen = await loadTable(snapshot, table.id);
      await user.edit(table, '1', 'age', '9999');
      const profile = await computeProfile(snapshot, seen);
      await inTransaction(app.db, (tx) => publishProfile(tx, seen, profile));
    });
    expect(await user.profile(table)).toMatchObject({
      revision: 2,
      stale: true,
      columns: { 1: { range: { max: '200' } } },
    });
    expect((await user.table(table)).profileStatus).toBe('stale');
  });
});

test('a page whose version goes while it is being read is read from the next', async () => {
  const table = await user.import('name\nann\n');
  const versionOf = async () => (await loadTable(app.db, table.id)).version.id;
  const next = await versionOf();
  await user.clean(table, [{ kind: 'letterCase', columns: ['name'], to: 'upper' }]);
  const going = `store.v_${(await versionOf()).replaceAll('-', '')}`;
  let page;
  await inTransaction(app.db, async (tx) => {
    await tx.query(`LOCK TABLE ${going}`);
    page = user.get(`/api/tables/${table.id}/rows`);
    const waiting = () => app.sql('SELECT FROM pg_locks WHERE relation = $1::regclass AND NOT granted', [going]);
    await expect.poll(waiting).toHaveLength(1);
    await tx.query('UPDATE tables SET version_id = $1 WHERE id = $2', [next, table.id]);
    await tx.query(`DROP TABLE ${going} CASCADE`);
  });
  expect((await page).rows).toEqual([{ id: '1', cells: ['ann'] }]);
  await user.send('DELETE', `/api/sources/${table.sourceId}`);
});
