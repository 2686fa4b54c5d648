import { type Database, oneRow, type Queryable } from '../../../shared/db/pool.ts';
import { inSnapshot } from '../../../shared/db/transaction.ts';
import { migrationsRun } from '../migrate.ts';
import { MIGRATIONS } from '../migrations/index.ts';
import type { Drift } from './drift.ts';
import { grantDrifts } from './grant-drifts.ts';
import { objectDrifts } from './object-drifts.ts';
import { roleDrifts } from './role-drifts.ts';

/** In the order in which they can be repaired: roles, then what they own or read, then the grants between them. */
async function findDrifts(db: Queryable): Promise<Drift[]> {
  const ran = await migrationsRun(db);
  if (ran !== MIGRATIONS.length) {
    return [
      { message: `the database has had ${ran} migrations, and this release has ${MIGRATIONS.length}`, repair: null },
    ];
  }
  const { database } = await oneRow<{ database: string }>(db, 'SELECT current_database() AS database');
  return [...(await roleDrifts(db, database)), ...(await objectDrifts(db)), ...(await grantDrifts(db))];
}

export function check(db: Database): Promise<Drift[]> {
  return inSnapshot(db, findDrifts);
}
