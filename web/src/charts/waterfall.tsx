import Big from 'big.js';
import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ReferenceLine, XAxis, YAxis } from 'recharts';
import type { CellFormat } from '../../../shared/contracts/format.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { t } from '../language/language.ts';
import { shownChange } from '../ui/shown.ts';
import { numberAxis, STILL, ZERO_LINE } from './axes.ts';
import type { ViewProps } from './drawing.ts';
import { colour } from './drawing.ts';
import { Frame } from './frame.tsx';
import { tooltip } from './tooltip.tsx';

const [UP, DOWN, WHOLE] = [colour(0), colour(11), colour(8)];

interface StepsProps {
  steps: { label: string; amount: Cell }[];
  format: CellFormat;
  /** Of the last bar, which is their sum. */
  totalLabel: string;
  height: number;
  arePeriods?: boolean;
  onPick?(place: number): void;
}

export function Waterfall({ steps, format, totalLabel, height, arePeriods = false, onPick }: StepsProps): ReactNode {
  let level = new Big(0);
  const bars = steps.map(({ label, amount }) => {
    const from = level;
    level = level.plus(Number.isFinite(Number(amount)) ? (amount ?? 0) : 0);
    return { label, amount, span: [from.toNumber(), level.toNumber()], fill: level.lt(from) ? DOWN : UP };
  });
  const data = [...bars, { label: totalLabel, amount: level.toFixed(), span: [0, level.toNumber()], fill: WHOLE }].map(
    (bar, place) => ({ ...bar, place }),
  );
  const scale = numberAxis(
    format,
    data.flatMap(({ span }) => span),
  );
  const labels = data.map(({ label }) => label);
  return (
    <Frame {...{ labels, height }} arePeriods={arePeriods && labels.length > 40} sideways="ifCrowded">
      {({ isSideways, labelAxis, ...size }) => (
        <BarChart {...size} data={data} layout={isSideways ? 'vertical' : 'horizontal'} margin={{ top: 8, right: 28 }}>
          <CartesianGrid stroke="var(--color-line)" vertical={isSideways} horizontal={!isSideways} />
          <XAxis {...(isSideways ? { ...scale, orientation: 'top' } : labelAxis)} />
          <YAxis {...(isSideways ? labelAxis : { ...scale, width: 'auto' })} />
          {tooltip(({ label, amount }: (typeof data)[number]) => [
            label,
            amount === null ? '–' : shownChange(amount, format),
          ])}
          <ReferenceLine {...(isSideways ? { x: 0 } : { y: 0 })} stroke={ZERO_LINE} />
          <Bar
            {...STILL}
            dataKey="span"
            maxBarSize={48}
            cursor={onPick && 'pointer'}
            onClick={(bar) => onPick?.(bar.payload.place)}
          />
        </BarChart>
      )}
    </Frame>
  );
}

export default function WaterfallView({ drawing: { points, series, axis }, height, onPick }: ViewProps): ReactNode {
  return (
    <Waterfall
      steps={points.map(({ label, cells: [amount = null] }) => ({ label, amount }))}
      format={series[0]?.format ?? {}}
      totalLabel={t('Total of these', '以上合计')}
      arePeriods={axis === 'periods'}
      height={height}
      onPick={onPick && ((place) => onPick(points[place], 0))}
    />
  );
}
