import { currenciesOf } from '../../../../../shared/language/currencies.ts';
import type { Fact } from '../facts/facts.ts';
import { isCondition } from '../facts/layout.ts';
import type { Selection } from '../reading/selection.ts';
import { dimensionsOf, eachOf, isEmpty } from '../reading/selection.ts';
import { hasCue, hasText, matches } from '../words/tokens.ts';
import type { Inquiry } from './inquiry.ts';
import { factsFor } from './inquiry.ts';
import { varyingIn } from './pick-facts.ts';
import type { Quantity } from './quantities.ts';
import { sumOf } from './quantities.ts';
import { unsure } from './unsure.ts';

const THESE = /^(?:these|they|their|这些?|上述)$/i;

/** Rows may be added up if they are all that the words name, which the rest of a LIMIT or a filter may not be. */
export function checkWhole(
  { claim: { words }, facts, measure }: Inquiry,
  selection: Selection,
  some: readonly Fact[],
  isOfAll: boolean,
): void {
  const varying = varyingIn(facts, some);
  const named = dimensionsOf(selection);
  const isFiltered = (name: string) =>
    measure.apart.includes(name) || facts.dimensions.find((one) => one.name === name)?.isPartial;
  const isCut = facts.meaning.isPartial || varying.some((name) => !named.includes(name) && isFiltered(name));
  const isOfThese = !isOfAll && !hasCue(words, 'all') && (hasCue(words, 'together') || hasText(words, THESE));
  const rowsNamed = named.reduce((count, dimension) => count * eachOf(selection, dimension).length, 1);
  const isEachNamed = rowsNamed === some.length && !isEmpty(selection);
  if (isCut && !isOfThese && !isEachNamed) unsure('claim.partial');
  const mixesCurrencies = facts.dimensions.some(
    ({ name, values }) => varying.includes(name) && [...values].every(currenciesOf),
  );
  if (mixesCurrencies) unsure('claim.notAdditive');
}

/** A column with a condition of its own is meant only if the words name that condition, or the column. */
function isSingledOut({ claim, facts, measure }: Inquiry, selection: Selection): boolean {
  const isOwnTerm = (term: string): boolean =>
    measure.qualifiers.includes(term) && !facts.measures.every(({ terms }) => terms.has(term));
  return (
    measure.apart.every((dimension) => selection.labels.has(dimension)) ||
    claim.hints.flat(2).some((word) => !word.isPlain && word.terms.some(isOwnTerm))
  );
}

/** The one row that a LIMIT left, or that a condition chose, is not the whole. */
function isTakenForWhole({ claim: { words, sides }, facts }: Inquiry, selection: Selection, { labels }: Fact): boolean {
  const afterAll = words.flatMap(({ cue }, at) => (cue === 'all' ? words.slice(at + 1, at + 3) : []));
  const saysAllOf = (name: string): boolean =>
    facts.dimensions.some((one) => one.name === name && afterAll.some((word) => matches(word, one.terms)));
  const saysAllRows =
    facts.meaning.isPartial && hasCue(words, 'all', 'total') && sides.length === 0 && isEmpty(selection);
  return [...labels.keys()].some(
    (name) => !selection.labels.has(name) && (isCondition(name) ? saysAllOf(name) : saysAllRows),
  );
}

/** One cell, or the sum of those that the selection names. */
export function total(inquiry: Inquiry, selection: Selection, isOfAll = false): Quantity {
  const { measure } = inquiry;
  const some = factsFor(inquiry, selection);
  const [first, another] = some;
  if (another && !measure.isAdditive) unsure(isEmpty(selection) ? 'claim.whichRow' : 'claim.notAdditive');
  if (another || (isOfAll && !first?.isTotal)) checkWhole(inquiry, selection, some, isOfAll);
  if (first && !another) {
    if (!isSingledOut(inquiry, selection)) unsure('claim.whichRow');
    if (isTakenForWhole(inquiry, selection, first)) unsure('claim.partial');
  }
  return sumOf(some, measure.kind);
}
