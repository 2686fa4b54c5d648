import type { ImportOptions } from '../../shared/contracts/imports.ts';
import { examineText } from '../../shared/profile/examine-text.ts';
import { markerKind } from '../../shared/values/null-markers.ts';
import { isBlank } from './sheet.ts';

/** A non-empty row from the top of a sheet. */
export interface SampleRow {
  line: number;
  cells: string[];
}

export interface Heading {
  titles: SampleRow[];
  headerRows: SampleRow[];
  /** One for each cell of the header; null where it is blank. */
  headers: (string | null)[];
}

type Kind = 'blank' | 'label' | 'year' | 'number' | 'date' | 'link';

interface Shape extends SampleRow {
  kinds: Kind[];
  filled: number;
}

const MAX_TITLE_ROWS = 60;
const BODY_ROWS = 20;
const MAX_UNIT_LENGTH = 12;

function kindOf(cell: string): Kind {
  const text = cell.trim();
  if (text === '') return 'blank';
  if (/^(?:19|20)\d\d$/.test(text)) return 'year';
  if (/^https?:\/\/\S+$|^[^\s@]{1,64}@[^\s@]+\.\w+$/.test(text.slice(0, 300))) return 'link';
  const { amount, dates, isCode } = examineText(text, 'UTC');
  return amount || isCode ? 'number' : dates ? 'date' : 'label';
}

const isValue = (kind: Kind | undefined): boolean => kind === 'number' || kind === 'date' || kind === 'link';
const isNumber = (kind: Kind | undefined): boolean => kind === 'number' || kind === 'year';

/** Finds where a sheet's titles end and its data begins. */
export function findHeading(sample: readonly SampleRow[], options: ImportOptions): Heading {
  const rows = sample.slice(0, MAX_TITLE_ROWS + BODY_ROWS).map((row): Shape => {
    const kinds = row.cells.map(kindOf);
    return { ...row, kinds, filled: kinds.filter((kind) => kind !== 'blank').length };
  });
  const found = options.titleRows === undefined ? findHeaderRows(rows) : { start: options.titleRows, count: 1 };
  const headerRows = sample.slice(found.start, found.start + (options.headerRows ?? found.count));
  return { titles: sample.slice(0, found.start), headerRows, headers: joinHeaders(headerRows) };
}

function findHeaderRows(rows: Shape[]): { start: number; count: number } {
  const at = findHeaderRow(rows);
  const [above, header, below] = [rows[at - 1], rows[at], rows[at + 1]];
  if (!header) return { start: 0, count: 0 };
  if (above && isTwoRowHeader(above, header, rows.slice(at + 1))) return { start: at - 1, count: 2 };
  if (below && (isTwoRowHeader(header, below, rows.slice(at + 2)) || isUnitsRow(below, rows.slice(at + 2))))
    return { start: at, count: 2 };
  // With no header to go by, nothing can safely be called a title either.
  return isData(header, rows.slice(at + 1)) ? { start: 0, count: 0 } : { start: at, count: 1 };
}

/** Rows are only passed over on evidence, since a wrong guess would turn data into a title. */
function findHeaderRow(rows: Shape[]): number {
  const widest = Math.max(0, ...rows.map(({ filled }) => filled));
  const isLoneCell = ({ filled, kinds }: Shape): boolean => filled === 1 && (widest > 2 || kinds[0] !== 'blank');
  let header = widest > 1 ? rows.findIndex((row) => !isLoneCell(row)) : 0;
  let widestAbove = 0;
  for (const [index, row] of rows.slice(0, MAX_TITLE_ROWS + 1).entries()) {
    const body = rows.slice(index + 1, index + 1 + BODY_ROWS);
    if (index > header && row.filled > widestAbove && body.length > 0) {
      const standsApart = row.line > (rows[index - 1]?.line ?? 0) + 1 || row.filled >= 2 * widestAbove;
      const isTextHeader = standsApart && !row.kinds.some(isValue) && !isTable(rows.slice(header, index), row);
      if (headsValues(row, body) || isTextHeader) header = index;
    }
    widestAbove = Math.max(widestAbove, row.filled);
  }
  return header;
}

/** Whether `rows` are already a table as wide as `next`, with cells left empty. */
function isTable(rows: Shape[], next: Shape): boolean {
  const extent = ({ kinds }: Shape): number => kinds.findLastIndex((kind) => kind !== 'blank');
  return rows[0] !== undefined && extent(rows[0]) >= extent(next) && 2 * rows[0].filled > next.filled;
}

function usualKind(body: Shape[], column: number): Kind {
  const kinds = body.map((row) => row.kinds[column] ?? 'blank').filter((kind) => kind !== 'blank');
  const alike = (kind: Kind): number =>
    kinds.filter((other) => other === kind || (isNumber(other) && isNumber(kind))).length;
  return (['number', 'date', 'link', 'label'] as const).find((kind) => alike(kind) > kinds.length / 2) ?? 'blank';
}

/** Names over columns of values, and no value among its own kind. */
function headsValues(row: Shape, body: Shape[]): boolean {
  const usual = row.kinds.map((_, column) => usualKind(body, column));
  const heads = row.kinds.some((kind, column) => kind !== 'blank' && kind !== usual[column] && isValue(usual[column]));
  return heads && !row.kinds.some((kind, column) => isValue(kind) && kind === usual[column]);
}

function isData(row: Shape, rest: Shape[]): boolean {
  const usual = row.kinds.map((_, column) => usualKind(rest.slice(0, BODY_ROWS), column));
  const namesValues = row.kinds.some((kind, column) => kind === 'label' && isValue(usual[column]));
  const numbers = row.cells.filter((_, column) => isNumber(row.kinds[column])).map(Number);
  const hasOwnKind = row.kinds.some((kind, column) => isValue(kind) && kind === usual[column]);
  return hasOwnKind && !namesValues && !isScale(numbers);
}

/** Months 1, 2, 3 or sizes 36, 38, 40 are headings. */
function isScale(numbers: number[]): boolean {
  return (
    numbers.length > 2 &&
    numbers.every((number, index) => Number.isInteger(number) && number > (numbers[index - 1] ?? -1))
  );
}

/** Merged cells leave a gap after each upper heading, or under it. This holds for a sheet saved as CSV too. */
function isTwoRowHeader(upper: Shape, lower: Shape, rest: Shape[]): boolean {
  const isNames = ({ kinds }: Shape): boolean => !kinds.some(isValue);
  if (
    lower.line !== upper.line + 1 ||
    !isNames(upper) ||
    !isNames(lower) ||
    upper.cells.some((cell) => /[:：]/.test(cell))
  )
    return false;
  const has = ({ kinds }: Shape, column: number): boolean => (kinds[column] ?? 'blank') !== 'blank';
  const tops = upper.kinds.flatMap((_, column) => (has(upper, column) ? [column] : []));
  const spans = (column: number): boolean => has(lower, column) && !has(upper, column + 1) && has(lower, column + 1);
  const isTitle = tops.length === 1 && (tops[0] ?? 0) <= lower.kinds.findIndex((kind) => kind !== 'blank');
  const body = rest.slice(0, BODY_ROWS);
  const headsNumbers = (column: number): boolean => spans(column) && isValue(usualKind(body, column + 1));
  // Left of the first span, a heading may also stand over a second name for the same column.
  return (
    !isTitle &&
    tops.some(headsNumbers) &&
    tops.every((column) => spans(column) || !has(lower, column) || column < (tops.find(spans) ?? 0))
  );
}

/** Words over columns of numbers and nothing over any other, as when (kg) and EUR stand under the headings. */
function isUnitsRow({ kinds, cells }: Shape, rest: Shape[]): boolean {
  const body = rest.slice(0, BODY_ROWS);
  const usual = (body[0]?.kinds ?? []).map((_, column) => usualKind(body, column));
  const isUnit = (column: number): boolean => {
    const cell = cells[column]?.trim() ?? '';
    return kinds[column] === 'label' && usual[column] === 'number' && cell.length <= MAX_UNIT_LENGTH;
  };
  const isOnlyMarkers = cells.every((cell) => isBlank(cell) || markerKind(cell.trim()));
  return (
    !isOnlyMarkers &&
    usual.some((kind) => kind === 'label' || kind === 'date') &&
    kinds.every((kind, column) => kind === 'blank' || isUnit(column))
  );
}

function joinHeaders(rows: readonly SampleRow[]): (string | null)[] {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  let previous: string[] = [];
  return Array.from({ length: width }, (_, column) => {
    const own = rows.map(({ cells }) => (isBlank(cells[column]) ? '' : (cells[column] as string)));
    const top = own.findIndex((cell) => cell !== '');
    if (top < 0) return null;
    // Blank levels above a heading belong to the merged cell on their left.
    previous = [...previous.slice(0, top), ...own.slice(top)];
    return [...new Set(previous.filter((cell) => cell !== ''))].join(' ');
  });
}
