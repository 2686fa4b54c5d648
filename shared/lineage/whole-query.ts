// The checks of a query whose rows a worker takes, for a derived table or a file.
import type { Caveat } from '../contracts/caveats.ts';
import type { QueryResult } from '../contracts/queries.ts';
import { beginAs, connectAs, type Login, type Target } from '../sql/as-source.ts';
import { catalogOf } from '../sql/catalog.ts';
import type { QueryShape } from '../sql/query-shape.ts';
import { WHOLE_RESULT_SECONDS } from '../sql/whole-result.ts';
import { yieldingName } from '../tables/point-view.ts';
import type { Checked } from './checked.ts';
import { queryFaults } from './query-faults.ts';
import { sqlSlips } from './sql-slips.ts';
import { TableCounts } from './table-counts.ts';
import { traceQuery } from './trace-query.ts';

export function withCounts(login: Login, source: Target, known: Omit<Checked, 'counts'>): Checked {
  async function probe(text: string): Promise<QueryResult> {
    const client = await connectAs(login, source);
    try {
      await beginAs(client, source, 1000 * WHOLE_RESULT_SECONDS);
      await client.query(`SET LOCAL application_name = '${yieldingName(source.namespace)}'`);
      return { columns: [], truncated: false, rows: (await client.query({ text, rowMode: 'array' })).rows };
    } finally {
      await client.end();
    }
  }
  return { ...known, counts: new TableCounts(probe, known.tables, known.profiles) };
}

export async function queryCaveats(sql: string, shape: QueryShape, checked: Checked): Promise<Caveat[]> {
  const { tables } = checked;
  const catalog = catalogOf(tables);
  const traced = traceQuery(shape.statement, catalog);
  const faults = traced ? await queryFaults(traced.trace, checked) : [];
  return [...faults.map(({ caveat }) => caveat), ...(await sqlSlips({ sql, shape, catalog, tables }, traced, checked))];
}
