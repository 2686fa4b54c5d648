import { AppError } from '../contracts/errors.ts';
import { say } from '../contracts/words/say.ts';
import { firstRow, type Transaction } from '../db/pool.ts';
import { outdate } from '../derived/staleness.ts';
import { type Change, perform } from './changes.ts';
import type { TableEvent } from './events.ts';
import { recordEvent } from './events.ts';
import type { TableRecord } from './table-record.ts';

/** A cleaning or a replacement keeps a copy of the table, so fewer of those are kept than of edits and appends. */
const KEPT_CHANGES = 200;
const KEPT_VERSIONS = 10;

/** Makes a change to a locked table, and records it for undo. What could have been redone is forgotten. */
export async function commitChange(
  tx: Transaction,
  table: TableRecord,
  change: Change,
  event: TableEvent,
): Promise<void> {
  await tx.query('DELETE FROM history WHERE table_id = $1 AND undone', [table.id]);
  await tx.query('INSERT INTO history (table_id, revision, change) VALUES ($1, $2, $3)', [
    table.id,
    table.revision,
    change,
  ]);
  await tx.query(
    `DELETE FROM history WHERE table_id = $1 AND revision <= greatest(
       (SELECT revision FROM history WHERE table_id = $1 ORDER BY revision DESC OFFSET $2 LIMIT 1),
       (SELECT revision FROM history WHERE table_id = $1 AND change->>'kind' = 'version'
        ORDER BY revision DESC OFFSET $3 LIMIT 1))`,
    [table.id, KEPT_CHANGES, KEPT_VERSIONS],
  );
  await perform(tx, table, change, 'after');
  await recordEvent(tx, { ...table, rowCount: table.version.rowCount }, event);
  if (event.kind !== 'append') await outdateAppends(tx, table);
}

/** A previewed append outlives other appends, but no other change. */
async function outdateAppends(tx: Transaction, table: TableRecord): Promise<void> {
  await tx.query('UPDATE tables SET appending_since = $2 WHERE id = $1', [table.id, table.revision + 1]);
}

export async function undo(tx: Transaction, table: TableRecord): Promise<void> {
  const change = await flip(tx, table, 'max(revision) FILTER (WHERE NOT undone)');
  if (!change) throw new AppError('NOTHING_TO_UNDO', say('table.nothingToUndo'));
  await perform(tx, table, change, 'before');
}

export async function redo(tx: Transaction, table: TableRecord): Promise<void> {
  const change = await flip(tx, table, 'min(revision) FILTER (WHERE undone)');
  if (!change) throw new AppError('NOTHING_TO_REDO', say('table.nothingToRedo'));
  await perform(tx, table, change, 'after');
}

async function flip(tx: Transaction, table: TableRecord, which: string): Promise<Change | undefined> {
  const entry = await firstRow<{ change: Change }>(
    tx,
    `WITH flipped AS (
       UPDATE history SET undone = NOT undone
       WHERE table_id = $1 AND revision = (SELECT ${which} FROM history WHERE table_id = $1) RETURNING *),
     told AS (UPDATE events e SET undone = f.undone FROM flipped f WHERE (e.table_id, e.revision) = (f.table_id, f.revision))
     SELECT change FROM flipped`,
    [table.id],
  );
  await outdateAppends(tx, table);
  // The rows that come back may be from before its last refresh.
  if (table.derived) await outdate(tx, table);
  return entry?.change;
}
