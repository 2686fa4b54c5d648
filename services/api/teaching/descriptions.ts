import type { Descriptions } from '../../../shared/contracts/teaching.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { outdateDependents } from '../../../shared/derived/staleness.ts';
import { lockTable, type TableRecord } from '../../../shared/tables/table-record.ts';
import { columnNamed } from '../../../shared/tables/typed-cell.ts';

export async function describeColumns(
  db: Database,
  table: TableRecord,
  { description, columns }: Descriptions,
): Promise<void> {
  const byId = Object.entries(columns).map(([name, text]) => [columnNamed(table, name).id, text || null]);
  await inTransaction(db, async (tx) => {
    const before = (await lockTable(tx, table.id)).description ?? '';
    await tx.query(
      `UPDATE tables SET description = nullif(coalesce($2, description), ''),
         column_descriptions = jsonb_strip_nulls(column_descriptions || $3) WHERE id = $1`,
      [table.id, description, Object.fromEntries(byId)],
    );
    // It may state the currency or the scale of the amounts.
    if ((description ?? before) !== before) await outdateDependents(tx, table);
  });
}
