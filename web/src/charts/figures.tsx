import Big from 'big.js';
import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { shownCell, shownChange } from '../ui/shown.ts';
import type { ViewProps } from './drawing.ts';

/** One figure, or one beside the period before it or a second column. */
export default function FigureView({ drawing: { chart, series, points, axis }, onPick }: ViewProps): ReactNode {
  const [first, second] = series;
  const format = first?.format ?? {};
  const last = points.at(-1);
  const earlier = axis === 'periods' ? points.at(-2) : undefined;
  const [value = null, against = null] = [last?.cells[0], second ? last?.cells[1] : earlier?.cells[0]];
  const label = second?.label ?? earlier?.label;
  const text = shownCell(value, format) ?? '–';

  function comparison(): string {
    if (!label) return t('There is no period before it to compare with.', '没有可以对比的上一期。');
    if (value === null || against === null || !Number.isFinite(Number(value) - Number(against)))
      return t(`There is no figure to compare for ${label}.`, `${label} 没有可以对比的数字。`);
    const change = new Big(value).minus(against);
    const isShare = format.style === 'percent' || format.style === 'points';
    const percent =
      isShare || Number(against) <= 0
        ? ''
        : ` (${change.gt(0) ? '+' : ''}${shownCell(change.div(against).toFixed(), { style: 'percent' })})`;
    const [moved, was] = [
      shownChange(change.toFixed(), format) + percent,
      shownCell(against, second?.format ?? format),
    ];
    return `${['▼ ', '', '▲ '][change.cmp(0) + 1]}${t(`${moved} against ${was} for ${label}`, `${moved}，对比 ${label} 的 ${was}`)}`;
  }
  return (
    <div className="space-y-1">
      {chart.type === 'kpi' && <p className="text-soft">{second ? first?.label : last?.label}</p>}
      <p className="text-[clamp(1.25rem,14cqw,2.25rem)] leading-tight font-semibold break-words tabular-nums">
        {onPick ? (
          <button type="button" className="max-w-full text-left hover:underline" onClick={() => onPick(last, 0)}>
            {text}
          </button>
        ) : (
          text
        )}
      </p>
      {chart.type === 'kpi' && <p>{comparison()}</p>}
    </div>
  );
}
