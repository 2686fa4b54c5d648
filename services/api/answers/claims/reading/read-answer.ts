import { currencyInName } from '../../../../../shared/language/currencies.ts';
import { scaleInName } from '../../../../../shared/language/scales.ts';
import type { Facts } from '../facts/facts.ts';
import type { Passage, Span } from '../words/passages.ts';
import { tokensOf } from '../words/tokenize.ts';
import type { Token } from '../words/tokens.ts';
import { hasCue, isFigure } from '../words/tokens.ts';
import type { Claim, Thread } from './claim.ts';
import { sentencesIn } from './clauses.ts';
import { withNumberLabels } from './number-labels.ts';
import type { Rank } from './ranks.ts';
import { rankIn } from './ranks.ts';
import { readSentence } from './read-sentence.ts';
import type { Found } from './scan-answer.ts';
import { EVERYTHING } from './selection.ts';

/** An answer, with the tokens that it has for one result. */
interface Page {
  text: string;
  within(...spans: Span[]): Token[];
}

const RANK_HEADING = /^\W*(?:#|rank|no\.?|place|排名|名次|序号)\W*$/i;

const headingOf = ({ spans: [heading] }: Passage, { text }: Page): string => text.slice(...(heading ?? [0, 0]));

/** A table's heading may hold the unit of the figures under it. */
function underHeading(token: Token, heading: string): Token {
  const { figure } = token;
  if (!figure) return token;
  const scale = figure.hasScale || figure.form !== 'number' ? 1 : (scaleInName(heading) ?? 1);
  const form = figure.form === 'number' && /[%％]/.test(heading) ? 'percent' : figure.form;
  const currencies = figure.currencies ?? (form === 'number' ? currencyInName(heading) : undefined);
  return {
    ...token,
    figure: { ...figure, form, currencies, value: figure.value.times(scale), tolerance: figure.tolerance.times(scale) },
  };
}

/** A cell reads as a sentence: the names in its row, its column's heading, and itself. */
function sentenceOfCell(cell: Passage, naming: readonly Passage[], page: Page): Token[] {
  const names = naming.flatMap(({ spans }, nth) =>
    page.within(...spans).filter(({ at, kind }) => at >= (spans[1]?.[0] ?? 0) && (nth === 0 || kind !== 'word')),
  );
  const heading = [headingOf(cell, page), names.map(({ kind, text }) => (kind === 'word' ? text : '')).join(' ')].join(
    ' ',
  );
  const own = page.within(...cell.spans).map((token) => underHeading(token, heading));
  return [...names, ...own].filter(({ kind, text }) => kind !== 'mark' || !/[.,，/]/.test(text));
}

/** The place that its number gives an item of a list or a row of a table, if that is a ranking. */
function placeOf(
  passage: Passage,
  rankCell: Passage | undefined,
  token: Token | undefined,
  page: Page,
): Rank | undefined {
  const place =
    passage.place ?? Number(rankCell && page.text.slice(...(rankCell.spans[1] ?? [0, 0])).replace(/\D/g, ''));
  if (!place || !token) return undefined;
  const context = page.within(...passage.context);
  const leading = rankIn(context, undefined);
  const isRanked = leading || hasCue(context, 'ranks') || (rankCell && /rank|名/i.test(headingOf(rankCell, page)));
  return isRanked ? { token, isDescending: leading?.isDescending ?? true, place } : undefined;
}

/** Every claim of an answer, as it reads with the names of one result in mind. `labels` are the places of numbers that are no figures. */
export function readAnswer(
  text: string,
  { passages, figures, periods }: Found,
  facts: Facts,
): { claims: Claim[]; labels: Set<number> } {
  const tokens = tokensOf(text, figures, periods, facts);
  const tokensAt = ([at, end]: Span): Token[] => tokens.filter((token) => token.at >= at && token.at < end);
  const page: Page = { text, within: (...spans) => withNumberLabels(spans.flatMap(tokensAt), facts) };
  const thread: Thread = { subject: EVERYTHING, hints: [], named: [] };
  const claims: Claim[] = [];
  const labels = new Set(figures.map(({ at }) => at));
  const cellsOfRow = new Map<Span[], Passage[]>();
  for (const passage of passages)
    if (passage.row) cellsOfRow.set(passage.row, [...(cellsOfRow.get(passage.row) ?? []), passage]);

  for (const passage of passages) {
    const cells = (passage.row && cellsOfRow.get(passage.row)) ?? [];
    const rankCell = cells.find((cell) => RANK_HEADING.test(headingOf(cell, page)));
    if (passage === rankCell) continue;
    const [context, own] = [page.within(...passage.context), page.within(...passage.spans)];
    const place = placeOf(passage, rankCell, own[0], page);
    for (const { figure } of own) if (figure) labels.delete(figure.at);
    if (!passage.row) {
      for (const [nth, sentence] of sentencesIn(own).entries())
        claims.push(...readSentence(sentence, context, thread, nth === 0 ? place : undefined));
    } else if (own.some(isFigure)) {
      const figured = cells.filter(({ spans }) => page.within(...spans).some(isFigure));
      const naming = cells.filter((cell) => cell !== rankCell && !figured.includes(cell));
      const fresh = { subject: EVERYTHING, hints: [], named: thread.named };
      const sentence = sentenceOfCell(passage, naming, page);
      claims.push(...readSentence(sentence, context, fresh, passage === figured[0] ? place : undefined));
    }
  }
  return { claims, labels };
}
