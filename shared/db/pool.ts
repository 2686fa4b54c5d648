import { createHash } from 'node:crypto';
import pg from 'pg';

export type Database = pg.Pool;
export type Transaction = pg.PoolClient;
export type Queryable = Database | Transaction;
type Statement = string | pg.QueryConfig;

/** Aurora takes up to 30 s to wake. */
export const CONNECT_TIMEOUT_MS = 45_000;

export function openDatabase(connectionString: string, maxConnections: number): Database {
  const pool = new pg.Pool({
    connectionString,
    max: maxConnections,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    options: '-c search_path=app -c DateStyle=ISO',
  });
  // A lost connection fails its own query, and the pool replaces it. Unheard, the event would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return pool;
}

/**
 * For fixed text that most requests run, whose planning costs more than its running. Each connection plans it once.
 * It must name its columns: a prepared `SELECT *` fails once a migration adds one.
 */
export function prepared(text: string): Statement {
  return { name: createHash('sha256').update(text).digest('base64url'), text };
}

export async function allRows<Row>(db: Queryable, sql: Statement, values: unknown[] = []): Promise<Row[]> {
  return (await db.query(sql, values)).rows;
}

export async function firstRow<Row>(db: Queryable, sql: Statement, values: unknown[] = []): Promise<Row | undefined> {
  return (await allRows<Row>(db, sql, values))[0];
}

/** For statements that always return a row. */
export async function oneRow<Row>(db: Queryable, sql: Statement, values: unknown[] = []): Promise<Row> {
  const row = await firstRow<Row>(db, sql, values);
  if (row === undefined) throw new Error(`No row from: ${typeof sql === 'string' ? sql : sql.text}`);
  return row;
}
