import { useVirtualizer, type VirtualItem } from '@tanstack/react-virtual';
import { type KeyboardEvent, type MouseEvent, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { Column, Table } from '../../../shared/contracts/tables.ts';
import { useSettled } from '../api/use-settled.ts';
import { t } from '../language/language.ts';
import { alignment, CellText } from '../ui/cells.tsx';
import { Failure, Working } from '../ui/feedback.tsx';
import { shownCell } from '../ui/shown.ts';
import type { Sort } from '../ui/sorting.ts';
import { AreaSum } from './area-sum.tsx';
import { CellEditor } from './cell-editor.tsx';
import { useChanges } from './change-queue.ts';
import { CELL, HeaderRow, RowHead } from './headers.tsx';
import { isWithin, moveByKey, type Position } from './moves.ts';
import { useCells } from './use-cells.ts';
import { useClipboard } from './use-clipboard.ts';
import { useEditing } from './use-editing.ts';
import { type Arrangement, asSearch } from './use-row-query.ts';
import { useRows, windowStart } from './use-rows.ts';
import { useSelection } from './use-selection.ts';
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
  ticks?: { ticked: ReadonlySet<string>; toggle(rowId: string): void };
}

/** Rows and cells are placed by hand, so it is no table element. The grid keeps the focus, and names its active cell. */
export function Grid({
  table,
  arrangement,
  rowCount: storedRows,
  widths,
  rowsInWindow,
  onSort,
  ticks,
}: GridProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const view = String(asSearch(arrangement));
  const [{ waiting }] = useChanges(table);
  const [failure, setFailure] = useState<Error>();
  const [start, setStart] = useState(0);
  const { data, error, isFetching } = useRows(table, arrangement, useSettled(start));
  const cells = useCells(table, view, data, storedRows);
  const editing = useEditing(table, cells);
  const { draft } = editing;
  // Under the last row is a place to type a new one, or the next value would go over the last.
  const spareRows = ticks ? 1 : 0;
  const { active, reach, area, select } = useSelection(cells.rowCount, widths.length, spareRows);
  const rowCount = Math.max(cells.rowCount, (draft?.row ?? -1) + 1);
  const scroll = useTallScroll(scroller, cells.rowCount + spareRows);
  if (start !== windowStart(scroll.first, rowsInWindow)) setStart(windowStart(scroll.first, rowsInWindow));

  const headWidth = Math.max(44, (ticks ? 48 : 24) + 8 * String(table.rowCount).length);
  const across = useVirtualizer({
    ...{ horizontal: true, count: widths.length, overscan: 2, paddingStart: headWidth, scrollPaddingStart: headWidth },
    getScrollElement: () => scroller.current,
    estimateSize: (index) => widths[index] ?? 0,
  });
  const widthsKey = widths.join();
  useEffect(() => void (widthsKey && across.measure()), [across, widthsKey]);

  // The cell that is being typed in stays in the page, however far it is scrolled away.
  const withDraft = (indexes: number[], own: number | undefined): number[] =>
    own === undefined || indexes.includes(own) ? indexes : [...indexes, own].sort((a, b) => a - b);
  const from = Math.max(0, scroll.first - OVERSCAN);
  const length = Math.min(rowCount - from, scroll.rowsInView + 2 * OVERSCAN);
  const shown = withDraft(
    Array.from({ length }, (_, index) => from + index),
    draft?.row,
  );
  const columns = withDraft(
    across.getVirtualItems().map(({ index }) => index),
    draft?.column,
  ).map((index) => ({
    item: across.measurementsCache[index] as VirtualItem,
    column: table.columns[index] as Column,
  }));
  const isActiveShown = shown.includes(active.row) && columns.some(({ item }) => item.index === active.column);

  function attempt(action: () => unknown): void {
    setFailure(undefined);
    new Promise((resolve) => resolve(action())).catch(setFailure);
  }
  useClipboard(scroller, {
    ...{ table, view, cells, area, attempt, editing: ticks && editing },
    onPasted: ({ top, left, height, width }) =>
      select({ row: top, column: left }, { row: top + height - 1, column: left + width - 1 }),
  });

  function go({ row, column }: Position, isExtending = false, lastRow = cells.rowCount - 1): void {
    const next = { row: Math.max(0, Math.min(lastRow, row)), column: Math.max(0, Math.min(widths.length - 1, column)) };
    select(isExtending ? active : next, next);
    setFailure(undefined);
    scroll.reveal(next.row);
    across.scrollToIndex(next.column);
    scroller.current?.focus({ preventScroll: true });
  }

  function beginEditing(text?: string): void {
    go(active, false, cells.rowCount);
    editing.begin(active, text);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const { key, shiftKey } = event;
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState('AltGraph');
    const [target, rowId] = [
      moveByKey(event, shiftKey ? reach : active, scroll.rowsInView - 1),
      cells.rowAt(active.row)?.id,
    ];
    if (target) go(target, shiftKey, Math.max(cells.rowCount - 1, shiftKey ? 0 : active.row));
    else if (isShortcut && key === 'a')
      select({ row: 0, column: 0 }, { row: cells.rowCount - 1, column: widths.length - 1 });
    else if (!ticks || isShortcut) return;
    else if (key === ' ' && shiftKey) rowId && ticks.toggle(rowId);
    else if (key === 'Delete' || key === 'Backspace') attempt(() => editing.fill(area, () => ''));
    else if (key === 'Enter' || key === 'F2') beginEditing();
    else if ([...key].length === 1) beginEditing(key);
    else return;
    event.preventDefault();
  }

  function renderCell(row: number, item: VirtualItem, column: Column): ReactNode {
    const position = { row, column: item.index };
    const cell = cells.cellAt(position);
    const isActive = row === active.row && item.index === active.column;
    const isEdited = draft?.row === row && draft.column === item.index;
    const onMouseDown = (event: MouseEvent): void => {
      if (isEdited || event.button !== 0) return;
      event.preventDefault();
      go(position, event.shiftKey);
    };
    return (
      <div
        key={item.index}
        role="gridcell"
        id={isActive ? activeId : undefined}
        aria-colindex={item.index + 2}
        aria-selected={area.height * area.width > 1 && isWithin(area, position)}
        aria-invalid={cells.isRefused(position) || undefined}
        style={{ left: item.start, width: item.size }}
        className={`${CELL} ${alignment(column.type)} aria-invalid:bg-bad-wash aria-selected:bg-accent-wash ${isActive ? '-outline-offset-2 group-focus:outline-2' : ''}`}
        onMouseDown={onMouseDown}
        onMouseEnter={({ buttons }) =>
          buttons === 1 && document.activeElement === scroller.current && select(active, position)
        }
        onDoubleClick={() => !isEdited && ticks && editing.begin(position)}
      >
        {cell === undefined ? (
          <span className="inline-block h-2 w-2/3 rounded bg-line/60" />
        ) : (
          <CellText cell={shownCell(cell, { type: column.type, unit: column.unit, isExact: true })} />
        )}
        {isEdited && (
          <CellEditor
            {...{ label: column.name, text: draft.text, isTypedOver: draft.isTypedOver }}
            {...{ onChange: editing.change, onSave: editing.save, onCancel: editing.cancel }}
            onLeave={(down, right) => go({ row: row + down, column: item.index + right }, false, rowCount)}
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
        aria-readonly={!ticks}
        aria-multiselectable
        aria-activedescendant={isActiveShown ? activeId : undefined}
        onKeyDown={onKeyDown}
        className="group min-h-0 flex-1 touch-manipulation overflow-auto text-[13px] outline-none [overflow-anchor:none] max-sm:fades-across"
      >
        <HeaderRow {...{ columns, width, headWidth, onSort }} sort={arrangement.sort} />
        <div role="rowgroup" style={{ width, height: scroll.height }} className="relative min-w-full overflow-clip">
          {shown.map((index) => {
            const id = cells.rowAt(index)?.id;
            const isSelected = ticks && id !== undefined && ticks.ticked.has(id);
            return (
              <div
                key={index}
                role="row"
                aria-rowindex={index + 2}
                aria-selected={isSelected}
                style={{ top: scroll.topOf(index), height: ROW_HEIGHT }}
                className="absolute w-full hover:bg-panel aria-selected:bg-accent-wash"
              >
                <RowHead {...{ id, headWidth, isSelected }} toggle={ticks?.toggle} />
                {columns.map(({ item, column }) => renderCell(index, item, column))}
              </div>
            );
          })}
          {active.row === rowCount && ticks && view === '' && (
            <div
              aria-hidden
              style={{ top: scroll.topOf(rowCount), left: across.measurementsCache[active.column]?.start }}
              className={`${CELL} hidden border-0 text-soft -outline-offset-2 outline-dashed group-focus:block`}
            >
              {t('Type to add a row', '输入即可添加一行')}
            </div>
          )}
        </div>
      </div>
      <div className="pointer-events-none absolute right-6 bottom-6 z-3 ml-6 space-y-1 rounded-lg border bg-page p-2 shadow-lg transition-opacity delay-300 empty:hidden motion-reduce:duration-0 starting:opacity-0">
        <Failure error={error ?? failure} />
        {waiting.length > 0 ? <Working>{t('Saving…', '正在保存…')}</Working> : isFetching && <Working />}
        {area.height * area.width > 1 && <AreaSum {...{ table, view, area }} />}
      </div>
    </div>
  );
}
