import { type Database, firstRow, oneRow, type Queryable, type Transaction } from '../../shared/db/pool.ts';
import { inTransaction } from '../../shared/db/transaction.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** Makes upkeep that runs twice at once take turns. */
export function inUpkeep<Result>(db: Database, work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  return inTransaction(db, async (tx) => {
    await tx.query(`SELECT pg_advisory_xact_lock(hashtext('tablespeak upkeep'))`);
    return work(tx);
  });
}

export async function migrationsRun(db: Queryable): Promise<number> {
  if (!(await firstRow(db, `SELECT WHERE to_regclass('app.migrations') IS NOT NULL`))) return 0;
  return (await oneRow<{ ran: number }>(db, 'SELECT coalesce(max(number), 0) AS ran FROM migrations')).ran;
}

/** Returns how many migrations it ran. A backup is loaded under the `count` that it was made with. */
export function migrate(db: Database, count = MIGRATIONS.length): Promise<number> {
  return inUpkeep(db, async (tx) => {
    await tx.query(`
      CREATE SCHEMA IF NOT EXISTS app;
      CREATE TABLE IF NOT EXISTS app.migrations (number integer PRIMARY KEY, ran_at timestamptz NOT NULL DEFAULT now())`);
    const ran = await migrationsRun(tx);
    if (Math.max(ran, count) > MIGRATIONS.length) {
      throw new Error('This database was written by a newer Tablespeak. Upgrade Tablespeak to open it.');
    }
    for (const [offset, sql] of MIGRATIONS.slice(ran, count).entries()) {
      await tx.query(sql);
      await tx.query('INSERT INTO migrations (number) VALUES ($1)', [ran + offset + 1]);
    }
    return count - ran;
  });
}
