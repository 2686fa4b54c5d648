import type { Span } from '../sheet.ts';
import { tooMany } from './faults.ts';

/** Cells that are only merged sideways matter in headers alone, so some sheets' million of them need no room. */
const MAX_SIDEWAYS = 100_000;
const MAX_MERGES = 2_000_000;

/** For the formats that list their merged cells after the rows. */
export class Merges {
  readonly byLine = new Map<number, Span[]>();
  private count = 0;

  /** Rows and columns count from 0. */
  add(firstRow: number, lastRow: number, firstColumn: number, lastColumn: number): void {
    if (firstRow === lastRow && this.count >= MAX_SIDEWAYS) return;
    if (++this.count > MAX_MERGES) throw tooMany();
    const span = { column: firstColumn, width: lastColumn - firstColumn + 1, height: lastRow - firstRow + 1 };
    if (!this.byLine.get(firstRow + 1)?.push(span)) this.byLine.set(firstRow + 1, [span]);
  }
}
