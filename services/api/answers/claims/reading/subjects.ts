import { COMPARING } from '../words/cues.ts';
import type { Label, Token } from '../words/tokens.ts';
import { hasCue, isText, lastBefore } from '../words/tokens.ts';
import type { Selection } from './selection.ts';
import { differences, dimensionsOf, EVERYTHING, eachOf, merged, only, onlyTime, TIME } from './selection.ts';
import type { Statement } from './statements.ts';

// Which rows a statement is about, from its own words and from what came before.

/** The labels that "excluding North" or "the other regions" leaves out. */
function exceptedIn(tokens: readonly Token[], named: readonly Label[]): Label[] | undefined {
  const place = tokens.findIndex(({ cue }) => cue === 'except');
  const isAfter = isText(tokens[place], /^[以之除]外$/);
  const near = isAfter ? lastBefore(tokens, place, 5) : tokens.slice(place + 1, place + 6);
  const labels = place >= 0 ? near.flatMap(({ label }) => label ?? []) : [];
  if (labels.length > 0) return labels;
  const rest = tokens.findIndex(({ cue }) => cue === 'rest');
  const isOwn = rest >= 0 && !hasCue(tokens.slice(0, rest), ...COMPARING) && !tokens.some(({ label }) => label);
  return isOwn && named.length > 0 ? [...named] : undefined;
}

export const tokensIn = ({ parts }: Statement): Token[] => parts.flatMap(({ tokens }) => tokens);

/** What a statement does not name stays as it was. */
export function nextSubject(before: Selection, statement: Statement, named: readonly Label[]): Selection {
  const except = exceptedIn(tokensIn(statement), named);
  const { own } = statement;
  const [year] = own.periods;
  const isSamePeriod = year && !year.months && tokensIn(statement).some(({ text }) => /^(?:同期|same)$/.test(text));
  const periods = isSamePeriod
    ? before.periods.map((period) => ({ ...period, year: year.year, text: year.text }))
    : own.periods;
  return only(
    merged(before, { ...own, periods: periods.length > 0 ? periods : own.periods, except }),
    (one) => !except?.some(({ dimension }) => dimension === one),
  );
}

/** All that were named so far in the sentence, as one. */
export function together(subject: Selection, seen: readonly Selection[]): Selection {
  const varied = variedIn(subject, seen);
  const labels = new Map(subject.labels);
  for (const dimension of varied)
    labels.set(dimension, [...new Set(seen.flatMap((one) => one.labels.get(dimension) ?? []))]);
  labels.delete(TIME);
  return { labels, periods: varied.includes(TIME) ? seen.flatMap(({ periods }) => periods) : subject.periods };
}

export const variedIn = (subject: Selection, seen: readonly Selection[]): string[] =>
  dimensionsOf(subject).filter((dimension) => seen.some((other) => differences(other, subject).includes(dimension)));

/** The ways to read a subject: as it stands, and with what the sentence before was about. */
export function readingsOf(
  subject: Selection,
  statement: Statement,
  next: Statement | undefined,
  carried: Selection,
): Selection[] {
  // In "5 in April and 6 in May for North", the last names North for both.
  const isShared =
    next && differences(statement.own, next.own).length > 0 && next.parts.at(-1)?.tokens.at(-2)?.cue === 'in';
  const own = isShared
    ? merged(
        only(next.own, (one) => !dimensionsOf(subject).includes(one)),
        subject,
      )
    : subject;
  const addsRows = dimensionsOf(carried).some(
    (one) => !dimensionsOf(own).includes(one) && eachOf(carried, one).length === 1,
  );
  return addsRows && !hasCue(tokensIn(statement), 'all') ? [own, merged(carried, own)] : [own];
}

/** A total that names no rows is of those named so far, or of all. */
export function readingsOfTotal(words: readonly Token[], subject: Selection, seen: readonly Selection[]): Selection[] {
  const varied = variedIn(subject, seen);
  if (varied.length === 0) {
    const isWhole =
      hasCue(words, 'all') ||
      words[0]?.cue === 'of' ||
      /^(?:the|总计)$/i.test(words.find(({ cue }) => cue !== 'at')?.text ?? '');
    return isWhole ? [onlyTime(subject), EVERYTHING] : [subject];
  }
  const [named, freed] = [together(subject, seen), only(subject, (dimension) => !varied.includes(dimension))];
  if (hasCue(words, 'together')) return [named];
  return hasCue(words, 'all') ? [freed] : [freed, named];
}
