import type { EventKind } from '../contracts/history.ts';
import type { Cell } from '../contracts/tables.ts';
import type { Queryable, Transaction } from '../db/pool.ts';
import { allRows, oneRow } from '../db/pool.ts';
import type { LoadedFile } from './lineage.ts';
/** A change by hand, with the number of recipe steps that came before it, so that a replay can make it again. */
export type Edit = { afterSteps: number } & (
  | { kind: 'cell'; rowId: string; columnId: number; column?: string; before: Cell; after: Cell }
  | { kind: 'add'; rowId: number; cells: Record<number, Cell> }
  | { kind: 'delete'; rowIds: number[] }
);

export type CellChange = Extract<Edit, { kind: 'cell' }>;

export type EventFile = Pick<LoadedFile, 'fileName'> & Partial<LoadedFile>;

export interface TableEvent {
  kind: EventKind;
  cleaningId?: string;
  file?: EventFile;
  /** A list, for a block of cells that was changed at once. */
  edit?: Edit | Edit[];
}

/** To be called once the change has been made, with the table as it was before. */
export async function recordEvent(
  tx: Transaction,
  before: { id: string; revision: number; rowCount: number },
  { kind, cleaningId, file, edit }: TableEvent,
): Promise<void> {
  await tx.query(
    `INSERT INTO events (table_id, revision, kind, rows_before, rows_after, cleaning_id, file, edit)
     SELECT t.id, $2, $3, $4, v.row_count, $5, $6, $7 FROM tables t JOIN versions v ON v.id = t.version_id WHERE t.id = $1`,
    [before.id, before.revision, kind, before.rowCount, cleaningId, file, edit && JSON.stringify(edit)],
  );
}

/** Those in force, in the order in which they were made. */
export async function loadEdits(db: Queryable, tableId: string, since: number): Promise<Edit[]> {
  const sql =
    'SELECT edit FROM events WHERE table_id = $1 AND revision >= $2 AND edit IS NOT NULL AND NOT undone ORDER BY revision';
  return (await allRows<{ edit: Edit | Edit[] }>(db, sql, [tableId, since])).flatMap(({ edit }) => edit);
}

/** Likewise, but none from before the table last changed in another way, when its columns may have had other types. */
export async function loadCellEdits(db: Queryable, tableId: string, since: number): Promise<CellChange[]> {
  const sql =
    'SELECT greatest($2::int, max(revision)) AS since FROM events WHERE table_id = $1 AND edit IS NULL AND NOT undone';
  const edits = await loadEdits(db, tableId, (await oneRow<{ since: number }>(db, sql, [tableId, since])).since);
  return edits.filter((edit) => edit.kind === 'cell');
}
