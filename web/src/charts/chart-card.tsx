import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Suspense, use, useRef, useState } from 'react';
import { CHART_TYPES } from '../../../shared/contracts/chart-types.ts';
import type { Chart, ChartType } from '../../../shared/contracts/charts.ts';
import type { ColumnHeading, QueryResult, Totals } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { RevealedValues, revealedChart } from '../masks/revealed.ts';
import { saveCsv } from '../ui/files.ts';
import { Menu } from '../ui/menu.tsx';
import { Card } from '../ui/page.tsx';
import type { Point } from './drawing.ts';
import { colour, drawingOf } from './drawing.ts';
import { cellOfMark, totalsFor } from './result-cells.ts';
import { savePng } from './save-png.ts';
import { typesFor, VIEWS } from './views.ts';

const HEIGHTS = [160, 272, 440];

interface ChartProps {
  chart: Chart;
  /** What it was drawn from, where that is at hand. */
  result?: Pick<QueryResult, 'columns' | 'rows'>;
  headings?: ColumnHeading[];
  totals?: Totals;
  /** The one that the user chose. It is passed over if it cannot show this data. */
  type?: string | null;
  onType?(type: ChartType): void;
  /** From 1 to 3. */
  height?: number;
  /** Given the type that is showing. */
  actions?(type: ChartType): ReactNode;
  /** Given the result's cell that a mark was drawn from. */
  onPick?(row: Cell[], column: number): void;
  children?: ReactNode;
}

export function ChartCard({
  chart,
  result = { columns: [], rows: [] },
  headings,
  totals,
  height = 2,
  actions,
  onPick,
  onType,
  children,
  ...chosen
}: ChartProps): ReactNode {
  const { columns } = result;
  const plot = useRef<HTMLDivElement>(null);
  const given = revealedChart(chart, use(RevealedValues));
  const types = typesFor(drawingOf(given, columns, headings));
  const type = types.find((one) => one === chosen.type) ?? given.type;
  const drawing = drawingOf({ ...given, type }, columns, headings);
  const { View, icon, legendOf } = VIEWS[type];
  const { title, x, data } = given;
  const legend = legendOf?.(drawing) ?? [];
  const asPng = (): unknown => {
    const svg = plot.current?.querySelector('svg');
    return svg && savePng(svg, title, legend);
  };
  const rows = drawing.points.flatMap(({ row, cells }) =>
    row === undefined ? [] : [[data[row]?.[x] ?? null, ...cells]],
  );
  const downloads = [
    (!!legendOf || type === 'waterfall') && { label: t('Picture (PNG)', '图片（PNG）'), run: asPng },
    {
      label: t('Data (CSV)', '数据（CSV）'),
      run: () =>
        saveCsv(
          title,
          [drawing.x, ...drawing.series].map(({ label }) => label),
          rows,
        ),
    },
  ];
  const tools = (
    <>
      {onType && types.length > 1 && (
        <Menu
          label={t('Chart type', '图表类型')}
          icon={icon}
          items={types.map((other) => ({
            label: t(...CHART_TYPES[other].name),
            icon: VIEWS[other].icon,
            run: () => onType(other),
          }))}
        />
      )}
      <Menu label={t('Download', '下载')} icon={Download} items={downloads} />
      {actions?.(type)}
    </>
  );
  const pixels = HEIGHTS[height - 1] ?? 272;
  function pick(point: Point | undefined, series: number): void {
    const cell = point?.row !== undefined && cellOfMark(chart, result, point.row, series);
    if (cell) onPick?.(cell.row, cell.column);
  }
  return (
    <Card title={title} actions={tools}>
      <div ref={plot} className="space-y-2">
        <Suspense fallback={<div style={{ height: pixels }} aria-busy />}>
          <View
            drawing={drawing}
            height={pixels}
            totals={totals && totalsFor(given, columns, totals)}
            onPick={onPick && pick}
          />
        </Suspense>
      </div>
      {legend.length > 0 && (
        <ul className="flex flex-wrap justify-center gap-x-4 gap-y-1 text-xs">
          {legend.map((name, index) => (
            <li key={index} className="flex max-w-full items-center gap-1.5">
              <span className="size-2 shrink-0 rounded-full" style={{ background: colour(index) }} />
              <span className="truncate">{name}</span>
            </li>
          ))}
        </ul>
      )}
      {type === 'pie' && (
        <p className="text-center text-xs text-soft">
          {t('Percentages are of these slices together.', '百分比以图中各块之和为基数。')}
        </p>
      )}
      {drawing.notes.length > 0 && <p className="text-xs text-warn">{drawing.notes.join(' ')}</p>}
      {children}
    </Card>
  );
}

/** Keeps the chosen type in this browser, for a chart that has no other place to keep it. */
export function RememberingChartCard({ storageKey, ...props }: ChartProps & { storageKey: string }): ReactNode {
  const key = `chart ${storageKey}`;
  const [type, setType] = useState(localStorage.getItem(key));
  const choose = (next: ChartType): void => {
    localStorage.setItem(key, next);
    setType(next);
  };
  return <ChartCard {...props} type={type} onType={choose} />;
}
