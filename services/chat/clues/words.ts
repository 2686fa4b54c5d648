import type { Language } from '../../../shared/contracts/words/say.ts';
import type { Span } from '../../../shared/language/span.ts';
import { overlaps } from '../../../shared/language/span.ts';
import { stem } from '../../../shared/language/stems.ts';
/** A word, or one Chinese character, so that a phrase is a run of them in both languages. */
export interface Word extends Span {
  text: string;
  stem: string;
}

const WORD = /\p{sc=Han}|n['’]t\b|(?:\b[a-z]-(?=[a-z]))?(?:(?!n['’]t\b)[^\P{L}\p{sc=Han}]|[\p{M}\d])+|[%％]/gu;
const LONGEST_PHRASE = 24;

const IRREGULAR: Record<string, string> = {
  left: 'leave',
  sold: 'sell',
  sent: 'send',
  spent: 'spend',
  began: 'begin',
  won: 'win',
  met: 'meet',
  men: 'male',
  women: 'female',
  built: 'build',
  lent: 'lend',
  spenders: 'spend',
  spender: 'spend',
  seen: 'see',
  saw: 'see',
  shown: 'show',
  gotten: 'get',
  kept: 'keep',
};

/** A rating is no rate, and bookings are what a booking is. */
const stemOf = (word: string): string =>
  /^rat(?:ings?|ed)$/.test(word)
    ? 'rating'
    : stem(Object.hasOwn(IRREGULAR, word) ? String(IRREGULAR[word]) : word.replace(/ings$/, 'ing'));

export function wordsOf(text: string): Word[] {
  return [...text.matchAll(WORD)].map(({ 0: written, index: at }) => {
    const plain = written
      .normalize('NFKD')
      .replace(/[\p{M}-]/gu, '')
      .replace('’', "'")
      .toLowerCase();
    return { at, end: at + written.length, text: plain, stem: stemOf(plain) };
  });
}

/** Phrases, each with what it may stand for. */
export class Phrases<Meaning> {
  private readonly known = new Map<string, Meaning[]>();
  private readonly by: 'text' | 'stem';

  constructor(by: 'text' | 'stem') {
    this.by = by;
  }

  add(phrase: string, meaning: Meaning): void {
    const key = wordsOf(phrase)
      .map((word) => word[this.by])
      .join(' ');
    if (key && !this.known.get(key)?.push(meaning)) this.known.set(key, [meaning]);
  }

  /** From lines in which `_` joins the words of one phrase. */
  addLines(lines: Iterable<readonly [Meaning, string]>): this {
    for (const [meaning, line] of lines) for (const phrase of line.split(/\s+/)) this.add(phrase, meaning);
    return this;
  }

  /** Every one that these words have, overlapping or not. */
  foundIn(words: readonly Word[]): (Span & { meanings: Meaning[] })[] {
    return words.flatMap(({ at }, first) => {
      let key = '';
      return words.slice(first, first + LONGEST_PHRASE).flatMap((word) => {
        key += (key && ' ') + word[this.by];
        const meanings = this.known.get(key);
        return meanings ? { at, end: word.end, meanings } : [];
      });
    });
  }
}

/** The longest first, and of equals the earliest in the list. What has the very span of a kept one stays beside it. */
export function longest<Found extends Span>(all: readonly Found[]): Found[] {
  const kept: Found[] = [];
  for (const one of all.toSorted((a, b) => b.end - b.at - (a.end - a.at))) {
    if (kept.every((other) => !overlaps(one, other) || (one.at === other.at && one.end === other.end))) kept.push(one);
  }
  return kept;
}

/** An English question may name a Chinese value, but has a run of its own words too. */
export const languageOfQuestion = (question: string): Language =>
  /^(?!.*[a-z] [a-z]+ [a-z]).*\p{sc=Han}/isu.test(question) ? 'zh' : 'en';
