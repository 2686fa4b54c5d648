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
