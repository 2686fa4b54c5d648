import type { Descriptions } from '../../../shared/contracts/teaching.ts';
import type { Queryable } from '../../../shared/db/pool.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { columnNamed } from '../../../shared/tables/typed-cell.ts';
export async function describeColumns(
  db: Queryable,
  table: TableRecord,
  { description, columns }: Descriptions,
): Promise<void> {
  const byId = Object.entries(columns).map(([name, text]) => [columnNamed(table, name).id, text || null]);
  await db.query(
    `UPDATE tables SET description = nullif(coalesce($2, description), ''),
       column_descriptions = jsonb_strip_nulls(column_descriptions || $3) WHERE id = $1`,
    [table.id, description, Object.fromEntries(byId)],
  );
}
