import { COUNTING_WORDS, numberOfHan } from '../../../../../shared/language/numerals.ts';
import { EXTREMES } from '../words/cues.ts';
import type { Label, Token } from '../words/tokens.ts';
import { hasCue, hasText, isFigure, isText } from '../words/tokens.ts';

export interface Rank {
  token: Token;
  isDescending: boolean;
  /** From 1. */
  place: number;
  /** For "the top three": its subject is the first so many, in any order. */
  count?: number;
  /** "Next" passes over those that have been named already. */
  skips?: readonly Label[];
}

const ORDINALS = 'first second third fourth fifth sixth seventh eighth ninth tenth'.split(' ');

function numberIn(token: Token | undefined): number | undefined {
  const text = token?.text.toLowerCase() ?? '';
  const number = /^(?:\d{1,3}|[一二两三四五六七八九十])$/.test(text) ? numberOfHan(text) : COUNTING_WORDS.indexOf(text);
  return number > 0 && token?.kind === 'word' ? number : undefined;
}

export const nextRank = (rank: Rank): Rank => ({ ...rank, place: rank.place + (rank.count ?? 1), count: undefined });

/** The words of a rank, which need no other accounting for. */
export const isOfRank = ({ text }: Token): boolean =>
  /^(?:第|前|倒|\d{1,3}(?:st|nd|rd|th)?|last|No\.)$/i.test(text) || ORDINALS.includes(text.toLowerCase());

/** The 3 of "the top 3" or "the 3 largest". */
function countAt(tokens: readonly Token[], at: number, extreme: Token | undefined): number | undefined {
  if (isText(tokens[at], /^(?:top|bottom|前|后)$/i)) return numberIn(tokens[at + 1]);
  return tokens[at] === extreme ? numberIn(tokens[at - 1]) : undefined;
}

/** "Second largest" and "came second" give a place, while "the second shop" does not. */
function isPlacing(tokens: readonly Token[], at: number, extreme: Token | undefined): boolean {
  const next = tokens[at + 1];
  if (!next || next === extreme || tokens[at + 2] === extreme) return true;
  return isFigure(next) || hasCue([next], 'at', 'in', 'by') || hasCue(tokens, 'ranks');
}

const ordinalOf = (word: string): number =>
  ORDINALS.indexOf(word) + 1 || Number(/^(\d+)(?:st|nd|rd|th)$/.exec(word)?.[1]);

/** The place that a clause gives its subject. `last` is the one given before, which "followed by" goes on from. */
export function rankIn(tokens: readonly Token[], last: Rank | undefined): Rank | undefined {
  const extreme = tokens.find(({ cue }) => cue && EXTREMES.includes(cue));
  const isChange = hasCue(tokens, 'rise', 'fall');
  const isLow =
    extreme?.cue === 'least' || extreme?.cue === (isChange ? 'slowest' : 'fastest') || hasText(tokens, /^倒$/);
  const wasDescending = last?.isDescending ?? true;
  for (const [at, token] of tokens.entries()) {
    const [word, next] = [token.text.toLowerCase(), tokens[at + 1]];
    const count = countAt(tokens, at, extreme);
    if (count && count > 1) return { token, isDescending: !isLow && word !== '后', place: 1, count };
    const givesPlace = isPlacing(tokens, at, extreme);
    const place = /^(?:第|#|no\.|number)$/.test(word) ? numberIn(next) : givesPlace && ordinalOf(word);
    if (place) return { token, isDescending: !isLow && (!!extreme || place === 1 || wasDescending), place };
    if (word === 'last' && !next?.concept && givesPlace) return { token, isDescending: false, place: 1 };
  }
  const second = tokens.find(({ text }) => /^runner.up$/i.test(text));
  if (second) return { token: second, isDescending: wasDescending, place: 2 };
  const following = tokens.find(({ cue }) => cue === 'next');
  if (following && last && !isChange) return { ...nextRank(last), token: following };
  return extreme && { token: extreme, isDescending: !isLow, place: 1 };
}
