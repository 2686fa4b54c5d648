import type { Chart } from '../../../shared/contracts/charts.ts';
import type { QueryResult, Totals } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import type { ChartTotals } from './drawing.ts';

// From a chart's marks back to the result that it was drawn from.

/** The row and the column of the result that one mark of its chart was drawn from. */
export function cellOfMark(
  { x, y, series, measure, data }: Chart,
  { columns, rows }: Pick<QueryResult, 'columns' | 'rows'>,
  point: number,
  line: number,
): { row: Cell[]; column: number } | undefined {
  const placeOf = (name: string | undefined): number => columns.findIndex((column) => column.name === name);
  const row = rows.find(
    (cells) => cells[placeOf(x)] === data[point]?.[x] && (!series || (cells[placeOf(series)] ?? '(empty)') === y[line]),
  );
  return row && { row, column: placeOf(series ? measure : y[line]) };
}

/** A plan's totals, laid along its chart. */
export function totalsFor(
  { x, y, series, measure, data }: Chart,
  columns: QueryResult['columns'],
  { byGroup, all }: Totals,
): ChartTotals | undefined {
  const placeOf = (name: string | undefined): number => columns.findIndex((column) => column.name === name);
  const groups = columns.length - all.length;
  if (groups !== (series ? 2 : 1) || placeOf(x) >= groups || placeOf(series) >= groups) return undefined;
  if (!series) return { ofSeries: y.map((name) => all[placeOf(name) - groups] ?? null) };
  const place = placeOf(measure) - groups;
  const totalIn = (name: string, isIt: (label: Cell) => boolean): Cell =>
    byGroup[placeOf(name)]?.find(([label = null]) => isIt(label))?.[1 + place] ?? null;
  return {
    ofRows: data.map((row) => totalIn(x, (label) => label === row[x])),
    ofSeries: y.map((name) => totalIn(series, (label) => (label ?? '(empty)') === name)),
    all: all[place] ?? null,
  };
}
