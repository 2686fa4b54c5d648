import pLimit from 'p-limit';
import pg from 'pg';
import { QUERY_TIMEOUT_MS } from '../../../shared/accounts/source-role.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { QueryResult } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Target } from '../../../shared/sql/as-source.ts';
import { beginAs, connectAs, typeOfOid } from '../../../shared/sql/as-source.ts';
import { timedOut } from '../../../shared/sql/explain-failure.ts';
import type { ApiContext } from '../context.ts';
import { encodedSize, REPLY_BYTES } from '../http/reply-budget.ts';

export const MAX_ROWS = 1000;
/** Planning and fetching are each timed by the server. This bounds their sum. */
const DEADLINE_MS = QUERY_TIMEOUT_MS + 300;
/** Past this, the rows could not fit a reply, and node-postgres would gather a huge value until it crashed. */
const MAX_SOCKET_BYTES = 2 * REPLY_BYTES;

const limitConnections = pLimit(16);

type Connection = Pick<ApiContext, 'db' | 'databaseUrl' | 'stageSecret'>;

/**
 * Runs any text as the source's own role, within the budget. It relies on no check of that text.
 * Each query gets a new connection (about 10 ms), so nothing that one leaves behind can reach the next.
 */
export function execute(api: Connection, source: Target, sql: string): Promise<QueryResult> {
  return limitConnections(async () => {
    const client = await connectAs(api, source);
    let deadline: NodeJS.Timeout | undefined;
    let pid: unknown;
    let isIdle = false;
    try {
      pid = await beginAs(client, source, QUERY_TIMEOUT_MS);
      const { result, isComplete } = await Promise.race([
        fetchRows(client, sql),
        new Promise<never>((_, reject) => {
          deadline = setTimeout(() => reject(timedOut()), DEADLINE_MS);
        }),
      ]);
      isIdle = isComplete;
      return result;
    } catch (error) {
      isIdle = error instanceof pg.DatabaseError;
      throw error;
    } finally {
      clearTimeout(deadline);
      // Either way the transaction is rolled back. A busy server would not notice the closed socket by itself.
      if (isIdle) await client.end();
      else {
        client.connection.stream.destroy();
        await api.db.query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND usename = $2', [
          pid,
          source.namespace,
        ]);
      }
    }
  });
}

/** A cursor takes nothing but a query, and the extended protocol nothing but one statement. */
function fetchRows(client: pg.Client, sql: string): Promise<{ result: QueryResult; isComplete: boolean }> {
  return new Promise((resolve, reject) => {
    const result: QueryResult = { columns: [], rows: [], truncated: false };
    let bytesLeft = REPLY_BYTES;
    let socketBytes = 0;
    const cut = (): void => {
      client.connection.stream.destroy();
      if (result.rows.length > 0) resolve({ result: { ...result, truncated: true }, isComplete: false });
      else reject(new AppError('QUERY_ERROR', say('query.largeRow')));
    };
    client.connection.stream.on('data', (chunk: Buffer) => {
      socketBytes += chunk.length;
      if (socketBytes > MAX_SOCKET_BYTES) cut();
    });
    client.connection.on('rowDescription', ({ fields }: { fields: pg.FieldDef[] }) => {
      result.columns = fields.map(({ name, dataTypeID }) => ({ name, type: typeOfOid(dataTypeID) }));
      bytesLeft = REPLY_BYTES - encodedSize(result.columns);
    });

    const fetch = new pg.Query({ text: `FETCH ${MAX_ROWS + 1} FROM answer`, rowMode: 'array' } as pg.QueryArrayConfig);
    fetch.on('row', (row: Cell[]) => {
      bytesLeft -= encodedSize(row);
      if (bytesLeft < 0) cut();
      else if (result.rows.length === MAX_ROWS) result.truncated = true;
      else result.rows.push(row);
    });
    fetch.on('end', () => resolve({ result, isComplete: true }));
    fetch.on('error', reject);
    const declare = { text: `DECLARE answer NO SCROLL CURSOR FOR ${sql}`, queryMode: 'extended' };
    client.query(declare).then(() => client.query(fetch), reject);
  });
}
