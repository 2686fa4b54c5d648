import type { Database } from '../../shared/db/pool.ts';
import { admitReaders } from './admit-readers.ts';
import { seedDemo } from './demo/seed-demo.ts';
import { inUpkeep, migrate } from './migrate.ts';

/** Brings any database, empty or from an earlier release, to where the services can run on it. */
export async function prepareDatabase(db: Database, stageSecret: string): Promise<void> {
  await migrate(db);
  await inUpkeep(db, (tx) => admitReaders(tx, stageSecret));
  await inUpkeep(db, (tx) => seedDemo(tx, stageSecret));
}

/** For a host that knows that no turn is running, so that no conversation waits for a dead one's lease. */
export async function expireTurnLeases(db: Database): Promise<void> {
  await db.query(`UPDATE turns SET lease_until = now() WHERE status = 'running'`);
}
