import Big from 'big.js';
import { CURRENCY_WORD } from '../../../shared/language/currencies.ts';
import { readAmount } from '../../../shared/values/amounts.ts';

export interface FirstNumber {
  /** With its decimal mark and thousands as they were written, for `numbers` to read. */
  text: string;
  /** What stands beside it may change its value. */
  isDoubtful: boolean;
}

/** The dash of INV-1042 is no minus, nor the point of No.5 a decimal one. */
const NUMBER = /(?:(?<![\p{L}\d.])\.(?=\d))?\d+(?:[.,]\d+|['’\u00a0\u202f]\d{3}(?!\d))*/u;
const MINUS = new RegExp(String.raw`(?<![\p{L}\d])[-−–](?:(?:${CURRENCY_WORD}) ?)?$`, 'u');
const SPACED_THOUSANDS = /^(?: \d{3}(?!\d))+(?:[.,]\d+)?/;
const CURRENCY_BEFORE = new RegExp(`(?:${CURRENCY_WORD}) ?$`);
const CURRENCY_AFTER = new RegExp(String.raw`^ ?(?:${CURRENCY_WORD}|(?:kr|zł|Kč)(?!\p{L}))`, 'u');
/** 千克 and 千米 are units. */
const SCALE = /^ ?(万亿|[十百千]?[万亿]|千(?=[美欧港日]?元))(\d)?/;
const PLACES: Record<string, number> = { 十: 1, 百: 2, 千: 3, 万: 4, 亿: 8 };
const SCALE_WORD = /^(?:k|M| ?(?:bn|mn|thousand|[mb]illion))\b/;

export function firstNumber(cell: string): FirstNumber | undefined {
  const found = NUMBER.exec(cell);
  if (!found) return undefined;
  // What counts stands close by, and a cell may be very long.
  const before = cell.slice(Math.max(0, found.index - 40), found.index);
  let [digits, after] = [found[0], cell.slice(found.index + found[0].length)];
  const startsCell = !/\p{L}/u.test(before.replace(CURRENCY_BEFORE, ''));

  const [more = ''] = (/^[1-9]\d{0,2}$/.test(digits) && SPACED_THOUSANDS.exec(after)) || [];
  const isJoined = startsCell || CURRENCY_BEFORE.test(before) || CURRENCY_AFTER.test(after.slice(more.length));
  if (isJoined) [digits, after] = [digits + more, after.slice(more.length)];
  digits = digits.replace(/[^\d.,]/g, '').replace(/^\./, '0.');

  const [, scale = '', rest] = SCALE.exec(after) ?? [];
  const plain = scale && !rest ? readAmount(digits, '.')?.value : undefined;
  const places = [...scale].reduce((sum, char) => sum + (PLACES[char] ?? 0), 0);
  if (plain) digits = new Big(`${plain}e${places}`).toFixed();

  // Brackets, a last minus and DR are a sign only where the cell is an amount and nothing else.
  const whole = cell.trim().replace(/(?<=\)) ?(?:\p{Sc}|[A-Z]{3}|元)$/u, '');
  const amount = readAmount(whole, '.') ?? readAmount(whole, ',');
  const isNegative = MINUS.test(before) || !!amount?.value.startsWith('-');
  const isBracketed = /\(\p{Sc}?$/u.test(before) && after.startsWith(')') && !/^(?:19|20)\d\d$/.test(digits);
  return {
    text: isNegative ? `-${digits}` : digits,
    isDoubtful: (isBracketed && !isNegative) || (!!more && !isJoined) || (!!scale && !plain) || SCALE_WORD.test(after),
  };
}
