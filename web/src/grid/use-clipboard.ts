import Papa from 'papaparse';
import { type RefObject, useEffect, useEffectEvent } from 'react';
import { withGuard, withoutGuard } from '../../../shared/contracts/formula-guard.ts';
import type { Cell, Table } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { count } from '../ui/format.ts';
import { useChanges } from './change-queue.ts';
import type { Area } from './moves.ts';
import type { Cells } from './use-cells.ts';
import type { Editing } from './use-editing.ts';
import { fetchRows } from './write-block.ts';

const MAX_COPIED_CELLS = 100_000;

interface Surroundings {
  table: Table;
  view: string;
  cells: Cells;
  area: Area;
  /** Missing for a table that can only be read. */
  editing: Editing | undefined;
  onPasted(area: Area): void;
  /** Shows what goes wrong. */
  attempt(action: () => unknown): void;
}

/** Tabs between cells, as spreadsheets exchange them. */
function asText(rows: Cell[][]): string {
  const quoted = (text: string): string => (/[\t\r\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return rows.map((cells) => cells.map((cell) => quoted(withGuard(cell ?? ''))).join('\t')).join('\n');
}

function asRows(pasted: string): string[][] {
  const text = pasted.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: '\t', newline: '\n' });
  // Excel does not quote a cell that merely starts with a quotation.
  const rows = errors.length > 0 || data.length === 0 ? text.split('\n').map((line) => line.split('\t')) : data;
  return rows.map((cells) => cells.map(withoutGuard));
}

export function useClipboard(
  grid: RefObject<HTMLElement | null>,
  { table, view, cells, area, editing, onPasted, attempt }: Surroundings,
): void {
  const [, queue] = useChanges(table);
  const { top, left, height, width } = area;

  async function copy(data: DataTransfer): Promise<void> {
    if (height * width > MAX_COPIED_CELLS) {
      const most = count(MAX_COPIED_CELLS, 'cell');
      throw new Error(t(`Copy ${most} at most. For more, export the table.`, `一次最多复制 ${most}。更多的请导出。`));
    }
    const shown = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_cell, column) => cells.cellAt({ row: top + row, column: left + column })),
    );
    if (!shown.flat().includes(undefined)) return data.setData('text/plain', asText(shown as Cell[][]));
    await queue.settled;
    const rows = await fetchRows(table.id, view, top, height);
    await navigator.clipboard.writeText(asText(rows.map((row) => row.cells.slice(left, left + width))));
  }

  function paste(text: string): void {
    const rows = asRows(text);
    const widest = rows.reduce((most, { length }) => Math.max(most, length), 0);
    // One value fills all that is selected.
    const isOne = rows.length === 1 && widest === 1;
    const target = isOne ? area : { top, left, height: rows.length, width: widest };
    editing?.fill(target, (row, column) => (isOne ? rows[0]?.[0] : rows[row]?.[column]) ?? '');
    onPasted(target);
  }

  const onEvent = useEffectEvent((event: ClipboardEvent) => {
    const { type, clipboardData: data } = event;
    if (document.activeElement !== grid.current || !data) return;
    event.preventDefault();
    if (type === 'copy') attempt(() => copy(data));
    else if (type === 'cut') attempt(() => copy(data).then(() => editing?.fill(area, () => '')));
    else if (editing && data.getData('text/plain') !== '') attempt(() => paste(data.getData('text/plain')));
  });
  // The grid is no text field, so these come to the document.
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const)
      document.addEventListener(type, (event) => onEvent(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
