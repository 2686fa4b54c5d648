import type { Database, Transaction } from './pool.ts';

type Work<Result> = (tx: Transaction) => Promise<Result>;

async function scoped<Result>(db: Database, begin: string, work: Work<Result>): Promise<Result> {
  const tx = await db.connect();
  try {
    await tx.query(begin);
    const result = await work(tx);
    await tx.query('COMMIT');
    tx.release();
    return result;
  } catch (error) {
    // Closing rolls back too, and unlike ROLLBACK it works in the middle of a COPY.
    tx.release(true);
    throw error;
  }
}

export function inTransaction<Result>(db: Database, work: Work<Result>): Promise<Result> {
  return scoped(db, 'BEGIN', work);
}

/** Every read inside sees the database as it was at the first one. */
export function inSnapshot<Result>(db: Database, work: Work<Result>): Promise<Result> {
  return scoped(db, 'BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY', work);
}
