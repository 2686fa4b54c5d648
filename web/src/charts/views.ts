import type { LucideIcon } from 'lucide-react';
import {
  ChartArea,
  ChartBar,
  ChartColumn,
  ChartGantt,
  ChartLine,
  ChartNoAxesCombined,
  ChartPie,
  ChartScatter,
  Grid3x3,
  Hash,
  Sheet,
  TrendingUp,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { lazy } from 'react';
import { misfitOf } from '../../../shared/contracts/chart-types.ts';
import type { ChartType } from '../../../shared/contracts/charts.ts';
import { chartTypeSchema } from '../../../shared/contracts/charts.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { t } from '../language/language.ts';
import { shownCell } from '../ui/shown.ts';
import type { Drawing, ViewProps } from './drawing.ts';
import FigureView from './figures.tsx';

interface ChartView {
  icon: LucideIcon;
  View: ComponentType<ViewProps>;
  /** What each colour stands for, in order. */
  legendOf?(drawing: Drawing): string[];
  /** Whether to offer it in place of another type that fits too. */
  suits?(drawing: Drawing): boolean;
}

const OnAxes = lazy(() => import('./on-axes.tsx'));
const CrossTable = lazy(() => import('./cross-table.tsx'));

const ofSeries = ({ series, chart }: Drawing): string[] =>
  series.length > 1 || chart.series
    ? series.map(({ label, isSecond }) => (isSecond ? label + t(' (right axis)', '（右轴）') : label))
    : [];

function ofSlices({ points, series: [measure] }: Drawing): string[] {
  const slices = points.filter(({ row }) => row !== undefined);
  const whole = slices.reduce((sum, { values }) => sum + (values[0] ?? 0), 0);
  return slices.map(({ label, cells, values }) => {
    const share = whole > 0 && cells[0] !== null ? ` · ${((100 * (values[0] ?? 0)) / whole).toFixed(1)}%` : '';
    return `${shorten(label, 24)} · ${shownCell(cells[0], measure?.format) ?? '–'}${share}`;
  });
}

const isInOrder = ({ axis, x }: Drawing): boolean => axis !== 'labels' || (!!x.format.type && x.format.type !== 'text');
const isOfOneScale = ({ series }: Drawing): boolean => !series.some(({ isSecond }) => isSecond);
const isOfParts = ({ series, chart }: Drawing): boolean =>
  !chart.series && series.every(({ format }) => format.addsUp !== false);

export const VIEWS: Record<ChartType, ChartView> = {
  bar: { icon: ChartColumn, View: OnAxes, legendOf: ofSeries },
  horizontalBar: { icon: ChartBar, View: OnAxes, legendOf: ofSeries, suits: isOfOneScale },
  line: { icon: ChartLine, View: OnAxes, legendOf: ofSeries, suits: isInOrder },
  area: { icon: ChartArea, View: OnAxes, legendOf: ofSeries, suits: isInOrder },
  combo: { icon: ChartNoAxesCombined, View: OnAxes, legendOf: ofSeries, suits: ({ chart }) => !chart.series },
  pie: { icon: ChartPie, View: lazy(() => import('./pie.tsx')), legendOf: ofSlices, suits: isOfParts },
  scatter: {
    icon: ChartScatter,
    View: lazy(() => import('./scatter.tsx')),
    legendOf: ofSeries,
    suits: ({ x }) => x.format.type === 'decimal',
  },
  waterfall: { icon: ChartGantt, View: lazy(() => import('./waterfall.tsx')), suits: isOfParts },
  heatmap: { icon: Grid3x3, View: CrossTable },
  pivot: { icon: Sheet, View: CrossTable },
  figure: { icon: Hash, View: FigureView },
  kpi: { icon: TrendingUp, View: FigureView },
};

/** The types that can show the same data truthfully. */
export function typesFor(drawing: Drawing): ChartType[] {
  const { chart } = drawing;
  if (chart.y.includes(chart.x)) return [];
  return chartTypeSchema.options.filter(
    (type) => type === chart.type || (!misfitOf({ ...chart, type }) && (VIEWS[type].suits?.(drawing) ?? true)),
  );
}
