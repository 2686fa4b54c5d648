import { allRows, oneRow, type Transaction } from '../db/pool.ts';
import { physicalColumn, physicalTable } from '../tables/version.ts';
import { candidateLinks, type KeyedTable, type Link } from './candidates.ts';

const SAMPLED_ROWS = 20_000;
const SAMPLED_VALUES = 1000;
const MIN_CONTAINED = 0.9;
const MAX_TRIES = 3;

type Table = KeyedTable & { versionId: string };

/** Finds likely relationships that involve the tables given. What the user confirmed or dismissed stays so. */
export async function inferRelationships(
  tx: Transaction,
  sourceId: string,
  tableIds: readonly string[],
): Promise<void> {
  const tables = await allRows<Table>(
    tx,
    `SELECT t.id, t.name, v.id AS "versionId", v.columns, v.row_count AS "rowCount",
       jsonb_path_query_array(v.profile, '$.keys[*].column') AS keys
     FROM tables t JOIN versions v ON v.id = t.version_id WHERE t.source_id = $1 ORDER BY t.position`,
    [sourceId],
  );
  for (const links of candidateLinks(tables, new Set(tableIds))) {
    for (const link of links.slice(0, MAX_TRIES)) {
      if (!(await isContained(tx, link))) continue;
      // A column refers to one key, so a likelier parent that is uploaded later takes the place of the first guess.
      await tx.query(
        `WITH outdone AS (
           DELETE FROM relationships WHERE (from_table, from_column) = ($1, $2) AND (to_table, to_column) <> ($3, $4)
             AND status = 'likely' AND strength < $5 RETURNING to_table)
         INSERT INTO relationships (from_table, from_column, to_table, to_column, status, strength)
         SELECT $1, $2, $3, $4, 'likely', $5 WHERE NOT EXISTS (
           SELECT FROM relationships WHERE (from_table, from_column) = ($1, $2) AND status <> 'dismissed'
             AND to_table NOT IN (TABLE outdone))
         ON CONFLICT DO NOTHING`,
        [link.from.table.id, link.from.column.id, link.to.table.id, link.to.column.id, link.strength],
      );
      break;
    }
  }
}

async function isContained(tx: Transaction, { from, to }: Link<Table>): Promise<boolean> {
  const cast = from.column.type === to.column.type ? '' : '::text';
  const [child, parent] = [physicalColumn(from.column) + cast, physicalColumn(to.column) + cast];
  const { sampled, found } = await oneRow<{ sampled: number; found: number }>(
    tx,
    `WITH sample AS (
       SELECT DISTINCT value FROM (SELECT ${child} AS value FROM ${physicalTable(from.table.versionId)} LIMIT ${SAMPLED_ROWS}) AS first
       WHERE value IS NOT NULL LIMIT ${SAMPLED_VALUES})
     SELECT (SELECT count(*)::int FROM sample) AS sampled,
       (SELECT count(*)::int FROM ${physicalTable(to.table.versionId)} WHERE ${parent} IN (TABLE sample)) AS found`,
  );
  return sampled > 0 && found >= MIN_CONTAINED * sampled;
}
