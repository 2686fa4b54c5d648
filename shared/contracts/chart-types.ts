import type { Chart, ChartType } from './charts.ts';
import type { Cell } from './tables.ts';
import type { Keyed } from './words/say.ts';
import { say } from './words/say.ts';

const MAX_SLICES = 12;
const MAX_COLUMNS = 60;

interface ChartRule {
  name: [english: string, chinese: string];
  /** How many series it can tell apart. */
  maxSeries: number;
  /** Why it could not show this data truthfully. */
  misfit?(chart: Chart): Keyed | undefined;
}

export const isTimeLike = (cell: Cell | undefined): boolean =>
  /^\d{4}-(?:Q[1-4]$|\d\d$|\d\d-\d\d(?: |$))/.test(cell ?? '');
const hasOwnLabels = ({ x, data }: Chart): boolean => new Set(data.map((row) => row[x])).size === data.length;
const unless = (holds: boolean, said: Keyed): Keyed | undefined => (holds ? undefined : said);
const cellsOf = (chart: Chart): Keyed | undefined =>
  unless(hasOwnLabels(chart), say('chart.sharedLabel', { x: chart.x }));

/** Every type. `web/src/charts/views.ts` says how each is drawn, and does not compile if it lacks one. */
export const CHART_TYPES: Record<ChartType, ChartRule> = {
  bar: { name: ['Bars', '柱状图'], maxSeries: MAX_SLICES },
  horizontalBar: { name: ['Horizontal bars', '条形图'], maxSeries: MAX_SLICES },
  line: { name: ['Line', '折线图'], maxSeries: MAX_SLICES },
  area: { name: ['Area', '面积图'], maxSeries: MAX_SLICES },
  combo: {
    name: ['Bars with a line', '柱状图加折线'],
    maxSeries: MAX_SLICES,
    misfit: ({ y }) => unless(y.length > 1, say('chart.comboOfTwo')),
  },
  pie: {
    name: ['Pie', '饼图'],
    maxSeries: MAX_SLICES,
    misfit: ({ y: [measure = '', another], data }) =>
      unless(another === undefined, say('chart.pieOfOne')) ??
      unless(data.length <= MAX_SLICES, say('chart.manySlices', { limit: MAX_SLICES })) ??
      unless(!data.some((row) => row[measure]?.startsWith('-')), say('chart.negativeSlice')),
  },
  scatter: {
    name: ['Scatter', '散点图'],
    maxSeries: MAX_SLICES,
    misfit: ({ x, data }) =>
      unless(
        data.every((row) => !/[^\d.e+-]|^\d+-/.test(row[x] ?? '') || row[x] === 'NaN'),
        say('chart.notNumbers', { column: x }),
      ),
  },
  waterfall: {
    name: ['Waterfall', '瀑布图'],
    maxSeries: MAX_SLICES,
    misfit: ({ y }) => unless(y.length === 1, say('chart.waterfallOfOne')),
  },
  heatmap: {
    name: ['Heatmap', '热力图'],
    maxSeries: MAX_COLUMNS,
    misfit: (chart) => unless(!!chart.series, say('chart.needsSeries')) ?? cellsOf(chart),
  },
  pivot: { name: ['Pivot table', '透视表'], maxSeries: MAX_COLUMNS, misfit: cellsOf },
  figure: {
    name: ['Figure', '数字'],
    maxSeries: MAX_SLICES,
    misfit: ({ y, data }) => unless(data.length * y.length === 1, say('chart.oneFigure')),
  },
  kpi: {
    name: ['Figure with its comparison', '数字及对比'],
    maxSeries: MAX_SLICES,
    misfit(chart) {
      const { x, y, data } = chart;
      const isOverTime = y.length === 1 && hasOwnLabels(chart) && data.every((row) => isTimeLike(row[x]));
      return unless(isOverTime || (data.length === 1 && y.length === 2), say('chart.kpiOfWhat'));
    },
  },
};

export function misfitOf(chart: Chart): Keyed | undefined {
  const { maxSeries: limit, misfit } = CHART_TYPES[chart.type];
  return (
    unless(chart.y.length <= limit, say('chart.manySeries', { series: chart.series ?? '', limit })) ?? misfit?.(chart)
  );
}
