import type { ReactNode } from 'react';
import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  Legend,
  Line,
  Pie,
  PieChart,
  ResponsiveContainer,
  Scatter,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import type { Chart } from '../../../shared/contracts/charts.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { compactNumber, groupDigits, withoutMidnight } from '../ui/format.ts';

const COLOURS = [
  '#14998c',
  '#6671f0',
  '#e9a020',
  '#e0608f',
  '#3aa3e3',
  '#86b33a',
  '#a56be0',
  '#e57444',
  '#7a8699',
  '#2f7dc4',
  '#b8894d',
  '#c94f4f',
];
const AXIS = { stroke: 'var(--color-line)', tick: { fill: 'var(--color-soft)', fontSize: 12 }, tickLine: false };
const STILL = { isAnimationActive: false };

interface Point {
  label: string;
  /** Floats, for drawing only. */
  at: number;
  values: (number | null)[];
}

const colour = (index: number): string => COLOURS[index % COLOURS.length] as string;
const legendText = (text: string): ReactNode => <span className="text-xs text-ink">{text}</span>;

const tooltip = (
  <Tooltip
    formatter={(value) => Number(value).toLocaleString(undefined, { maximumFractionDigits: 6 })}
    contentStyle={{ background: 'var(--color-page)', borderColor: 'var(--color-line)', borderRadius: 8 }}
  />
);

export function ChartView({ chart }: { chart: Chart }): ReactNode {
  const points = chart.data.map(
    (row): Point => ({
      label: withoutMidnight(row[chart.x] ?? '(empty)'),
      at: Number(row[chart.x]),
      values: chart.y.map((name) => (row[name] === null ? null : Number(row[name]))),
    }),
  );
  return (
    <figure aria-label={chart.title} data-chart={chart.type} className="rounded-lg border p-3">
      <figcaption className="mb-2 font-medium">{chart.title}</figcaption>
      {chart.type === 'figure' ? (
        <p className="text-3xl font-semibold tabular-nums">{groupDigits(chart.data[0]?.[chart.y[0] ?? ''] ?? '–')}</p>
      ) : (
        <ResponsiveContainer height={270}>
          {chart.type === 'pie' ? shares(points) : onAxes(chart, points)}
        </ResponsiveContainer>
      )}
    </figure>
  );
}

function shares(points: Point[]): ReactNode {
  const slices = points.map(({ label, values }, index) => ({ label, value: values[0] ?? 0, fill: colour(index) }));
  return (
    <PieChart>
      <Pie
        {...STILL}
        data={slices}
        dataKey="value"
        nameKey="label"
        innerRadius="45%"
        outerRadius="76%"
        startAngle={90}
        endAngle={-270}
        stroke="var(--color-page)"
        labelLine={false}
        fontSize={12}
        label={({ percent = 0 }) => (percent < 0.025 ? '' : `${(100 * percent).toFixed(1)}%`)}
      />
      <Legend formatter={legendText} itemSorter={null} iconType="circle" iconSize={8} />
      {tooltip}
    </PieChart>
  );
}

function onAxes({ type, y, stacked }: Chart, points: Point[]): ReactNode {
  // Long names are easier to read beside their bars than under them.
  const isSideways = type === 'bar' && points.length <= 12 && points.some(({ label }) => label.length > 10);
  const labels = {
    ...AXIS,
    type: 'category',
    dataKey: 'label',
    tickFormatter: (label: string) => shorten(label, 30),
  } as const;
  const measures = { ...AXIS, type: 'number', tickFormatter: (value: number) => compactNumber(value) } as const;
  return (
    <ComposedChart data={points} layout={isSideways ? 'vertical' : 'horizontal'} margin={{ top: 8, right: 24 }}>
      <CartesianGrid stroke="var(--color-line)" vertical={isSideways} horizontal={!isSideways} />
      <XAxis
        {...(type === 'scatter'
          ? { ...measures, dataKey: 'at', domain: ['auto', 'auto'] }
          : isSideways
            ? measures
            : labels)}
      />
      <YAxis {...(isSideways ? { ...labels, interval: 0 } : measures)} width="auto" />
      {tooltip}
      {y.length > 1 && <Legend formatter={legendText} />}
      {y.map((name, index) => {
        const series = { ...STILL, name, dataKey: (point: Point) => point.values[index] };
        const stackId = stacked ? 'all' : undefined;
        if (type === 'bar')
          return (
            <Bar
              key={name}
              {...series}
              stackId={stackId}
              fill={colour(index)}
              maxBarSize={40}
              radius={stacked ? 0 : 3}
            />
          );
        if (type === 'area')
          return (
            <Area
              key={name}
              {...series}
              stackId={stackId}
              stroke={colour(index)}
              fill={colour(index)}
              fillOpacity={0.25}
            />
          );
        if (type === 'scatter') return <Scatter key={name} {...series} fill={colour(index)} />;
        return <Line key={name} {...series} stroke={colour(index)} strokeWidth={2} dot={points.length <= 40} />;
      })}
    </ComposedChart>
  );
}
