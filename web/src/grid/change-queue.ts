import { useSyncExternalStore } from 'react';
import type { Table } from '../../../shared/contracts/tables.ts';
import { post, queryClient } from '../api/http.ts';
import { refreshTable } from '../api/queries.ts';
import { type Block, withRowIds, writeBlock } from './write-block.ts';

/** Far more than can be typed while the rows are read again. */
const KEPT_SAVED = 200;

type Action = { kind: 'write'; block: Block } | { kind: 'delete'; rowIds: string[] } | { kind: 'undo' | 'redo' };

export interface Refused {
  id: number;
  block: Block;
  error: Error;
}

export interface Changes {
  waiting: Action[];
  /** To show until rows of their revision have been read. */
  saved: (Block & { revision: number })[];
  /** Kept until the user corrects or drops them. */
  refused: Refused[];
  /** Of the last undo, redo or deletion. */
  error: Error | null;
}

/** Sends a table's changes one after the other, so that the hands never wait for the server. It outlives the page. */
class ChangeQueue {
  changes: Changes = { waiting: [], saved: [], refused: [], error: null };
  /** Resolves once all that has been added so far has been answered. */
  settled: Promise<void> = Promise.resolve();
  private readonly listeners = new Set<() => void>();
  /** By the revision that each of our own changes was made to, the table that it left. */
  private readonly outcomes = new Map<number, Table>();
  private lastId = 0;
  private justRefused: Refused | undefined;

  subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** `seen` is the table on screen. Only a change by someone else since then is a conflict. */
  add(seen: Table, action: Action): void {
    this.update({ waiting: [...this.changes.waiting, action], error: null });
    this.settled = this.settled.then(() => this.run(seen, action));
  }

  drop(refused: Refused): void {
    this.update({ refused: this.changes.refused.filter((other) => other !== refused) });
  }

  private async run(seen: Table, action: Action): Promise<void> {
    const { justRefused } = this;
    this.justRefused = undefined;
    let table = seen;
    while (this.outcomes.has(table.revision)) table = this.outcomes.get(table.revision) as Table;
    try {
      if (action.kind === 'undo' && justRefused && this.changes.refused.includes(justRefused)) this.drop(justRefused);
      else table = await this.send(table, action);
    } catch (error) {
      if (action.kind !== 'write') this.update({ error: error as Error });
      else {
        this.justRefused = { id: ++this.lastId, block: action.block, error: error as Error };
        this.update({ refused: [...this.changes.refused, this.justRefused] });
      }
    }
    this.update({ waiting: this.changes.waiting.slice(1) });
    if (this.changes.waiting.length > 0) return;
    queryClient.setQueryData<Table>([`/tables/${table.id}`], (shown) =>
      shown && shown.revision < table.revision ? table : shown,
    );
    void refreshTable(table);
  }

  private async send(table: Table, action: Action): Promise<Table> {
    const { id, revision, canUndo, canRedo } = table;
    if ((action.kind === 'undo' && !canUndo) || (action.kind === 'redo' && !canRedo)) return table;
    if (action.kind === 'write') action.block = await withRowIds(id, action.block);
    const changed = await (action.kind === 'write'
      ? writeBlock(id, revision, action.block)
      : action.kind === 'delete'
        ? post<Table>(`/tables/${id}/row-deletions`, { revision, rowIds: action.rowIds })
        : post<Table>(`/tables/${id}/${action.kind}`, { revision }));
    if (changed.revision > revision) this.outcomes.set(revision, changed);
    if (action.kind === 'write')
      this.update({
        saved: [...this.changes.saved.slice(-KEPT_SAVED), { ...action.block, revision: changed.revision }],
      });
    return changed;
  }

  private update(change: Partial<Changes>): void {
    this.changes = { ...this.changes, ...change };
    for (const listener of this.listeners) listener();
  }
}

const queues = new Map<string, ChangeQueue>();

addEventListener('beforeunload', (event) => {
  if ([...queues.values()].some(({ changes }) => changes.waiting.length + changes.refused.length > 0))
    event.preventDefault();
});

export function useChanges({ id }: Table): [Changes, ChangeQueue] {
  const queue = queues.get(id) ?? new ChangeQueue();
  queues.set(id, queue);
  return [useSyncExternalStore(queue.subscribe, () => queue.changes), queue];
}
