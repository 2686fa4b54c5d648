import { loadSource } from '../../../shared/accounts/sources.ts';
import type { ColumnProfile } from '../../../shared/contracts/profile.ts';
import type { BriefedColumn, BriefedTable, Briefing } from '../../../shared/contracts/turns.ts';
import type { Database, Transaction } from '../../../shared/db/pool.ts';
import { inSnapshot } from '../../../shared/db/transaction.ts';
import { listRelationships } from '../../../shared/relationships/stored.ts';
import { loadProfile } from '../../../shared/tables/stored-profile.ts';
import { listTables, type TableRecord } from '../../../shared/tables/table-record.ts';
import { describeTable } from '../tables/describe-table.ts';
import { listVerifiedQuestions } from '../teaching/verified-questions.ts';

const MAX_PROBLEMS = 6;

export function brief(db: Database, sourceId: string): Promise<Briefing> {
  return inSnapshot(db, async (tx) => {
    const { description, timeZone, glossary } = await loadSource(tx, sourceId);
    const records = await listTables(tx, sourceId);
    const relationships = await listRelationships(tx, records);
    const tables: BriefedTable[] = [];
    for (const table of records) tables.push(await briefTable(tx, table));
    return {
      description,
      timeZone,
      relationships,
      tables,
      glossary,
      verifiedQuestions: await listVerifiedQuestions(tx, sourceId),
    };
  });
}

async function briefTable(tx: Transaction, table: TableRecord): Promise<BriefedTable> {
  const profile = table.profileStatus === 'fresh' ? await loadProfile(tx, table) : null;
  const { name, description, rowCount, columns } = describeTable(table);
  const problems = profile?.problems.filter(({ severity }) => severity !== 'low') ?? [];
  return {
    name,
    description,
    rowCount,
    columns: columns.map((column, index) => ({ ...column, facts: factsOf(profile?.columns[index]) })),
    problems: problems.slice(0, MAX_PROBLEMS).map(({ message }) => message),
  };
}

function factsOf(column: ColumnProfile | undefined): BriefedColumn['facts'] {
  if (!column) return null;
  const { nulls, distinct, range, topValues, type } = column;
  return { nulls, distinct, range, commonValues: type === 'text' ? topValues.map(({ value }) => value) : [] };
}
