import { scaleLinear } from 'd3-scale';
import type { CellFormat } from '../../../shared/contracts/format.ts';
import { formatShort } from '../../../shared/contracts/format.ts';
import { LANGUAGE } from '../language/language.ts';
import { shownCell } from '../ui/shown.ts';

export const AXIS = { stroke: 'var(--color-line)', tick: { fill: 'var(--color-soft)', fontSize: 12 }, tickLine: false };
export const STILL = { isAnimationActive: false };
export const ZERO_LINE = 'var(--color-soft)';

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
