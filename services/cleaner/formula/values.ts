import Big from 'big.js';
import type { Failure } from '../../../shared/contracts/words/formulas.ts';

/** `blank` is the type of "", which goes with any other. */
export type Type = 'number' | 'text' | 'date' | 'boolean' | 'blank';
/** A date is its text, as PostgreSQL prints it. An empty text is null. */
export type Value = Big | string | boolean | null;

/** Thrown for one row. It is no Error, since a million stack traces would take longer than the rest. */
export class RowFailure {
  readonly failure: Failure;

  constructor(failure: Failure) {
    this.failure = failure;
  }
}

const MAX_DIGITS = 150;
export const MAX_TEXT_LENGTH = 32_767;
export const DAY_MS = 86_400_000;

export function fail(failure: Failure): never {
  throw new RowFailure(failure);
}

export const isTooLong = (number: Big): boolean => number.c.length + Math.abs(number.e) > MAX_DIGITS;

export function bounded(value: Value): Value {
  if (typeof value === 'string') return value.length > MAX_TEXT_LENGTH ? fail('range') : value || null;
  return value instanceof Big && isTooLong(value) ? fail('range') : value;
}

export function asText(value: Value): string {
  if (value instanceof Big) return value.eq(0) ? '0' : value.toFixed();
  return typeof value === 'boolean' ? String(value).toUpperCase() : (value ?? '');
}

/** For counts and places, which a float holds exactly. */
export function whole(number: Big, least = -1e6, most = 1e6): number {
  const count = Math.trunc(number.toNumber());
  return count >= least && count <= most ? count : fail('range');
}

export const momentOf = (date: string): Date => new Date(`${date.slice(0, 10)}T${date.slice(11) || '00:00'}Z`);
export const daysOf = (date: string): Big => new Big(momentOf(date).getTime()).div(DAY_MS);

export function dateAt(ms: number): string {
  const moment = new Date(Math.round(ms / 1000) * 1000);
  const year = moment.getUTCFullYear();
  return year >= 1000 && year <= 9999
    ? moment.toISOString().slice(0, 19).replace('T00:00:00', '').replace('T', ' ')
    : fail('range');
}

/** Text is compared without its letter case, as in a spreadsheet. */
export function compare(a: NonNullable<Value>, b: NonNullable<Value>, type: Type): number {
  if (a instanceof Big) return a.cmp(b as Big);
  const keyOf = (value: Value): string | number =>
    type === 'date' ? momentOf(value as string).getTime() : asText(value).toLowerCase();
  return keyOf(a) === keyOf(b) ? 0 : keyOf(a) < keyOf(b) ? -1 : 1;
}
