import type { ReactNode } from 'react';
import { Pie, PieChart } from 'recharts';
import { STILL } from './axes.ts';
import type { Point, ViewProps } from './drawing.ts';
import { colour } from './drawing.ts';
import { figureLines, tooltip } from './tooltip.tsx';
import { useWidth } from './use-width.ts';

/** Its labels are in the legend, where none can cover another. */
export default function PieView({ drawing, height, onPick }: ViewProps): ReactNode {
  const [element, width] = useWidth();
  const slices = drawing.points
    .filter(({ row }) => row !== undefined)
    .map((point, index) => ({ ...point, value: point.values[0] ?? 0, fill: colour(index) }));
  return (
    <div ref={element} className="overflow-hidden">
      <PieChart width={width} height={0.75 * height}>
        <Pie
          {...STILL}
          data={slices}
          cursor={onPick && 'pointer'}
          onClick={(_, place) => onPick?.(slices[place], 0)}
          dataKey="value"
          nameKey="label"
          innerRadius="55%"
          outerRadius="95%"
          startAngle={90}
          endAngle={-270}
          stroke="var(--color-page)"
        />
        {tooltip((point: Point) => [point.label, ...figureLines(drawing, point)])}
      </PieChart>
    </div>
  );
}
