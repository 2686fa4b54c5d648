import { CONCEPTS, isUnit } from '../../../shared/language/concepts.ts';
import { numbersIn } from '../../../shared/language/find-numbers.ts';
import type { Span } from '../../../shared/language/span.ts';
import { overlaps } from '../../../shared/language/span.ts';
import { isHan, stem } from '../../../shared/language/stems.ts';
import type { Clue, Finding, Place } from './clue.ts';
import { ofKind, touch } from './clue.ts';
import type { Cue } from './cues.ts';
import { CUES } from './cues.ts';
import { FILLER, LIGHT_WORDS } from './filler.ts';
import { looseMatch, looseName } from './loose-matches.ts';
import { markNegations } from './negation.ts';
import type { Calendar } from './periods.ts';
import { periodsIn } from './periods.ts';
import type { Vocabulary } from './vocabulary.ts';
import { findingsOf, isDeadline } from './vocabulary.ts';
import { longest, Phrases, wordsOf } from './words.ts';

const SEGMENTER = new Intl.Segmenter('zh', { granularity: 'word' });
const CLAUSE_END = /[,;:?!，；：？！。()（）\n]|\.(?= |$)/g;
const QUOTED = /"([^"]+)"|“([^”]+)”|「([^」]+)」|(?<!\w)'([^']+)'(?!\w)/g;
/** These hold a question together, so a column that is called "No" or "By" does not take them. */
const STRUCTURAL: Cue[] = ['no', 'not', 'except', 'each', 'per', 'which', 'to', 'and', 'or', 'be', 'again'];
const PARTICLES = '的了过得着';
const CONCEPT_PHRASES = new Phrases<true>('text').addLines([
  [true, [...CONCEPTS.keys(), '单子', '活儿', '花钱'].filter(isHan).join(' ')],
]);

export interface Setting {
  vocabulary: Vocabulary;
  calendar: Calendar;
  /** A model's translations or synonyms of the words that were not found, the likeliest first. */
  glosses?: ReadonlyMap<string, readonly string[]>;
}

type Found = Span & Finding & { isGuess?: boolean };

const isSame = (a: Span, b: Span): boolean => a.at === b.at && a.end === b.end;

/** With a capital in the middle of a sentence, or in quotes. */
export function isProperName(question: string, { at, end }: Span): boolean {
  const isQuoted = /["“「']$/.test(question.slice(0, at)) && /^["”」']/.test(question.slice(end));
  return (
    isQuoted ||
    (/^\p{Lu}/u.test(question.slice(at)) && /[^.?!\s]\s*$/.test(question.slice(0, at).split('\n').at(-1) ?? ''))
  );
}

/** "Growth" and "low" are values where they are written as one, or stand by their column's name. */
function isMeant(question: string, value: Found & { kind: 'value' }, names: readonly Found[]): boolean {
  const isOwn = ({ table, column }: Place): boolean =>
    value.values.some((one) => one.table === table && (one.column === column || (!column && value.end - value.at > 1)));
  return (
    /^(?:[A-Z]\p{sc=Han}|[男女])/u.test(question.slice(value.at)) ||
    (isProperName(question, value) && question.slice(value.at, value.end) !== 'I') ||
    names.some((name) => name.kind === 'name' && !isSame(name, value) && touch(name, value) && name.places.some(isOwn))
  );
}

/** The source's own phrases, periods, numbers and cues. The longest has the words, and of equals the first of these. */
function wholeMatches(question: string, { vocabulary, calendar }: Setting): { found: Found[]; filler: Span[] } {
  const words = wordsOf(question);
  // With no deadline among the columns, "late" is a word like any other.
  const hasDeadline = vocabulary.names.some(({ column = '' }) => isDeadline(column));
  const cues = CUES.foundIn(words)
    .filter(({ meanings }) => hasDeadline || !meanings.includes('late'))
    .map(({ meanings: [cue], ...span }): Found => ({ kind: 'cue', cue: cue as Cue, ...span }));
  const filler = FILLER.foundIn(words);
  const light = LIGHT_WORDS.foundIn(words);
  const numbers = numbersIn(question);
  const isChange = longest(cues).some((one) => one.kind === 'cue' && one.cue === 'change');
  const periods = periodsIn(
    question,
    calendar,
    isChange,
    numbers.filter(({ test }) => test),
  ).map((period): Found => ({ kind: 'period', ...period }));
  const own = vocabulary.phrases
    .foundIn(words)
    .flatMap(({ meanings, ...span }) => findingsOf(meanings).map((finding): Found => ({ ...finding, ...span })));

  const kept = own.flatMap((one): Found | [] => {
    const cue = cues.find((other) => isSame(one, other));
    if (one.kind !== 'value') return cue?.kind === 'cue' && STRUCTURAL.includes(cue.cue) ? [] : one;
    const isPlain =
      (cue && !(cue.kind === 'cue' && ['ongoing', 'late'].includes(cue.cue))) ||
      one.end - one.at === 1 ||
      [...filler, ...light, ...numbers, ...periods].some((other) => isSame(one, other));
    const isLetter =
      one.end - one.at === 1 &&
      !isHan(question[one.at] ?? '') &&
      !one.values.some(({ value }) => value === question[one.at]);
    if (!isLetter && isMeant(question, one, own)) return { ...one, isSure: true };
    return isPlain ? [] : one;
  });
  // A name goes with the sure value that has its words.
  const named = kept.filter(
    (one) =>
      one.kind === 'value' || !kept.some((other) => other.kind === 'value' && other.isSure && isSame(one, other)),
  );
  const rest = [
    ...periods,
    ...numbers.filter((number) => !periods.some((period) => overlaps(number, period))),
    ...cues,
  ];
  const others = rest.filter((one, place) => ![...named, ...rest.slice(0, place)].some((other) => isSame(one, other)));
  // 销售额 is one word, though 销售 may name a table and 额 asks for nothing.
  const pieces = vocabulary.pieces.foundIn(words);
  const winners = longest<Span>([
    ...named,
    ...others,
    ...filler,
    ...light,
    ...CONCEPT_PHRASES.foundIn(words),
    ...pieces,
  ]);
  // 上 asks for nothing by itself, and is half of 上海.
  const unexplained = [...SEGMENTER.segment(question)]
    .map(({ index, segment }) => ({ at: index, end: index + segment.length }))
    .filter((segment) =>
      words.some((word) => isHan(word.text) && overlaps(word, segment) && !winners.some((one) => overlaps(one, word))),
    );
  const stands = (one: Span | Found): boolean =>
    winners.includes(one) &&
    (one.end - one.at > 1 ||
      PARTICLES.includes(question.slice(one.at, one.end)) ||
      ('cue' in one && [...STRUCTURAL, 'sum'].includes(one.cue)) ||
      !unexplained.some((segment) => overlaps(segment, one)));
  const found = [...named, ...others].filter(stands);
  const isFree = (one: Span): boolean =>
    stands(one) && ![...found, ...filler.filter(stands)].some((other) => overlaps(one, other));
  const weak = [...light, ...pieces]
    .filter(isFree)
    .filter((one, place, all) => all.findIndex((other) => isSame(one, other)) === place);
  const parts = weak.flatMap(({ at, end }): Found | [] => {
    const word = question.slice(at, end);
    // What things are counted by names the column of that count, as 份 does 份数.
    const name = looseName(/^[份张台辆杯套票]$/.test(word) ? `${word}数` : word, vocabulary);
    return name ? { ...name, at, end } : [];
  });
  return { found: [...found, ...parts], filler: [...filler.filter(stands), ...weak] };
}

/** The words that are left, with a quotation or a run of capitalised words as one. */
function leftovers(question: string, taken: readonly Span[]): Span[] {
  const free = wordsOf(question).filter((word) => !taken.some((span) => overlaps(span, word)));
  const concepts = longest(CONCEPT_PHRASES.foundIn(free)).filter(
    ({ at, end }) =>
      (end - at > 1 || /[少几过下]单/.test(question.slice(at - 1, end))) &&
      free.filter((word) => overlaps(word, { at, end })).length === end - at,
  );
  const spans: Span[] = [];
  for (const word of free.filter((one) => !concepts.some((span) => overlaps(span, one)))) {
    const last = spans.at(-1);
    const isHanRun = last?.end === word.at && isHan(word.text) && isHan(question.slice(last.at, last.end));
    const isNameRun =
      last &&
      /^[ -]$/.test(question.slice(last.end, word.at)) &&
      [last, word].every((one) => isProperName(question, one));
    if (last && (isHanRun || isNameRun)) last.end = word.end;
    else spans.push({ at: word.at, end: word.end });
  }
  const split = spans.flatMap(({ at, end }) => {
    const text = question.slice(at, end);
    const segments = isHan(text) && text.length > 2 ? [...SEGMENTER.segment(text)] : [];
    // Single characters alone are more often the pieces of a word that the dictionary does not know.
    if (segments.every(({ segment }) => segment.length === 1)) return { at, end };
    return segments.map(({ index, segment }) => ({ at: at + index, end: at + index + segment.length }));
  });
  return [...concepts, ...split].map(({ at, end }) => ({ at, end }));
}

function looseMatches(question: string, span: Span, setting: Setting): Found[] {
  const word = question.slice(span.at, span.end);
  const match = looseMatch(word, isProperName(question, span), setting.vocabulary);

  const isScrap =
    isHan(word) &&
    word.length === 1 &&
    question[span.end] !== '率' &&
    !CONCEPTS.has(word) &&
    !question.slice(0, span.at).endsWith('多少');
  if (
    !match &&
    (isScrap || (isUnit(CONCEPTS.get(stem(word)) ?? '') && !/(?:many|多少|几) ?$/.test(question.slice(0, span.at))))
  )
    return [];
  if (match) return [{ ...match, ...span }];
  // "Unpaid" is "not paid".
  const [denied] = /^un[a-z]{4}/i.test(word) ? findClues(word.slice(2), { ...setting, glosses: undefined }) : [];
  if (denied?.kind === 'value' || denied?.kind === 'name')
    return [
      { kind: 'cue', cue: 'not', at: span.at, end: span.at + 2 },
      { ...denied, at: span.at + 2, end: span.end },
    ];
  for (const [place, gloss] of (setting.glosses?.get(word) ?? []).entries()) {
    const glossed = findClues(gloss, { ...setting, glosses: undefined });
    const isTranslation = isHan(gloss) !== isHan(word);
    // After Hangzhou, a model's next word may well be Shanghai.
    const values = place === 0 || !isTranslation ? ofKind(glossed, 'value').filter(({ isSure }) => isSure) : [];
    const known = glossed.filter(({ kind }) => kind === 'name' || kind === 'metric');
    // "Advertising cost" is not any cost.
    const [found] = ofKind(glossed, 'unknown').length > 0 ? [] : [...values, ...known.toReversed()];
    if (found) return [{ ...found, ...span, isGuess: true }];
    if (place === 0 && isTranslation && glossed.every(({ kind }) => kind === 'cue'))
      return glossed.map((cue) => ({ ...cue, ...span }));
  }
  return [{ kind: 'unknown', ...span }];
}

/** What a question says, in its order. Words that ask for nothing are left out. */
export function findClues(question: string, setting: Setting): Clue[] {
  const whole = wholeMatches(question, setting);
  const quotations = [...question.matchAll(QUOTED)].map(({ 0: text, index }) => ({
    at: index + 1,
    end: index + text.length - 1,
  }));
  // A quotation is a text to look for, unless it is all the name of something.
  const texts = quotations.filter(
    (span) =>
      !whole.found.some(
        (one) =>
          isSame(one, span) &&
          (one.kind === 'value' ||
            !whole.found.some((cue) => cue.kind === 'cue' && ['startsWith', 'contains'].includes(cue.cue))),
      ),
  );
  const found = whole.found.filter((one) => !texts.some((span) => overlaps(span, one)));
  const loose = [...texts, ...leftovers(question, [...found, ...whole.filler, ...texts])].flatMap((span) =>
    looseMatches(question, span, setting),
  );

  const ends = [...question.matchAll(CLAUSE_END)].map(({ index }) => index);
  const all = [...found, ...loose].sort((a, b) => a.at - b.at);
  const breaks = ends.filter((at) => !all.some((one) => one.at <= at && at < one.end));
  const clues = all.map((one) => ({
    ...one,
    text: question.slice(one.at, one.end),
    clause: breaks.filter((at) => at < one.at).length,
  }));
  markNegations(clues);
  return clues;
}
