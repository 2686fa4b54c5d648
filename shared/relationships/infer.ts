import type { Transaction } from '../db/pool.ts';
import { allRows, oneRow } from '../db/pool.ts';
import { physicalColumn, physicalTable } from '../tables/version.ts';
import type { KeyedColumn, KeyedTable, Link } from './candidates.ts';
import { BY_VALUES, candidateLinks } from './candidates.ts';

const SAMPLED_ROWS = 20_000;
const SAMPLED_VALUES = 1000;
const MAX_TRIES = 3;
const KEYS_AT_ONCE = 50;

/** The share of a column's values that must be found. The less its name says, the more. */
const neededShare = (strength: number): number => (strength >= 3 ? 0.6 : 0.9);

type Table = KeyedTable & { versionId: string };
type Candidate = Link<Table> & { strength: number };

/** Finds likely relationships that involve the tables given. What the user confirmed or dismissed stays so. */
export async function inferRelationships(
  tx: Transaction,
  sourceId: string,
  tableIds: readonly string[],
): Promise<void> {
  const tables = await allRows<Table>(
    tx,
    `SELECT t.id, t.name, v.id AS "versionId", v.row_count AS "rowCount",
       jsonb_path_query_array(v.profile, '$.keys[*].column') AS keys,
       (SELECT jsonb_agg(stored || jsonb_build_object('distinct', seen->'distinct', 'range', seen->'range',
           'commonValues', jsonb_path_query_array(seen, '$.topValues[*].value')))
         FROM ROWS FROM (jsonb_array_elements(v.columns), jsonb_array_elements(v.profile->'columns')) AS c(stored, seen)) AS columns
     FROM tables t JOIN versions v ON v.id = t.version_id WHERE t.source_id = $1 ORDER BY t.position`,
    [sourceId],
  );
  for (const links of await withCommonValues(tx, candidateLinks(tables, new Set(tableIds)))) {
    for (const link of links.slice(0, MAX_TRIES)) {
      if (!(await isContained(tx, link))) continue;
      await suggest(tx, link);
      break;
    }
  }
}

/** Most pairs that no name speaks for share no value, and one look at each key tells that for all of them. */
async function withCommonValues(tx: Transaction, all: Candidate[][]): Promise<Candidate[][]> {
  const byKey = new Map<KeyedColumn, Candidate[]>();
  for (const link of all.flat()) {
    if (link.strength === BY_VALUES && !byKey.get(link.to.column)?.push(link)) byKey.set(link.to.column, [link]);
  }
  const unlikely = new Set<Candidate>();
  const keys = [...byKey];
  for (let start = 0; start < keys.length; start += KEYS_AT_ONCE) {
    const batch = keys.slice(start, start + KEYS_AT_ONCE);
    const looks = batch.map(([key, links], place) => {
      const cell = `${physicalColumn(key)}::text`;
      return `SELECT ${place} AS place, ${cell} AS value FROM ${physicalTable(links[0]?.to.table.versionId ?? '')} WHERE ${cell} = ANY ($${place + 1})`;
    });
    const wanted = batch.map(([, links]) => [...new Set(links.flatMap(({ from }) => from.column.commonValues))]);
    const rows = await allRows<{ place: number; value: string }>(tx, looks.join(' UNION ALL '), wanted);
    const found = new Set(rows.map(({ place, value }) => `${place} ${value}`));
    for (const [place, [, links]] of batch.entries()) {
      for (const link of links) {
        const { commonValues } = link.from.column;
        if (2 * commonValues.filter((value) => found.has(`${place} ${value}`)).length < commonValues.length)
          unlikely.add(link);
      }
    }
  }
  return all.map((links) => links.filter((link) => !unlikely.has(link)));
}

async function isContained(tx: Transaction, { from, to, strength }: Candidate): Promise<boolean> {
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
  return sampled > 0 && found >= neededShare(strength) * sampled;
}

/** A column refers to one key, so a likelier parent that is uploaded later takes the place of the first guess. */
async function suggest(tx: Transaction, { from, to, strength }: Candidate): Promise<void> {
  await tx.query(
    `WITH outdone AS (
       DELETE FROM relationships WHERE (from_table, from_column) = ($1, $2) AND (to_table, to_column) <> ($3, $4)
         AND status = 'likely' AND strength < $5 RETURNING to_table)
     INSERT INTO relationships (from_table, from_column, to_table, to_column, status, strength)
     SELECT $1, $2, $3, $4, 'likely', $5 WHERE NOT EXISTS (
       SELECT FROM relationships WHERE (from_table, from_column) = ($1, $2) AND status <> 'dismissed' AND to_table NOT IN (TABLE outdone)
         OR (from_table, from_column, to_table, to_column) = ($3, $4, $1, $2))
     ON CONFLICT DO NOTHING`,
    [from.table.id, from.column.id, to.table.id, to.column.id, strength],
  );
}
