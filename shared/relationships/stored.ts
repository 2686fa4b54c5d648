import { holdSource } from '../accounts/hold-source.ts';
import { AppError } from '../contracts/errors.ts';
import type { Relationship, RelationshipCheck, RelationshipChoice, RelationshipFacts } from '../contracts/sources.ts';
import { say } from '../contracts/words/say.ts';
import type { Database, Queryable, Transaction } from '../db/pool.ts';
import { allRows, firstRow, prepared } from '../db/pool.ts';
import { outdatePlans } from '../derived/staleness.ts';
import { spreadMarks } from '../masks/keep-marks.ts';
import type { TableRecord } from '../tables/table-record.ts';
import { listTables } from '../tables/table-record.ts';
import type { End } from './facts.ts';
import { countFacts, isDisproved, warningsAbout } from './facts.ts';

/** A request counts this many rows again at most. More are left to a job, or to the next request. */
const ROWS_IN_A_REQUEST = 2_500_000;

export interface StoredRelationship {
  from: End;
  to: End;
  status: Relationship['status'] | 'dismissed';
  strength: number | null;
  /** Null once either table has changed. */
  facts: RelationshipFacts | null;
}

const KEY = '(from_table, from_column, to_table, to_column) = ($1, $2, $3, $4)';
const keyOf = ({ from, to }: { from: End; to: End }): unknown[] => [
  from.table.id,
  from.column.id,
  to.table.id,
  to.column.id,
];

/** They are stored by id, so one follows a renamed column, and is hidden while its column is dropped. */
export async function storedRelationships(
  db: Queryable,
  tables: readonly TableRecord[],
): Promise<StoredRelationship[]> {
  const byId = new Map(tables.map((table) => [table.id, table]));
  const endOf = ([tableId, columnId]: [string, number, number]): End | undefined => {
    const table = byId.get(tableId);
    const column = table?.version.columns.find(({ id }) => id === columnId);
    return table && column && { table, column };
  };
  const stored = await allRows<
    Omit<StoredRelationship, 'from' | 'to'> & Record<'from' | 'to', [string, number, number]>
  >(
    db,
    prepared(`SELECT json_build_array(from_table, from_column, from_revision) AS from,
        json_build_array(to_table, to_column, to_revision) AS to, status, strength, facts
      FROM relationships WHERE from_table = ANY ($1) ORDER BY array_position($1, from_table), from_column`),
    [[...byId.keys()]],
  );
  return stored.flatMap((row) => {
    const [from, to] = [endOf(row.from), endOf(row.to)];
    const isCurrent = from?.table.revision === row.from[2] && to?.table.revision === row.to[2];
    return from && to ? [{ ...row, from, to, facts: isCurrent ? row.facts : null }] : [];
  });
}

/** Counts again where a table has changed. Counts taken while it changed once more are marked with the older revision. */
export async function recountRelationships(
  db: Queryable,
  tables: readonly TableRecord[],
  budget = Number.POSITIVE_INFINITY,
): Promise<StoredRelationship[]> {
  const all = (await storedRelationships(db, tables)).filter(({ status }) => status !== 'dismissed');
  let rowsLeft = budget;
  for (const relationship of all) {
    const { from, to } = relationship;
    const rows = from.table.version.rowCount + to.table.version.rowCount;
    if (relationship.facts || rows > rowsLeft) continue;
    rowsLeft -= rows;
    relationship.facts = await countFacts(db, from, to);
    await db.query(`UPDATE relationships SET facts = $5, from_revision = $6, to_revision = $7 WHERE ${KEY}`, [
      ...keyOf(relationship),
      ...[relationship.facts, from.table.revision, to.table.revision],
    ]);
  }
  return all;
}

/** For a job that has gone through a whole table anyway: the counts that no request would take. */
export async function recountLarge(tx: Transaction, sourceId: string): Promise<void> {
  const sql = 'SELECT FROM tables t JOIN versions v ON v.id = t.version_id WHERE source_id = $1 AND 2 * row_count > $2';
  if (await firstRow(tx, sql, [sourceId, ROWS_IN_A_REQUEST]))
    await recountRelationships(tx, await listTables(tx, sourceId));
}

/** With current counts, and without the suggestions that these have disproved. An undo brings those back. */
export async function listRelationships(db: Database, tables: readonly TableRecord[]): Promise<Relationship[]> {
  const all = await recountRelationships(db, tables, ROWS_IN_A_REQUEST);
  const holding = all.filter(({ status, facts, to }) => status === 'confirmed' || !facts || !isDisproved(facts, to));
  // An invoice's copy of its customer's address is no second way to that customer.
  const isEcho = (one: StoredRelationship): boolean =>
    one.status === 'likely' &&
    holding.some(
      ({ from, to, status, strength }) =>
        from.table === one.from.table &&
        to.table === one.to.table &&
        to.column !== one.to.column &&
        (status === 'confirmed' || (strength ?? 0) > (one.strength ?? 0)),
    );
  return holding
    .filter((one) => !isEcho(one))
    .map(({ from, to, status, facts }) => ({
      from: nameOfEnd(from),
      to: nameOfEnd(to),
      status: status === 'confirmed' ? status : 'likely',
      facts,
      warnings: warningsAbout(facts, from, to),
    }));
}

export const nameOfEnd = ({ table, column }: End): Relationship['from'] => ({ table: table.name, column: column.name });

function endsOf(tables: readonly TableRecord[], named: Pick<Relationship, 'from' | 'to'>): { from: End; to: End } {
  const [from, to] = [named.from, named.to].map((end): End => {
    const table = tables.find(({ name }) => name === end.table);
    const column = table?.version.columns.find(({ name }) => name === end.column);
    if (!table || !column) throw new AppError('UNKNOWN_COLUMN', say('source.noColumn', end));
    return { table, column };
  }) as [End, End];
  return { from, to };
}

/** What a relationship would be, without keeping it. */
export async function checkRelationship(
  db: Queryable,
  tables: readonly TableRecord[],
  named: Pick<Relationship, 'from' | 'to'>,
): Promise<RelationshipCheck> {
  const { from, to } = endsOf(tables, named);
  if (from.column === to.column) throw new AppError('INVALID_VALUE', say('relationship.toItself'));
  const isSmall = from.table.version.rowCount + to.table.version.rowCount <= ROWS_IN_A_REQUEST;
  const facts = isSmall ? await countFacts(db, from, to) : null;
  return { facts, warnings: warningsAbout(facts, from, to) };
}

export async function chooseRelationship(
  tx: Transaction,
  tables: readonly TableRecord[],
  choice: RelationshipChoice,
): Promise<void> {
  const ends = endsOf(tables, choice);
  await holdSource(tx, ends.from.table.sourceId);
  await outdatePlans(tx, ends.from.table.sourceId);
  await tx.query(
    `INSERT INTO relationships (from_table, from_column, to_table, to_column, status) VALUES ($1, $2, $3, $4, $5)
     ON CONFLICT (from_table, from_column, to_table, to_column) DO UPDATE SET status = excluded.status`,
    [...keyOf(ends), choice.status],
  );
  await spreadMarks(tx, ends.from.table.sourceId);
}

/** For a change that has raised a table's revision and touched only one column. */
export async function carryFacts(tx: Transaction, { id, revision }: TableRecord, columnId: number): Promise<void> {
  for (const side of ['from', 'to']) {
    await tx.query(
      `UPDATE relationships SET ${side}_revision = $2 + 1 WHERE ${side}_table = $1 AND ${side}_revision = $2 AND ${side}_column <> $3`,
      [id, revision, columnId],
    );
  }
}
