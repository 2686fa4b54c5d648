import { z } from 'zod';

/** PostgreSQL stores neither NUL nor half of a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;

export const storableText = z
  .string()
  .refine((text) => !UNSTORABLE.test(text), 'holds a character that cannot be stored');

/** What a user calls something. */
export const nameSchema = storableText.trim().min(1).max(200);

export function makeStorable(text: string): string {
  return text.replace(new RegExp(UNSTORABLE, 'gu'), '\ufffd');
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length).replace(/\p{Surrogate}$/u, '')}…`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
}

/** What a spreadsheet would run, also behind spaces. A plain negative number is not among it. */
export const LIKE_A_FORMULA = /^(?!-\d+(?:\.\d+)?$)(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
