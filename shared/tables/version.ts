import type { RowUnits } from '../contracts/derived.ts';
import type { StepOf } from '../contracts/recipes.ts';
import type { Cell, Column, ColumnType } from '../contracts/tables.ts';
import type { Parent } from '../masks/marks.ts';
import type { TextHints } from '../values/locale.ts';

export interface StatedUnit {
  /** A currency's code or sign, or a weight. */
  name?: string;
  /** The currencies that it may mean. */
  codes?: string[];
  scale?: number;
  /** Cleaning took it off the cells, where `$` beside `C$` is not the same dollar. */
  isWritten?: boolean;
}

export interface StoredColumn extends Omit<Column, 'description' | 'sensitive' | 'sensitiveReason'>, TextHints {
  /** Stays the same across versions, and is never reused. */
  id: number;
  /** In a lookup or a comparison, the ids of the table and the column that it is a copy of. */
  copies?: string;
  /** The columns that a step or a query made it from, whose masks it takes on. */
  madeFrom?: Parent[];
  /** The currencies that a formula or a pivot has added up in it as if they were one. */
  mixedUnits?: string[];
  /** The one currency of the amounts that a formula worked it out from. */
  workedIn?: StatedUnit;
  /** Set by a step after which only this says that its rows differ in their unit. */
  rowUnits?: RowUnits;
  /** An unpivot has copied each of its values once for every name in this column. */
  repeatedBy?: string;
  pivotedBy?: StepOf<'pivot'>['combine'];
  /** Cleaning read its 15% as 0.15. */
  wasPercent?: boolean;
  /** In a stack: a value such as 1.500 is from a table that leaves its decimal mark open, and no other table's settles it. */
  hasOpenMarks?: boolean;
}

/** One physical table. A table points at its current version; history and previews point at others. */
export interface Version {
  id: string;
  columns: StoredColumn[];
  rowCount: number;
  bytes: number;
  /** For an audience from which some of its columns are masked: SQL for its rows. */
  maskedRows?: string;
}

export interface Row {
  id: number;
  cells: Cell[];
  /** A bit for each of the first cells that is known to have no stray space and no full-width character. */
  plain?: number;
}

export const SQL_TYPES: Record<ColumnType, string> = {
  text: 'text',
  integer: 'bigint',
  decimal: 'numeric',
  boolean: 'boolean',
  date: 'date',
  timestamp: 'timestamp',
};

export function physicalTable(versionId: string): string {
  return `store.v_${versionId.replaceAll('-', '')}`;
}

/** SQL for a version's rows, as the audience that it was loaded for gets them. */
export function rowsOf({ id, maskedRows }: Pick<Version, 'id' | 'maskedRows'>): string {
  return `${maskedRows ?? physicalTable(id)} AS stored`;
}

export function physicalColumn(column: Pick<StoredColumn, 'id'>): string {
  return `c${column.id}`;
}

/** SQL for a row's cells as they cross the API. */
export function cellsAsText(columns: readonly StoredColumn[], alias: string): string {
  return `ARRAY[${columns.map((column) => `${alias}.${physicalColumn(column)}::text`).join(', ')}]`;
}
