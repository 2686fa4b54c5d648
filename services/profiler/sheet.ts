import type { Readable } from 'node:stream';
import type { DecimalMark } from '../../shared/contracts/recipes.ts';
import type { Keyed } from '../../shared/contracts/words/say.ts';
import { say } from '../../shared/contracts/words/say.ts';

export interface StoredFile {
  name: string;
  size: number;
  read(range?: { start: number; end: number }): Readable;
}

/** Merged cells, from the cell at their top left. */
export interface Span {
  column: number;
  width: number;
  height: number;
}

/** What a cell's text does not say of it. `corrected` has lost a part that was struck out. */
export const MARK = { struck: 1, corrected: 2, text: 4 } as const;

/** A row with something in it. */
export interface SheetRow {
  /** The line of the file, or row of the sheet, on which it starts. */
  line: number;
  /** How many empty rows stand above it. */
  gap: number;
  /** An empty cell is an empty string. Rows differ in length. */
  cells: string[];
  spans: Span[] | undefined;
  /** By column, what a number's format says it is measured in. */
  units?: (string | undefined)[];
  /** By column, a sum of `MARK`s. `text` is only noted where a workbook's text has a comma between digits, or a point before three. */
  marks?: (number | undefined)[];
  /** The title that it stands under, in any block of its table but the first. */
  block?: string;
}

export interface SheetBatch {
  rows: SheetRow[];
  /** How much of the sheet has been read, from 0 to 1. */
  progress: number;
}

/** A grid of text, whichever kind of file it came from. */
export interface Sheet {
  /** Null for a file that is only one sheet. */
  name: string | null;
  /** Each call starts again from the top. */
  batches(): AsyncIterable<SheetBatch>;
  /**
   * In text, a cell past the header means that a delimiter slipped; elsewhere it is a column with no heading.
   * Only a workbook's numbers are sure to have a decimal point.
   */
  kind: 'text' | 'page' | 'workbook';
  /** Missing for a workbook. */
  format?: { encoding: string; delimiter?: string };
  /** The mark that the file's form suggests for a number such as 1.234. */
  likelyMark: DecimalMark | undefined;
  /** What the reader decided or skipped. Complete once the batches have been read. */
  notes(): Keyed[];
}

export function isBlank(cell: string | undefined): boolean {
  return cell === undefined || cell.trim() === '';
}

export function isLone({ cells }: SheetRow): boolean {
  let filled = 0;
  for (const cell of cells) if (!isBlank(cell) && ++filled > 1) return false;
  return true;
}

export function placeOf(sheet: Sheet, line: number): Keyed {
  return say('import.place', { line, sheet: sheet.name });
}

/** For showing a row as one line. */
export function textOfRow({ cells }: SheetRow): string {
  return cells.flatMap((cell) => cell.trim() || []).join(' ');
}
