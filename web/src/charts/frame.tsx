// What the plots on axes share.

import { scaleLinear } from 'd3-scale';
import type { ReactNode, RefObject } from 'react';
import { useEffect, useRef, useState } from 'react';
import { Tooltip } from 'recharts';
import type { CellFormat } from '../../../shared/contracts/format.ts';
import { formatShort } from '../../../shared/contracts/format.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { LANGUAGE, t } from '../language/language.ts';
import { shownCell } from '../ui/headings.ts';
import type { Drawing, Point } from './drawing.ts';

export const AXIS = { stroke: 'var(--color-line)', tick: { fill: 'var(--color-soft)', fontSize: 12 }, tickLine: false };
export const STILL = { isAnimationActive: false };
export const ZERO_LINE = 'var(--color-soft)';
const [ROW_HEIGHT, SLANTED_WIDTH, LETTER_WIDTH] = [24, 22, 6.5];
const PAGE_HEIGHT = 1150;

/** In Latin letters, of which a Chinese character is as wide as two. */
const widthOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffff]/g)?.length ?? 0);

/** How many letters all of them start with, short of any digit: 11 must not pass for 1. */
function sharedStart([first = [], ...others]: readonly string[][]): number {
  const at = first.findIndex(
    (letter, place) =>
      /\d/.test(letter) || others.some((other) => other[place] !== letter || other.length === place + 1),
  );
  return Math.max(0, at);
}

/** Long labels lose what they all start with, and then their ends. */
function fitted(labels: readonly string[], room: number): string[] {
  const all = labels.map((label) => [...label.replace(/\s/g, '\u00a0')]);
  const long = all.filter((letters) => widthOf(letters.join('')) > room);
  const shared = long.length > 1 ? sharedStart(long) : 0;
  return all.map((letters) => {
    if (!long.includes(letters)) return letters.join('');
    const rest = shared > 3 ? ['…', ...letters.slice(shared)] : letters;
    return shorten(rest.join(''), Math.floor((rest.length * room) / widthOf(rest.join(''))));
  });
}
const isCrowded = (labels: readonly string[], width: number): boolean =>
  labels.length * (8 + LETTER_WIDTH * Math.max(0, ...labels.map(widthOf))) > width - 80;

export function numberAxis(format: CellFormat, values: readonly (number | null)[], isFromZero = true): object {
  const filled = [...values.filter((value) => value !== null), ...(isFromZero || values.length === 0 ? [0] : [])];
  const [least, most] = [Math.min(...filled), Math.max(...filled)];
  const scale = scaleLinear()
    .domain([least, most > least ? most : least + 1])
    .nice(4);
  const ticks = scale.ticks(4).filter((tick) => Number.isInteger(tick) || !filled.every(Number.isInteger));
  const shortly = (value: number): string => formatShort(value, format, LANGUAGE);
  // Ticks that are close together for their size need all their digits.
  const isClose = most - least < Math.max(most, -least) / 10;
  return {
    ...AXIS,
    type: 'number',
    domain: scale.domain(),
    ticks,
    tickFormatter: isClose ? (value: number) => shownCell(String(value), format) : shortly,
  };
}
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

export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width];
}

/** `linesOf` gives a heading and the lines under it, from the cells themselves and not from their floats. */
export function tooltip<Datum>(linesOf: (datum: Datum) => string[]): ReactNode {
  return (
    <Tooltip
      {...STILL}
      filterNull={false}
      cursor={{ fill: 'var(--color-line)', fillOpacity: 0.4, stroke: 'var(--color-line)' }}
      content={({ payload: [first] }) =>
        first && (
          <div className="max-w-64 rounded-lg border bg-page px-3 py-2 text-xs break-words shadow-sm">
            {linesOf(first.payload).map((line, place) => (
              <p key={place} className="first:font-medium">
                {line}
              </p>
            ))}
          </div>
        )
      }
    />
  );
}

export const figureLines = ({ series }: Drawing, { cells }: Point): string[] =>
  series.map(({ label, format }, place) => `${label}${t(': ', '：')}${shownCell(cells[place], format) ?? '–'}`);
