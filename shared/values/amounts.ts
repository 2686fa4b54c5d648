import type { DecimalMark } from '../contracts/recipes.ts';
import { negate, readNumber, withoutTrailingZeros } from './numbers.ts';

export interface Amount {
  value: string;
  /** The currency or unit that it was written with. */
  unit: string | null;
}

const CURRENCY = '(?:US|HK|NT|[ACRS])?\\$|[€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|JPY|HKD|CHF|CAD|AUD|INR|SGD';
const UNIT = '元|kg|mg|g|lbs?|oz|km|cm|mm|ml|mL|kWh|kcal|pcs|千克|公斤|克|吨|米|个|件|人|次|天';
/** Minus, currency, minus, digits, scale, unit, minus. */
const AMOUNT = new RegExp(
  `^([-−])? ?(${CURRENCY})? ?([-−])?([+\\d.,](?:[\\d.,'’ \u00a0\u202f]*\\d)?) ?(%|万亿|万|亿)? ?(${CURRENCY}|${UNIT})? ?(-)?$`,
);
const AMOUNT_START = new RegExp(`^(?:[-−+(.,\\d]|${CURRENCY})`);
const PLACES_BY_SCALE: Record<string, number> = { '%': -2, 万: 4, 亿: 8, 万亿: 12 };
const SAME_UNIT: Record<string, string> = {
  ...{ USD: '$', US$: '$', EUR: '€', GBP: '£', INR: '₹', CNY: '¥', RMB: '¥', 元: '¥', HKD: 'HK$' },
  ...{ lbs: 'lb', mL: 'ml', 千克: 'kg', 公斤: 'kg', 克: 'g' },
};

function normalUnit(unit: string | undefined): string | null {
  return unit === undefined ? null : (SAME_UNIT[unit] ?? unit);
}

/** A cheap test that spares most names, codes and remarks the parser. */
export function mayBeAmount(text: string): boolean {
  return AMOUNT_START.test(text);
}

/** Multiplies by a power of ten, by moving the point. */
function shift(value: string, places: number): string {
  const mark = value.indexOf('.');
  const whole = mark < 0 ? value : value.slice(0, mark);
  const fraction = mark < 0 ? '' : value.slice(mark + 1);
  const digits = '0'.repeat(Math.max(0, -places)) + whole + fraction.padEnd(places, '0');
  const point = whole.length + Math.max(0, places);
  return withoutTrailingZeros(`${digits.slice(0, point).replace(/^0+(?=\d)/, '')}.${digits.slice(point)}0`);
}

/** Reads a number as people write it: $1,200, (1,200), 1200-, 12.3%, 1.5万, 33g. The arithmetic is exact. */
export function readAmount(text: string, mark: DecimalMark): Amount | null {
  const plain = readNumber(text, mark);
  if (plain !== null) return { value: plain, unit: null };
  if (text.length > 64) return null;

  const bracketed = text.endsWith(')') ? /^([^\d(]*)\((.+)\)$/.exec(text) : null;
  const match = AMOUNT.exec(bracketed ? `${bracketed[1]}${bracketed[2]}` : text);
  if (!match) return null;
  const signs = (bracketed ? 1 : 0) + (match[1] ? 1 : 0) + (match[3] ? 1 : 0) + (match[7] ? 1 : 0);
  const before = normalUnit(match[2]);
  const after = normalUnit(match[6]);
  const number = readNumber(match[4] as string, mark);
  if (number === null || signs > 1 || (before && after && before !== after)) return null;

  const value = match[5] ? shift(number, PLACES_BY_SCALE[match[5]] as number) : number;
  return { value: signs === 1 ? negate(value) : value, unit: before ?? after };
}

/** Wherever these are spent, $1,200 is twelve hundred. */
const POINT_CURRENCIES = new Set(['$', '£', '¥', '₹', 'HK$', 'JPY']);

export interface AmountReadings {
  /** The value under each of `DECIMAL_MARKS`. */
  values: (string | null)[];
  unit: string | null;
}

export function amountReadings(text: string): AmountReadings {
  const withPoint = readAmount(text, '.');
  if (!/[.,]/.test(text))
    return { values: [withPoint?.value ?? null, withPoint?.value ?? null], unit: withPoint?.unit ?? null };
  // Only one mark with three digits after it can be read both ways.
  const isSettled =
    withPoint !== null &&
    (!/^[^.,]*[.,]\d{3}(?!\d)[^.,]*$/.test(text) || POINT_CURRENCIES.has(withPoint.unit ?? '') || /[万亿]/.test(text));
  const withComma = isSettled ? null : readAmount(text, ',');
  return { values: [withPoint?.value ?? null, withComma?.value ?? null], unit: (withPoint ?? withComma)?.unit ?? null };
}
