import Big from 'big.js';
import type { DecimalMark } from '../contracts/recipes.ts';
import { negate, readNumber } from './numbers.ts';

export interface Amount {
  value: string;
  /** The currency or unit that it was written with. */
  unit: string | null;
}

const CURRENCY = '(?:US|HK|NT|[ACRS])?\\$|[€£¥₹₩₽]|USD|EUR|GBP|CNY|RMB|JPY|HKD|CHF|CAD|AUD|INR|SGD';
const UNIT = '元|kg|mg|g|lbs?|oz|km|cm|mm|ml|mL|kWh|kcal|pcs|千克|公斤|克|吨|米|个|件|人|次|天';
const AMOUNT = new RegExp(
  `^([-−])? ?(${CURRENCY})? ?([-−])?([+\\d.,](?:[\\d.,'’ \u00a0\u202f]*\\d)?) ?(%|万亿|万|亿)? ?(${CURRENCY}|${UNIT})? ?(-)?$`,
);
const SCALES: Record<string, string> = { '%': '0.01', 万: '1e4', 亿: '1e8', 万亿: '1e12' };
const SAME_UNIT: Record<string, string> = {
  ...{ USD: '$', US$: '$', EUR: '€', GBP: '£', INR: '₹', CNY: '¥', RMB: '¥', 元: '¥', HKD: 'HK$' },
  ...{ lbs: 'lb', mL: 'ml', 千克: 'kg', 公斤: 'kg', 克: 'g' },
};

export function normalUnit(unit: string): string {
  return SAME_UNIT[unit] ?? unit;
}

/** Reads a number as people write it: $1,200, (1,200), 1200-, 12.3%, 1.5万, 33g. The arithmetic is exact. */
export function readAmount(text: string, mark: DecimalMark): Amount | null {
  const plain = readNumber(text, mark);
  if (plain !== null) return { value: plain, unit: null };
  if (text.length > 64) return null;

  const bracketed = text.endsWith(')') ? /^([^\d(]*)\((.+)\)$/.exec(text) : null;
  const match = AMOUNT.exec(bracketed ? `${bracketed[1]}${bracketed[2]}` : text);
  if (!match) return null;
  const [, minus, before, innerMinus, digits = '', scale = '', after, trailingMinus] = match;
  const signs = [bracketed, minus, innerMinus, trailingMinus].filter(Boolean).length;
  const units = new Set([before, after].flatMap((unit) => (unit ? [normalUnit(unit)] : [])));
  const number = readNumber(digits, mark);
  if (number === null || signs > 1 || units.size > 1) return null;

  const factor = SCALES[scale];
  const value = factor ? new Big(number).times(factor).toFixed() : number;
  return { value: signs === 1 ? negate(value) : value, unit: [...units][0] ?? null };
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
  const isSettled = withPoint !== null && (POINT_CURRENCIES.has(withPoint.unit ?? '') || /[万亿]/.test(text));
  const withComma = isSettled ? null : readAmount(text, ',');
  return { values: [withPoint?.value ?? null, withComma?.value ?? null], unit: (withPoint ?? withComma)?.unit ?? null };
}
