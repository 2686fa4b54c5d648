import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startHost } from '../../../lib/local/host.ts';
import { MIGRATIONS } from '../../../services/maintenance/migrations/index.ts';
import { createDatabase, scratchFolder } from '../../support/app.ts';
import { dirtySales, fixture, fixtureNames } from '../../support/fixtures.ts';
import { say, useScriptedModel } from '../../support/scripted-model.ts';
import { User } from '../../support/user.ts';

const model = useScriptedModel();

const COLUMNS = `SELECT table_name, column_name, udt_name, is_nullable = 'NO' AND column_default IS NULL AS required
  FROM information_schema.columns WHERE table_schema = 'app'`;

test('what the latest migration stores has been kept', () => {
  const dumps = fixtureNames('releases').map((name) => String(fixture(`releases/${name}/database.sql`)));
  expect(dumps.some((dump) => dump.includes(`INSERT INTO app.migrations VALUES (${MIGRATIONS.length},`))).toBe(true);
});

test.each(fixtureNames('releases'))('what release %s stored opens whole', async (release) => {
  const { account, token, table, conversationId, states, answers, team } = JSON.parse(
    fixture(`releases/${release}/expected.json`),
  );
  const [DATABASE_URL, DATA_DIR] = [await createDatabase('template0'), await scratchFolder()];
  const db = new pg.Client(DATABASE_URL);
  await db.connect();
  onTestFinished(() => db.end());
  await db.query(String(fixture(`releases/${release}/database.sql`)));
  await cp(`test/fixtures/releases/${release}/files`, join(DATA_DIR, 'files'), { recursive: true });
  const before = (await db.query(COLUMNS)).rows;
  const host = await startHost({ PORT: '0', DATA_DIR, DATABASE_URL, ...model.settings() });
  onTestFinished(() => host.stop());

  // During a deploy that release's code is still running, and knows only its own columns.
  const after = (await db.query(COLUMNS)).rows;
  const itsTables = new Set(before.map(({ table_name }) => table_name));
  expect(after).toEqual(
    expect.arrayContaining(before.map(({ required: _, ...column }) => expect.objectContaining(column))),
  );
  expect(before).toEqual(
    expect.arrayContaining(after.filter(({ table_name, required }) => required && itsTables.has(table_name))),
  );

  const user = new User(host.url);
  await user.post('/api/auth/sign-in/email', account);
  for (const [path, answer] of Object.entries(answers)) expect(await user.get(path), path).toMatchObject(answer);
  expect((await new User(host.url, token).table(table)).name).toBe('sales');

  model.script(say('Yes.'));
  await user.ask(conversationId, 'Still?');
  expect(JSON.stringify(model.requests[0].messages)).toContain('China leads');

  const { cleaningId } = await user.finish(
    await user.upload(table.sourceId, 'next.csv', new Blob([dirtySales]), { tableId: table.id, mode: 'replace' }),
  );
  expect((await user.get(`/api/cleanings/${cleaningId}`)).impact.outputRows).toBe(states[1].rowCount);

  for (const [step, index] of [
    ['redo', 3],
    ['undo', 2],
    ['undo', 1],
    ['undo', 0],
  ]) {
    await user.change(table, step);
    expect(await user.state(table)).toMatchObject(states[index]);
  }
  expect((await user.history(table)).reverse()).toMatchObject([
    { kind: 'import', rowsAfter: states[0].rowCount, file: { name: 'sales.csv' } },
    { kind: 'clean', rowsAfter: states[1].rowCount, preset: 'standard', undone: true },
    { kind: 'editCell', cell: { after: '上海' } },
    { kind: 'deleteRows' },
  ]);

  // Its recipe removes duplicates, so of its own file with one more order, only that order is new.
  await user.change(table, 'redo');
  const withOrder = (id) => String(dirtySales).replace(/^Total/m, `${id},2025-01-31,New,Leeds,GB,$10,0,No\nTotal`);
  for (const id of ['SO-2001', 'SO-2002']) await user.mergeAnyway(table, withOrder(id));
  expect((await user.cells(table)).slice(states[1].rowCount).map(([id]) => id)).toEqual(['SO-2001', 'SO-2002']);
  for (const index of [null, 1, 0]) {
    await user.change(table, 'undo');
    if (index !== null) expect(await user.state(table)).toMatchObject(states[index]);
  }
  await user.finish((await user.change(table, 'reimport', { options: {} })).jobId);
  expect(await user.cells(table)).toEqual(states[0].rows.map(({ cells }) => cells));

  if (team) await expectTeamToGoOn(host.url, team);
});

/** What test/support/store-team.ts stored. Release 0.1.0 had none of it. */
async function expectTeamToGoOn(url, { account, token, answers, tables, conversationId, ...kept }) {
  const readers = { owner: new User(url), viewer: new User(url, token), visitor: new User(url) };
  const { owner, viewer, visitor } = readers;
  await owner.post('/api/auth/sign-in/email', account);
  for (const [role, own] of Object.entries(answers))
    for (const [path, answer] of Object.entries(own))
      expect(await readers[role].get(path), `${role} ${path}`).toMatchObject(answer);
  await expect(visitor.get(kept.expiredLink)).rejects.toMatchObject({ code: 'NOT_FOUND' });

  const { orders, budget, customers } = tables;
  const { caveats } = await owner.query(orders.sourceId, kept.acceptedSql);
  expect(caveats.map(({ kind }) => kind)).not.toContain('dropped');
  model.script(say('Takings in the South were $1,225.00. Takings in the North were $1,225.00.'));
  const { figures } = (await owner.ask(conversationId, 'Say that again.')).at(-1).data;
  expect(figures.map(({ verified }) => verified)).toEqual([true, false]);

  // A8 came with the last file, and the recipe removes duplicates.
  await owner.mergeAnyway(orders, 'Ref,Day,Customer,Amount\nA8,21/03/2025,1,$10.00\nA9,02/04/2025,3,$5.00\n');
  await owner.apply({ id: kept.waitingId });
  await owner.settled(orders);
  expect((await owner.lines(orders)).at(-1)).toBe('A9|2025-04-02|3|5.00|1|next.csv');
  expect(await owner.lines(tables.by_region)).toEqual(['North|510.50', 'South|1225.00']);
  expect(await owner.lines(tables.with_regions)).toContain('matched|A9|2025-04-02|3|5.00|1|next.csv|North');
  expect(await owner.lines(tables.unpaid)).toContainEqual(expect.stringMatching(/^matched\|.*A4\|300.00\|300.00/));
  expect(await owner.lines(tables.both)).toContain('A4|300.00|payments');
  const [ada, bo, cy] = (await viewer.cells(customers)).map(([, name]) => name);
  expect([ada, bo, cy].join()).toMatch(/^(?:masked_\w+,?){3}$/);
  expect(await viewer.lines(tables.spending)).toEqual([`${cy}|120.00`, `${ada}|390.50`, `${bo}|1225.00`]);

  for (const _ of ['next.csv', 'march.csv']) await owner.change(orders, 'undo');
  expect(await owner.state(orders)).toMatchObject(kept.beforeMarch);

  // These go by the stored files, recipes and edits.
  await owner.apply(await owner.previewTakeOut(orders, 'february.csv'));
  const others = kept.beforeMarch.rows.filter(({ cells }) => cells.at(-1) !== 'february.csv');
  expect(await owner.rows(orders)).toEqual(others);
  await owner.mergeAnyway(budget, 'region,Jan,Feb\nWest,7,8.5\n');
  const planned = (await owner.cells(budget)).map((cells) => Number(cells.at(-1)));
  expect(planned).toEqual([100, 120, 50, 55, 7, 8.5]);
}
