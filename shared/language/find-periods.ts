import type { Days } from '../contracts/periods.ts';
import { daysOf } from '../contracts/periods.ts';
import { CURRENCY_WORD } from './currencies.ts';
import { numberOfHan } from './numerals.ts';

/** A period as a sentence wrote it, which may leave out the year. */
export interface WrittenPeriod {
  at: number;
  text: string;
  year?: string;
  /** The year was not written with it. */
  isYearImplied?: boolean;
  months?: [first: number, last: number];
  day?: number;
  /** For one that was taken from a row, and not from a sentence. */
  days?: Days;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MONTH = `(?<name>${MONTHS.join('|')}|(?:Sept|${MONTHS.map((name) => name.slice(0, 3)).join('|')})\\b(?:\\.(?= \\d))?)`;
const YEAR = String.raw`(?<year>(?:19|20)\d\d)(?![\d%]|[.,]\d)`;
const OF_YEAR = `(?:(?:,| of|-)? ?${YEAR})?`;
const DAY = String.raw`(?<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`;
const HAN_NUMBER = `1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九]`;
const ORDINALS = ['first', 'second', 'third', 'fourth'];

/** Earlier ones are tried first. */
const PATTERNS = [
  String.raw`\b${YEAR}[-/](?<month>1[0-2]|0?[1-9])(?:[-/]${DAY}(?: \d\d:\d\d(?::\d\d)?\S*)?)?(?!\d|,\d)`,
  String.raw`\b${YEAR}[- 年]{0,2}(?<part>Q[1-4]|H[12])\b`,
  String.raw`\b(?<part>Q[1-4]|H[12])\b${OF_YEAR}`,
  String.raw`\b(?<ordinal>[Ff]irst|[Ss]econd|[Tt]hird|[Ff]ourth|1st|2nd|3rd|4th)[ -](?<unit>quarter|half)(?: of the year)?${OF_YEAR}`,
  String.raw`(?<![\d.,])${DAY} (?:of )?${MONTH}\b${OF_YEAR}`,
  // "In May 12 orders came" has no day in it.
  String.raw`\b${MONTH} ${DAY}(?=[,.;:)](?!\d)|$| (?:\d{4}|\(|(?:was|had|saw|with|and|to|at|for|by)\b)|(?<=st|nd|rd|th)| *[|*])${OF_YEAR}`,
  String.raw`\b${MONTH}(?![a-z])${OF_YEAR}`,
  // The first of "二、三季度" and of "4、5月".
  String.raw`(?<![\d.,])第?(?<quarter>[1-4一二三四])(?=(?:[、和与及]第?[1-4一二三四])+两?个?季度)|(?<![\d.,])(?<month>${HAN_NUMBER})(?=(?:[、和与及](?:${HAN_NUMBER}))+ ?两?个?月)`,
  String.raw`(?:${YEAR} ?年度? ?的?)?(?:(?<![\d.,个])(?<month>${HAN_NUMBER}) ?(?:[-–~至到] ?(?<lastMonth>${HAN_NUMBER}) ?)?月份?(?: ?${DAY} ?[日号])?|(?<![\d.,前上下])第? ?(?<quarter>[1-4一二三四]) ?季度|(?<half>[上下])半年)`,
  String.raw`(?<![\d.,])${YEAR} ?年[度份]?`,
  String.raw`(?<![\d.,$€£¥￥#A-Za-z])(?:FY ?)?${YEAR}(?! ?(?:[万亿元个件笔单人次]|(?:orders|rows|units|items|customers|thousand|million|[KM])\b|${CURRENCY_WORD}))`,
].map((pattern) => new RegExp(pattern, 'gm'));

function monthsOf({
  name,
  month,
  lastMonth = month,
  part,
  ordinal,
  unit,
  quarter,
  half,
}: Record<string, string | undefined>): WrittenPeriod['months'] {
  const run = (place: number, length: number): [number, number] => [(place - 1) * length + 1, place * length];
  if (name) return run(MONTHS.findIndex((one) => one.startsWith(name.slice(0, 3))) + 1, 1);
  if (month && lastMonth) return [numberOfHan(month), numberOfHan(lastMonth)];
  if (part) return run(Number(part[1]), part[0] === 'H' ? 6 : 3);
  if (ordinal) return run(Number(ordinal[0]) || ORDINALS.indexOf(ordinal.toLowerCase()) + 1, unit === 'half' ? 6 : 3);
  if (quarter) return run(numberOfHan(quarter), 3);
  return half ? run(half === '上' ? 1 : 2, 6) : undefined;
}

export function findPeriods(text: string): WrittenPeriod[] {
  const periods: WrittenPeriod[] = [];
  let rest = text;
  for (const pattern of PATTERNS) {
    for (const { 0: written, index: at, groups = {} } of rest.matchAll(pattern)) {
      const lead = written.length - written.trimStart().length;
      periods.push({
        at: at + lead,
        text: written.trim(),
        year: groups.year,
        months: monthsOf(groups),
        day: Number(groups.day) || undefined,
      });
    }
    rest = rest.replace(pattern, (found) => '\0'.repeat(found.length));
  }
  return periods.sort((a, b) => a.at - b.at);
}

export function daysOfWritten({ year: own, months, day, days }: WrittenPeriod, otherwise: string): Days | null {
  if (days) return days;
  const year = own ?? otherwise;
  if (!months) return daysOf(year);
  const padded = (number: number): string => String(number).padStart(2, '0');
  if (day) return daysOf(`${year}-${padded(months[0])}-${padded(day)}`);
  const [first, last] = months.map((month) => daysOf(`${year}-${month}`));
  return first && last ? [first[0], last[1]] : null;
}
