import { examineText } from '../../../shared/profile/examine-text.ts';
import { KIND, labelKind, RowView } from '../../../shared/profile/row-view.ts';
import { TotalRowFinder } from '../../../shared/profile/total-rows.ts';
import type { SheetRow } from '../sheet.ts';

export const isTotalLabel = (cell: string): boolean => labelKind(cell.trim()) >= KIND.bareLabel;

/** Tells a total as the profile will, if it is asked of each row in turn. */
export function totalTest(width: number): (row: SheetRow) => boolean {
  const [finder, view] = [new TotalRowFinder(width), new RowView(width)];
  return ({ cells }) => {
    for (let column = 0; column < width; column++)
      view.classify(column, examineText(cells[column] ?? '', 'UTC').clean, true);
    return finder.isTotal(view);
  };
}

export function totalsAmong(rows: readonly SheetRow[]): SheetRow[] {
  return rows.filter(totalTest(Math.max(0, ...rows.map(({ cells }) => cells.length))));
}

/** Cleaning looks for a total after the rows that it adds up, so one that stands before them must be found here. */
export function startsWithTotal([first, ...rest]: readonly SheetRow[]): boolean {
  if (!first || rest.length < 2) return false;
  const labels = first.cells.filter((cell) => /\p{L}{2}/u.test(cell));
  const mayBe =
    labels.length === 0 ? first.cells.some((cell) => cell === '') : labels.length === 1 && labels.every(isTotalLabel);
  return mayBe && totalsAmong([...rest, first]).includes(first);
}
