import type { Database } from '../../shared/db/pool.ts';
import { seedDemo } from './demo/seed-demo.ts';
import { inUpkeep, migrate } from './migrate.ts';
import { harden, syncPasswords } from './readiness/harden.ts';

export { cleanUp } from './clean-up.ts';
export { runCommand } from './commands/index.ts';
export { migrate } from './migrate.ts';

/** Brings any database, empty or from an earlier release, to where the services can run on it. */
export async function prepareDatabase(db: Database, stageSecret: string): Promise<void> {
  await migrate(db);
  const { left } = await harden(db);
  if (left.length > 0) {
    const drifts = left.map(({ message }) => `\n  ${message}`).join('');
    throw new Error(
      `The database is not safe to serve. Its user must own it and have CREATEROLE, and could not repair:${drifts}`,
    );
  }
  await inUpkeep(db, (tx) => syncPasswords(tx, stageSecret));
  await inUpkeep(db, (tx) => seedDemo(tx, stageSecret));
}

/** For a host that knows that no turn is running, so that no conversation waits for a dead one's lease. */
export async function expireTurnLeases(db: Database): Promise<void> {
  await db.query(`UPDATE turns SET lease_until = now() WHERE status = 'running'`);
}
