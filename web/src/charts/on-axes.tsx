import { scaleUtc } from 'd3-scale';
import type { ReactNode } from 'react';
import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  type DotItemDotProps,
  Line,
  ReferenceLine,
  XAxis,
  YAxis,
} from 'recharts';
import { shownCell } from '../ui/shown.ts';
import { AXIS, numberAxis, STILL, ZERO_LINE } from './axes.ts';
import type { Point, Series, ViewProps } from './drawing.ts';
import { colour } from './drawing.ts';
import { Frame } from './frame.tsx';
import { figureLines, tooltip } from './tooltip.tsx';

const MAX_DOTS = 40;

/** Bars, lines, areas, and bars with a line. */
export default function OnAxes({ drawing, height, onPick }: ViewProps): ReactNode {
  const { chart, x, series, points, axis } = drawing;
  const isBars = chart.type === 'bar' || chart.type === 'horizontalBar';
  const isStacked = !!chart.stacked && chart.type !== 'line' && chart.type !== 'combo';
  const hasNegatives = points.some(({ values }) => values.some((value) => (value ?? 0) < 0));
  // Stacked areas cross each other where a value is negative.
  const hasBars = isBars || (isStacked && hasNegatives);
  const hasSecond = series.some(({ isSecond }) => isSecond) && chart.type !== 'horizontalBar';
  const data = points.map((point, place) => ({ ...point, place }));
  const scaleOf = (isSecond: boolean): object => {
    const places = [...series.keys()].filter((place) => !hasSecond || series[place]?.isSecond === isSecond);
    const tick = hasSecond && places.length === 1 ? { tick: { ...AXIS.tick, fill: colour(places[0] ?? 0) } } : {};
    const ends = points.flatMap(({ values }) => {
      const own = places.map((place) => values[place] ?? 0);
      return isStacked ? [Math.min, Math.max].map((side) => own.reduce((sum, value) => sum + side(0, value), 0)) : own;
    });
    // Two axes have their zeros level.
    const mirrored = hasSecond && hasNegatives ? ends.map((end) => -end) : [];
    return { ...numberAxis(series[places[0] ?? 0]?.format ?? {}, [...ends, ...mirrored]), ...tick };
  };

  function marks({ label, isSecond }: Series, index: number): ReactNode {
    const yAxisId = hasSecond && isSecond ? 'second' : 0;
    const own = { ...STILL, yAxisId, name: label, dataKey: (point: Point) => point.values[index] };
    const stackId = isStacked ? String(yAxisId) : undefined;
    if ((hasBars && yAxisId === 0) || (chart.type === 'combo' && index === 0))
      return (
        <Bar
          key={index}
          {...own}
          stackId={stackId}
          fill={colour(index)}
          maxBarSize={40}
          cursor={onPick && 'pointer'}
          onClick={(bar) => onPick?.(bar.payload, index)}
        />
      );
    const activeDot = onPick
      ? {
          r: 6,
          cursor: 'pointer',
          onClick: (_: unknown, dot: object) => 'index' in dot && onPick(points[Number(dot.index)], index),
        }
      : true;
    // A point between two gaps has no line to show it.
    const isAlone = (place: number): boolean =>
      [-1, 1].every((step) => (points[place + step]?.values[index] ?? null) === null);
    const dot = ({ cx, cy, index: place }: DotItemDotProps): ReactNode =>
      points[place]?.values[index] !== null &&
      (points.length <= MAX_DOTS || isAlone(place)) && (
        <circle {...{ cx, cy }} r={3} fill={colour(index)} className="recharts-line-dot" />
      );
    const curve = { ...own, stroke: colour(index), strokeWidth: 2, dot, activeDot };
    return chart.type === 'area' && yAxisId === 0 ? (
      <Area key={index} {...curve} stackId={stackId} fill={colour(index)} fillOpacity={0.25} />
    ) : (
      <Line key={index} {...curve} />
    );
  }

  const sideways = chart.type === 'horizontalBar' ? 'always' : isBars && !hasSecond ? 'ifCrowded' : 'never';
  const timeText = (time: number): string =>
    shownCell(new Date(time).toISOString().slice(0, 19).replace('T', ' '), { type: 'timestamp' }) ?? '';
  const times =
    axis === 'time' &&
    scaleUtc()
      .domain([points[0]?.at ?? 0, points.at(-1)?.at ?? 0])
      .ticks(4)
      .map(Number);
  return (
    <Frame
      labels={points.map(({ label }) => label)}
      arePeriods={axis !== 'labels'}
      marksPerLabel={isStacked ? 1 : series.length}
      {...{ height, sideways }}
    >
      {({ isSideways, labelAxis, ...size }) => (
        <ComposedChart
          {...size}
          data={data}
          layout={isSideways ? 'vertical' : 'horizontal'}
          stackOffset="sign"
          barGap={0}
          margin={{ top: 8, right: hasSecond ? 0 : 28 }}
        >
          <CartesianGrid stroke="var(--color-line)" vertical={isSideways} horizontal={!isSideways} />
          {isSideways ? (
            <>
              <XAxis {...scaleOf(false)} orientation="top" />
              <YAxis {...labelAxis} />
            </>
          ) : (
            <>
              <XAxis
                name={x.label}
                {...(times
                  ? {
                      ...AXIS,
                      type: 'number',
                      dataKey: 'at',
                      domain: ['dataMin', 'dataMax'],
                      ticks: times,
                      tickFormatter: timeText,
                    }
                  : labelAxis)}
              />
              <YAxis {...scaleOf(false)} width="auto" />
              {hasSecond && <YAxis {...scaleOf(true)} yAxisId="second" orientation="right" width="auto" />}
            </>
          )}
          {tooltip((point: Point) => [point.label, ...figureLines(drawing, point)])}
          <ReferenceLine {...(isSideways ? { x: 0 } : { y: 0 })} stroke={ZERO_LINE} />
          {series.map(marks)}
        </ComposedChart>
      )}
    </Frame>
  );
}
