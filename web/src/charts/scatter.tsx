import type { ReactNode } from 'react';
import { CartesianGrid, Scatter, ScatterChart, XAxis, YAxis } from 'recharts';
import { shorten } from '../../../shared/contracts/text.ts';
import { COLON } from '../language/language.ts';
import { numberAxis, STILL } from './axes.ts';
import type { Point, ViewProps } from './drawing.ts';
import { colour } from './drawing.ts';
import { figureLines, tooltip } from './tooltip.tsx';
import { useWidth } from './use-width.ts';

export default function ScatterView({ drawing, height }: ViewProps): ReactNode {
  const { chart, x, series, points } = drawing;
  const [element, width] = useWidth();
  const name = (value: string): object => ({ value: shorten(value, 40), fill: 'var(--color-soft)', fontSize: 12 });
  const yName = chart.measure ?? series.map(({ label }) => label).join(', ');
  return (
    <div ref={element} style={{ height }} className="overflow-hidden">
      <ScatterChart {...{ width, height }} margin={{ top: 8, right: 28, bottom: 16, left: 8 }}>
        <CartesianGrid stroke="var(--color-line)" />
        <XAxis
          {...numberAxis(
            x.format,
            points.map(({ at }) => at),
            false,
          )}
          dataKey="at"
          label={{ ...name(x.label), position: 'insideBottom', offset: -10 }}
        />
        <YAxis
          {...numberAxis(
            series[0]?.format ?? {},
            points.flatMap(({ values }) => values),
            false,
          )}
          dataKey="value"
          width={72}
          label={{ ...name(yName), angle: -90, position: 'insideLeft', textAnchor: 'middle' }}
        />
        {tooltip((point: Point) => [`${x.label}${COLON}${point.label}`, ...figureLines(drawing, point)])}
        {series.map((_, index) => (
          <Scatter
            key={index}
            {...STILL}
            fill={colour(index)}
            fillOpacity={0.75}
            data={points.flatMap((point) =>
              point.values[index] === null ? [] : { ...point, value: point.values[index] },
            )}
          />
        ))}
      </ScatterChart>
    </div>
  );
}
