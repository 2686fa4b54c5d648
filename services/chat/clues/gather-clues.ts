import type { PlacedValue } from '../../../shared/contracts/lookups.ts';
import type { Days } from '../../../shared/contracts/periods.ts';
import type { Briefing, Need } from '../../../shared/contracts/turns.ts';
import { logger, toAppError } from '../../../shared/hosting/logger.ts';
import type { Span } from '../../../shared/language/span.ts';
import { overlaps } from '../../../shared/language/span.ts';
import { isHan } from '../../../shared/language/stems.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import { wallClock } from '../../../shared/values/time-zones.ts';
import type { Turn } from '../turn.ts';
import type { Clue } from './clue.ts';
import { ofKind } from './clue.ts';
import type { Setting } from './find-clues.ts';
import { findClues, isProperName } from './find-clues.ts';
import type { Calendar } from './periods.ts';
import { vocabularyOf } from './vocabulary.ts';

/** Reading takes time by the square of the length. */
export const MAX_READ_LENGTH = 1000;
const MAX_TERMS = 4;
const MAX_WORDS = 12;

const ADVICE =
  /\b(?:ILIKE|LIKE|JOIN)\b|\b[Ww]ildcard|\bcase.(?:in)?sensitiv|\bexact match|\b[Mm]atch\b.*\bexactly\b|\bjoin\b.*\b(?:table|join)\b|\bjoin \w+,/;

/** A sentence on how to match text or join tables asks for nothing: values are looked up, and joins are compiled. */
function withoutAdvice(message: string): string {
  const [first = '', ...rest] = message.slice(0, MAX_READ_LENGTH).split(/(?<=[.?!]\s|\n|[。？！])/);
  return [first, ...rest.filter((sentence) => !ADVICE.test(sentence))].join('').trim();
}

/** Puts the glossary's meaning in the place of each of its terms. */
function withMeanings(question: string, setting: Setting): { text: string; taught: Span[] } {
  const taught: Span[] = [];
  let [text, from] = ['', 0];
  for (const { at, end, meaning } of ofKind(findClues(question, setting), 'term').slice(0, MAX_TERMS)) {
    const inserted = ` ${meaning.replace(/^\p{Lu}(?=\p{Ll}| )/u, (letter) => letter.toLowerCase()).replace(/[.。]$/, '')} `;
    text += question.slice(from, at);
    taught.push({ at: text.length, end: text.length + inserted.length });
    [text, from] = [text + inserted, end];
  }
  return { text: text + question.slice(from), taught };
}

export const todayIn = ({ timeZone }: Briefing): string => wallClock(Date.now(), timeZone).slice(0, 10);

function calendarOf(briefing: Briefing, previous?: Days): Calendar {
  const days = briefing.tables
    .flatMap(({ columns }) => columns)
    .flatMap(({ type, facts }) =>
      FAMILY_BY_TYPE[type] === 'date' && facts?.range ? [facts.range.min, facts.range.max] : [],
    )
    .map((day) => day.slice(0, 10))
    .sort();
  return { today: todayIn(briefing), dataDays: days[0] ? [days[0], days.at(-1) as string] : null, previous };
}

/** Finds a question's clues, and searches the tables for the words that the briefing does not explain. */
export async function gatherClues(
  { briefing, client }: Pick<Turn, 'briefing' | 'client'>,
  whole: string,
  {
    previous,
    gloss,
  }: { previous?: Days; gloss?(question: string, unknown: readonly Clue[]): Promise<Map<string, string[]>> } = {},
): Promise<{ text: string; clues: Clue[] }> {
  const calendar = calendarOf(briefing, previous);
  const { text: question, taught } = withMeanings(withoutAdvice(whole), {
    vocabulary: vocabularyOf(briefing, []),
    calendar,
  });
  const values: PlacedValue[] = [];
  const scan = (glosses?: Map<string, string[]>): Clue[] => {
    const clues = findClues(question, { vocabulary: vocabularyOf(briefing, values), calendar, glosses });
    for (const clue of clues) clue.isTaught = taught.some((span) => overlaps(span, clue));
    return clues;
  };
  async function search(text: string, words: readonly string[]): Promise<void> {
    const wanted = words.filter(({ length }) => length > 1 && length <= 100).slice(0, MAX_WORDS);
    if (words.length === 0) return;
    // A word that could not be looked up stays unknown, and the answer says so.
    const found = await client.names({ question: text, words: wanted }).catch((error) => {
      logger.warn('A search for values failed', { code: toAppError(error).code });
      return { values: [] };
    });
    values.push(...found.values);
  }

  // A part of a common value may be the whole of a rarer one.
  const open = scan().filter(
    (clue) =>
      clue.kind === 'unknown' || (clue.kind === 'value' && !clue.values.some(({ value }) => value === clue.text)),
  );
  // A model that needs no glosses can look values up by itself, so only likely names are worth its wait.
  const wanted = open.filter((clue) => gloss || isHan(clue.text) || isProperName(question, clue));
  await search(
    question,
    wanted.map(({ text }) => text),
  );
  const clues = scan();
  const unknown = ofKind(clues, 'unknown').filter(({ isTaught }) => !isTaught);
  if (!gloss || unknown.length === 0) return { text: question, clues };
  const glosses = await gloss(question, unknown);
  const words = [...glosses.values()].flatMap((alternatives) => alternatives.slice(0, 1));
  await search(words.join('\n'), words);
  return { text: question, clues: scan(glosses) };
}

/** The periods and values that any query for this question must have. */
export function needsOf(clues: readonly Clue[]): Need[] {
  return clues.flatMap((clue): Need | [] => {
    if (clue.isIncluded || clue.isTaught) return [];
    if (clue.kind === 'period') return clue.negation ? [] : { kind: 'period', text: clue.text, days: clue.days };
    if (clue.kind !== 'value' || !clue.isSure) return [];
    const columns = clue.negation ? clue.values.map(({ column }) => column) : [];
    return { kind: 'value', text: clue.text, values: clue.values.map(({ value }) => value), columns };
  });
}
