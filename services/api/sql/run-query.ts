import pg from 'pg';
import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { QueryResult } from '../../../shared/contracts/queries.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import type { ApiContext } from '../context.ts';
import { execute } from './execute.ts';
import { explainFailure } from './explain-failure.ts';
import { guard } from './guard.ts';

/** SQLSTATE classes that speak of the connection or the server, and not of the query. */
const NOT_THE_QUERY = /^(?:08|28|3D|57P|53300)/;

/** The one way in which SQL from outside is run, whether a person or a model wrote it. */
export async function runQuery(api: ApiContext, source: SourceRecord, sql: string): Promise<QueryResult> {
  const tables = await listTables(api.db, source.id);
  const catalog = new Map(tables.map(({ name, version }) => [name, version.columns.map((column) => column.name)]));
  await guard(sql, catalog);
  try {
    return await execute(api, source, sql);
  } catch (error) {
    throw error instanceof pg.DatabaseError && !NOT_THE_QUERY.test(error.code ?? '')
      ? explainFailure(error, catalog)
      : error;
  }
}
