import type { Chart } from '../../../shared/contracts/charts.ts';
import { t } from '../language/language.ts';
import { withoutMidnight } from '../ui/format.ts';

const COLOURS = '#14998c #6671f0 #e9a020 #e0608f #3aa3e3 #86b33a #a56be0 #e57444 #7a8699 #2f7dc4 #b8894d #c94f4f'.split(
  ' ',
);

export const colour = (index: number): string => COLOURS[index % COLOURS.length] as string;

export interface Point {
  label: string;
  /** Floats, for drawing only. */
  at: number;
  values: (number | null)[];
}

export function pointsOf({ data, x, y }: Chart): Point[] {
  return data.map((row) => ({
    label: withoutMidnight(row[x] ?? t('(empty)', '（空）')),
    at: Number(row[x]),
    values: y.map((name) => (row[name] === null ? null : Number(row[name]))),
  }));
}

/** What each colour stands for, in order. One series needs no legend. */
export function legendOf(chart: Chart): string[] {
  if (chart.type === 'pie') return pointsOf(chart).map(({ label }) => label);
  return chart.y.length > 1 ? chart.y : [];
}

/** The types that can show the same data truthfully. */
export function typesFor(chart: Chart): Chart['type'][] {
  if (chart.type === 'figure' || chart.type === 'scatter') return [];
  const isWhole = chart.y.length === 1 && !chart.series && chart.data.length <= COLOURS.length;
  const canBePie = isWhole && pointsOf(chart).every(({ values }) => (values[0] ?? 0) >= 0);
  return canBePie || chart.type === 'pie' ? ['bar', 'line', 'area', 'pie'] : ['bar', 'line', 'area'];
}
