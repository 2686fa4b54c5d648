import { AppError } from '../contracts/errors.ts';
import type { ImportOptions } from '../contracts/imports.ts';
import type { DateOrder, DecimalMark, Step } from '../contracts/recipes.ts';
import type { Said } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
import { oneRow, type Queryable } from '../db/pool.ts';
import type { FormName } from '../values/column-typer.ts';
import type { Layout } from './layouts.ts';
import type { IdRange, Origin } from './origin.ts';
import type { StoredColumn } from './version.ts';

export interface LoadedFile {
  uploadId: string;
  fileName: string;
  sha256: string;
  sheet: string | null;
  options: ImportOptions;
  /** The ids of its rows, before any unpivot. Missing for files that release 0.1.0 loaded. */
  rows?: IdRange;
  delimiter?: string;
  /** Set where its sheets were chosen, or are several. `sheet` is the first. */
  sheets?: { name: string; rowCount: number }[];
  /** All that its workbook had. */
  sheetNames?: string[];
  /** What its titles made of the table's description. Missing for files that release 0.1.0 loaded. */
  description?: string | null;
  /** Set where it is written in another way than the table's first file. */
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
}

/** How a column of the table's files is read. Each later file is held against this. */
export interface FileColumn extends StoredColumn {
  /** Set once a value has depended on it, or proved it. */
  decimalMark?: DecimalMark;
  dateOrder?: DateOrder;
  /** Its dates are written as 20250128. */
  hasCompactDates?: boolean;
  /** What the number formats of its workbook said that its cells are measured in. */
  formatUnits?: string[];
  /** For a column that a later file may yet settle: the forms that fit so far, and a value that they read differently. */
  open?: { forms: FormName[]; disputed: string | null };
}

/** Where a version's rows came from. It belongs to the version, so undo takes it back too. */
export interface Lineage {
  files: LoadedFile[];
  columns: FileColumn[];
  /** The mappings that its files have had, the latest last. */
  layouts?: Layout[];
  /** The table's recipe: the steps that have been applied and not undone. */
  steps: Step[];
  /** The import report of the latest file. */
  notes: string[];
  keyedNotes?: Said[];
  decimalMark?: DecimalMark;
  /** Missing while the version's own rows are all that there is to go by, as they are without a recipe. */
  origin?: Origin;
  /** The highest id that is spoken for, even if the recipe removed its row. */
  lastRowId?: number;
  /** The rows that were totals when a cleaning began, whatever its steps have made of them. Some may have been deleted. */
  totalIds?: number[];
  /** Of a staged file: its columns that are masked in another table which was made from it. */
  maskedIds?: number[];
}

export async function loadLineage(db: Queryable, versionId: string): Promise<Lineage> {
  return (await oneRow<{ lineage: Lineage }>(db, 'SELECT lineage FROM versions WHERE id = $1', [versionId])).lineage;
}

/** Only a file whose rows are known can be taken out again, and the first is what the table is. */
export function canTakeOut({ files }: Pick<Lineage, 'files'>, uploadId: string | undefined): boolean {
  return files.slice(1).some((file) => file.uploadId === uploadId && file.rows);
}

export function appendedFile(lineage: Lineage, uploadId: string | undefined): LoadedFile & { rows: IdRange } {
  const file = lineage.files.find((other) => other.uploadId === uploadId);
  if (!file?.rows || !canTakeOut(lineage, uploadId)) throw new AppError('NOT_FOUND', say('append.notTakenOut'));
  return { ...file, rows: file.rows };
}
