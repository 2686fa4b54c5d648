import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Queryable } from '../../../shared/db/pool.ts';
import { listRelationships } from '../../../shared/relationships/stored.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import { describeTable } from '../tables/describe-table.ts';
import { listVerifiedQuestions } from '../teaching/verified-questions.ts';

export async function describeSource(db: Queryable, source: SourceRecord): Promise<Source> {
  const { id, name, kind, description, timeZone, exampleQuestions, glossary } = source;
  const tables = await listTables(db, id);
  const relationships = await listRelationships(db, tables);
  return {
    id,
    name,
    kind,
    description,
    timeZone,
    tables: tables.map(describeTable),
    relationships,
    exampleQuestions,
    glossary,
    verifiedQuestions: await listVerifiedQuestions(db, id),
  };
}
