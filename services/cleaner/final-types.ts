import type { Cell, ColumnType } from '../../shared/contracts/tables.ts';
import { emptyFinding, note } from '../../shared/profile/finding.ts';
import type { StoredColumn } from '../../shared/tables/version.ts';
import { asTimestamp, readDate } from '../../shared/values/dates.ts';
import { ExactSum } from '../../shared/values/exact-sum.ts';
import { FAMILY_BY_TYPE, type Family, isWideType, needsWideType, typeOf } from '../../shared/values/families.ts';
import type { Assumptions } from './assumptions.ts';
import { cellOf, type WorkColumn, type WorkRow } from './work.ts';

/** Whether a value is spelled exactly as PostgreSQL will print it, so that what is stored is what was previewed. */
const IS_PLAIN: Record<Family, (text: string) => boolean> = {
  number: (text) => text.length < 200 && /^(?!-[0.]+$)-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(text),
  date: (text) => readDate(text, 'ymd', 'UTC') === text,
  boolean: (text) => text === 'true' || text === 'false',
};

/** An unclear 1.234 looks plain, so the row also says which of its values were not read. */
export function isResolved(cell: string, row: WorkRow, family: Family | null, slot: number): boolean {
  return family === null || (row.unread?.get(slot) !== cell && IS_PLAIN[family](cell));
}

/** The end of the pipeline for one column: it finds the column's type, and counts what the recipe did to it. */
export class ColumnOutcome {
  readonly column: WorkColumn;
  readonly stored: StoredColumn;
  readonly unresolved = emptyFinding();
  readonly sum = new ExactSum();
  changedCells = 0;
  newNulls = 0;
  private isWide: boolean;
  private hasMisfit: boolean;

  /** `round` tells it from the same column at the end of another cleaning. */
  constructor(column: WorkColumn, assumptions: Assumptions, round = 'last') {
    this.column = column;
    this.hasMisfit = column.hasMisfit ?? false;
    this.isWide = isWideType(column.type) && FAMILY_BY_TYPE[column.type] === column.family;
    const type = assumptions.assume(`type of ${column.id} after ${round}`, this.type(), () => this.type());
    // Trimming only finds a guard when it meets one, which is after the columns have been laid out.
    const staysText = assumptions.assume(
      `guards in ${column.id} after ${round}`,
      column.staysText,
      () => column.staysText,
    );
    const findMarks = (): StoredColumn['doubtfulMarks'] =>
      this.type() === 'text' ? (column.doubtfulMarks ?? column.findDoubtfulMarks?.()) : undefined;
    const doubtfulMarks = assumptions.assume(`marks in ${column.id} after ${round}`, findMarks(), findMarks);
    const { id, name, header, unit, hasPlainNumbers, isOrigin, addedFor, madeFrom } = column;
    const { mixedUnits, rowUnits, repeatedBy, pivotedBy, wasPercent, workedIn, hasOpenMarks } = column;
    this.stored = {
      id,
      name,
      header,
      type,
      unit,
      ...(isOrigin && { isOrigin }),
      ...(addedFor && { addedFor }),
      ...(mixedUnits && { mixedUnits }),
      ...(rowUnits && { rowUnits }),
      ...(repeatedBy && { repeatedBy }),
      ...(pivotedBy && { pivotedBy }),
      ...(wasPercent && { wasPercent }),
      ...(workedIn && { workedIn }),
      ...(doubtfulMarks && { doubtfulMarks }),
      ...(madeFrom?.length && { madeFrom }),
      ...(type === 'text' && { staysText, hasPlainNumbers, hasOpenMarks }),
    };
  }

  private type(): ColumnType {
    return this.column.family === null || this.hasMisfit ? 'text' : typeOf(this.column.family, this.isWide);
  }

  /** False once a cell has turned up that the assumed type cannot store. */
  get isHolding(): boolean {
    return this.stored.type === 'text' || (!this.hasMisfit && (!this.isWide || isWideType(this.stored.type)));
  }

  /** A row that is not `isCounted` still has a say in the type. */
  finish(row: WorkRow, isCounted: boolean): Cell {
    const { family, slot, isRewritten } = this.column;
    let cell = cellOf(row, this.column);
    if (!isRewritten) return cell;
    if (cell !== null && family !== null) {
      if (isResolved(cell, row, family, slot)) {
        this.isWide ||= needsWideType(family, cell);
        if (this.stored.type === 'timestamp') cell = asTimestamp(cell);
        else if (this.stored.type === 'text' && family === 'number') this.sum.add(cell, 1);
      } else {
        this.hasMisfit = true;
        if (isCounted) note(this.unresolved, cell, 1);
      }
    }
    if (isCounted && cell !== (row.original[slot] ?? null)) {
      this.changedCells++;
      if (cell === null) this.newNulls++;
    }
    return cell;
  }
}
