import { type ComponentProps, type ReactNode, use } from 'react';
import { type Cell, type ColumnType, isNumeric } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { t } from '../language/language.ts';
import { RevealedValues, revealedIn } from '../masks/revealed.ts';

const MAX_SHOWN_LENGTH = 300;

export const HEAD_CELL =
  'sticky top-0 border-b bg-panel px-2 py-2 font-medium break-keep sm:px-3 sm:whitespace-nowrap paper:static paper:px-1.5 paper:break-normal paper:whitespace-normal';
export const BODY_CELL = 'max-w-80 truncate border-b px-2 py-1.5 sm:px-3 paper:px-1.5 paper:whitespace-normal';

export const FIGURE_CELL = `${BODY_CELL} text-right tabular-nums`;

export const TYPE_NAMES: Record<ColumnType, string> = {
  text: t('text', '文本'),
  integer: t('integer', '整数'),
  decimal: t('decimal', '小数'),
  boolean: t('yes/no', '是/否'),
  date: t('date', '日期'),
  timestamp: t('time', '时间'),
};

export function alignment(type: ColumnType): string {
  return isNumeric(type) ? 'text-right tabular-nums' : 'text-left';
}

export function CellText({ cell, showsSpaces }: { cell: Cell; showsSpaces?: boolean }): ReactNode {
  const revealed = use(RevealedValues);
  if (cell === null) return <span className="text-xs text-soft italic">{t('empty', '空')}</span>;
  const text = shorten(revealedIn(cell, revealed), MAX_SHOWN_LENGTH);
  return showsSpaces ? text.replace(/^\s+|\s+$|\s{2,}|[^\S ]|\u200b/g, (spaces) => '·'.repeat(spaces.length)) : text;
}

export function TypeBadge({ type }: { type: ColumnType }): ReactNode {
  const colours = type === 'text' ? 'bg-line text-soft' : 'bg-accent-wash text-accent';
  return (
    <span className={`rounded px-1.5 py-0.5 text-[11px] font-medium whitespace-nowrap ${colours}`}>
      {TYPE_NAMES[type]}
    </span>
  );
}

/** Scrolls both ways, also by keyboard. */
export function Scroller({
  label,
  className = '',
  style,
  children,
}: ComponentProps<'section'> & { label: string }): ReactNode {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
      tabIndex={0}
      style={style}
      className={`relative overflow-auto max-sm:fades-across paper:max-h-none! paper:overflow-visible ${className}`}
    >
      <table className="w-full border-separate border-spacing-0 text-[13px]">{children}</table>
    </section>
  );
}

/** Column headings, of which those from `figuresFrom` on stand over numbers. */
export function Headings({
  labels,
  figuresFrom = labels.length,
}: {
  labels: string[];
  figuresFrom?: number;
}): ReactNode {
  return (
    <thead>
      <tr>
        {labels.map((label, index) => (
          <th key={index} className={`${HEAD_CELL} ${index < figuresFrom ? 'text-left' : 'text-right'}`}>
            {label}
          </th>
        ))}
      </tr>
    </thead>
  );
}
