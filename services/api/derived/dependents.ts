import { parse } from 'libpg-query';
import type { Dependents } from '../../../shared/contracts/derived.ts';
import { mapFields, type Pinned } from '../../../shared/contracts/plans.ts';
import { allRows, type Database } from '../../../shared/db/pool.ts';
import { madeFrom } from '../../../shared/derived/staleness.ts';
import { followNames } from '../../../shared/plans/follow-names.ts';
import { storedRelationships } from '../../../shared/relationships/stored.ts';
import { shapeOf } from '../../../shared/sql/query-shape.ts';
import { listTables, type TableRecord } from '../../../shared/tables/table-record.ts';

type Dependent = Dependents['dependents'][number];

const KEPT = `
  SELECT 'table' AS kind, t.name, d.table_id AS id, d.sql, d.definition AS pinned FROM derivations d JOIN tables t ON t.id = d.table_id WHERE d.source_id = $1
  UNION ALL SELECT 'tile', title, id, sql, plan FROM tiles WHERE source_id = $1 AND frozen IS NULL
  UNION ALL SELECT 'question', question, id, sql, plan FROM verified_questions WHERE source_id = $1
  UNION ALL SELECT 'metric', definition->'value'->>'name', id, NULL, definition FROM metrics WHERE source_id = $1`;

/** What would break without a table or, if any are named, without some of its columns. */
export async function listDependents(
  db: Database,
  table: TableRecord,
  columns: readonly string[],
): Promise<Dependents> {
  const tables = await listTables(db, table.sourceId);
  const kept = await allRows<Dependent & { id: string; sql: string | null; pinned: Pinned<object> | null }>(db, KEPT, [
    table.sourceId,
  ]);
  const read = await Promise.all(kept.map(async (one) => ({ ...one, ...(await namesIn(one, tables)) })));
  const isHit = (name: string, column: string | undefined): boolean =>
    name === table.name && (columns.length === 0 || columns.includes(column ?? ''));
  const direct = read.filter(({ fields }) => fields.some((field) => isHit(...field)));

  const made = await Promise.all(
    direct.map(async ({ kind, id }) => (kind === 'table' ? [id, ...(await madeFrom(db, { ...table, id }))] : [])),
  );
  const broken = tables.filter(({ id }) => made.flat().includes(id)).map(({ name }) => name);
  const relationships = (await storedRelationships(db, tables)).flatMap(({ from, to, status }): Dependent | [] =>
    status === 'confirmed' && [from, to].some((end) => isHit(end.table.name, end.column.name))
      ? { kind: 'relationship', name: `${from.table.name}.${from.column.name} → ${to.table.name}.${to.column.name}` }
      : [],
  );
  const all = read.filter((one) => direct.includes(one) || one.fields.some(([name]) => broken.includes(name)));
  return { dependents: [...all.map(({ kind, name }) => ({ kind, name })), ...relationships] };
}

/** SQL's columns are not told apart by table, so each may be any table's. */
async function namesIn(
  { sql, pinned }: { sql: string | null; pinned: Pinned<object> | null },
  tables: readonly TableRecord[],
): Promise<{ fields: [table: string, column: string | undefined][] }> {
  const fields: [string, string | undefined][] = [];
  if (pinned) {
    mapFields(followNames(pinned, tables), (field) => {
      fields.push([field.table, field.column]);
      return field;
    });
  }
  // A lookup or a stack takes whichever columns there are, and only needs those that it names.
  const statement =
    sql && (!pinned || 'measures' in pinned.value || 'plan' in pinned.value) && (await parse(sql)).stmts?.[0]?.stmt;
  const shape = statement && shapeOf(statement);
  for (const table of shape ? shape.tables : [])
    for (const column of [undefined, ...(shape ? shape.columns : [])]) fields.push([table, column]);
  return { fields };
}
