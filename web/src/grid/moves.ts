import type { KeyboardEvent } from 'react';

export interface Position {
  row: number;
  column: number;
}

const FAR = Number.POSITIVE_INFINITY;

/** Where a key leads, as in a spreadsheet. It may be past an edge. */
export function moveByKey(
  { key, ctrlKey, metaKey }: KeyboardEvent,
  { row, column }: Position,
  page: number,
): Position | undefined {
  const isFar = ctrlKey || metaKey;
  const step = isFar ? FAR : 1;
  const moves: Record<string, [number, number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [isFar ? -FAR : 0, -FAR],
    End: [isFar ? FAR : 0, FAR],
  };
  const move = moves[key];
  return move && { row: row + move[0], column: column + move[1] };
}

/** The cells between two corners. */
export interface Area {
  top: number;
  left: number;
  height: number;
  width: number;
}

export function areaBetween(a: Position, b: Position): Area {
  return {
    top: Math.min(a.row, b.row),
    left: Math.min(a.column, b.column),
    height: Math.abs(a.row - b.row) + 1,
    width: Math.abs(a.column - b.column) + 1,
  };
}

export function isWithin({ top, left, height, width }: Area, { row, column }: Position): boolean {
  return row >= top && row < top + height && column >= left && column < left + width;
}
