import { CHART_TYPES, isTimeLike, misfitOf } from './chart-types.ts';
import type { Chart, ChartRequest } from './charts.ts';
import { AppError } from './errors.ts';
import type { QueryResult } from './queries.ts';
import type { Cell } from './tables.ts';
import { isNumeric } from './tables.ts';
import type { Keyed } from './words/say.ts';
import { say } from './words/say.ts';

function refuse(said: Keyed): never {
  throw new AppError('INVALID_CHART', said);
}

/** Only columns are chosen. Every number comes from the result. */
export function drawChart(request: ChartRequest, { columns, rows }: QueryResult, resultId: string | null): Chart {
  const indexOf = (name: string): number => {
    const index = columns.findIndex((column) => column.name === name);
    return index >= 0
      ? index
      : refuse(say('chart.noColumn', { resultId, column: name, columns: columns.map((column) => column.name) }));
  };
  const { type, x, y, series, secondAxis = [] } = request;
  if (
    secondAxis.some((name) => !y.includes(name)) ||
    (secondAxis.length > 0 && y.every((name) => secondAxis.includes(name)))
  )
    refuse(say('chart.secondAxis'));
  for (const name of type === 'scatter' ? [x, ...y] : y) {
    if (!isNumeric(columns[indexOf(name)]?.type ?? 'text')) refuse(say('chart.notNumbers', { column: name }));
  }
  const picked = [x, ...y, ...(series ? [series] : [])].map((name) => [name, indexOf(name)] as const);
  if (rows.length === 0) refuse(say('chart.noRows', { resultId }));

  const flat = {
    ...request,
    data: rows.map((row) => Object.fromEntries(picked.map(([name, index]) => [name, row[index] ?? null]))),
  };
  const chart = series ? pivot(flat, series) : flat;
  const misfit = misfitOf(chart);
  return misfit ? refuse(misfit) : chart;
}

/** Turns one row for each x and series into one row for each x. Nothing is added up. */
function pivot(chart: Chart, series: string): Chart {
  const {
    x,
    y: [measure = '', another],
    data,
  } = chart;
  if (another !== undefined) refuse(say('chart.seriesOfOne'));
  const nameOf = (row: Chart['data'][number]): string => row[series] ?? '(empty)';
  const names = [...new Set(data.map(nameOf))];
  if (names.every(isTimeLike)) names.sort();
  const limit = CHART_TYPES[chart.type].maxSeries;
  if (names.length > limit || names.includes(x)) refuse(say('chart.manySeries', { series, limit }));

  const points = new Map<Cell, Map<string, Cell>>();
  for (const row of data) {
    const point = points.get(row[x] ?? null) ?? new Map<string, Cell>();
    if (point.has(nameOf(row))) refuse(say('chart.sharedPoint', { x, series }));
    points.set(row[x] ?? null, point.set(nameOf(row), row[measure] ?? null));
  }
  const pivoted = [...points].map(([at, point]) =>
    Object.fromEntries([[x, at], ...names.map((name) => [name, point.get(name) ?? null])]),
  );
  return { ...chart, measure, y: names, data: pivoted };
}
