import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Column, RowPage, Table } from '../../../shared/contracts/tables.ts';
import { useSettled } from '../api/use-settled.ts';
import { t } from '../language/language.ts';
import { alignment, CellText } from '../ui/cells.tsx';
import { Failure, Working } from '../ui/feedback.tsx';
import type { Sort } from '../ui/sorting.ts';
import { CellEditor } from './cell-editor.tsx';
import { CELL, HeaderRow, RowHead } from './headers.tsx';
import { moveByKey, type Position } from './moves.ts';
import type { Draft, Editing } from './use-editing.ts';
import type { Arrangement } from './use-row-query.ts';
import { useRows, windowStart } from './use-rows.ts';
import { ROW_HEIGHT, useTallScroll } from './use-tall-scroll.ts';

const OVERSCAN = 6;

interface GridProps {
  table: Table;
  arrangement: Arrangement;
  rowCount: number;
  widths: number[];
  /** Fewer than usual where rows are so long that a reply holds only some. */
  rowsInWindow: number;
  onSort(sort: Sort<string> | undefined): void;
  /** Left out for a table that can only be read. */
  changes?: { editing: Editing; selected: ReadonlySet<string>; toggle(rowId: string): void };
}

/** Rows and cells are placed by hand, so it is no table element. The grid keeps the focus, and names its active cell. */
export function Grid({ table, arrangement, rowCount, widths, rowsInWindow, onSort, changes }: GridProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const [active, setActive] = useState<Position>({ row: 0, column: 0 });
  const scroll = useTallScroll(scroller, rowCount);
  const headWidth = (changes ? 48 : 24) + 8 * String(table.rowCount).length;
  const across = useVirtualizer({
    ...{ horizontal: true, count: widths.length, overscan: 2, paddingStart: headWidth, scrollPaddingStart: headWidth },
    getScrollElement: () => scroller.current,
    estimateSize: (index) => widths[index] ?? 0,
  });
  const widthsKey = widths.join();
  useEffect(() => void (widthsKey && across.measure()), [across, widthsKey]);

  const { data, error, isPlaceholderData, isFetching } = useRows(
    table,
    arrangement,
    useSettled(windowStart(scroll.first, rowsInWindow)),
  );
  const rowAt = (index: number): RowPage['rows'][number] | undefined => data?.rows[index - data.start];
  const from = Math.max(0, scroll.first - OVERSCAN);
  const shown = Array.from(
    { length: Math.min(rowCount - from, scroll.rowsInView + 2 * OVERSCAN) },
    (_, index) => from + index,
  );
  const columns = across.getVirtualItems().map((item) => ({ item, column: table.columns[item.index] as Column }));
  const isActiveShown = shown.includes(active.row) && columns.some(({ item }) => item.index === active.column);

  function go({ row, column }: Position): void {
    const next = {
      row: Math.max(0, Math.min(rowCount - 1, row)),
      column: Math.max(0, Math.min(widths.length - 1, column)),
    };
    setActive(next);
    scroll.reveal(next.row);
    across.scrollToIndex(next.column);
    scroller.current?.focus({ preventScroll: true });
  }

  function draftOf(text?: string): Draft | undefined {
    const [row, column] = [rowAt(active.row), table.columns[active.column]];
    // A row that was cut short would be saved that way.
    if (!row || row.cut || !column) return;
    const before = cellAt(row, column, active.column);
    return { rowId: row.id, column: column.name, before, text: text ?? before ?? '', revision: table.revision };
  }

  function cellAt(row: RowPage['rows'][number], { name }: Column, index: number): string | null {
    const saved = isPlaceholderData ? changes?.editing.saved : undefined;
    return saved?.rowId === row.id && saved.column === name ? saved.text || null : (row.cells[index] ?? null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const { key, shiftKey } = event;
    const isShortcut = event.ctrlKey || event.metaKey;
    const [target, draft] = [moveByKey(event, active, scroll.rowsInView - 1), draftOf()];
    if (target) go(target);
    else if (isShortcut && key === 'c') void navigator.clipboard.writeText(draft?.text ?? '');
    else if (!changes || !draft || isShortcut) return;
    else if (key === ' ' && shiftKey) changes.toggle(draft.rowId);
    else if (key === 'Delete' || key === 'Backspace') changes.editing.save({ ...draft, text: '' });
    else if (key === 'Enter' || key === 'F2' || key.length === 1) {
      go(active);
      changes.editing.setDraft(key.length === 1 ? { ...draft, text: key } : draft);
    } else return;
    event.preventDefault();
  }

  function renderCell(rowIndex: number, item: VirtualItem, column: Column): ReactNode {
    const row = rowAt(rowIndex);
    const isActive = rowIndex === active.row && item.index === active.column;
    const draft = changes?.editing.draft;
    const isEdited = draft && draft.rowId === row?.id && draft.column === column.name;
    return (
      <div
        key={item.index}
        role="gridcell"
        id={isActive ? activeId : undefined}
        aria-colindex={item.index + 2}
        style={{ left: item.start, width: item.size }}
        className={`${CELL} ${alignment(column.type)} ${isActive ? '-outline-offset-2 group-focus:outline-2' : ''}`}
        onClick={() => !isEdited && go({ row: rowIndex, column: item.index })}
        onDoubleClick={() => !isEdited && changes?.editing.setDraft(draftOf())}
      >
        {row ? (
          <CellText cell={cellAt(row, column, item.index)} />
        ) : (
          <span className="inline-block h-2 w-2/3 rounded bg-line/60" />
        )}
        {isEdited && (
          <CellEditor
            draft={draft}
            editing={changes.editing}
            onLeave={(down, right) => go({ row: rowIndex + down, column: item.index + right })}
          />
        )}
      </div>
    );
  }

  const width = across.getTotalSize();
  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      <div
        ref={scroller}
        role="grid"
        tabIndex={0}
        aria-label={t('Rows', '数据')}
        aria-rowcount={rowCount + 1}
        aria-colcount={widths.length + 1}
        aria-readonly={!changes}
        aria-activedescendant={isActiveShown ? activeId : undefined}
        onKeyDown={onKeyDown}
        className="group min-h-0 flex-1 touch-manipulation overflow-auto text-[13px] outline-none [overflow-anchor:none]"
      >
        <HeaderRow {...{ columns, width, headWidth, onSort }} sort={arrangement.sort} />
        <div role="rowgroup" style={{ width, height: scroll.height }} className="relative min-w-full overflow-clip">
          {shown.map((index) => {
            const id = rowAt(index)?.id;
            const isSelected = changes && id !== undefined && changes.selected.has(id);
            return (
              <div
                key={index}
                role="row"
                aria-rowindex={index + 2}
                aria-selected={isSelected}
                style={{ top: scroll.topOf(index), height: ROW_HEIGHT }}
                className="absolute w-full hover:bg-panel aria-selected:bg-accent-wash"
              >
                <RowHead {...{ id, headWidth, isSelected }} toggle={changes?.toggle} />
                {columns.map(({ item, column }) => renderCell(index, item, column))}
              </div>
            );
          })}
        </div>
      </div>
      <div className="absolute right-6 bottom-6 z-3 ml-6 rounded-lg border bg-page p-2 shadow-lg transition-opacity delay-300 empty:hidden starting:opacity-0">
        {error ? <Failure error={error} /> : isFetching && <Working />}
      </div>
    </div>
  );
}
