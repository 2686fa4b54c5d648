import * as english from 'chrono-node/en';
import { hans } from 'chrono-node/zh';
import type { Days } from '../../../shared/contracts/periods.ts';
import {
  ALL_DAYS,
  addDays,
  daysBetween,
  daysOf,
  isWithin,
  periodFrom,
  periodNamed,
} from '../../../shared/contracts/periods.ts';
import { capitalised } from '../../../shared/contracts/plan-text.ts';
import type { Grain } from '../../../shared/contracts/plans.ts';
import { daysOfWritten, findPeriods } from '../../../shared/language/find-periods.ts';
import { COUNTING_WORDS, wholeNumberOf } from '../../../shared/language/numerals.ts';
import type { Span } from '../../../shared/language/span.ts';
import { overlaps } from '../../../shared/language/span.ts';
import { longest } from './words.ts';

export interface Calendar {
  today: string;
  /** The first and last date that the source has. */
  dataDays: Days | null;
  /** Of the question before, which "the year before" and a month with no year lean on. */
  previous?: Days;
}

export type FoundPeriod = Span & { days: Days };
/** `daysIn` takes the year for one that has none. */
type Written = Span & { year?: string; daysIn(year: string): Days | null };

const UNITS: Record<string, Grain> = {
  年: 'year',
  季度: 'quarter',
  季: 'quarter',
  月: 'month',
  周: 'week',
  星期: 'week',
  天: 'day',
  日: 'day',
};
const MONTHS_IN: Partial<Record<Grain, number>> = { month: 1, quarter: 3, year: 12 };
const UNIT = '(?<unit>year|quarter|month|week|day|季度|星期|[年季月周天日])s?';
const COUNT = `(?<count>\\d{1,3}|${COUNTING_WORDS.join('|')}|[一两二三四五六七八九十]+)`;
const STEPS: [RegExp, number][] = [
  [/^(?:this|current|今|本|这)/, 0],
  [/^(?:next|明|下)/, 1],
  [/^前年/, -2],
];
const LEANS_ON_PREVIOUS = /before|previous|prior|[前上]一/;

const pad = (number: number | null): string => String(number).padStart(2, '0');

function moved(day: string, grain: Grain, steps: number): string {
  const months = MONTHS_IN[grain];
  if (!months) return addDays(day, steps * (grain === 'week' ? 7 : 1));
  const [year = 0, month = 0, date = 0] = day.split('-').map(Number);
  const last = new Date(Date.UTC(year, month + steps * months, 0));
  return `${last.toISOString().slice(0, 8)}${pad(Math.min(date, last.getUTCDate()))}`;
}

/** The period of the same length just before these days, or a year before them. */
export function daysBefore([first, last]: Days, isYearBack: boolean): Days {
  const next = addDays(last, 1);
  const months = first.endsWith('-01') && next.endsWith('-01') ? Math.round(daysBetween(first, next) / 30.44) : 0;
  const back = (day: string): string =>
    isYearBack || months ? moved(day, 'month', isYearBack ? -12 : -months) : addDays(day, -daysBetween(first, next));
  return [back(first), addDays(back(next), -1)];
}

/** The whole week, month, quarter or year that has this day. */
function around(day: string, grain: Grain): Days {
  const start = grain === 'week' ? addDays(day, -((new Date(day).getUTCDay() + 6) % 7)) : day;
  return daysOf(periodFrom(start, grain)) as Days;
}

const RELATIVE: [string, (found: Record<string, string>, calendar: Calendar, text: string) => Days | null][] = [
  [
    `(?:(?<end>first|last|final) (?:${COUNT} )?(?<unit>month|quarter)s? (?:of|in) (?<year>\\d{4}))`,
    ({ end, count = '1', unit, year }) =>
      partOfYear(year as string, unit as Grain, wholeNumberOf(count), end !== 'first'),
  ],
  [
    `(?<year>\\d{4}) ?年的?(?<end>前|最后)${COUNT}个?(?<unit>月|季度)`,
    ({ end, count = '', unit = '', year }) =>
      partOfYear(year as string, UNITS[unit] as Grain, wholeNumberOf(count), end !== '前'),
  ],
  [
    `(?:(?:last|past|previous) |(?:最近|过去|近)的? ?)${COUNT} ?个?${UNIT}`,
    ({ count = '', unit = '' }, { today }) => [
      addDays(moved(today, UNITS[unit] ?? (unit as Grain), -wholeNumberOf(count)), 1),
      today,
    ],
  ],
  ['year[ -]to[ -]date|ytd|年初至今', (_, { today }) => [around(today, 'year')[0], today]],
  [
    `(?:(?:this|current|last|previous|prior|next) |(?:[本这上下]个?|[前上]一个?|[今去明前](?=年))|the (?=\\w+ before))${UNIT}(?: before(?! \\w))?(?! of )`,
    ({ unit = '' }, { today, previous }, text) => {
      const grain = UNITS[unit] ?? (unit as Grain);
      const steps = STEPS.find(([sign]) => sign.test(text))?.[1] ?? -1;
      const fromToday = around(moved(today, grain, steps), grain);
      // After a question about last year, "and last year?" can only mean the one before it.
      const leans = steps === -1 && previous && (LEANS_ON_PREVIOUS.test(text) || isWithin(previous, fromToday));
      if (!previous || !leans) return fromToday;
      return grain === 'year' || daysBetween(...previous) <= daysBetween(...fromToday) + 3
        ? daysBefore(previous, grain === 'year')
        : fromToday;
    },
  ],
];

function partOfYear(year: string, grain: Grain, count: number, isAtEnd: boolean): Days {
  const start = isAtEnd ? moved(`${Number(year) + 1}-01-01`, grain, -count) : `${year}-01-01`;
  return [start, addDays(moved(start, grain, count), -1)];
}

function relativePeriods(text: string, calendar: Calendar): Written[] {
  return RELATIVE.flatMap(([pattern, daysFor]) =>
    [...text.toLowerCase().matchAll(new RegExp(`(?<![a-z])(?:${pattern})(?![a-z])`, 'g'))].flatMap((found) => {
      const days = daysFor(found.groups ?? {}, calendar, found[0]);
      return days
        ? { at: found.index, end: found.index + found[0].length, year: days[0].slice(0, 4), daysIn: () => days }
        : [];
    }),
  );
}

/** Single days and runs of days, in whatever spelling. The library takes any other period for one day of it. */
function namedDays(text: string, { today }: Calendar): Written[] {
  const reference = { instant: new Date(`${today}T12:00:00Z`), timezone: 0 };
  return [english.casual, hans.casual]
    .flatMap((parser) => parser.parse(text, reference))
    .filter(
      ({ start, text: written }) =>
        start.isCertain('day') && /\d{4}|[a-z]{3}.*\d|\d.*[a-z]{3}|yesterday|[月天]/i.test(written),
    )
    .filter(
      ({ text: written }) =>
        !/\b(?:last|past|next|within|in|for|after|before|(?:day|week|month|year|hour|minute)s?(?! ago))\b|[内后]|[年月]之?前/i.test(
          written,
        ),
    )
    .map(({ index, text: written, start, end }): Written => {
      const year = [start, end].find((one) => one?.isCertain('year'))?.get('year');
      const dayOf = (one: typeof start, implied: string): string =>
        `${one.isCertain('year') ? one.get('year') : implied}-${pad(one.get('month'))}-${pad(one.get('day'))}`;
      const [tail = '', lastDay] = /^ ?[到至~-] ?(\d\d?) ?[日号]/.exec(text.slice(index + written.length)) ?? [];
      return {
        at: index,
        end: index + written.length + tail.length,
        year: year ? String(year) : undefined,
        daysIn(implied) {
          const first = dayOf(start, implied);
          return daysOf(
            `${first}/${lastDay ? first.slice(0, 8) + pad(Number(lastDay)) : dayOf(end ?? start, implied)}`,
          );
        },
      };
    });
}

function calendarPeriods(text: string): Written[] {
  const spelled = text
    .replace(
      /\b(?:[qh][1-4]|jan|feb|apr|aug|sept?|oct|nov|dec|(?:jan|febr)uary|march|april|june|july|august|\w+[mo]ber|(?<=\b(?:in|of|for|since|to|and) )may|may(?= \d))\b/g,
      capitalised,
    )
    .replace(/^May(?= (?:I|we)\b)/, 'may');
  return findPeriods(spelled).map((written) => ({
    at: written.at,
    end: written.at + written.text.length,
    year: written.year,
    daysIn: (year) => daysOfWritten(written, year),
  }));
}

type Placed = FoundPeriod & { hasYear: boolean };

/** A year beside a month, as in "March last year", is that month's. Without one, it is the latest that the data has. */
function withYears(text: string, written: readonly Written[], { dataDays, today, previous }: Calendar): Placed[] {
  const lent = new Set<Written>();
  const periods = written.map((one, place) => {
    const lender = [written[place - 1], written[place + 1]].find((other) => {
      const between = other && text.slice(Math.min(one.end, other.end), Math.max(one.at, other.at));
      const isYear = other?.year && periodNamed(other.daysIn(other.year) ?? ALL_DAYS).length === 4;
      return !one.year && isYear && /^\s*(?:of|in|的|,)?\s*$/.test(between ?? '');
    });
    if (lender) lent.add(lender);
    const last = [dataDays?.[1] ?? today, today].sort()[0] as string;
    const latest = Number(last.slice(0, 4)) - Number((one.daysIn(last.slice(0, 4))?.[0] ?? '') > last);
    const near = [...written.slice(place), ...written.slice(0, place).reverse()].find(({ year }) => year);
    const days = one.daysIn((lender ?? near)?.year ?? previous?.[0].slice(0, 4) ?? String(latest));
    const span = { at: Math.min(one.at, lender?.at ?? one.at), end: Math.max(one.end, lender?.end ?? 0) };
    return { ...span, days, hasYear: Boolean(lender ?? one.year) };
  });
  return periods.flatMap(({ days, ...span }, place) =>
    days && !lent.has(written[place] as Written) ? { ...span, days } : [],
  );
}

const yearsOn = ([first, last]: Days, years: number): Days => [
  moved(first, 'year', years),
  addDays(moved(addDays(last, 1), 'year', years), -1),
];

const [START, END] = ALL_DAYS;
const BOUNDS: [before: RegExp, after: RegExp, bounded: (days: Days) => Days][] = [
  [
    /(?:since|starting(?: in| from)?|on or after) (?:the (?:start|beginning) of )?$/i,
    /^ ?(?:onwards?|or later|以来|起|至今|及以后|开始)/,
    ([first]) => [first, END],
  ],
  [
    /(?:until|till|up to|through|on or before|as of|by the end of) $|截至 ?$|截止到? ?$/i,
    /^ ?(?:or earlier|及以前|为止)/,
    ([, last]) => [START, last],
  ],
  [/after $/i, /^ ?[之以]后/, ([, last]) => [addDays(last, 1), END]],
  [/(?:before|prior to) $/i, /^ ?[之以]前/, ([first]) => [START, addDays(first, -1)]],
];

function bounded(text: string, period: FoundPeriod): FoundPeriod {
  for (const [lead, tail, bound] of BOUNDS) {
    const [before, after] = [lead.exec(text.slice(0, period.at)), tail.exec(text.slice(period.end))];
    if (before || after)
      return { at: before?.index ?? period.at, end: period.end + (after?.[0].length ?? 0), days: bound(period.days) };
  }
  return period;
}

/** Where a question asks for a change, "from 2024 to 2025" is two periods. Anywhere else it is one. */
export function periodsIn(
  text: string,
  calendar: Calendar,
  isChange: boolean,
  amounts: readonly Span[],
): FoundPeriod[] {
  const [earliest = 0, latest = 0] = calendar.dataDays?.map((day) => Number(day.slice(0, 4))) ?? [];
  // "Over 2000" is an amount, unless the data is near that year.
  const isAmount = (one: Written): boolean =>
    one.end - one.at === 4 &&
    amounts.some((span) => overlaps(span, one)) &&
    (Number(one.year) < earliest - 2 || Number(one.year) > latest + 2);
  const all = longest([
    ...relativePeriods(text, calendar),
    ...namedDays(text, calendar),
    ...calendarPeriods(text).filter((one) => !isAmount(one)),
  ]);
  const written = all
    .filter((one, place) => all.findIndex(({ at }) => at === one.at) === place)
    .sort((a, b) => a.at - b.at);
  const periods: Placed[] = [];
  for (const period of withYears(text, written, calendar)) {
    const last = periods.at(-1);
    const between = last ? text.slice(last.end, period.at).trim() : '';
    const isRange =
      /^(?:to|through|until|till|[-–~到至])$/i.test(between) ||
      (between === 'and' && /between $/i.test(text.slice(0, last?.at)));
    // "November to March" runs over a new year, so the end that names no year is in another.
    if (last && isRange && last.days[0] > period.days[1]) {
      if (!last.hasYear) last.days = yearsOn(last.days, -1);
      else if (!period.hasYear) period.days = yearsOn(period.days, 1);
    }
    if (last && isRange && !isChange && last.days[0] <= period.days[1])
      Object.assign(last, { end: period.end, days: [last.days[0], period.days[1]] });
    else periods.push(period);
  }
  return periods.map(({ hasYear, ...period }) => bounded(text, period));
}
