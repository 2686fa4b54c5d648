import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import type { SheetRow } from '../sheet.ts';
import { countExplanations, headerAround, joinHeaders } from './header-rows.ts';
import {
  BODY_ROWS,
  covers,
  headsValues,
  isData,
  isTyped,
  type Pattern,
  patternFrom,
  type Shape,
  shapeOf,
} from './shapes.ts';
import { findTableStart } from './table-start.ts';
import { startsWithTotal } from './totals.ts';

/** As far down as a setting can put the header, with its rows and a block under it. */
const JUDGED_ROWS = 110 + BODY_ROWS;

/** The rows of a sheet around its header. */
export interface Top {
  rows: SheetRow[];
  /** Rows above these, if the header is far down. */
  passed: number;
}

/** All that stands above a table's data. */
export interface Heading {
  /** Rows above the titles, which belong to another table. */
  passed: number;
  titles: SheetRow[];
  headerRows: SheetRow[];
  /** One for each cell of the header; null where it is blank. */
  headers: (string | null)[];
  /** Rows under the header that say again what its columns are. */
  explanations: SheetRow[];
  total: SheetRow | undefined;
  /** Of the last of all these, or 0. */
  lastLine: number;
  pattern: Pattern;
}

export function findHeading({ rows: sample, passed }: Top, options: ImportOptions): Heading {
  const rows = sample.slice(0, JUDGED_ROWS).map(shapeOf);
  const chosen = chosenStart(rows, options);
  const at = chosen ?? findTableStart(rows, sample.length);
  const first = rows[at];
  const isHeader =
    first !== undefined &&
    (chosen !== undefined || options.headerRows !== undefined || !isData(first, patternFrom(rows, at + 1)));
  const found = isHeader ? headerAround(rows, at) : { start: at, end: at };
  const start = chosen ?? found.start;
  const levels = options.headerRows ?? (options.titleRows !== undefined && !options.headerLine ? 1 : found.end - start);
  // Without a header, the user may well mean that no row is a title either.
  const top = options.headerRows === 0 && chosen === undefined && !rows[0]?.isProse && !rows[at]?.gap ? 0 : start;
  const headerRows = sample.slice(top, top + levels);
  let end = top + headerRows.length;

  const isOpen = options.headerRows === undefined && headerRows.length > 0;
  const explanations = sample.slice(end, end + (isOpen ? countExplanations(rows, end) : 0));
  end += explanations.length;
  const total = isOpen && startsWithTotal(sample.slice(end)) ? sample[end++] : undefined;
  const firstTitle = options.headerLine === undefined ? 0 : rows.slice(0, top).findLastIndex(isOfAnotherTable) + 1;
  return {
    passed: passed + firstTitle,
    titles: sample.slice(firstTitle, top),
    headerRows,
    headers: joinHeaders(headerRows),
    explanations,
    total,
    lastLine: sample[Math.min(end, sample.length) - 1]?.line ?? 0,
    pattern: patternFrom(rows, end),
  };
}

function isOfAnotherTable({ filled, kinds, isProse, isCaption }: Shape, place: number, above: Shape[]): boolean {
  const alike = above.slice(Math.max(0, place - 2), place).filter((other) => other.kinds.join() === kinds.join());
  return (
    !isProse && !isCaption && alike.length === 2 && (filled.length > 2 || (filled.length === 2 && kinds.some(isTyped)))
  );
}

function chosenStart(rows: readonly Shape[], { headerLine, titleRows }: ImportOptions): number | undefined {
  const atLine = (wanted: number): number => rows.filter(({ line }) => line < wanted).length;
  if (headerLine !== undefined) return atLine(headerLine);
  if (titleRows === undefined) return undefined;
  // People count the empty rows too, and programs written for release 0.1.0 do not. Only one count usually ends at a header.
  const [seen, counted] = [rows[atLine(titleRows + 1)], rows[titleRows]];
  const pattern = patternFrom(rows, atLine(titleRows + 1) + 1);
  const isSeenHeader = seen && !seen.isProse && covers(seen, pattern) && !isData(seen, pattern);
  return isSeenHeader && !(counted && headsValues(counted, patternFrom(rows, titleRows + 1)))
    ? atLine(titleRows + 1)
    : titleRows;
}
