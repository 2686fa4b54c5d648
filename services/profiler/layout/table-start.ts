import {
  covers,
  has,
  headsValues,
  isData,
  isRecord,
  isTyped,
  type Pattern,
  patternFrom,
  type Shape,
} from './shapes.ts';

export const MAX_TITLE_ROWS = 60;
/** A block of more records than this is a table in its own right, and no summary of another. */
export const MAX_SUMMARY_ROWS = 10;

/**
 * The first row of the table. That is the lowest row which heads a block, with nothing above it that could be that block's
 * rows or a larger table. Rows are only passed over on such evidence, since a wrong guess would turn data into a title.
 */
export function findTableStart(rows: readonly Shape[], rowCount: number): number {
  for (let at = Math.min(MAX_TITLE_ROWS, rows.length - 2); at > 0; at--) {
    if (opensTable(rows, at, rowCount - at)) return at;
  }
  // With no header to go by, only plain lines of text are titles.
  const at = rows.findIndex(({ filled, isProse }) => filled.length > 1 && !isProse);
  const first = rows[at];
  if (!first)
    return Math.max(
      0,
      rows.findIndex(({ isProse }) => !isProse),
    );
  const isOfTwo = first.filled.length === 2 && first.gap === 0 && !rows[0]?.isProse;
  const mayBeOwn = isOfTwo && (rows[0]?.filled[0] !== 0 || isData(first, patternFrom(rows, at + 1)));
  return at > MAX_TITLE_ROWS || mayBeOwn || isList(rows.slice(0, at), first, rowCount - at) ? 0 : at;
}

function opensTable(rows: readonly Shape[], at: number, length: number): boolean {
  const [row, above, pattern] = [rows[at] as Shape, rows.slice(0, at), patternFrom(rows, at + 1)];
  if (isAside(row, pattern) || isData(row, pattern)) return false;
  const heads = headsValues(row, pattern);
  const lastBreak = rows.findLastIndex(
    (other, place) => place <= at && (other.gap > pattern.gap || isAside(other, pattern)),
  );
  const isPassed = (other: Shape, place: number): boolean => {
    const isShorter = (other.filled.at(-1) ?? 0) < (pattern.used.at(-1) ?? 0);
    const isNarrower = other.filled.length < row.filled.length;
    if (isAside(other, pattern)) return true;
    if (!heads) return isNarrower && (other.isCaption || (isShorter && row.gap > pattern.gap));
    const isLonger =
      other.filled.length > row.filled.length &&
      pattern.rows.every(({ cells }) => cells.length === row.cells.length && cells.length < other.filled.length);
    return isShorter || isLonger || other.isCaption || ((isNarrower || place < lastBreak) && !isRecord(other, pattern));
  };
  return (
    above.every(isPassed) &&
    !holdsTable(above, row, length * pattern.used.length) &&
    (heads || !isList(above, row, length))
  );
}

/** An index column has no name, so one name over the second of two columns is a header. */
function isAside(row: Shape, pattern: Pattern): boolean {
  const [first = 0, second = 0] = pattern.used;
  return row.isProse || !(covers(row, pattern) || (pattern.used.length === 2 && !has(row, first) && has(row, second)));
}

/** Names beside their values, as over a bank statement, are many rows and still no table. */
function holdsTable(above: readonly Shape[], next: Shape, cellsBelow: number): boolean {
  const wide = above.filter(({ filled, isProse, isCaption }) => filled.length > 1 && !isProse && !isCaption);
  const pattern = patternFrom(wide, 1);
  const records = wide.filter((row) => isRecord(row, pattern)).length;
  const isPairs = pattern.used.length <= 2;
  const isOwnTable =
    records > MAX_SUMMARY_ROWS &&
    (!isPairs || pattern.usual.some(isTyped)) &&
    (next.gap > 0 || above.at(-1) !== wide.at(-1));
  return records > 1 && (isOwnTable || records * pattern.used.length > (isPairs ? 3 : 1) * cellsBelow);
}

/** One long column, with a remark beside one of its last cells. */
function isList(above: readonly Shape[], next: Shape, length: number): boolean {
  return next.gap === 0 && above.filter(({ filled }) => filled.length === 1).length > Math.max(3, 2 * length);
}
