import type { DateOrder } from '../contracts/recipes.ts';
import { toZone } from './time-zones.ts';

export const DATE_ORDERS: readonly DateOrder[] = ['dmy', 'mdy', 'ymd'];

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const DAYS_IN_MONTH = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/** Days that exist whatever the year and month's length, so that most values need no calendar. */
const SIMPLE_DATE =
  /^[12]\d{3}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8]|(?<!02-)(?:29|30))(?: (?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d)?$/;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)| ?年 ?(\d\d?) ?月 ?(\d\d?) ?[日号]?)(?!\d)/;
/** A short year needs padded parts between dots, or version 1.13.10 would be a date. */
const NUMERIC = /^(?!\d\.\d\d?\.\d\d$|\d\d\.\d\.\d\d$)(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)/;
/** Dots after ordinals, as in Hungarian 2025. 01. 28. and Czech 28. 1. 2025. Nobody puts the month first in these. */
const ORDINALS = /^(?:(\d{4})\. ?(\d\d?)\. ?(\d\d?)\.?|(?=\S*\. |\S*\.$)(\d\d?)\. ?(\d\d?)\. ?(\d{4})\.?)(?= |$)/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i;
const DAY_MONTH_NAME = /^(\d\d?)(?:st|nd|rd|th)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)(?![\d:])/i;
const MONTH_NAME_DAY = /^([a-z]{3,9})\.?[-/ ](\d\d?)(?:st|nd|rd|th)?,?[-/ ](\d{4})(?!\d)/i;
const TIME =
  /^(?:T|,? *)(\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,6}?)0*)?)? ?([ap]m)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;

type Parts = [year: string | undefined, month: string | number | undefined, day: string | undefined];

/**
 * Reads a calendar-valid date, with or without a time, and returns it as PostgreSQL prints it.
 * `order` only matters for forms such as 03/04/2025. A time with an offset is moved into `timeZone`.
 */
export function readDate(text: string, order: DateOrder, timeZone: string): string | null {
  if (SIMPLE_DATE.test(text)) return text;
  if (text.length < 6 || text.length > 48) return null;
  const found = splitDate(text.replace(WEEKDAY, ''), order);
  const day = found && formatDay(found.parts);
  if (!found || !day) return null;
  return found.rest === '' ? day : withTime(day, found.rest, timeZone);
}

/** A cheap test that spares most names, codes and remarks the parser. */
export function mayBeDate(text: string): boolean {
  return /^(?:\d|jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)/i.test(text);
}

export function hasTime(value: string): boolean {
  return value.length > 10;
}

export function asTimestamp(value: string): string {
  return hasTime(value) ? value : `${value} 00:00:00`;
}

function splitDate(text: string, order: DateOrder): { parts: Parts; rest: string } | null {
  const found = (match: RegExpExecArray, ...parts: Parts) => ({ parts, rest: text.slice(match[0].length) });
  let match = text.includes('.') ? ORDINALS.exec(text) : null;
  if (match) return found(match, match[1] ?? match[6], match[2] ?? match[5], match[3] ?? match[4]);

  match = YEAR_FIRST.exec(text);
  if (match) return found(match, match[1], match[3] ?? match[5], match[4] ?? match[6]);
  match = NUMERIC.exec(text);
  if (match) {
    const [, first, , second, third] = match;
    if (order === 'dmy') return found(match, third, second, first);
    if (order === 'mdy') return found(match, third, first, second);
    return first?.length === 2 && third?.length === 2 ? found(match, first, second, third) : null;
  }
  match = DAY_MONTH_NAME.exec(text);
  if (match) return found(match, match[3], monthNumber(match[2]), match[1]);
  match = MONTH_NAME_DAY.exec(text);
  return match && found(match, match[3], monthNumber(match[1]), match[2]);
}

function monthNumber(name = ''): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function formatDay([yearText = '', monthText, dayText]: Parts): string | null {
  const [month, day] = [Number(monthText), Number(dayText)];
  // Short years turn at 2049, as they do in current Windows and Excel.
  const century = yearText.length === 4 ? 0 : Number(yearText) < 50 ? 2000 : 1900;
  const year = century + Number(yearText);
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lastDay = month === 2 && !isLeap ? 28 : (DAYS_IN_MONTH[month - 1] ?? 0);
  return year >= 1000 && day >= 1 && day <= lastDay ? `${year}-${pad(month)}-${pad(day)}` : null;
}

function withTime(day: string, text: string, timeZone: string): string | null {
  const match = TIME.exec(text);
  if (!match) return null;
  const [, hourText, minute, second = '00', fraction = '0', half, offset] = match;
  const clockHour = Number(hourText);
  if (clockHour > (half ? 12 : 23)) return null;
  const hour = half ? (clockHour % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : clockHour;
  const written = `${day} ${pad(hour)}:${minute}:${second}`;
  const local = offset ? toZone(written, offset, timeZone) : written;
  return local && fraction !== '0' ? `${local}.${fraction}` : local;
}

function pad(value: number): string {
  return value < 10 ? `0${value}` : String(value);
}

/** The value under each of `DATE_ORDERS`. */
export function dateReadings(text: string, timeZone: string): (string | null)[] {
  const dayFirst = readDate(text, 'dmy', timeZone);
  if (!NUMERIC.test(text.replace(WEEKDAY, ''))) return [dayFirst, dayFirst, dayFirst];
  return [dayFirst, readDate(text, 'mdy', timeZone), readDate(text, 'ymd', timeZone)];
}
