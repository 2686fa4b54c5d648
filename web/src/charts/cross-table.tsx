import { scaleLinear } from 'd3-scale';
import type { CSSProperties, ReactNode } from 'react';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { BODY_CELL, FIGURE_CELL, Headings, Scroller } from '../ui/cells.tsx';
import { shownCell } from '../ui/shown.ts';
import type { ViewProps } from './drawing.ts';

const SHADES = { above: '20, 153, 140', below: '201, 79, 79' };

/** A pivot table, or with shading, a heatmap. */
export default function CrossTable({ drawing, height, totals: given, onPick }: ViewProps): ReactNode {
  const { chart, x, series, points } = drawing;
  const isHeatmap = chart.type === 'heatmap';
  const totals = isHeatmap ? undefined : given;
  const most = points.reduce((size, { values }) => Math.max(size, ...values.map((value) => Math.abs(value ?? 0))), 0);
  const strength = scaleLinear([0, most || 1], [0.04, 0.6]);
  const shade = (value: number | null = null): CSSProperties | undefined =>
    isHeatmap && value !== null
      ? { background: `rgba(${value < 0 ? SHADES.below : SHADES.above}, ${strength(Math.abs(value))})` }
      : undefined;
  const text = (cell: Cell | undefined, place = 0): string => shownCell(cell, series[place]?.format) ?? '–';
  const all = t('All', '全部');
  return (
    <>
      <Scroller label={chart.title || x.label} style={{ maxHeight: 1.25 * height }} className="rounded-md border">
        <Headings
          labels={[x.label, ...series.map(({ label }) => label), ...(totals?.ofRows ? [all] : [])]}
          figuresFrom={1}
        />
        <tbody>
          {points.map((point, at) => (
            <tr key={at}>
              <th scope="row" title={point.label} className={`${BODY_CELL} text-left font-normal`}>
                {point.label}
              </th>
              {point.cells.map((cell, place) => (
                <td key={place} style={shade(point.values[place])} className={FIGURE_CELL}>
                  {onPick && cell !== null ? (
                    <button type="button" className="hover:underline" onClick={() => onPick(point, place)}>
                      {text(cell, place)}
                    </button>
                  ) : (
                    text(cell, place)
                  )}
                </td>
              ))}
              {totals?.ofRows && (
                <td className={`${FIGURE_CELL} bg-panel font-medium`}>{text(totals.ofRows[point.row ?? -1])}</td>
              )}
            </tr>
          ))}
          {totals && (
            <tr className="sticky bottom-0 bg-panel font-medium paper:static">
              <th scope="row" className={`${BODY_CELL} text-left font-medium`}>
                {all}
              </th>
              {totals.ofSeries.map((cell, place) => (
                <td key={place} className={FIGURE_CELL}>
                  {text(cell, place)}
                </td>
              ))}
              {totals.ofRows && <td className={FIGURE_CELL}>{text(totals.all)}</td>}
            </tr>
          )}
        </tbody>
      </Scroller>
      {!isHeatmap && !totals && (
        <p className="text-xs text-soft">
          {t(
            'It has no totals: only a whole result of Explore tells how its figures combine.',
            '没有合计：只有“探索”的完整结果才能确定这些数字如何汇总。',
          )}
        </p>
      )}
    </>
  );
}
