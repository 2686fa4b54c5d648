// What amounts are measured in, as far as their cells, their header or their file's title lines say.

import { kindOfName } from '../language/concepts.ts';
import { CURRENCY_WORD, currenciesOf } from '../language/currencies.ts';
import { isCurrency } from '../values/amounts.ts';
import type { StatedUnit, StoredColumn } from './version.ts';

export type { StatedUnit };

const CODES = new Set(Intl.supportedValuesOf('currency'));
/** With a figure beside it, as in "orders over $500", it is a price and no unit. */
const PRICES = new RegExp(
  String.raw`(?:${CURRENCY_WORD}) ?(?!000)(?!(?:19|20)\d\d\b)\d[\d.,]*(?: ?(?:[km]|bn|[mb]illion)\b)?|(?<![a-z\d.,'’/-])(?!000|(?:19|20)\d\d )\d[\d.,]* ?[百千万亿]*(?:${CURRENCY_WORD})`,
  'gi',
);
const MONEY = '(?:[$€£¥₹]|USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|HKD|SGD|INR)';
const scaled = (chinese: string, word: string, short: string): RegExp =>
  new RegExp(
    String.raw`${chinese}(?:[美欧港日]?元|港币|英镑|人民币|吨|\))|(?:\bin |\(|${MONEY} ?)${word}s?\b|\b${word}s? (?:of )?${MONEY}|${MONEY} ?(?:${short})(?![a-z\d])`,
    'i',
  );
const SCALES: [RegExp, number][] = [
  [scaled('十亿', 'billion', 'bn'), 1e9],
  [scaled('亿', 'hundred million', '100m'), 1e8],
  [scaled('千万', 'ten million', '10m'), 1e7],
  [scaled('百万', 'million', 'm|mn|mm'), 1e6],
  [scaled('万', 'ten thousand', '10k'), 1e4],
  [scaled('千', 'thousand', "k|['’]?000s?"), 1e3],
  [/[(\s]['’]000s?\b|\(000s?\)|\b(?:[kT]EUR|kUSD)\b/, 1e3],
  [/\bin cents\b|\(cents\)/i, 0.01],
];
const WEIGHTS: [RegExp, string][] = [
  [/单位: ?[千万]?吨|\bin (?:metric )?ton(?:ne)?s\b/i, 't'],
  [/单位: ?(?:千克|公斤)|\bin (?:kg|kilograms)\b/i, 'kg'],
];

function currencyIn(text: string): Pick<StatedUnit, 'name' | 'codes'> | undefined {
  const words = [...text.matchAll(new RegExp(CURRENCY_WORD, 'gi'))].filter(({ 0: word, index }) => {
    const [before, after] = [text.slice(0, index), text.slice(index + word.length)];
    // 元 is a part of many words, and Euro of many names.
    if (word === '元') return /(?:^|[百千万亿币:( ])$/.test(before) && !/^\p{L}/u.test(after);
    return !/^[a-z]{4,}$|^yen$/i.test(word) || /(?:\b(?:in|of|US) |\()$/i.test(before);
  });
  const others = [...text.matchAll(/(?:\bin |\bof |\()(?!ALL|TOP)([A-Z]{3})\b/g)].map(([, code = '']) => code);
  const [first, ...rest] = [
    ...words.map(([word]) => currenciesOf(word) ?? []),
    ...others.filter((code) => CODES.has(code)).map((code) => [code]),
  ];
  const codes = first?.filter((code) => rest.every((other) => other.includes(code))) ?? [];
  if (codes.length === 0) return undefined;
  return { codes, name: codes.length === 1 ? codes[0] : codes.includes('USD') ? '$' : '¥' };
}

/** Of a header, or of title lines. */
export function unitIn(written: string | null | undefined): StatedUnit {
  const text = (written ?? '')
    .normalize('NFKC')
    .replaceAll('_', ' ')
    .replace(/\bin 1[,.]?000\b/i, 'in thousands')
    .replace(PRICES, ' ');
  const weight = WEIGHTS.find(([sign]) => sign.test(text))?.[1];
  return {
    ...(currencyIn(text) ?? (weight && { name: weight })),
    scale: SCALES.find(([sign]) => sign.test(text))?.[1],
  };
}

export const writtenUnit = (name: string): StatedUnit => ({ name, codes: currenciesOf(name), isWritten: true });

/** `title` speaks for the money of its file, but not for what a step has worked out, which may have been converted. */
export function unitOf({ name, header, unit, madeFrom }: StoredColumn, title?: string | null): StatedUnit {
  const own = unitIn(header ?? name);
  const above = title && !madeFrom && kindOfName(name) === 'money' ? unitIn(title) : {};
  const named = unit ? writtenUnit(unit) : own.name ? own : above.codes ? above : {};
  return { ...named, scale: own.scale ?? (own.name && /元/.test(header ?? name) ? undefined : above.scale) };
}

export const isMoney = ({ name, codes }: StatedUnit): boolean => !!codes || isCurrency(name ?? '');

/** Empty where nothing is said. */
export const labelOf = ({ name, scale }: StatedUnit): string => [name, scale && `×${scale}`].filter(Boolean).join(' ');

function differ(a: StatedUnit, b: StatedUnit): boolean {
  if (!labelOf(a) || !labelOf(b)) return false;
  if ((a.scale ?? 1) !== (b.scale ?? 1)) return true;
  if (!a.name || !b.name || a.name === b.name) return false;
  if (a.isWritten && b.isWritten) return true;
  return a.codes && b.codes ? !a.codes.some((code) => b.codes?.includes(code)) : !a.codes && !b.codes;
}

/** Their labels if any two cannot be the same unit, and otherwise none. */
export function clashing(units: readonly StatedUnit[]): string[] {
  const each = [...new Map(units.map((unit) => [JSON.stringify(unit), unit])).values()];
  return each.some((a) => each.some((b) => differ(a, b))) ? [...new Set(each.map(labelOf))].filter(Boolean) : [];
}
