import type { Table } from '../../../shared/contracts/tables.ts';
import type { Database, Transaction } from '../../../shared/db/pool.ts';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { dropUnusedVersions } from '../../../shared/tables/drop-unused-versions.ts';
import { checkRevision, loadTable, lockTable, type TableRecord } from '../../../shared/tables/table-record.ts';
import { describeTable } from './describe-table.ts';

/** Runs a change under the table's lock, provided that the writer saw its current revision. */
export function changeTable(
  db: Database,
  tableId: string,
  seenRevision: number,
  change: (tx: Transaction, table: TableRecord) => Promise<void>,
): Promise<Table> {
  return inTransaction(db, async (tx) => {
    const table = await lockTable(tx, tableId);
    checkRevision(table, seenRevision);
    await change(tx, table);
    await dropUnusedVersions(tx, tableId);
    return describeTable(await loadTable(tx, tableId));
  });
}
