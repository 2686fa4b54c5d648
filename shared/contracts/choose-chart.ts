import { CHART_TYPES, isTimeLike } from './chart-types.ts';
import type { ChartSpec } from './charts.ts';
import type { CellFormat } from './format.ts';
import type { QueryResult } from './queries.ts';
import { isNumeric } from './tables.ts';

const MAX_BARS = 200;
const MAX_SERIES = 8;
const MAX_CELLS = 1000;
const LABEL_NAME = /(?:^|_)(?:id|no|code|year|quarter|month|week|day|hour)$|年份?$|月份?$|编号$/i;

/** The chart that a result's shape calls for, if one can show all of it truthfully. A plan knows its `groupCount`. */
export function chooseChart(
  { columns, rows, truncated }: QueryResult,
  formats: readonly CellFormat[],
  groupCount?: number,
): Omit<ChartSpec, 'title'> | null {
  const places = [...columns.keys()];
  const nameAt = (place: number): string => columns[place]?.name ?? '';
  const isNumber = (place: number): boolean => isNumeric(columns[place]?.type ?? 'text');
  const labels = places.filter((place) =>
    groupCount === undefined ? !isNumber(place) || LABEL_NAME.test(nameAt(place)) : place < groupCount,
  );
  const measures = places.filter((place) => isNumber(place) && !labels.includes(place));
  const [first, second] = measures;
  const countOf = (...some: number[]): number =>
    new Set(rows.map((row) => JSON.stringify(some.map((place) => row[place])))).size;
  if (
    first === undefined ||
    truncated ||
    rows.length === 0 ||
    labels.length > 2 ||
    new Set(places.map(nameAt)).size < places.length
  )
    return null;
  const y = [nameAt(first)];
  if (labels.length === 0) {
    if (rows.length === 1) return second === undefined ? { type: 'figure', x: nameAt(first), y } : null;
    return second !== undefined && measures.length === 2
      ? { type: 'scatter', x: nameAt(first), y: [nameAt(second)] }
      : null;
  }
  if (countOf(...labels) < rows.length) return null;

  const isTime = (place: number): boolean => rows.every((row) => row[place] === null || isTimeLike(row[place]));
  const [at = 0, other] = [...labels].sort((a, b) => Number(isTime(b)) - Number(isTime(a)) || countOf(b) - countOf(a));
  const x = nameAt(at);
  const type = isTime(at) && countOf(at) > 3 ? 'line' : 'bar';
  if (type === 'bar' && countOf(at) > MAX_BARS) return null;
  if (other !== undefined) {
    const series = nameAt(other);
    if (rows.some((row) => row[other] === x || row[other] === '(empty)')) return null;
    if (countOf(other) <= MAX_SERIES && (type === 'line' || rows.length <= 60)) return { type, x, y, series };
    return countOf(other) <= CHART_TYPES.heatmap.maxSeries && countOf(at) * countOf(other) <= MAX_CELLS
      ? { type: 'heatmap', x, y, series }
      : null;
  }

  const scaleOf = (place: number): string => `${formats[place]?.style} ${formats[place]?.unit}`;
  const size = (place: number): number => Math.max(0, ...rows.map((row) => Math.abs(Number(row[place]))));
  // A measure of another unit or size would mislead on the first one's axis.
  const alike = measures.filter(
    (place) =>
      scaleOf(place) === scaleOf(first) &&
      (place === first || Math.max(size(place), size(first)) <= 20 * Math.min(size(place), size(first))),
  );
  if (second !== undefined && alike.length === 1 && isTime(at) && countOf(at) > 1)
    return { type: 'combo', x, y: [...y, nameAt(second)], secondAxis: [nameAt(second)] };
  return { type, x, y: alike.slice(0, MAX_SERIES).map(nameAt) };
}
