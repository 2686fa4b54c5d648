// Where a table ends: at the notes below it, or at the header of another.
import type { SheetRow } from '../sheet.ts';
import {
  clashes,
  covers,
  headsValues,
  isRecord,
  isTyped,
  ownValues,
  type Pattern,
  patternFrom,
  type Shape,
  shapeOf,
} from './shapes.ts';
import { isTotalLabel, totalsAmong } from './totals.ts';

export const NOTE =
  /^(?:(?:data )?sources?|notes?|footnotes?)\b.{0,8}[:.：]|^(?:exported|generated|printed|created|prepared|downloaded|last updated|end of|page \d|copyright|©)|^\(?\d+ (?:rows?|records?)\b|^[*†¹²³]|^(?:注|备注|说明|(?:数据|资料)?来源|制表人?|填表人|审核人?|[导打][出印]时间)\s*[\d:：]|^共\s*\d+\s*[笔条]/i;

const BALANCE = /^(?:(?:closing|ending|final) )?(?:balance|kontostand|(?:end)?saldo|期末余额)/i;

const isBalance = (row: Shape, pattern: Pattern): boolean =>
  clashes(row, pattern).some((column) => BALANCE.test(row.cells[column] as string));

/** A total is a row until cleaning removes it, so that its figures can be checked. */
function isTotal(row: Shape, pattern: Pattern): boolean {
  return (
    ownValues(row, pattern).length > 0 &&
    (row.cells.some(isTotalLabel) || totalsAmong([...pattern.rows, row]).includes(row))
  );
}

function mayBeNote(row: Shape, pattern: Pattern): boolean {
  const fitting = row.filled.filter((column) => row.kinds[column] === pattern.usual[column]).length;
  const wrong = clashes(row, pattern).length;
  if (row.isProse || isBalance(row, pattern) || (wrong > 0 && wrong >= fitting)) return true;
  return ownValues(row, pattern).length === 0 && (row.isCaption || !covers(row, pattern) || pattern.used.length === 1);
}

/** A short last record looks like a note too, so something more must speak for one. */
function startsNotes(row: Shape, pattern: Pattern, isAfterTotal: boolean): boolean {
  const [column = 0] = row.filled;
  const text = (row.cells[column] as string).trim();
  const isApart = row.gap > pattern.gap || (isAfterTotal && ownValues(row, pattern).length === 0);
  const isWorded = NOTE.test(text) || row.isProse || isBalance(row, pattern);
  if (pattern.used.length === 1)
    return isApart && (isWorded || (clashes(row, pattern).length > 0 && text.includes(' ')));
  const isSentence = row.filled.length === 1 && text.length >= 20 && (text.includes(' ') || /[，。：]/.test(text));
  if (isApart)
    return isWorded || isSentence || row.isCaption || pattern.used.length > 2 || isTyped(pattern.usual[column]);
  return (
    isWorded ||
    (isTyped(pattern.usual[column]) && ownValues(row, pattern).length === 0 && (isSentence || row.isCaption))
  );
}

/** Those of a table's last rows that are notes. */
export function findFooters(last: readonly SheetRow[], pattern: Pattern): Set<SheetRow> {
  const ending: { row: SheetRow; shape: Shape; isTotal: boolean }[] = [];
  for (const row of last.toReversed()) {
    const shape = shapeOf(row);
    const entry = { row, shape, isTotal: isTotal(shape, pattern) };
    if (!entry.isTotal && !mayBeNote(shape, pattern)) break;
    ending.unshift(entry);
  }
  const start = ending.findIndex(
    ({ shape, isTotal }, place) => !isTotal && startsNotes(shape, pattern, !!ending[place - 1]?.isTotal),
  );
  return new Set(start < 0 ? [] : ending.slice(start).flatMap(({ row, isTotal }) => (isTotal ? [] : row)));
}

/** A cheap test, which spares nearly all rows the next. */
export function mayBeHeader({ cells }: SheetRow, { usual }: Pattern): boolean {
  return (
    cells.length > 1 &&
    usual.some(
      (kind, column) => isTyped(kind) && /^\P{N}*\p{L}|^(?:19|20)\d\d$/u.test(cells[column]?.slice(0, 20) || 'none'),
    )
  );
}

/** Whether the first of `rows` heads the rest, and whether those are of another shape than the table's. */
export function headerAt(rows: readonly SheetRow[], pattern: Pattern): 'otherShape' | 'sameShape' | undefined {
  const header = shapeOf(rows[0] as SheetRow);
  if (header.filled.length < 2 || header.isProse || ownValues(header, pattern).length > 0) return undefined;
  const below = patternFrom(rows.slice(1).map(shapeOf), 0);
  if (!covers(header, below) || !headsValues(header, below)) return undefined;
  const isWider = (below.used.at(-1) ?? 0) >= pattern.usual.length;
  const isAlike =
    below.used.join() === pattern.used.join() ||
    !header.filled.every((column) => below.used.includes(column)) ||
    header.filled.length >= pattern.used.length;
  return isWider || !isAlike || 2 * below.rows.filter((row) => isRecord(row, pattern)).length < below.rows.length
    ? 'otherShape'
    : 'sameShape';
}
