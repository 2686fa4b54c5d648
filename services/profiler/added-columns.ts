import type { Cell } from '../../shared/contracts/tables.ts';
import { ADDED_HEADERS } from '../../shared/profile/added-columns.ts';
import type { StoredColumn } from '../../shared/tables/version.ts';
import type { Heading } from './layout/heading.ts';
import { totalTest } from './layout/totals.ts';
import { isBlank, MARK, type SheetRow } from './sheet.ts';
import type { PlannedColumn, SheetTyper } from './sheet-typer.ts';

const HEADERS: string[] = [ADDED_HEADERS.block, ADDED_HEADERS.struck];

/** The columns for what a file shows and its cells do not. They stand between the header's own and any cells past those. */
export class AddedColumns {
  private readonly typer: SheetTyper;
  private readonly ownHeaders: Heading['headers'];
  private readonly width: number;
  private isTotal: (row: SheetRow) => boolean;

  constructor(typer: SheetTyper, ownHeaders: Heading['headers'], width: number) {
    this.typer = typer;
    this.ownHeaders = ownHeaders;
    this.width = width;
    this.isTotal = totalTest(width);
  }

  startPass(): void {
    this.isTotal = totalTest(this.width);
  }

  /** A table that has one of them gets it from each later file too. */
  addThoseOf(columns: readonly StoredColumn[]): void {
    for (const header of HEADERS) if (columns.some((column) => column.header === header)) this.add(header);
  }

  /** The index of the column that takes the cells at this place in the file's rows. */
  indexAt(place: number): number {
    return place < this.width ? place : place + HEADERS.length;
  }

  /** The reverse. An added column has none. */
  placeOf(index: number): number | undefined {
    if (index < this.width) return index;
    return index < this.width + HEADERS.length ? undefined : index - HEADERS.length;
  }

  fill(cells: Cell[], row: SheetRow, firstBlock: string, plan: readonly (PlannedColumn | undefined)[]): void {
    if (row.block !== undefined) this.add(ADDED_HEADERS.block);
    // A title in a total's row would make it look like a record.
    if (plan[this.width] && !this.isTotal(row)) cells[this.width] = row.block ?? firstBlock;
    const struck = row.marks && struckIn(row, this.ownHeaders);
    const index = struck ? this.add(ADDED_HEADERS.struck) : undefined;
    if (struck && index !== undefined && plan[index]) cells[index] = struck;
  }

  /** Returns its index. The table's own export has it already. */
  private add(header: string): number | undefined {
    if (this.ownHeaders.includes(header)) return undefined;
    const index = this.width + HEADERS.indexOf(header);
    this.typer.add(index, header);
    return index;
  }
}

/** The headers of the cells that are struck out. */
function struckIn({ cells, marks }: SheetRow, headers: Heading['headers']): string {
  const filled = cells.flatMap((cell, column) => (isBlank(cell) ? [] : column));
  const struck = filled.filter((column) => (marks?.[column] ?? 0) & MARK.struck);
  if (struck.length === filled.length) return 'whole row';
  return struck.map((column) => headers[column] ?? `column ${column + 1}`).join(', ');
}
