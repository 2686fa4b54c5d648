import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import { isBlank, type Sheet, type SheetRow } from '../sheet.ts';
import { BodyReader } from './body-reader.ts';
import { findHeading } from './heading.ts';
import { headsValues, isNumber, shapeOf } from './shapes.ts';

export type ColumnRange = Pick<ImportOptions, 'firstColumn' | 'lastColumn'>;

/** Past this many, they are the groups of one wide table. */
const MAX_SIDES = 20;

/** The rows that have something in these columns, as if there were no others. Each call goes on from the last. */
function narrowing({ firstColumn = 1, lastColumn }: ColumnRange): (rows: readonly SheetRow[]) => SheetRow[] {
  const start = firstColumn - 1;
  let gap = 0;
  return (rows) =>
    rows.flatMap((row) => {
      const cells = row.cells.slice(start, lastColumn);
      gap += row.gap + 1;
      if (cells.every(isBlank)) return [];
      const spans = row.spans
        ?.filter(({ column }) => column >= start && column < start + cells.length)
        .map((span) => ({ ...span, column: span.column - start }));
      const [units, marks] = [row.units?.slice(start, lastColumn), row.marks?.slice(start, lastColumn)];
      const narrow = { line: row.line, gap: gap - 1, cells, spans: spans?.length ? spans : undefined, units, marks };
      gap = 0;
      return narrow;
    });
}

export function inColumns(sheet: Sheet, range: ColumnRange): Sheet {
  if (range.firstColumn === undefined && range.lastColumn === undefined) return sheet;
  return {
    ...sheet,
    async *batches() {
      const narrow = narrowing(range);
      for await (const { rows, progress } of sheet.batches()) yield { rows: narrow(rows), progress };
    },
  };
}

interface Side {
  names: string[];
  headerLine: number;
  /** Of its rows. */
  lines: number[];
  hasTitle: boolean;
  /** Its first column names its rows, and another holds values. */
  isKeyed: boolean;
}

function sideIn(sample: readonly SheetRow[], range: ColumnRange): Side | undefined {
  const rows = narrowing(range)(sample);
  const heading = findHeading({ rows, passed: 0 }, {});
  const { headerRows, titles, pattern } = heading;
  const header = headerRows.at(-1);
  const names = header?.cells.flatMap((cell) => cell.trim().toLowerCase() || []) ?? [];
  if (!header || names.length < 2 || pattern.used.length < 2) return undefined;
  const [key = 0] = pattern.used;
  const data = new BodyReader(heading, {}).push(rows, true);
  return {
    names,
    headerLine: header.line,
    lines: data.map(({ line }) => line),
    hasTitle: titles.length > 0 || headerRows.length > 1,
    isKeyed: data.length > 1 && !isNumber(pattern.usual[key]) && headsValues(shapeOf(header), pattern),
  };
}

/** An empty column may only set off a group of one table's columns, whose rows must not be torn apart. */
function areTwoTables(left: Side, right: Side, isSpaced: boolean): boolean {
  const isDense = ({ lines }: Side): boolean => (lines.at(-1) ?? 0) - (lines[0] ?? 0) < 1.2 * lines.length;
  const isSameKey = left.names[0] === right.names[0];
  const sharesName = right.names.some((name) => left.names.includes(name));
  const overhang = (right.lines.at(-1) ?? 0) - (left.lines.at(-1) ?? 0);
  const endsApart = Math.abs(overhang) > (sharesName ? 0 : 1) && isDense(overhang > 0 ? left : right);
  const areTitled = left.hasTitle && right.hasTitle;
  if (!right.isKeyed) return isSpaced && isSameKey && endsApart;
  if (!isSpaced) return areTitled;
  return (
    isSameKey ||
    left.headerLine !== right.headerLine ||
    (sharesName && areTitled) ||
    (endsApart && (sharesName || overhang > 0 || areTitled))
  );
}

/** The columns at which another table may start: after an empty one, or where the first name of a header comes again. */
function possibleStarts(sample: readonly SheetRow[]): { column: number; isSpaced: boolean }[] {
  const filled = new Set(sample.flatMap(({ cells }) => cells.flatMap((cell, column) => (isBlank(cell) ? [] : column))));
  const [first = 0, ...others] = [...filled].sort((a, b) => a - b);
  const header = sample.find(({ cells }) => !isBlank(cells[first]) && !isBlank(cells[first + 1]))?.cells;
  return others
    .map((column) => ({ column, isSpaced: !filled.has(column - 1) }))
    .filter(({ column, isSpaced }) => isSpaced || (header && header[column] === header[first]));
}

/** One for each table. Together they take in every column, so that no cell further down is lost. */
export function findSides(sample: readonly SheetRow[]): ColumnRange[] {
  const starts = possibleStarts(sample);
  const ranges: ColumnRange[] = [{}];
  for (const [place, { column, isSpaced }] of starts.length < MAX_SIDES ? starts.entries() : []) {
    const open = ranges.at(-1) as ColumnRange;
    const right = sideIn(sample, { firstColumn: column + 1, lastColumn: starts[place + 1]?.column });
    const left = right && sideIn(sample, { ...open, lastColumn: column });
    if (!left || !areTwoTables(left, right, isSpaced)) continue;
    open.lastColumn = column;
    ranges.push({ firstColumn: column + 1 });
  }
  return ranges;
}
