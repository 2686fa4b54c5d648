import { useState } from 'react';
import { type Area, areaBetween, type Position } from './moves.ts';

interface Selection {
  /** The cell that typing goes to. */
  active: Position;
  /** The corner that Shift or the mouse moves. */
  reach: Position;
  area: Area;
  select(active: Position, reach?: Position): void;
}

/** It stays inside the table as rows go. `spareRows` past the end can take the cursor alone. */
export function useSelection(rowCount: number, columnCount: number, spareRows: number): Selection {
  const start = { row: 0, column: 0 };
  const [chosen, choose] = useState({ active: start, reach: start });
  const isOne = chosen.active === chosen.reach;
  const inside = ({ row, column }: Position): Position => ({
    row: Math.max(0, Math.min(rowCount - 1 + (isOne ? spareRows : 0), row)),
    column: Math.max(0, Math.min(columnCount - 1, column)),
  });
  const [active, reach] = [inside(chosen.active), inside(chosen.reach)];
  return {
    active,
    reach,
    area: areaBetween(active, reach),
    select: (next, corner = next) => choose({ active: next, reach: corner }),
  };
}
