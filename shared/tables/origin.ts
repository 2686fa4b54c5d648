import type { DateOrder, DecimalMark } from '../contracts/recipes.ts';
import type { Family } from '../values/families.ts';
import type { StoredColumn } from './version.ts';
// What a cleaned table was made from, so that its recipe can be run again over more files, or fewer.

export type IdRange = [first: number, last: number];

/** How the text of one column of one file becomes values. */
export interface CellReading {
  /** Null for text that was exported, which is taken as it is. */
  family: Family | null;
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  /** The currency or unit that its amounts may carry. */
  unit?: string;
  /** The table holds shares of one, so 15% can join it. */
  takesPercents?: boolean;
  /** Nothing is tidied, since these rows are in the table already. */
  isStrict?: boolean;
}

/** A stored version that no longer changes, and how its rows enter the recipe. */
export interface Segment {
  versionId: string;
  /** Added to its rows' ids. */
  offset: number;
  /** By column id. Other columns are taken as they are stored. */
  readings: Record<number, CellReading>;
  /** For the columns that its file added, or that an export brought back, the ids that they were staged under. */
  stagedIds?: Record<number, number>;
  dropsTotals?: boolean;
  /** Rows of files that have been taken out. */
  without?: IdRange[];
  /** Only on a first segment: its rows have been through `steps` of the recipe already, and have these columns. */
  finished?: { steps: number; columns: StoredColumn[]; lastRowId: number };
}

/** One cleaning: where its steps start in the table's recipe, and the columns that it found. */
export interface Round {
  firstStep: number;
  columns: StoredColumn[];
  /** It found total rows, which its steps may disguise. */
  marksTotals?: boolean;
}

/** An unpivot turns row `first + n` into the `width` rows from `base + n * width`, however often it is run. */
export interface IdBlock {
  step: number;
  first: number;
  last: number;
  base: number;
  width: number;
}

export interface Origin {
  segments: Segment[];
  rounds: Round[];
  blocks: IdBlock[];
  /** No row that comes out of the recipe has a lower id. */
  firstRowId: number;
  /** Edits that were made before this revision are in the first segment's rows, or went with replaced ones. */
  since: number;
}
