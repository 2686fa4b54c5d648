import type { ColumnType } from '../contracts/tables.ts';
import { readBoolean } from './booleans.ts';
import { unambiguous } from './convention-survey.ts';
import { asTimestamp, dateReadings, hasTime } from './dates.ts';
import { fitsInteger, readNumber } from './numbers.ts';

const READERS: Record<ColumnType, (text: string, timeZone: string) => string | null> = {
  text: (text) => text,
  decimal: (text) => readNumber(text.trim(), '.'),
  integer: (text) => {
    const value = readNumber(text.trim(), '.');
    return value !== null && fitsInteger(value) ? value : null;
  },
  boolean: (text) => readBoolean(text.trim()),
  date: (text, timeZone) => {
    const value = unambiguous(dateReadings(text.trim(), timeZone));
    return value !== null && !hasTime(value) ? value : null;
  },
  timestamp: (text, timeZone) => {
    const value = unambiguous(dateReadings(text.trim(), timeZone));
    return value && asTimestamp(value);
  },
};

/** Reads one value that someone typed for a column; null if it would not fit without loss. */
export function readTypedValue(text: string, type: ColumnType, timeZone: string): string | null {
  return READERS[type](text, timeZone);
}
