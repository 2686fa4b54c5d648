// Which rows around a header belong to it, and the names that they give together.
import { tidyWhitespace } from '../../../shared/values/text.ts';
import { isBlank, type SheetRow } from '../sheet.ts';
import {
  clashes,
  has,
  headsValues,
  isTyped,
  isValue,
  ownValues,
  type Pattern,
  patternFrom,
  type Shape,
} from './shapes.ts';

const MAX_LEVELS = 3;
const MAX_UNIT_LENGTH = 12;
const PIVOT_CAPTION = /^(?:Column Labels|列标签)$/;

/** Takes in the groups above the row at `at`, and the sub-headings and units below it. */
export function headerAround(rows: readonly Shape[], at: number): { start: number; end: number } {
  let [start, end] = [at, at + 1];
  const isLevel = (upper: number, lower: number, last: number): boolean =>
    upper >= 0 &&
    last <= rows.length &&
    isGroupRow(rows[upper] as Shape, rows.slice(lower, last), patternFrom(rows, last));
  while (
    end - start < MAX_LEVELS &&
    (isLevel(end - 1, end, end + 1) || isUnitsRow(rows[end], patternFrom(rows, end + 1)))
  )
    end++;
  // The last of several names with their values is no group.
  const isInList = (upper: number): boolean =>
    !rows[upper]?.spans && rows[upper]?.gap === 0 && rows[upper]?.filled.join() === rows[upper - 1]?.filled.join();
  while (end - start < MAX_LEVELS && !isInList(start - 1) && isLevel(start - 1, start, end)) start--;
  return { start, end };
}

/** Merged cells leave a gap after each upper heading, or under it. This holds for a sheet saved as CSV too. */
function isGroupRow(upper: Shape, below: readonly Shape[], body: Pattern): boolean {
  const lower = below[0] as Shape;
  if (lower.gap > 0 || upper.isProse || upper.cells.some((cell) => /[:：]\s*$|：/.test(cell) && upper.isCaption))
    return false;
  if (ownValues(lower, body).length > 0 || ownValues(upper, body).length > 0) return false;
  const isUnder = (column: number): boolean => below.some((row) => has(row, column));
  const tops = upper.filled;
  const isTitle = tops.length === 1 && (tops[0] ?? 0) <= Math.min(...below.map(({ filled }) => filled[0] ?? 0));
  const isAlwaysFilled = (column: number): boolean =>
    body.rows.length > 0 && body.rows.every((row) => has(row, column));
  const skipsValues = tops.some((column) => !isUnder(column) && isTyped(body.usual[column]) && isAlwaysFilled(column));
  if (isTitle || upper.cells.some((cell) => PIVOT_CAPTION.test(cell))) return false;

  if (upper.spans) {
    const isOverNames =
      headsValues(lower, body) ||
      skipsValues ||
      body.used.some((column) => !has(upper, column) && column < (tops[0] ?? 0));
    const groups = upper.spans.filter(({ column, width }) => width > 1 && isUnder(column) && isUnder(column + 1));
    return (
      (groups.length > 0 && (isOverNames || tops.every((top) => groups.some(({ column }) => column === top)))) ||
      upper.spans.some(({ height }) => height > 1)
    );
  }
  if (upper.isCaption || [upper, lower].some(({ kinds }) => kinds.includes('number'))) return false;
  const spreads = (column: number): boolean => isUnder(column) && !has(upper, column + 1) && isUnder(column + 1);
  if (skipsValues && (tops.some(spreads) || lower.cells.some((cell) => /^(?:open-ended )?response$/i.test(cell))))
    return true;
  // Left of the first group, a heading may also stand over a second name for the same column.
  return (
    tops.some(
      (column) => spreads(column) && isValue(body.usual[column + 1]) && lower.kinds[column + 1] !== 'missing',
    ) && tops.every((column) => spreads(column) || !isUnder(column) || column < (tops.find(spreads) ?? 0))
  );
}

/** Words over columns of numbers and nothing over any other, as when (kg) and EUR stand under the headings. */
function isUnitsRow(row: Shape | undefined, { usual }: Pattern): boolean {
  if (!row?.kinds.includes('label') || !usual.some((kind) => kind === 'label' || kind === 'date')) return false;
  const isUnit = (column: number): boolean =>
    !isTyped(row.kinds[column]) &&
    usual[column] === 'number' &&
    (row.cells[column] as string).trim().length <= MAX_UNIT_LENGTH;
  return row.filled.every(isUnit);
}

/** How many rows after the header say again what its columns are: a survey's questions and ids, or a translation. */
export function countExplanations(rows: readonly Shape[], end: number): number {
  const header = rows[end - 1] as Shape;
  const squeezed = (text = ''): string => text.toLowerCase().replace(/[\s_]/g, '');
  const isIds = (row: Shape | undefined): boolean =>
    !!row && row.filled.every((column) => row.cells[column]?.startsWith('{"ImportId"'));
  if (isIds(rows[end + 1])) return 2;
  const undated = countUndated(rows, end);
  if (undated > 0) return undated;
  const [row, body] = [rows[end], patternFrom(rows, end + 1)];
  if (!row || isIds(row)) return row ? 1 : 0;
  const named = clashes(row, body);
  const isNames =
    row.gap === 0 &&
    header.filled.every((column) => row.kinds[column] === 'label') &&
    new Set(named.map((column) => row.cells[column])).size === named.length &&
    named.every((column) => body.rows.every(({ kinds }) => kinds[column] !== 'label'));
  const echoes = row.filled.some((column) => squeezed(row.cells[column]) === squeezed(header.cells[column]));
  const isTranslation = [row, header].filter(({ cells }) => /\p{Script=Han}/u.test(cells.join())).length === 1;
  return Number(isNames && named.length >= (echoes ? 1 : isTranslation ? 2 : 4));
}

/** Words in the column of dates, and no value anywhere, as in a logger's rows of units. One alone may label a section. */
function countUndated(rows: readonly Shape[], end: number): number {
  const count = rows.slice(end).findIndex(({ kinds }) => kinds.includes('number'));
  const [between, body] = [rows.slice(end, end + Math.max(0, count)), patternFrom(rows, end + count)];
  const [first] = between;
  const isOfDates = (column: number): boolean => body.usual[column] === 'date' || body.usual[column] === 'year';
  const isUndated =
    first && first.filled.length > 1 && clashes(first, body).some(isOfDates) && clashes(first, body).length > 1;
  return isUndated && between.every((row) => ownValues(row, body).length === 0) ? count : 0;
}

function nameIn(cell: string | undefined): string {
  if (cell === undefined || isBlank(cell)) return '';
  return /^\s*=".*"\s*$|^\t|\t$/.test(cell) ? tidyWhitespace(cell) : cell;
}

/** One for each cell of the header; null where it is blank. */
export function joinHeaders(rows: readonly SheetRow[]): (string | null)[] {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  // A dash stands where a column has no unit.
  const written = rows.map(({ cells }, level) =>
    Array.from({ length: width }, (_, column) => (level > 0 && cells[column] === '-' ? '' : nameIn(cells[column]))),
  );
  const isMerged = rows.some(({ spans }) => spans);
  const levels = written.map((names, level) => {
    const spread = [...names];
    const under = (column: number): string =>
      written.slice(level + 1).findLast((lower) => lower[column])?.[column] ?? '';
    const startsHere = (column: number): boolean => written.slice(0, level + 1).some((upper) => upper[column]);
    let earlier: string[] = [];
    for (const [column, name] of names.entries()) {
      if (name === '' || under(column) === '') continue;
      const merged = rows[level]?.spans?.find((span) => span.column === column)?.width ?? 1;
      // Where no merge says how far a group goes, one that starts as the one before it also ends as that does.
      const isEcho =
        earlier.length > 1 && earlier[0] === under(column) && names.slice(column + 1).every((later) => later === '');
      const end = Math.min(width, column + (isMerged ? merged : isEcho ? earlier.length : width));
      earlier = [under(column)];
      for (let next = column + 1; next < end && under(next) !== '' && !startsHere(next); next++) {
        spread[next] = name;
        earlier.push(under(next));
      }
    }
    return spread;
  });
  return Array.from(
    { length: width },
    (_, column) => [...new Set(levels.flatMap((names) => names[column] || []))].join(' ') || null,
  );
}
