import type { ReactNode } from 'react';
import type { ColumnProfile, NumberSummary } from '../../../shared/contracts/profile.ts';
import { t } from '../language/language.ts';
import { CellText, TYPE_NAMES, TypeBadge } from '../ui/cells.tsx';
import { formatNumber } from '../ui/format.ts';
import { shownCell } from '../ui/shown.ts';

export function ColumnCard({ column, rowCount }: { column: ColumnProfile; rowCount: number }): ReactNode {
  const { name, type, apparentType, nulls, distinct, estimated, range, numbers, reading } = column;
  const doubtful = column.nullMarkers.count + (reading ? reading.invalid.count + reading.ambiguous.count : 0);
  const share = (count: number): { width: string } => ({ width: `${(100 * count) / Math.max(1, rowCount)}%` });
  return (
    <article aria-label={name} className="min-w-0 space-y-2.5 rounded-lg border p-3">
      <header className="flex items-center gap-2">
        <h3 className="flex-1 font-medium wrap-anywhere">{name}</h3>
        {apparentType !== type && (
          <span className="text-xs text-warn">
            {t('looks like', '像是')} {TYPE_NAMES[apparentType]}
          </span>
        )}
        <TypeBadge type={type} />
      </header>
      <div className="flex h-1.5 overflow-hidden rounded-full bg-line">
        <div className="bg-accent" style={share(rowCount - nulls - doubtful)} />
        {doubtful > 0 && <div className="min-w-1 bg-bad" style={share(doubtful)} />}
      </div>
      <p className="text-xs text-soft">
        {estimated && t('About ', '约 ')}
        {formatNumber(distinct)} {t('distinct', '个不同值')} · {formatNumber(nulls)} {t('empty', '个空值')}
        {doubtful > 0 && ` · ${formatNumber(doubtful)} ${t('doubtful', '个可疑值')}`}
      </p>
      {numbers ? <Histogram bins={numbers.histogram} /> : <TopValues values={column.topValues} />}
      {range && (
        <p className="flex flex-wrap justify-between gap-x-2 text-xs text-soft tabular-nums">
          <span>{range.min}</span>
          {numbers && (
            <span className="text-center">
              {t('mean', '平均')} {shownCell(numbers.mean, { style: 'number' })}
            </span>
          )}
          <span>{range.max}</span>
        </p>
      )}
    </article>
  );
}

function Histogram({ bins }: { bins: NumberSummary['histogram'] }): ReactNode {
  const tallest = Math.max(...bins.map(({ count }) => count));
  return (
    <div role="img" aria-label={t('Histogram', '直方图')} className="flex h-20 items-end gap-0.5 border-b">
      {bins.map(({ from, to, count }, index) => (
        <div
          key={index}
          title={`${formatNumber(from)} – ${formatNumber(to)}: ${formatNumber(count)}`}
          className={`flex-1 rounded-t-sm bg-accent/60 ${count > 0 ? 'min-h-0.5' : ''}`}
          style={{ height: `${(100 * count) / tallest}%` }}
        />
      ))}
    </div>
  );
}

function TopValues({ values }: { values: ColumnProfile['topValues'] }): ReactNode {
  return (
    <ul className="space-y-1 text-xs">
      {values.slice(0, 5).map(({ value, count }, index) => (
        <li key={index} className="flex justify-between gap-3">
          <span className="truncate">
            <CellText cell={value} showsSpaces />
          </span>
          <span className="text-soft tabular-nums">{formatNumber(count)}</span>
        </li>
      ))}
    </ul>
  );
}
