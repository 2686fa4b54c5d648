// How a cell is written for people: in the grid, a result, a chart, a sentence or a workbook.

import Big from 'big.js';
import { picking } from './plan-text.ts';
import type { Grain } from './plans.ts';
import type { ColumnHeading, QueryResult } from './queries.ts';
import type { Cell, ColumnType } from './tables.ts';
import { isNumeric } from './tables.ts';
import { groupDigits } from './words/numbers.ts';
import type { Language } from './words/say.ts';

export interface CellFormat extends Pick<ColumnHeading, 'grain' | 'style' | 'unit' | 'decimals' | 'addsUp'> {
  type?: ColumnType;
  /** No digit is left out. */
  isExact?: boolean;
}

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
/** A stored number seldom has more places than these, and a quotient always has. */
const [MEASURE_PLACES, OTHER_PLACES] = [4, 9];

export function formatsOf(columns: QueryResult['columns'], headings?: readonly ColumnHeading[]): CellFormat[] {
  return columns.map(({ type, unit }, place) => ({ type, unit, ...headings?.[place] }));
}

export function formatCell(cell: string, format: CellFormat, language: Language): string {
  const { type, grain, style, unit, isExact } = format;
  if (grain && /^\d{4}-\d\d-\d\d/.test(cell)) return formatPeriod(cell.slice(0, 10), grain, language);
  // A time is in its source's zone, so the offset says nothing.
  if (type === 'timestamp' && !isExact)
    return cell.replace(/^(\S+ \d\d:\d\d)(?::00|(:\d\d))(?:\.\d+)?(?:[+-][\d:]+)?$/, '$1$2').replace(/ 00:00$/, '');
  // Whole numbers may be ids or years, and so may the four digits that extract gives.
  const isAmount = (type ? isNumeric(type) : true) && (style || unit || (type === 'decimal' && !/^\d{4}$/.test(cell)));
  if (!isAmount || !/^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/.test(cell)) return cell;
  const digits = digitsOf(cell, format);
  return withUnit(digits.replace(/^-(?=[0.]+$)/, '').replace(/(?<=^-?)\d+/, groupDigits), format);
}

function digitsOf(cell: string, { style, unit, decimals, isExact }: CellFormat): string {
  const value = style === 'percent' ? new Big(cell).times(100) : new Big(cell);
  if (decimals !== undefined) return value.toFixed(decimals);
  const places = /e/.test(cell) ? 99 : (cell.split('.')[1]?.length ?? 0);
  const isShare = style === 'percent' || style === 'points';
  if (isExact || (!isShare && places <= (style ? MEASURE_PLACES : OTHER_PLACES)))
    return value.toFixed(places === 1 && isSign(unit) ? 2 : places);
  if (value.abs().lt(isShare ? 0.1 : 1)) return value.prec(3).toFixed();
  return value.toFixed(isShare ? 1 : 2);
}

const isSign = (unit = ''): boolean => /^[A-Z]{0,2}\p{Sc}$/u.test(unit);

function withUnit(text: string, { style, unit }: CellFormat): string {
  if (style === 'percent' || style === 'points') return `${text}%`;
  return !unit ? text : isSign(unit) ? text.replace(/^-?/, (sign) => sign + unit) : `${text} ${unit}`;
}

function formatPeriod(day: string, grain: Grain, language: Language): string {
  const [year, month] = [day.slice(0, 4), Number(day.slice(5, 7))];
  const [t, quarter] = [picking(language), Math.ceil(month / 3)];
  return {
    day,
    week: day,
    month: t(`${MONTHS[month - 1]} ${year}`, `${year}年${month}月`),
    quarter: t(`Q${quarter} ${year}`, `${year}年第${quarter}季度`),
    year: t(year, `${year}年`),
  }[grain];
}

/** For an axis, where room is short. `digits` are the significant ones. */
export function formatShort(value: number, format: CellFormat, language: Language, digits = 3): string {
  const { format: write } = new Intl.NumberFormat(language, { notation: 'compact', maximumSignificantDigits: digits });
  return withUnit(write(format.style === 'percent' ? 100 * value : value), format);
}

/** The same as a workbook's number format, under which its cells keep every digit. */
export function excelFormat(cells: readonly Cell[], format: CellFormat): string | undefined {
  const { type, grain, style, unit } = format;
  if (type === 'date') return { month: 'yyyy-mm', year: 'yyyy' }[grain as string] ?? 'yyyy-mm-dd';
  if (type === 'timestamp') return 'yyyy-mm-dd hh:mm:ss';
  if (!type || !isNumeric(type) || !(style || unit)) return undefined;
  const places = cells.reduce(
    (most, cell) => Math.max(most, /\.(\d+)/.exec(cell ? formatCell(cell, format, 'en') : '')?.[1]?.length ?? 0),
    0,
  );
  const digits = places > 0 ? `#,##0.${'0'.repeat(places)}` : '#,##0';
  const literal = `"${unit?.replaceAll('"', '')}"`;
  if (style === 'percent' || style === 'points') return digits + (style === 'percent' ? '%' : '"%"');
  return !unit ? digits : isSign(unit) ? literal + digits : `${digits} ${literal}`;
}
