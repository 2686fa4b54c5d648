import Big from 'big.js';
import type { Comparison } from '../contracts/plans.ts';
import { COUNTING_WORDS, numberOfHan } from './numerals.ts';
import type { Span } from './span.ts';

const WORDS = new Map([
  ...[...COUNTING_WORDS, ...'thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(' ')].map(
    (word, value): [string, number] => [word, value],
  ),
  ...'twenty thirty forty fifty sixty seventy eighty ninety'
    .split(' ')
    .map((word, place): [string, number] => [word, 20 + 10 * place]),
]);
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
/** The dash of "10%-20%" is no minus sign. */
const DIGITS = String.raw`(?<![\w.])(?:(?<![%％百千万亿分岁星元块])-)?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?`;
const IN_WORDS = `\\b(?:${[...WORDS.keys()].slice(1).join('|')}|a(?=${SCALE}))\\b`;
const NUMBER = new RegExp(
  `[$€£¥￥]?(?<number>${DIGITS}|${IN_WORDS}|[一两二三四五六七八九十]+)(?<scale>${SCALE}*)(?![a-z]|(?<![百千万亿])\\d)(?<percent> ?(?:[%％]|per ?cent\\b))?(?:分(?!钟)|[岁星元块])?`,
  'g',
);

/** In "over 5 and under 9", the "and under" is not said of the 5. */
const NEXT_BOUND = new RegExp(`^(?: than)? [$€£¥￥]?(?:${DIGITS}|${IN_WORDS})`);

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

/** With the words of its test, if it has one. */
export interface FoundNumber extends Span {
  kind: 'number';
  value: string;
  test?: Comparison;
  isPercent: boolean;
}

function testAround(text: string, { at, end }: Span): Span & { test?: Comparison } {
  // No test has more words than this, and a long text is not searched from its start for each number.
  const start = Math.max(0, at - 40);
  for (const [test, lead, tail] of TESTS) {
    const [before, after] = [lead.exec(text.slice(start, at)), tail.exec(text.slice(end))];
    const last = end + (after?.[0].length ?? 0);
    const isOwn = after && !(/^ (?:and|or) /.test(after[0]) && NEXT_BOUND.test(text.slice(last)));
    if (before || isOwn) return { at: before ? start + before.index : at, end: isOwn ? last : end, test };
  }
  return { at, end };
}

/** A count and its scales, as the 2 and the 100 of "two hundred". */
interface Term extends Span {
  written: string;
  count: Big;
  scales: number[];
  isPercent: boolean;
}

function termsIn(text: string): Term[] {
  return [...text.matchAll(NUMBER)].flatMap(({ 0: written, index: at, groups = {} }) => {
    const { number = '', scale = '', percent } = groups;
    // 两三百 is "a few hundred".
    if (/[一两二三四五六七八九]{2}/.test(number)) return [];
    const count = /\d/.test(number)
      ? number.replaceAll(',', '')
      : number === 'a'
        ? 1
        : (WORDS.get(number) ?? numberOfHan(number));
    const scales = (scale.match(/[a-z]+|\S/g) ?? []).map((unit) => SCALES[unit] ?? 1);
    return { at, end: at + written.length, written, count: Big(count), scales, isPercent: percent !== undefined };
  });
}

/** Whether a term fills the lower places of the one before it, as in "two hundred and fifty" and 一万五千. */
function goesOn(text: string, last: Term, next: Term): boolean {
  const [between, unit] = [text.slice(last.end, next.at), last.scales.at(-1)];
  const isInWords = /^[a-z]/.test(next.written);
  if (!unit) return /^[a-z]+ty$/.test(last.written) && /^[ -]$/.test(between) && isInWords && next.count.lt(10);
  const rest = text.slice(next.end);
  const endsRange = text.endsWith('between ', last.at) && !(rest.startsWith(' and') && NEXT_BOUND.test(rest.slice(4)));
  const isOtherWord = /^[年月日号]/.test(rest) || (next.written === '一' && /^[共起直样般定]/.test(rest));
  const isJoined = /[百千万亿]$/.test(last.written)
    ? /^零?$/.test(between) && !isOtherWord
    : isInWords && (between === ' ' || (between === ' and ' && !endsRange));
  const [scale = 1] = next.scales;
  return isJoined && next.count.times(scale > unit ? 1 : scale).lt(unit);
}

function sumOf(terms: readonly Term[]): Big {
  // A scale takes in all the smaller parts before it: those of "two hundred fifty thousand" are 200 and 50.
  const parts: Big[] = [];
  for (const [place, { at, written, count, scales }] of terms.entries()) {
    const last = terms[place - 1];
    // 一万五 is 一万五千, and 一万零五 is not.
    const isShort = last?.end === at && scales.length === 0 && count.lt(10) && !written.startsWith('0');
    let part = isShort ? count.times((last.scales.at(-1) ?? 10) / 10) : count;
    for (const scale of scales) {
      while (parts.at(-1)?.lt(scale)) part = part.plus(parts.pop() ?? 0);
      part = part.times(scale);
    }
    parts.push(part);
  }
  return parts.reduce((sum, part) => sum.plus(part));
}

export function numbersIn(prose: string): FoundNumber[] {
  const text = prose.toLowerCase();
  const runs: [Term, ...Term[]][] = [];
  for (const term of termsIn(text)) {
    const run = runs.at(-1);
    if (run && goesOn(text, run.at(-1) as Term, term)) run.push(term);
    else runs.push([term]);
  }
  const numbers = runs.map((terms): FoundNumber => {
    const { end, isPercent } = terms.at(-1) as Term;
    return {
      kind: 'number',
      ...testAround(text, { at: terms[0].at, end }),
      value: sumOf(terms).toFixed(),
      isPercent,
    };
  });
  for (const [place, low] of numbers.entries()) {
    const high = numbers[place + 1];
    const between = high && !low.test && !high.test ? text.slice(low.end, high.at).trim() : '';
    const isRange = /^(?:to|[-–~到至])$/.test(between) || (between === 'and' && text.endsWith('between ', low.at));
    if (!high || !isRange) continue;
    [low.test, low.end, high.test] = ['atLeast', high.at, 'atMost'];
    // "10 to 20 thousand" and "10 to 20%" say their scale once.
    const terms = runs.slice(place, place + 2).flat();
    const scaled = (terms.pop() as Term).scales.reduce((size, scale) => size.times(scale), Big(low.value));
    if (terms.every(({ scales }) => scales.length === 0) && scaled.lte(high.value)) low.value = scaled.toFixed();
    low.isPercent ||= high.isPercent;
  }
  // As a word, "one" is mostly an article, and "at least one" only says that there is some.
  return numbers.filter(({ test, end }, place) => {
    const isOne = /^(?:one|一)$/.test(runs[place]?.map(({ written }) => written).join() ?? '');
    return !isOne || (test && test !== 'atLeast') || end === numbers[place + 1]?.at;
  });
}
