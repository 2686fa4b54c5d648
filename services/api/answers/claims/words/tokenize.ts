import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import type { WrittenFigure } from './find-figures.ts';
import { namedTokens } from './find-names.ts';
import { wordAt } from './find-words.ts';
import type { Span } from './passages.ts';
import type { Nameable, Token } from './tokens.ts';

const KEPT_MARKS = /[,;:.!?()，；：。！？（）、—–\-→/&#~=]/;

const tokenAt = (text: string, [at, end]: Span, kind: Token['kind']): Token => ({
  at,
  end,
  text: text.slice(at, end),
  kind,
  terms: [],
});

/** With its "about" or its currency, unless a name or a period needs those words. */
function spanOf({ at, text, span }: WrittenFigure, names: readonly Token[]): Span {
  const end = at + text.length;
  const isTaken = names.some((name) => name.at < span[1] && name.end > span[0] && (name.end <= at || name.at >= end));
  return isTaken ? [at, end] : span;
}

/** `figures` and `periods` are the same for every result. The rest depends on what this one holds. */
export function tokensOf(
  text: string,
  figures: readonly WrittenFigure[],
  periods: readonly WrittenPeriod[],
  nameable: Nameable,
): Token[] {
  const names = [
    ...periods.map((period) => ({ ...tokenAt(text, [period.at, period.at + period.text.length], 'period'), period })),
    ...namedTokens(text, nameable),
  ];
  const ofFigures = figures.map((figure) => ({ ...tokenAt(text, spanOf(figure, names), 'figure'), figure }));
  const starts = new Map<number, Token>();
  const isTaken = new Uint8Array(text.length);
  for (const token of [...ofFigures, ...names]) {
    if (isTaken.subarray(token.at, token.end).includes(1)) continue;
    isTaken.fill(1, token.at, token.end);
    starts.set(token.at, token);
  }

  const free = text.replace(/./gs, (character, at) => (isTaken[at] ? '\0' : character));
  const tokens: Token[] = [];
  for (let at = 0; at < text.length; ) {
    const character = String.fromCodePoint(text.codePointAt(at) ?? 0);
    const isWord = /[\p{L}\d]/u.test(character) && character.length === 1;
    const token = starts.get(at) ?? (isWord ? wordAt(free, at) : tokenAt(text, [at, at + character.length], 'mark'));
    if (token.isPlain && !token.cue && token.terms.some((term) => nameable.telling?.has(term))) token.isPlain = false;
    if (token.kind !== 'mark' || KEPT_MARKS.test(character)) tokens.push(token);
    at = token.end;
  }
  return tokens;
}
