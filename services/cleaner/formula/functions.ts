import Big from 'big.js';
import ssf from 'ssf';
import { makeStorable } from '../../../shared/contracts/text.ts';
import { examineText } from '../../../shared/profile/examine-text.ts';
import { unambiguous } from '../../../shared/values/convention-survey.ts';
import type { Locale } from '../../../shared/values/locale.ts';
import { DECIMAL_MARKS } from '../../../shared/values/numbers.ts';
import { titleCase } from '../../../shared/values/text.ts';
import { DAY_MS, dateAt, daysOf, fail, MAX_TEXT_LENGTH, momentOf, type Type, type Value, whole } from './values.ts';

type Parameter = Exclude<Type, 'blank'>;
type Given<Of> = Of extends 'number' ? Big : Of extends 'boolean' ? boolean : string;

export interface Setting extends Locale {
  /** Is told of two times between which hours are counted. */
  noteSpan?(from: string, to: string): void;
}

/** One way to call a function or an operator. */
export interface Signature {
  takes: readonly Parameter[];
  gives: Type;
  /** How many of the last may be left out. */
  optional?: number;
  /** The last may be repeated. */
  repeats?: boolean;
  /** An empty number or date makes the result empty, unless it is taken for zero or passed over. An empty text is "". */
  empties?: 'zero' | 'skipped';
  run(this: Setting, ...args: never[]): Value;
}

function signature<const Takes extends readonly Parameter[]>(
  takes: Takes,
  gives: Type,
  run: (this: Setting, ...args: { [Place in keyof Takes]: Given<Takes[Place]> }) => Value,
  more: Pick<Signature, 'optional' | 'repeats' | 'empties'> = {},
): Signature {
  return { takes, gives, run: run as Signature['run'], ...more };
}

const [ZERO, ONE] = [new Big(0), new Big(1)];
/** From 1970 back to the day that spreadsheets count from. */
const SERIAL_OF_1970 = 25_569;
const MAX_PATTERN_LENGTH = 255;
const MANY = { repeats: true, empties: 'skipped' } as const;

const ofTwo = (run: (a: Big, b: Big) => Value, more = {}): Signature =>
  signature(['number', 'number'], 'number', run, more);
const rounding = (mode: Big.RoundingMode): Signature[] => [
  ofTwo((a, places = ZERO) => a.round(whole(places, -30, 30), mode), { optional: 1 }),
];
const divisor = (number: Big): Big => (number.eq(0) ? fail('zero') : number);
const modulo = (a: Big, b: Big): Big => a.mod(divisor(b)).plus(b).mod(b);
const ofText = (run: (text: string) => string): Signature[] => [signature(['text'], 'text', run)];
const ofDate = (run: (moment: Date) => number): Signature[] => [
  signature(['date'], 'number', (date) => new Big(run(momentOf(date)))),
];
/** Most texts have one unit to a letter, and need not be taken apart. */
const HAS_PAIRS = /[\ud800-\udbff]/;
const lengthOf = (text: string): number => (HAS_PAIRS.test(text) ? [...text] : text).length;
const letters = (text: string, from: number, to?: number): string =>
  HAS_PAIRS.test(text) ? [...text].slice(from, to).join('') : text.slice(from, to);
const power = [
  ofTwo((a, b) =>
    b.mod(1).eq(0) && a.c.length * b.abs().toNumber() < 400
      ? (b.lt(0) ? divisor(a) : a).pow(whole(b, -400, 400))
      : fail('range'),
  ),
];
/** Measured first, since hundreds of the largest cells would not fit in memory. */
const join = (...texts: string[]): string =>
  texts.reduce((length, text) => length + text.length, 0) > MAX_TEXT_LENGTH ? fail('range') : texts.join('');
const joined = [signature(['text'], 'text', join, { repeats: true })];

const extreme = (sign: number): Signature[] => [
  signature(['number'], 'number', (...all: Big[]) => all.reduce((a, b) => (b.cmp(a) === sign ? b : a)), MANY),
  signature(['date'], 'date', (...all: string[]) => all.sort().at(sign > 0 ? -1 : 0) ?? null, MANY),
];

function finding(fold: (text: string) => string): Signature[] {
  const find = (part: string, text: string, from: Big = ONE): Big => {
    const at = fold(text).indexOf(fold(part), letters(text, 0, whole(from, 1) - 1).length);
    return at < 0 ? fail('absent') : new Big(lengthOf(text.slice(0, at)) + 1);
  };
  return [signature(['text', 'text', 'number'], 'number', find, { optional: 1 })];
}

function later(this: Setting, date: string, days: Big): string {
  const end = dateAt(momentOf(date).getTime() + days.toNumber() * DAY_MS);
  // Whole days later is the same time of day, whatever the clocks did.
  if (!days.mod(1).eq(0)) this.noteSpan?.(date, end);
  return end;
}

function monthsLater(date: string, months: Big, day: number): string {
  const [year, month] = [momentOf(date).getUTCFullYear(), momentOf(date).getUTCMonth() + whole(months)];
  return dateAt(Math.min(Date.UTC(year, month, day), Date.UTC(year, month + 1, 0)));
}

const shortPattern = (pattern: string): string => (pattern.length > MAX_PATTERN_LENGTH ? fail('range') : pattern);

function formatted(pattern: string, number: number): string {
  try {
    return makeStorable(ssf.format(pattern, number));
  } catch {
    return fail('unread');
  }
}

/** By name; the first signature that fits is taken. Those that choose among their values are in compile.ts. */
export const FUNCTIONS = new Map<string, Signature[]>(
  Object.entries({
    '+': [
      ofTwo((a, b) => a.plus(b), { empties: 'zero' }),
      signature(['date', 'number'], 'date', later),
      signature(['number', 'date'], 'date', function (days, date) {
        return later.call(this, date, days);
      }),
    ],
    '-': [
      ofTwo((a, b) => a.minus(b), { empties: 'zero' }),
      signature(['date', 'number'], 'date', function (date, days) {
        return later.call(this, date, days.neg());
      }),
      signature(['date', 'date'], 'number', function (end, start) {
        this.noteSpan?.(start, end);
        return daysOf(end).minus(daysOf(start));
      }),
    ],
    '*': [ofTwo((a, b) => a.times(b))],
    '/': [ofTwo((a, b) => a.div(divisor(b)))],
    '^': power,
    '&': joined,
    negate: [signature(['number'], 'number', (a) => a.neg())],

    TRUE: [signature([], 'boolean', () => true)],
    FALSE: [signature([], 'boolean', () => false)],
    AND: [signature(['boolean'], 'boolean', (...all: boolean[]) => all.every(Boolean), { repeats: true })],
    OR: [signature(['boolean'], 'boolean', (...all: boolean[]) => all.some(Boolean), { repeats: true })],
    NOT: [signature(['boolean'], 'boolean', (truth) => !truth)],

    ABS: [signature(['number'], 'number', (a) => a.abs())],
    ROUND: rounding(Big.roundHalfUp),
    ROUNDUP: rounding(Big.roundUp),
    ROUNDDOWN: rounding(Big.roundDown),
    TRUNC: rounding(Big.roundDown),
    INT: [signature(['number'], 'number', (a) => a.minus(modulo(a, ONE)))],
    FLOOR: [ofTwo((a, step = ONE) => a.minus(modulo(a, step.abs())), { optional: 1 })],
    CEILING: [ofTwo((a, step = ONE) => a.plus(modulo(a.neg(), step.abs())), { optional: 1 })],
    MOD: [ofTwo(modulo)],
    POWER: power,
    SUM: [signature(['number'], 'number', (...all: Big[]) => all.reduce((a, b) => a.plus(b)), MANY)],
    MIN: extreme(-1),
    MAX: extreme(1),

    CONCAT: joined,
    CONCATENATE: joined,
    LEN: [signature(['text'], 'number', (text) => new Big(lengthOf(text)))],
    LEFT: [
      signature(['text', 'number'], 'text', (text, count = ONE) => letters(text, 0, whole(count, 0)), { optional: 1 }),
    ],
    RIGHT: [
      signature(
        ['text', 'number'],
        'text',
        (text, count = ONE) => (whole(count, 0) ? letters(text, -whole(count)) : ''),
        { optional: 1 },
      ),
    ],
    MID: [
      signature(['text', 'number', 'number'], 'text', (text, from, count) =>
        letters(text, whole(from, 1) - 1, whole(from) - 1 + whole(count, 0)),
      ),
    ],
    TRIM: ofText((text) => text.replace(/\s+/g, ' ').trim()),
    UPPER: ofText((text) => text.toUpperCase()),
    LOWER: ofText((text) => text.toLowerCase()),
    PROPER: ofText(titleCase),
    SUBSTITUTE: [
      signature(['text', 'text', 'text'], 'text', (text, old, next) => {
        const parts = old === '' ? [text] : text.split(old);
        return parts.length * next.length > 1e6 ? fail('range') : parts.join(next);
      }),
    ],
    FIND: finding((text) => text),
    SEARCH: finding((text) => text.toLowerCase()),
    TEXT: [
      signature(['date', 'text'], 'text', (date, pattern) =>
        formatted(shortPattern(pattern), daysOf(date).plus(SERIAL_OF_1970).toNumber()),
      ),
      signature(['number', 'text'], 'text', (number, pattern) => {
        // Rounded here, since the formatter works in floats.
        const places = (/\.([0#]+)/.exec(shortPattern(pattern))?.[1]?.length ?? 0) + (pattern.includes('%') ? 2 : 0);
        const rounded = /[dhs/]|e[+-]|general/i.test(pattern) ? number : number.round(places, Big.roundHalfUp);
        return rounded !== number && rounded.c.length > 15 ? fail('range') : formatted(pattern, rounded.toNumber());
      }),
    ],
    VALUE: [
      signature(['number'], 'number', (number) => number),
      signature(['text'], 'number', function (text) {
        const { amount, isCode, tidy } = examineText(text, this.timeZone);
        const value =
          amount && (unambiguous(amount.values) ?? amount.values[DECIMAL_MARKS.indexOf(this.decimalMark as '.')]);
        return tidy === '' ? null : new Big(value ?? (isCode && /^\d+$/.test(tidy) ? tidy : fail('unread')));
      }),
    ],

    DATEVALUE: [
      signature(['text'], 'date', function (text) {
        return text === ''
          ? null
          : (unambiguous(examineText(text, this.timeZone).dates ?? [])?.slice(0, 10) ?? fail('unread'));
      }),
    ],
    DATE: [
      signature(['number', 'number', 'number'], 'date', (year, month, day) =>
        dateAt(Date.UTC(whole(year, 1000, 9999), whole(month) - 1, whole(day))),
      ),
    ],
    YEAR: ofDate((moment) => moment.getUTCFullYear()),
    MONTH: ofDate((moment) => moment.getUTCMonth() + 1),
    DAY: ofDate((moment) => moment.getUTCDate()),
    HOUR: ofDate((moment) => moment.getUTCHours()),
    WEEKDAY: [
      signature(
        ['date', 'number'],
        'number',
        (date, way = ONE) => new Big(((momentOf(date).getUTCDay() + (whole(way, 1, 2) === 1 ? 0 : 6)) % 7) + 1),
        { optional: 1 },
      ),
    ],
    DAYS: [
      signature(['date', 'date'], 'number', (end, start) => daysOf(end.slice(0, 10)).minus(daysOf(start.slice(0, 10)))),
    ],
    EDATE: [
      signature(['date', 'number'], 'date', (date, months) => monthsLater(date, months, momentOf(date).getUTCDate())),
    ],
    EOMONTH: [signature(['date', 'number'], 'date', (date, months) => monthsLater(date, months, 31))],
  }),
);
