import { allRows, type Transaction } from '../db/pool.ts';
import { catalogOf } from '../sql/catalog.ts';
import { listTables, type TableRecord } from './table-record.ts';
import type { Version } from './version.ts';

/** Where SQL is kept, each with its key, and whether a chart rests on the names of its result. */
const KEEPERS = [
  ['tiles', 'id', 'chart IS NOT NULL'],
  ['verified_questions', 'id', 'chart IS NOT NULL'],
  ['derivations', 'table_id', 'false'],
];

/** Plans, metrics and relationships go by ids. Kept SQL has only names, so it is rewritten. */
export async function followRename(
  tx: Transaction,
  before: TableRecord,
  after: { name: string; version: Pick<Version, 'columns'> },
): Promise<void> {
  const columns = new Map(
    before.version.columns.flatMap(({ id, name }): [string, string][] => {
      const now = after.version.columns.find((column) => column.id === id)?.name ?? name;
      return now === name ? [] : [[name, now]];
    }),
  );
  if (columns.size === 0 && before.name === after.name) return;
  // Loaded on first use, since most changes rename nothing and the parser is large.
  const { renamedSql } = await import('../sql/renamed-sql.ts');
  const catalog = catalogOf([...(await listTables(tx, before.sourceId)).filter(({ id }) => id !== before.id), before]);
  const rename = { table: before.name, to: after.name, columns };
  for (const [keeper, key, hasChart] of KEEPERS) {
    const kept = await allRows<{ id: string; sql: string; hasChart: boolean }>(
      tx,
      `SELECT ${key} AS id, sql, ${hasChart} AS "hasChart" FROM ${keeper} WHERE source_id = $1 AND sql <> '' ORDER BY 1 FOR NO KEY UPDATE`,
      [before.sourceId],
    );
    for (const { id, sql, hasChart } of kept) {
      const renamed = await renamedSql(sql, catalog, rename, hasChart);
      if (renamed !== sql) await tx.query(`UPDATE ${keeper} SET sql = $2 WHERE ${key} = $1`, [id, renamed]);
    }
  }
}
