import Big from 'big.js';
import type { Comparison } from '../../../shared/contracts/plans.ts';
import { COUNTING_WORDS, wholeNumberOf } from '../../../shared/language/numerals.ts';
import type { Finding } from './clue.ts';
import type { Span } from './span.ts';

const TENS: Record<string, number> = {
  fifteen: 15,
  twenty: 20,
  thirty: 30,
  forty: 40,
  fifty: 50,
  sixty: 60,
  ninety: 90,
  a: 1,
};
const SCALES: Record<string, number> = {
  hundred: 100,
  thousand: 1e3,
  k: 1e3,
  million: 1e6,
  m: 1e6,
  billion: 1e9,
  bn: 1e9,
  百: 100,
  千: 1e3,
  万: 1e4,
  亿: 1e8,
};
const SCALE = '(?: (?:hundred|thousand|[mb]illion)\\b|(?<=\\d)(?:k|m|bn)\\b| ?[百千万亿](?![克米瓦分]))';
const DIGITS = String.raw`(?<![\w.])-?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?`;
const IN_WORDS = `\\b(?:${[...COUNTING_WORDS.slice(1), ...Object.keys(TENS).slice(0, -1)].join('|')}|a(?=${SCALE}))\\b`;
const NUMBER = new RegExp(
  `[$€£¥￥]?(?<number>${DIGITS}|${IN_WORDS}|[一两二三四五六七八九十]+)(?<scale>${SCALE}*)(?![a-z\\d])(?<percent> ?(?:[%％]|per ?cent\\b))?(?:分(?!钟)|[岁星元块])?`,
  'g',
);

/** Earlier ones are tried first, since "no more than" ends in "more than". */
const TESTS: [Comparison, before: RegExp, after: RegExp][] = [
  [
    'atLeast',
    /(?:at least|no (?:less|fewer) than|minimum of|or equal to(?<=greater than or equal to)|>=|≥|至少\p{sc=Han}{0,2}|不[低少小]于|大于等于|满|达到) ?$/u,
    /^(?: ?\+| or (?:more|above|over|higher|greater|longer)| and (?:above|over|up)| ?\p{sc=Han}{0,2}?[或及]?以上)/u,
  ],
  [
    'atMost',
    /(?:at most|no more than|up to|within|maximum of|or equal to|<=|≤|至多|最多|不[高多大]于|不超过|小于等于) ?$/,
    /^(?: or (?:less|fewer|below|under|lower)| and (?:below|under)| ?\p{sc=Han}{0,2}?(?:[或及]以下|以内|之内))/u,
  ],
  [
    'greaterThan',
    /(?:(?:more|greater|higher|larger|bigger|longer|heavier|older) than|\bover|\babove|exceed(?:s|ed|ing)?|>|超过了?|[高多大]于) ?$/,
    /^(?!)/,
  ],
  [
    'lessThan',
    /(?:(?:less|fewer|lower|smaller|shorter|lighter|cheaper|younger) than|\bunder|\bbelow|<|[低少小]于|不[到足满]) ?$/,
    /^ ?\p{sc=Han}{0,2}?以下/u,
  ],
  ['equals', /(?:exactly|equal to|equals|=|等于|正好|恰好) ?$/, /^(?!)/],
];

export type FoundNumber = Span & Extract<Finding, { kind: 'number' }>;

function testAround(text: string, { at, end }: Span): Span & { test?: Comparison } {
  for (const [test, lead, tail] of TESTS) {
    const [before, after] = [lead.exec(text.slice(0, at)), tail.exec(text.slice(end))];
    if (before || after) return { at: before?.index ?? at, end: end + (after?.[0].length ?? 0), test };
  }
  return { at, end };
}

export function numbersIn(question: string): FoundNumber[] {
  const text = question.toLowerCase();
  const numbers = [...text.matchAll(NUMBER)].flatMap(({ 0: written, index, groups = {} }): FoundNumber | [] => {
    const { number = '', scale = '', percent } = groups;
    const found = testAround(text, { at: index, end: index + written.length });
    const base = /\d/.test(number) ? number.replaceAll(',', '') : (TENS[number] ?? wholeNumberOf(number));
    const value = (scale.match(/[a-z]+|\S/g) ?? []).reduce((size, unit) => size.times(SCALES[unit] ?? 1), Big(base));
    // As a word, "one" is mostly an article, and "at least one" only says that there is some.
    const isArticle = /^(?:one|一)$/.test(written) && (!found.test || found.test === 'atLeast');
    return isArticle ? [] : { kind: 'number', ...found, value: value.toFixed(), isPercent: percent !== undefined };
  });
  for (const [place, low] of numbers.entries()) {
    const high = numbers[place + 1];
    const between = high && !low.test && !high.test ? text.slice(low.end, high.at).trim() : '';
    const isRange =
      /^(?:to|[-–~到至])$/.test(between) || (between === 'and' && text.slice(0, low.at).endsWith('between '));
    if (high && isRange) [low.test, low.end, high.test] = ['atLeast', high.at, 'atMost'];
  }
  return numbers;
}
