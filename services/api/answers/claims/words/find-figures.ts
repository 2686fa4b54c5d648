import Big from 'big.js';
import { CURRENCY_WORD, currenciesOf } from '../../../../../shared/language/currencies.ts';
import { COUNTING_WORDS, numberOfHan } from '../../../../../shared/language/numerals.ts';

/** A number as an answer wrote it. */
export interface WrittenFigure {
  at: number;
  text: string;
  /** With the words before and after it that are part of what it says. */
  span: [number, number];
  value: Big;
  /** Half of its last place: how far a true value may lie from it. */
  tolerance: Big;
  form: 'number' | 'percent' | 'points' | 'times';
  hasScale: boolean;
  sign: -1 | 0 | 1;
  currencies?: string[];
  bound?: 'over' | 'under';
}

/** Digits that are no figure: code, list numbers, clock times, ranks, lengths of time that pick rows, and parts of names. */
const NOT_FIGURES = [
  /```[\s\S]*?(?:```|$)/g,
  /^[ \t#*]*\d{1,3}[.)、](?!\d)/gm,
  /\b\d\d?[-/.]\d\d?[-/.]\d{4}\b|\b\d\d?:\d\d(?::\d\d)?\b/g,
  /(?<=\b(?:last|past|previous|prior|next|first|trailing|recent) )\d+(?= (?:day|week|month|quarter|year|hour)s?\b)|\b\d+(?=-(?:day|week|month|year)\b)/gi,
  /(?<=(?:过去|最近|近|未来|前|后)的? ?)\d+(?= ?(?:天|日|周|个?月|个?季度|年))/g,
  /\b\d+(?:st|nd|rd|th)\b|#\d+|(?<=\b(?:top|bottom|No\.|number|rank(?:s|ed)?)[ -]?)\d{1,3}\b(?![.,]\d|%)|(?<=第 ?)\d+|(?<=[前后] ?)\d{1,3}(?![\d.,%]| ?[万亿元])/gi,
  /\b(?!(?:CNY|RMB|USD|EUR|GBP|JPY)\d)[A-Za-z_]+-?\d\w*/g,
];

const SCALES: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  mn: 1e6,
  million: 1e6,
  b: 1e9,
  bn: 1e9,
  billion: 1e9,
  trillion: 1e12,
  千: 1e3,
  万: 1e4,
  百万: 1e6,
  千万: 1e7,
  亿: 1e8,
  万亿: 1e12,
};
const DIGITS = String.raw`(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?`;
const SCALE = String.raw`万亿|千万|百万|万|亿|千(?![克米瓦])|(?:thousand|[mb]illion|trillion|Million|Billion|[bm]n|[KkMB])\b|(?<=\d)m\b`;
const FORM = String.raw`percentage[ -]points?|pts\b|pp\b|个百分点|[%％]|per ?cent\b|times\b|[x×](?![a-z]| ?\d)|-?fold\b|倍`;
const FIGURE = new RegExp(
  String.raw`(?<![\d.])(?<sign>(?<![\dA-Za-z%万亿元])[-−+–](?=\S))?(?:(?<before>${CURRENCY_WORD}) ?)?(?<minus>(?<=\p{Sc})[-−])?` +
    String.raw`(?<number>(?:${DIGITS} ?[亿万](?=\d))*${DIGITS})(?<more>[多余](?=[万亿]))?(?: ?(?<scale>${SCALE}))?(?: ?(?<form>${FORM}))?`,
  'gu',
);
const AFTER = new RegExp(
  String.raw`^\*{0,2}(?<more>[多余+](?! ?\d)|以上)? ?(?<currency>(?:US )?(?:${CURRENCY_WORD})(?! ?\d))?(?<rough>左右)?`,
  'u',
);
const ROUGH = String.raw`about|around|roughly|approximately|approx\.?|close to|some|~|≈|约为?|大约|大概|接近`;
const OVER = `(?:just |slightly |a little |well )?(?:more than|over|above|at least|exceed(?:s|ed|ing)?|topp(?:ed|ing)|surpass(?:ed|ing))|超过了?|突破了?|逾|超|至少|不低于`;
const UNDER = `(?:just |slightly |a little |well )?(?:less than|fewer than|under|below|at most|nearly|almost|shy of|short of)|不到|不足|不超过|将近|近`;
const BEFORE = new RegExp(`(?<![a-z])(?:(?<rough>${ROUGH})|(?<over>${OVER})|(?<under>${UNDER}))[ *]{0,3}$`, 'iu');

/** Figures in words: their value, how far it may be off, and their form. */
const IN_WORDS: [RegExp, (found: string) => number, number, WrittenFigure['form']][] = [
  [/\b(?:twice|doubled?)\b|翻了?一?[番倍]/g, () => 2, 0.1, 'times'],
  [/\btripled?\b/g, () => 3, 0.15, 'times'],
  [
    /\b(?:three|four|five|six|seven|eight|nine|ten) times\b/g,
    (found) => COUNTING_WORDS.indexOf(found.split(' ')[0] ?? ''),
    0.25,
    'times',
  ],
  [/[两二三四五六七八九十]倍/g, (found) => numberOfHan(found[0] ?? ''), 0.2, 'times'],
  [/(?<!(?:first|second|last|latter|the|this|that) )\bhalf\b(?![ -]year)|一半|半数/g, () => 50, 2.5, 'percent'],
  [/\b(?:a|one)[ -]third\b|三分之一/g, () => 100 / 3, 2, 'percent'],
  [/\btwo[ -]thirds\b|三分之二/g, () => 200 / 3, 2.5, 'percent'],
  [/\b(?:a|one)[ -]quarter(?= of)|四分之一/g, () => 25, 2, 'percent'],
  [/\bthree[ -]quarters(?= of the)|四分之三/g, () => 75, 2.5, 'percent'],
  [/[一两二三四五六七八九]成(?![本交])/g, (found) => 10 * numberOfHan(found[0] ?? ''), 3, 'percent'],
];

type Context = Pick<WrittenFigure, 'at' | 'text' | 'span' | 'bound' | 'currencies'> & { isRough: boolean };

/** What the words around a figure add to it. */
function inContext(text: string, at: number, written: string): Context {
  const end = at + written.length;
  const lead = text.slice(Math.max(0, at - 40), at);
  const [before, after] = [BEFORE.exec(lead), AFTER.exec(text.slice(end, end + 16))];
  const { rough, over, under } = before?.groups ?? {};
  const { more, currency = '', rough: roughAfter } = after?.groups ?? {};
  // In "$500 over 20 orders", it is no bound.
  const isAcross = over === 'over' && /(?:\d[\w*]*|spread|split) (?:in \w+ )?over\W*$/.test(lead);
  const ceiling = under ? 'under' : undefined;
  return {
    at,
    text: written,
    span: [at - (before?.[0].length ?? 0), end + (after?.[0].trimEnd().length ?? 0)],
    bound: (over && !isAcross) || more ? 'over' : ceiling,
    currencies: currenciesOf(currency.replace('US ', '')),
    isRough: Boolean(rough ?? roughAfter),
  };
}

function formOf(suffix: string): WrittenFigure['form'] {
  if (/^(?:times|[x×倍]|-?fold)$/.test(suffix)) return 'times';
  if (/point|pts|pp|点/.test(suffix)) return 'points';
  return suffix ? 'percent' : 'number';
}

/** "About 1,200" is rounded to hundreds, and so is 100K, while a bare 1,200 claims every digit. */
function toleranceOf(digits: string, size: Big, scale: number, isTimes: boolean, { isRough, bound }: Context): Big {
  const [whole = '', fraction = ''] = digits.split('.');
  const lastPlace = Big(`5e${-fraction.length - 1}`).times(scale);
  if (fraction !== '') return lastPlace;
  const zeros = isRough || bound || scale > 1 ? (/(?<=[1-9])0*$/.exec(whole)?.[0].length ?? 0) : 0;
  const [rounded, widest] = [lastPlace.times(10 ** zeros), size.times(isRough ? 0.1 : 0.05)];
  return rounded.gt(widest) && (zeros > 0 || scale > 1 || isTimes) ? widest : rounded;
}

function figureInDigits(text: string, { 0: written, index, groups = {} }: RegExpExecArray): WrittenFigure {
  const { sign = groups.minus, before = '', number = '', more, scale: unit = '', form: suffix = '' } = groups;
  const context = inContext(text, index, written);
  const parts = [...number.replaceAll(',', '').matchAll(/([\d.]+) ?([亿万])?/g)];
  const scale = SCALES[unit.toLowerCase()] ?? 1;
  const size = parts.reduce(
    (sum, [, digits = 0, own]) => sum.plus(Big(digits).times(own ? (SCALES[own] ?? 1) : scale)),
    Big(0),
  );
  const form = formOf(suffix);
  const direction = sign && sign !== '+' ? -1 : 1;
  return {
    ...context,
    value: size.times(direction),
    tolerance: toleranceOf(parts.at(-1)?.[1] ?? '', size, scale, form === 'times', context),
    form,
    hasScale: unit !== '',
    sign: sign ? direction : 0,
    currencies: currenciesOf(before) ?? context.currencies,
    bound: more ? 'over' : context.bound,
  };
}

/** In `text`, periods and names that hold digits have been blanked. */
export function findFigures(text: string): WrittenFigure[] {
  const rest = NOT_FIGURES.reduce(
    (soFar, pattern) => soFar.replace(pattern, (found) => '\0'.repeat(found.length)),
    text,
  );
  const inDigits = [...rest.matchAll(FIGURE)].map((match) => figureInDigits(rest, match));
  const inWords = IN_WORDS.flatMap(([pattern, valueIn, leeway, form]) =>
    [...rest.matchAll(pattern)].map(({ 0: written, index }): WrittenFigure => {
      const context = inContext(rest, index, written);
      const tolerance = Big(leeway).times(context.isRough ? 2 : 1);
      return { ...context, value: Big(valueIn(written)), tolerance, form, hasScale: false, sign: 0 };
    }),
  );
  return [...inDigits, ...inWords].sort((a, b) => a.at - b.at);
}

export const negated = (figure: WrittenFigure): WrittenFigure => ({ ...figure, value: figure.value.neg() });

/** Whether the figure is a fair way to write this value. A bound also has to be near, or "over 1" would do for anything. */
export function fits({ value, tolerance, bound }: WrittenFigure, actual: Big): boolean {
  const gap = actual.minus(value);
  if (!bound) return gap.abs().lte(tolerance);
  const isOnItsSide = value.lt(0) === (bound === 'over') ? gap.lte(0) : gap.gte(0);
  return isOnItsSide && (gap.abs().lte(value.abs().times(0.25)) || gap.abs().lte(tolerance.times(2)));
}
