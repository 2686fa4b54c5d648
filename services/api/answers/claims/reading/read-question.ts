import { kindOf } from '../../../../../shared/language/concepts.ts';
import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import { findPeriods } from '../../../../../shared/language/find-periods.ts';
import { termsOf } from '../facts/facts.ts';
import type { Cue } from '../words/cues.ts';
import { tokensOf } from '../words/tokenize.ts';
import type { Token } from '../words/tokens.ts';

/** What was asked accounts for words and periods that the result does not. */
export interface Question {
  terms: ReadonlySet<string>;
  cues: ReadonlySet<Cue>;
  periods: readonly WrittenPeriod[];
  tokens: readonly Token[];
}

export function questionOf(questions: readonly string[]): Question {
  const text = questions.join('\n');
  const periods = findPeriods(text);
  const tokens = tokensOf(text, [], periods, { labels: [], names: [] });
  const last = tokens.filter(({ at }) => at >= text.length - (questions.at(-1)?.length ?? 0));
  return {
    periods,
    terms: new Set([...termsOf(text), ...tokens.flatMap(({ terms }) => terms)]),
    cues: new Set(tokens.flatMap(({ cue }) => cue ?? [])),
    tokens: last.some(({ concept }) => kindOf(concept)) ? last : tokens,
  };
}
