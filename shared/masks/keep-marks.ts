import { isDeepStrictEqual } from 'node:util';
import { loadSource } from '../accounts/sources.ts';
import type { ColumnPair, Definition } from '../contracts/derived.ts';
import type { PersonalKind } from '../contracts/masks.ts';
import type { Pinned } from '../contracts/plans.ts';
import type { Cell } from '../contracts/tables.ts';
import type { Transaction } from '../db/pool.ts';
import { allRows, firstRow, oneRow } from '../db/pool.ts';
import { followNames } from '../plans/follow-names.ts';
import { loadLineage } from '../tables/lineage.ts';
import { lockViews, pointMaskedView } from '../tables/point-view.ts';
import type { TableRecord } from '../tables/table-record.ts';
import { listTables, loadTable } from '../tables/table-record.ts';
import type { StoredColumn } from '../tables/version.ts';
import { findPersonal } from './find-personal.ts';
import type { ColumnKey, MarkChange, MarkedTable } from './marks.ts';
import { marksAfter, maskedIds } from './marks.ts';

interface KeptTable extends MarkedTable {
  name: string;
  /** Made in this transaction, so nobody has seen it. */
  isNew: boolean;
}

const KEPT = `
  SELECT t.id, t.name, coalesce(m.marks, '{}') AS marks, coalesce(m.made_from, '{}') AS "madeFrom",
    (t.revision = 1 AND t.changed_at = now()) IS TRUE AS "isNew"
  FROM tables t JOIN table_masks m ON m.table_id = t.id WHERE t.source_id = $1`;

const JOINS = `
  SELECT json_build_array(json_build_array(from_table, from_column), json_build_array(to_table, to_column)) AS ends
  FROM relationships r JOIN tables t ON t.id = r.from_table WHERE t.source_id = $1 AND status <> 'dismissed'`;

const MATCHINGS = `SELECT definition FROM derivations WHERE source_id = $1 AND definition->'value' ?| '{lookup,compare}'`;

/** The columns that hold the same values: the ends of a relationship, and the keys of a lookup or a comparison. */
async function joinedColumns(tx: Transaction, sourceId: string): Promise<[ColumnKey, ColumnKey][]> {
  const related = await allRows<{ ends: [ColumnKey, ColumnKey] }>(tx, JOINS, [sourceId]);
  const matchings = await allRows<{ definition: Pinned<Definition> }>(tx, MATCHINGS, [sourceId]);
  const tables = matchings.length > 0 ? await listTables(tx, sourceId) : [];
  const keyOf = (field: ColumnPair['left']): ColumnKey | undefined => {
    const table = tables.find(({ name }) => name === field.table);
    const column = table?.version.columns.find(({ name }) => name === field.column);
    return table && column && [table.id, column.id];
  };
  const matched = matchings.flatMap(({ definition }) => {
    const { lookup, compare } = followNames(definition, tables);
    return ((lookup ?? compare)?.keys ?? []).flatMap((pair): [ColumnKey, ColumnKey][] => {
      const [left, right] = [keyOf(pair.left), keyOf(pair.right)];
      return left && right ? [[left, right]] : [];
    });
  });
  return [...related.map(({ ends }) => ends), ...matched];
}

/** Stores the marks that follow from a change, and rebuilds the masked views that differ, with that of `tableId`. */
export async function changeMarks(tx: Transaction, sourceId: string, change?: MarkChange): Promise<void> {
  const { namespace } = await loadSource(tx, sourceId, 'full');
  await lockViews(tx, namespace);
  const tables = await allRows<KeptTable>(tx, KEPT, [sourceId]);
  const joins = await joinedColumns(tx, sourceId);
  const { now } = await oneRow<{ now: string }>(tx, 'SELECT to_json(clock_timestamp()) AS now');
  const after = marksAfter(tables, joins, change, now);

  let isWidened = false;
  for (const { id, marks: before, isNew } of tables) {
    const marks = after.get(id) ?? {};
    if (id !== change?.tableId && isDeepStrictEqual(marks, before)) continue;
    await tx.query('UPDATE table_masks SET marks = $2 WHERE table_id = $1', [id, marks]);
    const table = await loadTable(tx, id);
    await pointMaskedView(tx, table);
    isWidened ||= !isNew && Object.values(marks).some(({ since }) => since === now);
  }
  await tx.query(
    `INSERT INTO source_masks AS m (source_id, widened_at, has_masked) VALUES ($1, $2, $3)
     ON CONFLICT (source_id) DO UPDATE SET widened_at = coalesce($2, m.widened_at), has_masked = m.has_masked OR $3`,
    [sourceId, isWidened ? now : null, [...after.values()].some((marks) => maskedIds(marks).length > 0)],
  );
}

/** For a table that is new, or has another version: looks at its columns, and shows it to the masked audience. */
export async function markVersion(tx: Transaction, tableId: string): Promise<void> {
  const table = await loadTable(tx, tableId);
  const found = await unmarkedPersonal(tx, table);
  const parentsOf = (columns: readonly StoredColumn[]): MarkedTable['madeFrom'] =>
    Object.fromEntries(columns.flatMap(({ id, madeFrom }) => (madeFrom ? [[id, madeFrom]] : [])));
  const queried = table.derived ? (await loadLineage(tx, table.version.id)).columns : [];
  await lockViews(tx, table.namespace);
  // What a step made keeps its first record, since a replay numbers its columns anew. A query's follows the query.
  await tx.query(
    `INSERT INTO table_masks AS m (table_id, marks, made_from) VALUES ($1, '{}', $2)
     ON CONFLICT (table_id) DO UPDATE SET made_from = $2::jsonb || m.made_from || $3::jsonb`,
    [tableId, parentsOf(table.version.columns), parentsOf(queried)],
  );
  await changeMarks(tx, table.sourceId, { tableId, found });
}

/** For rows that were added or changed in place. */
export async function markRows(tx: Transaction, tableId: string, typed?: Record<number, Cell[]>): Promise<void> {
  const table = await loadTable(tx, tableId);
  const found = await unmarkedPersonal(tx, table, typed);
  if (Object.keys(found).length > 0) await changeMarks(tx, table.sourceId, { tableId, found });
}

/** The demo is made up, and has no owner who could lift a mask. */
async function unmarkedPersonal(
  tx: Transaction,
  { version, marks, isDemo }: TableRecord,
  typed?: Record<number, Cell[]>,
): Promise<Record<number, PersonalKind>> {
  const columns = version.columns.filter(({ id }) => !isDemo && !marks?.[id] && (!typed || typed[id]));
  return findPersonal(tx, version, columns, typed);
}

/** After a source's relationships, lookups or comparisons have changed. */
export async function spreadMarks(tx: Transaction, sourceId: string): Promise<void> {
  const sql = 'SELECT FROM source_masks WHERE source_id = $1 AND has_masked';
  if (await firstRow(tx, sql, [sourceId])) await changeMarks(tx, sourceId);
}

/** A file that is read again may give its columns new ids. Each is the one that had its name or, failing that, its place. */
export async function inheritMarks(
  tx: Transaction,
  table: TableRecord,
  before: readonly StoredColumn[],
  after: readonly StoredColumn[],
): Promise<void> {
  const parents = after.flatMap(({ id, name }, place) => {
    const same =
      before.find((column) => column.name === name) ?? (before.length === after.length ? before[place] : undefined);
    return same && same.id !== id ? [[id, [same.id]]] : [];
  });
  await tx.query('UPDATE table_masks SET made_from = made_from || $2 WHERE table_id = $1', [
    table.id,
    Object.fromEntries(parents),
  ]);
  await spreadMarks(tx, table.sourceId);
}
