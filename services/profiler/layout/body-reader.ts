import type { ImportOptions, RowRole } from '../../../shared/contracts/imports.ts';
import { isLone, type SheetRow } from '../sheet.ts';
import { Blocks, withoutPage } from './blocks.ts';
import { findFooters, headerAt, mayBeHeader } from './footers.ts';
import type { Heading } from './heading.ts';
import { BODY_ROWS, isTyped, shapeOf } from './shapes.ts';
import { MAX_SUMMARY_ROWS } from './table-start.ts';
import { isTotalLabel } from './totals.ts';

/** Rows wait this long, since only the end of the table shows that they were notes. */
const FOOTER_ROWS = 50;
const MAX_LISTED = 100;

export interface Skipped {
  row: SheetRow;
  role: Extract<RowRole, 'repeat' | 'total' | 'note'>;
}

/** Picks a table's data out of the rows below its header, as they stream by. */
export class BodyReader {
  /** The first of them. */
  readonly skipped: Skipped[] = [];
  skippedCount = 0;
  /** Set once the table has ended at another. */
  nextHeaderLine: number | undefined;
  /** The first row that looks like a header, though the rows under it are like the table's own. */
  doubtfulLine: number | undefined;
  /** How many of the rows that `footerRows` left out are like the one above them. */
  cutData = 0;
  readonly blocks: Blocks;
  private readonly heading: Heading;
  private readonly footerRows: number | undefined;
  private readonly named: number;
  /** By first cell, what each page of a printed report has again. */
  private readonly repeated = new Map<string, SheetRow[]>();
  private held: SheetRow[] = [];
  private hasSections: boolean | undefined;
  private searched = 0;
  private given = 0;

  constructor(heading: Heading, { footerRows }: ImportOptions) {
    this.heading = heading;
    this.footerRows = footerRows;
    this.blocks = new Blocks(heading);
    this.named = heading.headers.findLastIndex((header) => header !== null) + 1;
    const titles = heading.titles.filter((row) => isLone(row) || !shapeOf(row).kinds.some(isTyped));
    for (const row of this.named > 1 ? [...titles, ...heading.headerRows, ...heading.explanations] : [])
      this.repeated.set(row.cells[0] ?? '', [...(this.repeated.get(row.cells[0] ?? '') ?? []), row]);
  }

  /** Returns the rows that are now known to be data. */
  push(rows: readonly SheetRow[], isLast = false): SheetRow[] {
    if (this.nextHeaderLine !== undefined) return [];
    const { held, footerRows } = this;
    for (const row of rows) if (row.line > this.heading.lastLine) held.push(row);
    this.hasSections ??= held[0] && isLone(held[0]);
    const next = footerRows === undefined ? this.findNextTable(held.length - (isLast ? 0 : BODY_ROWS)) : undefined;
    if (next === undefined && !isLast) {
      const ready = held.splice(0, Math.max(0, held.length - BODY_ROWS - Math.max(FOOTER_ROWS, footerRows ?? 0)));
      this.searched -= ready.length;
      return this.sift(ready);
    }

    const below = held.splice(next?.start ?? Math.max(0, held.length - (footerRows ?? 0)));
    const isSummary =
      next === undefined ||
      (isLast && !next.isOwnTable && below.length <= Math.min(MAX_SUMMARY_ROWS + 1, this.given + held.length));
    if (!isSummary) this.nextHeaderLine = next.headerLine;
    // The first row is the table, whatever it looks like.
    const last = held.slice(Math.max(this.given > 0 ? 0 : 1, held.length - FOOTER_ROWS));
    const footers = footerRows === undefined ? findFooters(last, this.heading.pattern) : undefined;
    const data = this.sift(held.splice(0), footers);
    const kindsOf = (row: SheetRow | undefined): string | undefined => row && shapeOf(row).kinds.join();
    if (footerRows)
      this.cutData = below.filter(
        (row) => kindsOf(row) === kindsOf(data.at(-1)) && !row.cells.some(isTotalLabel),
      ).length;
    for (const row of isSummary ? below : []) this.skip({ row, role: 'note' });
    return data;
  }

  /** A header stands apart from the table above it, if only by its own title, or is that of a narrow summary at the end. */
  private findNextTable(end: number): { start: number; headerLine: number; isOwnTable: boolean } | undefined {
    const {
      held,
      heading: { pattern },
    } = this;
    for (let at = Math.max(this.given > 0 ? 0 : 1, this.searched); at < end; this.searched = ++at) {
      const row = held[at] as SheetRow;
      const gap = Math.max(row.gap, held[at - 1]?.gap ?? 0, held[at - 2]?.gap ?? 0);
      const isLastAndNarrow =
        at >= held.length - MAX_SUMMARY_ROWS && held.slice(at).every(({ cells }) => 2 * cells.length <= this.named);
      if (
        (gap <= pattern.gap && !isLastAndNarrow) ||
        !mayBeHeader(row, pattern) ||
        this.isRepeat(row) ||
        this.blocks.isHeader(row)
      )
        continue;
      const found = headerAt(held.slice(at, at + BODY_ROWS), pattern);
      const start = [at, at - 1, at - 2].find(
        (own) => (held[own]?.gap ?? 0) > pattern.gap && held.slice(own, at).every(isLone),
      );
      const isNamedAlike = row.cells.some((cell, column) => cell === this.heading.headers[column]);
      // In a table of sections, the line above is only the label of the next.
      const isTitled = (start ?? at) < at && this.heading.titles.length > 0 && !this.hasSections;
      const isOwnTable = found === 'sameShape' && (isNamedAlike || isTitled);
      if (found === 'otherShape' || isOwnTable) return { start: start || at, headerLine: row.line, isOwnTable };
      if (found) this.doubtfulLine ??= row.line;
    }
  }

  private sift(rows: SheetRow[], footers?: ReadonlySet<SheetRow>): SheetRow[] {
    const rowAt = (place: number): SheetRow | undefined => rows[place] ?? this.held[place - rows.length];
    const mayOpen = this.blocks.mayOpenIn(rows, this.held);
    const data = rows.filter((row, place) => {
      const role =
        mayOpen && this.blocks.opens(rowAt, place)
          ? 'repeat'
          : (this.roleOf(row) ?? (footers?.has(row) ? 'note' : undefined));
      if (role) this.skip({ row, role });
      else if (this.blocks.current !== undefined) row.block = this.blocks.current;
      return !role;
    });
    this.given += data.length;
    return data;
  }

  private roleOf(row: SheetRow): Skipped['role'] | undefined {
    const { cells } = row;
    const first = cells[0] || cells[1] || '';
    if (this.isRepeat(row)) return 'repeat';
    if (this.named < 2 || this.footerRows === 0) return undefined;
    if (
      cells.length > this.named &&
      cells.slice(this.named).some(isTotalLabel) &&
      shapeOf(row).kinds.filter((kind) => kind === 'label').length === 1
    )
      return 'total';
    const mayBeProse = /^ ?[-=_*─—:+]{2}/.test(first) || (first[0] === '#' && cells.length !== this.named);
    return mayBeProse && shapeOf(row).isProse ? 'note' : undefined;
  }

  private isRepeat({ cells }: SheetRow): boolean {
    const isSame = (other: SheetRow): boolean =>
      (cells.length > other.cells.length ? cells : other.cells).every(
        (_, column) => withoutPage(cells[column]) === withoutPage(other.cells[column]),
      );
    return this.repeated.get(cells[0] as string)?.some(isSame) ?? false;
  }

  private skip(skipped: Skipped): void {
    if (this.skippedCount++ < MAX_LISTED) this.skipped.push(skipped);
  }
}
