import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Queryable } from '../../../shared/db/pool.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import { describeTable } from '../tables/describe-table.ts';

export async function describeSource(db: Queryable, source: SourceRecord): Promise<Source> {
  const { id, name, kind, description, timeZone, relationships, exampleQuestions } = source;
  const tables = (await listTables(db, id)).map(describeTable);
  return { id, name, kind, description, timeZone, tables, relationships, exampleQuestions };
}
