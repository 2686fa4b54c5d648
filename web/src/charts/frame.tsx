import type { ReactNode } from 'react';
import { t } from '../language/language.ts';
import { AXIS } from './axes.ts';
import { fitted, widthOf } from './fit-labels.ts';
import { useWidth } from './use-width.ts';

const [ROW_HEIGHT, SLANTED_WIDTH, LETTER_WIDTH] = [24, 22, 6.5];
const PAGE_HEIGHT = 1150;

const isCrowded = (labels: readonly string[], width: number): boolean =>
  labels.length * (8 + LETTER_WIDTH * Math.max(0, ...labels.map(widthOf))) > width - 80;

interface Layout {
  isSideways: boolean;
  labelAxis: object;
  width: number;
  height: number;
}

interface FrameProps {
  labels: string[];
  height: number;
  /** Only periods may go without their labels, which can be told from their neighbours'. */
  arePeriods: boolean;
  sideways: 'always' | 'ifCrowded' | 'never';
  marksPerLabel?: number;
  children(layout: Layout): ReactNode;
}

/** Gives every label room: beside its bar, or slanted, and scrolling if need be. */
export function Frame({ labels, height, arePeriods, sideways, marksPerLabel = 1, children }: FrameProps): ReactNode {
  const [element, width] = useWidth();
  const isTight = !arePeriods && isCrowded(labels, width);
  const isSideways = sideways === 'always' || (sideways === 'ifCrowded' && isTight);
  const room = isSideways ? Math.min(44, (0.4 * width) / LETTER_WIDTH) : 18;
  const texts = fitted(labels, isTight || isSideways ? room : 99);
  const longest = Math.max(0, ...texts.map(widthOf)) * LETTER_WIDTH;
  // Paper cannot be scrolled, so there the labels are thinned out.
  const isPaper = 'paper' in document.documentElement.dataset;
  const scrolls = isTight && !isSideways && !isPaper;
  const tall = Math.min(
    isPaper ? PAGE_HEIGHT : Number.POSITIVE_INFINITY,
    labels.length * Math.max(ROW_HEIGHT, 8 + 8 * marksPerLabel),
  );
  const needed = labels.length * (isTight ? SLANTED_WIDTH - 6 : longest + 12);
  const labelAxis = {
    ...AXIS,
    type: 'category',
    dataKey: 'place',
    tickFormatter: (place: number) => texts[place],
    interval: scrolls
      ? 0
      : Math.max(0, Math.ceil(isSideways ? (14 * labels.length) / tall : needed / (width - 70)) - 1),
    ...(isSideways
      ? { width: longest + 20 }
      : isTight && { angle: -45, textAnchor: 'end', height: 20 + 0.72 * longest, padding: { left: 24 } }),
  };
  const size = isSideways
    ? { width, height: Math.max(height, 40 + tall) }
    : { width: scrolls ? Math.max(width, 80 + labels.length * SLANTED_WIDTH) : width, height };
  const isCut = width > 0 && (size.width > width || size.height > 1.5 * height);
  return (
    <>
      <div
        ref={element}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
        tabIndex={0}
        style={{ maxHeight: 1.5 * height, minHeight: height }}
        className={`paper:max-h-none! ${isSideways ? 'overflow-x-hidden overflow-y-auto' : 'overflow-x-auto overflow-y-hidden'}`}
      >
        {width > 0 && children({ isSideways, labelAxis, ...size })}
      </div>
      {isCut && (
        <p className="text-xs text-soft paper:hidden">
          {t(`Scroll to see all ${labels.length}.`, `滚动可查看全部 ${labels.length} 项。`)}
        </p>
      )}
    </>
  );
}
