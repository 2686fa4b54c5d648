import { expect, onTestFinished, test } from 'vitest';
import { prepareDatabase } from '../../../services/maintenance/entry.ts';
import { migrate } from '../../../services/maintenance/migrate.ts';
import { MIGRATIONS } from '../../../services/maintenance/migrations/index.ts';
import { openDatabase } from '../../../shared/db/pool.ts';
import { createDatabase } from '../../support/app.ts';

async function emptyDatabase() {
  const db = openDatabase(await createDatabase('template0'), 4);
  onTestFinished(() => db.end());
  return db;
}

test('preparing twice at once migrates and seeds once', async () => {
  const db = await emptyDatabase();
  await Promise.all([prepareDatabase(db, 'secret'), prepareDatabase(db, 'secret')]);
  const { rows } = await db.query(
    'SELECT (SELECT count(*) FROM migrations)::int AS migrations, (SELECT count(*) FROM sources)::int AS sources',
  );
  expect(rows).toEqual([{ migrations: MIGRATIONS.length, sources: 1 }]);
});

test('a database that is newer than the code is refused', async () => {
  const db = await emptyDatabase();
  await migrate(db);
  await db.query('INSERT INTO migrations (number) VALUES ($1)', [MIGRATIONS.length + 1]);
  await expect(migrate(db)).rejects.toThrow(/newer Tablespeak/);
});
