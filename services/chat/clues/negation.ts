import { overlaps } from '../../../shared/language/span.ts';
import { isHan } from '../../../shared/language/stems.ts';
import type { Clue } from './clue.ts';
import { isCue, ofKind, touch } from './clue.ts';

/** What a negation reaches over on its way to the thing that it rules out: "has never placed an order". */
const isPassed = (clue: Clue): boolean =>
  clue.kind === 'unknown' || isCue(clue, 'be', 'again', 'sum', 'outOf', 'to', 'distinct');

function rulesOut(cue: Clue<'cue'>, rest: readonly Clue[]): void {
  let last: Clue | undefined;
  for (const [place, clue] of rest.entries()) {
    if (!last && isPassed(clue)) continue;
    const previous = rest[place - 1];
    const isListed =
      last?.kind === 'value' &&
      (isCue(clue, 'and', 'or') ||
        (clue.kind === 'value' &&
          clue.values[0]?.column === last.values[0]?.column &&
          (isCue(previous, 'and', 'or') || touch(last, clue))));
    // "No urgent tickets" is one thing, and so is "not in the Retail segment".
    const isSameThing =
      last &&
      clue.kind !== 'cue' &&
      clue.kind !== 'period' &&
      !(clue.kind === 'value' && last.kind === 'value') &&
      ((touch(last, clue) && (!isHan(clue.text) || last.end === clue.at)) || overlaps(last, clue));
    if (last ? !isListed && !isSameThing : clue.kind === 'cue') return;
    if (clue.kind === 'cue') continue;
    clue.negation = cue;
    last = clue;
  }
}

/** Marks what "not", "without", "excluded" and "included" speak of. */
export function markNegations(clues: readonly Clue[]): void {
  for (const cue of ofKind(clues, 'cue')) {
    const clause = clues.filter((clue) => clue.clause === cue.clause && clue !== cue);
    const [earlier, later] = [clause.filter(({ at }) => at < cue.at), clause.filter(({ at }) => at > cue.at)];
    const things = (some: readonly Clue[]): Clue[] => some.filter(({ kind }) => kind === 'value' || kind === 'name');
    if (cue.cue === 'included') {
      const isAhead = things(later).length > 0;
      for (const clue of isAhead ? later : earlier) clue.isIncluded = true;
    } else if (isCue(cue, 'not', 'no', 'except')) rulesOut(cue, later);
    // In "2025 年没买", the period stands before its negation.
    const lead = earlier.at(-1);
    if (
      isCue(cue, 'no', 'not') &&
      isHan(cue.text) &&
      lead?.kind === 'period' &&
      touch(lead, cue) &&
      things(later).length === 0
    )
      lead.negation = cue;
    if (cue.cue === 'leftOut' || (cue.cue === 'except' && later.length === 0)) {
      for (const clue of ofKind(earlier, 'value')) clue.negation = cue;
    }
  }
}
