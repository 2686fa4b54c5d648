import { expect, test } from 'vitest';
import { useApp } from '../../support/app.ts';
import { say, sql, useScriptedModel } from '../../support/scripted-model.ts';

const model = useScriptedModel();
const app = useApp(() => model.settings());

test('a running host keeps working while the next release adds a column to every table', async () => {
  const owner = await app.guest();
  const table = await owner.import('city,amount\nLeeds,2\nLyon,3\n');
  const users = [owner, await owner.withToken()];
  // One request at a time, so that the same connection, with the statements that it has prepared, serves both rounds.
  async function work() {
    for (const user of users) {
      model.script(sql('SELECT sum(amount) FROM data'), say('It is 5.'));
      const events = await user.ask(await user.conversation(table.sourceId), 'In all?');
      expect(events.at(-1)).toMatchObject({ event: 'done', data: { figures: [{ text: '5', verified: true }] } });
      expect((await user.query(table.sourceId, 'SELECT count(*) FROM data')).rows).toEqual([['2']]);
      expect(await user.cells(table)).toHaveLength(2);
      expect((await user.profile(table)).rowCount).toBe(2);
    }
  }
  await work();
  for (const { name } of await app.sql(`SELECT tablename AS name FROM pg_tables WHERE schemaname = 'app'`))
    await app.sql(`ALTER TABLE app.${name} ADD COLUMN added_later integer NOT NULL DEFAULT 0`);
  await work();
  await owner.clean(table, [{ kind: 'letterCase', columns: ['city'], to: 'upper' }]);
  expect((await owner.cells(table))[0]).toEqual(['LEEDS', '2']);
});
