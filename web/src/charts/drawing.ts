import type { Chart } from '../../../shared/contracts/charts.ts';
import type { CellFormat } from '../../../shared/contracts/format.ts';
import { formatsOf } from '../../../shared/contracts/format.ts';
import type { ColumnHeading, QueryResult } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { listed, t } from '../language/language.ts';
import { count } from '../ui/format.ts';
import { EMPTY_GROUP, headingText, shownCell } from '../ui/shown.ts';
import type { Timeline } from './time-axis.ts';
import { periodsBetween, timelineOf } from './time-axis.ts';

const COLOURS = '#14998c #6671f0 #e9a020 #e0608f #3aa3e3 #86b33a #a56be0 #e57444 #7a8699 #2f7dc4 #b8894d #c94f4f'.split(
  ' ',
);

export const colour = (index: number): string => COLOURS[index % COLOURS.length] as string;

export interface Series {
  label: string;
  format: CellFormat;
  isSecond: boolean;
}

export interface Point {
  label: string;
  /** Its place in the chart's data. A period with no row has none. */
  row?: number;
  cells: Cell[];
  /** Floats, for drawing only. */
  at: number;
  values: (number | null)[];
}

/** A chart's data in the order, the words and the formats that it is shown in. */
export interface Drawing {
  chart: Chart;
  x: Series;
  series: Series[];
  points: Point[];
  /** `periods` are evenly spaced, with a place for each that has no row. */
  axis: 'labels' | 'periods' | 'time';
  notes: string[];
}

export interface ViewProps {
  drawing: Drawing;
  height: number;
  totals?: ChartTotals;
  onPick?(point: Point | undefined, series: number): void;
}

/** By the place in the chart's data, and among its series. */
export interface ChartTotals {
  ofRows?: Cell[];
  ofSeries: Cell[];
  all?: Cell;
}

export function drawingOf(chart: Chart, columns: QueryResult['columns'], headings?: readonly ColumnHeading[]): Drawing {
  const { type, data, y, series: splitBy, secondAxis = [] } = chart;
  const formats = formatsOf(columns, headings);
  const named = (name: string, otherwise: CellFormat): Series => {
    const place = columns.findIndex((column) => column.name === name);
    return {
      label: headingText(headings?.[place]) || name,
      format: formats[place] ?? otherwise,
      isSecond: !splitBy && secondAxis.includes(name),
    };
  };
  const x = named(chart.x, {});
  const split = splitBy && named(splitBy, {}).format;
  const timeline = split && timelineOf(y, splitBy, split.grain);
  const periods = timeline && !timeline.areSamples && timeline;
  const series = y.map((name, place): Series => {
    const own = named(splitBy ? (chart.measure ?? columns.at(-1)?.name ?? '') : name, { type: 'decimal' });
    const label = !splitBy
      ? own.label
      : name === '(empty)'
        ? EMPTY_GROUP
        : (shownCell(periods ? periods.starts[place] : name, { ...split, ...(periods && { grain: periods.grain }) }) ??
          '');
    return { ...own, label, format: { ...own.format, style: own.format.style ?? 'number' } };
  });
  const points = data.map((row, place): Point => {
    const cells = y.map((name) => row[name] ?? null);
    const label = shownCell(row[chart.x], x.format) ?? EMPTY_GROUP;
    return { label, row: place, cells, at: floatOf(row[chart.x] ?? null) ?? Number.NaN, values: cells.map(floatOf) };
  });
  const drawing: Drawing = { chart, x, series, points, axis: 'labels', notes: [] };
  if (type === 'scatter')
    return keeping(drawing, ({ at, values }) => !Number.isNaN(at) && values.some((value) => value !== null));
  const overDates = timelineOf(
    data.map((row) => row[chart.x] ?? null),
    chart.x,
    x.format.grain,
  );
  if (overDates) return overTime(drawing, overDates);
  const isCurve = (type === 'line' || type === 'area') && x.format.type && isNumeric(x.format.type);
  return isCurve ? { ...drawing, points: points.toSorted((a, b) => a.at - b.at) } : drawing;
}

const floatOf = (cell: Cell): number | null => (cell !== null && Number.isFinite(Number(cell)) ? Number(cell) : null);

function keeping(drawing: Drawing, isKept: (point: Point) => boolean): Drawing {
  const points = drawing.points.filter(isKept);
  const left = count(drawing.points.length - points.length, 'row');
  const note = t(`Not drawn, for an empty value: ${left}.`, `有 ${left}因含空值而没有绘制。`);
  return { ...drawing, points, notes: points.length < drawing.points.length ? [note] : [] };
}

function overTime(unsorted: Drawing, { grain, starts, areSamples }: Timeline): Drawing {
  const { chart, series } = unsorted;
  const format: CellFormat = { grain, type: grain ? 'date' : 'timestamp' };
  const startOf = ({ row }: Point): string | null => starts[row ?? -1] ?? null;
  const isCurve = chart.type === 'line' || chart.type === 'area' || chart.type === 'combo';
  const drawing = keeping(unsorted, (point) => !isCurve || startOf(point) !== null);
  const at = (start: string): Pick<Point, 'label' | 'at'> => ({
    label: shownCell(start, format) ?? '',
    at: Date.parse(start.length > 10 ? `${start.replace(' ', 'T')}Z` : start),
  });
  const dated = drawing.points
    .flatMap((point) =>
      startOf(point) === null
        ? []
        : { ...point, ...at(startOf(point) ?? ''), ...(areSamples && { label: point.label }) },
    )
    .sort((a, b) => a.at - b.at);
  const undated = drawing.points.filter((point) => startOf(point) === null);
  const days = dated.flatMap((point) => startOf(point) ?? []);
  const periods = grain && periodsBetween(days[0] ?? '', days.at(-1) ?? '', grain);
  const x = { ...drawing.x, format };
  // A few far-flung days, as of a ranking, would be hairlines among the empty ones.
  if (!periods || (!isCurve && chart.type !== 'kpi' && periods.length > Math.max(36, 4 * dated.length)))
    return {
      ...drawing,
      x,
      points: [...dated, ...undated],
      axis: isCurve && chart.type !== 'combo' ? 'time' : 'labels',
    };

  const taken = new Set(days);
  const nothing = series.map(() => null);
  const missing = periods.flatMap((day) => (taken.has(day) ? [] : { ...at(day), cells: nothing, values: nothing }));
  const named = listed(missing.slice(0, 3).map(({ label }) => label));
  const more = missing.length > 3 ? t(` and ${missing.length - 3} more`, ` 等 ${missing.length} 个期间`) : '';
  const notes =
    missing.length > 0 && chart.type !== 'kpi' ? [t(`No rows for ${named}${more}.`, `${named}${more}没有数据。`)] : [];
  const points = [...[...dated, ...missing].sort((a, b) => a.at - b.at), ...undated];
  return { ...drawing, x, points, axis: 'periods', notes: [...drawing.notes, ...notes] };
}
