import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import type { Facts, Measure } from '../facts/facts.ts';
import type { Selection } from '../reading/selection.ts';
import { dimensionsOf, EVERYTHING, only, TIME } from '../reading/selection.ts';
import { isNaming, matches } from '../words/tokens.ts';
import type { Inquiry } from './inquiry.ts';
import { dimensionNamed, factsFor } from './inquiry.ts';
import { peersIn, varyingIn } from './pick-facts.ts';

// Which rows a ranking sets its subject among.

const POSSESSIVE = /^(?:its|their|s|其)$/;

/** Each row has a value of its own, as it has an id. */
const isKey = ({ facts }: Measure, dimension: string): boolean =>
  peersIn(facts, dimension, EVERYTHING).length === facts.length;

/** The "region" of "the top region". */
function dimensionBesideRank({ claim: { words, token }, facts, measure }: Inquiry): string | undefined {
  const at = words.indexOf(token);
  return [...words.slice(at + 1, at + 5), ...words.slice(Math.max(0, at - 1), at)]
    .filter((word) => word.kind === 'word' && !word.isPlain && !matches(word, measure.terms))
    .flatMap((word) => dimensionNamed(facts, word) ?? [])[0];
}

/** What is ranked: the dimension that the clause names, else what its subject is one of. */
export function dimensionsRanked(inquiry: Inquiry, subject: Selection): string[] {
  const { claim, facts, measure } = inquiry;
  const varying = varyingIn(facts, measure.facts);
  const named = dimensionsOf(subject).filter((dimension) => varying.includes(dimension));
  const labelled = named.filter((dimension) => dimension !== TIME);
  const noun = dimensionBesideRank(inquiry);
  if (noun && varying.includes(noun)) {
    if (named.includes(noun) || !isKey(measure, noun)) return [noun];
    // "Account" may mean the column of ids, where the sentence has the name that goes with one.
    return [labelled.find((one) => isKey(measure, one)) || noun];
  }
  const at = claim.words.indexOf(claim.token);
  const isLevel = claim.roles[0] === 'level';
  const isOwnBest = claim.token.cue === 'peak' || POSSESSIVE.test(claim.words[at - 1]?.text ?? '');
  if (isOwnBest && varying.includes(TIME) && isLevel) return [TIME];
  if (named.length === 0) return varyingIn(facts, factsFor(inquiry, subject)).filter((one) => one !== TIME || isLevel);
  // "The highest was North in May" is the highest of all.
  const isNamedAfter = claim.words.slice(at).filter(isNaming).length >= named.length;
  if (named.length > 1 && (facts.meaning.isPartial || isNamedAfter)) return named;
  const nearest = claim.words.slice(0, at).findLast(({ label }) => label && labelled.includes(label.dimension));
  return [nearest?.label?.dimension ?? labelled.at(-1) ?? TIME];
}

/** Months are ranked within the year that the sentence gives, if it gives one. */
function yearAround({ periods: [period] }: Selection, { context }: Facts): WrittenPeriod | undefined {
  if (period?.isYearImplied) return { at: 0, text: period.year ?? '', year: period.year };
  return period?.months || context.has('#year') ? undefined : period;
}

export function peersOf(inquiry: Inquiry, subject: Selection): Selection[] {
  const {
    claim: { words },
    facts,
    measure,
  } = inquiry;
  const ranked = dimensionsRanked(inquiry, subject);
  // A label that goes with the ranked one, as a product's category does, narrows its peers only after an "in".
  const isRankedByKey = ranked.some((one) => one !== TIME && isKey(measure, one));
  const saysIn = (dimension: string): boolean =>
    words.some(
      ({ label }, at) =>
        label?.dimension === dimension && (words[at - 1]?.cue === 'in' || words[at + 1]?.text === '中'),
    );
  const rest = only(subject, (one) => !ranked.includes(one) && (one === TIME || !isRankedByKey || saysIn(one)));
  const year = ranked.includes(TIME) && yearAround(subject, facts);
  const within = year ? { ...rest, periods: [year] } : rest;
  const some = factsFor(inquiry, within);
  return ranked.reduce(
    (soFar, dimension) =>
      soFar.flatMap((one) => peersIn(soFar.length > 1 ? factsFor(inquiry, one) : some, dimension, one)),
    [within],
  );
}
