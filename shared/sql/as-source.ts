import pg from 'pg';
import { rolePassword } from '../accounts/source-role.ts';
import type { SourceRecord } from '../accounts/sources.ts';
import type { ColumnType } from '../contracts/tables.ts';
import { EXTRAS_SCHEMA } from '../db/extras.ts';
import { CONNECT_TIMEOUT_MS } from '../db/pool.ts';

const { builtins } = pg.types;
const TYPE_BY_OID = new Map<number, ColumnType>([
  ...[builtins.INT2, builtins.INT4, builtins.INT8].map((oid) => [oid, 'integer'] as const),
  ...[builtins.NUMERIC, builtins.FLOAT4, builtins.FLOAT8].map((oid) => [oid, 'decimal'] as const),
  ...[builtins.TIMESTAMP, builtins.TIMESTAMPTZ].map((oid) => [oid, 'timestamp'] as const),
  [builtins.DATE, 'date'],
  [builtins.BOOL, 'boolean'],
]);

const AS_PRINTED = {
  getTypeParser: (oid: number) => (text: string) => (oid === builtins.BOOL ? String(text === 't') : text),
} as pg.CustomTypesConfig;

/** What it takes to log in as a source's role. */
export interface Login {
  databaseUrl: string;
  stageSecret: string;
}
export type Target = Pick<SourceRecord, 'namespace' | 'timeZone'>;

export const typeOfOid = (oid: number): ColumnType => TYPE_BY_OID.get(oid) ?? 'text';

export async function connectAs(
  { databaseUrl, stageSecret }: Login,
  { namespace }: Pick<Target, 'namespace'>,
): Promise<pg.Client> {
  const url = new URL(databaseUrl);
  // Without a path, the database is the one named after the user, who is about to be replaced.
  if (url.pathname.length <= 1) url.pathname = url.username;
  url.searchParams.set('user', namespace);
  url.searchParams.set('password', rolePassword(stageSecret, namespace));
  const client = new pg.Client({
    connectionString: url.href,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    types: AS_PRINTED,
  });
  // The query in flight hears of a lost connection too.
  client.on('error', () => {});
  await client.connect();
  return client;
}

/** Set for each query, because a role may change its own defaults. Returns the backend's process id. */
export async function beginAs(client: pg.Client, { namespace, timeZone }: Target, timeoutMs: number): Promise<unknown> {
  const results = await client.query(`
    BEGIN READ ONLY;
    SET LOCAL statement_timeout = ${timeoutMs};
    SET LOCAL search_path = ${namespace}, ${EXTRAS_SCHEMA};
    SET LOCAL TimeZone = ${pg.escapeLiteral(timeZone)};
    SET LOCAL DateStyle = 'ISO, YMD';
    SET LOCAL standard_conforming_strings = on;
    SET LOCAL cursor_tuple_fraction = 1;
    SET LOCAL jit = off;
    SELECT pg_backend_pid() AS pid`);
  return (results as unknown as pg.QueryResult[]).at(-1)?.rows[0].pid;
}
