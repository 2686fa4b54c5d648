import type { Concept } from '../../../../../shared/language/concepts.ts';
import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import type { Cue } from './cues.ts';
import type { WrittenFigure } from './find-figures.ts';

export interface Label {
  dimension: string;
  value: string;
}

/** One piece of an answer. A word may be several things at once, as "total" is in "total amount". */
export interface Token {
  at: number;
  end: number;
  text: string;
  kind: 'figure' | 'label' | 'period' | 'name' | 'word' | 'mark';
  figure?: WrittenFigure;
  label?: Label;
  period?: WrittenPeriod;
  cue?: Cue;
  concept?: Concept;
  /** What it would go by in a column's name. */
  terms: string[];
  isPlain?: boolean;
  isNarrowing?: boolean;
  /** It is the first word of its clause. */
  isOpening?: boolean;
}

export const hasCue = (tokens: readonly Token[], ...cues: readonly Cue[]): boolean =>
  tokens.some(({ cue }) => cue && cues.includes(cue));

export const hasText = (tokens: readonly Token[], pattern: RegExp): boolean =>
  tokens.some(({ text }) => pattern.test(text));
export const isText = (token: Token | undefined, pattern: RegExp): boolean => pattern.test(token?.text ?? '');
/** The `count` tokens before a place, or as many as there are. */
export const lastBefore = (tokens: readonly Token[], place: number, count: number): Token[] =>
  tokens.slice(Math.max(0, place - count), place);
export const isNaming = (token: Token | undefined): boolean =>
  token?.kind === 'label' || token?.kind === 'period' || token?.kind === 'name';

export const isFigure = (token: Token | undefined): boolean => token?.kind === 'figure';

export const isJoining = (token: Token | undefined): boolean =>
  token?.cue === 'and' || /^[,，、&/]$/.test(token?.text ?? '');

export const matches = (token: Token, terms: ReadonlySet<string>): boolean =>
  token.terms.some((term) => terms.has(term));

/** It matches, and is no everyday word that would do so by chance. */
export const isWordFor = (token: Token, terms: ReadonlySet<string>): boolean => !token.isPlain && matches(token, terms);

/** What one result lets an answer name. */
export interface Nameable {
  labels: readonly Label[];
  /** Values that the data has, and this result has not. */
  names: readonly string[];
  /** The words of its columns' names, which are no plain words here. */
  telling?: ReadonlySet<string>;
}
