import { useEffect, useRef, useState } from 'react';
import type { Cell, Table } from '../../../shared/contracts/tables.ts';
import { useLeaveWarning } from '../ui/use-leave-warning.ts';
import { useChanges } from './change-queue.ts';
import type { Area, Position } from './moves.ts';
import type { Cells } from './use-cells.ts';
import type { Block } from './write-block.ts';

interface Draft extends Position {
  text: string;
  isTypedOver: boolean;
  before: Cell | undefined;
  /** These two are as they were when the typing began. */
  block: Omit<Block, 'texts'>;
  table: Table;
}

export interface Editing {
  draft: Draft | undefined;
  /** With no text, it starts from what the cell holds. */
  begin(position: Position, text?: string): void;
  change(text: string): void;
  save(): void;
  cancel(): void;
  fill(area: Area, textAt: (row: number, column: number) => string): void;
}

export function useEditing(table: Table, cells: Cells): Editing {
  const [, queue] = useChanges(table);
  const [draft, showDraft] = useState<Draft>();
  /** Enter and the blur that it causes come before the next render, and must not both save. */
  const latest = useRef(draft);
  const setDraft = (next: Draft | undefined): void => {
    latest.current = next;
    showDraft(next);
  };
  function save(): void {
    const typed = latest.current;
    setDraft(undefined);
    if (!typed || (typed.before !== undefined && typed.text === (typed.before ?? ''))) return;
    queue.add(typed.table, { kind: 'write', block: { ...typed.block, texts: [[typed.text]] } });
  }
  const saveOnLeaving = useRef(save);
  useEffect(() => saveOnLeaving.current, []);
  useLeaveWarning(draft !== undefined);

  return {
    draft,
    save,
    begin({ row, column }, text) {
      const before = cells.cellAt({ row, column });
      // A cell that is not here yet, or was cut short, would be saved that way.
      if (text === undefined && (before === undefined || cells.rowAt(row)?.cut)) return;
      const block = cells.blockAt({ top: row, left: column, height: 1, width: 1 });
      setDraft({ row, column, text: text ?? before ?? '', isTypedOver: text !== undefined, before, block, table });
    },
    change: (text) => setDraft(latest.current && { ...latest.current, text }),
    cancel: () => setDraft(undefined),
    fill(area, textAt) {
      const block = cells.blockAt(area);
      const texts = block.rowIds.map((_, row) => block.columns.map((_name, column) => textAt(row, column)));
      const isSame = (text: string, row: number, column: number): boolean =>
        cells.cellAt({ row: area.top + row, column: area.left + column }) === (text || null);
      if (!texts.every((line, row) => line.every((text, column) => isSame(text, row, column))))
        queue.add(table, { kind: 'write', block: { ...block, texts } });
    },
  };
}
