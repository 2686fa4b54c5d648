import Big from 'big.js';
import { say } from '../../../../../shared/contracts/words/say.ts';
import type { Summary } from '../../../../../shared/lineage/trace.ts';
import type { Measure } from '../facts/facts.ts';
import { originOf } from '../facts/facts.ts';
import type { Selection } from '../reading/selection.ts';
import { eachOf, isEmpty, TIME } from '../reading/selection.ts';
import type { Cue } from '../words/cues.ts';
import { EXTREMES } from '../words/cues.ts';
import type { Token } from '../words/tokens.ts';
import { hasCue, hasText, isWordFor, matches } from '../words/tokens.ts';
import { divisorWords, namedBy } from './choose-measures.ts';
import type { Inquiry } from './inquiry.ts';
import { dimensionNamed, factsFor } from './inquiry.ts';
import { checkOnePeriod } from './open-periods.ts';
import { peersIn, varyingIn } from './pick-facts.ts';
import type { Quantity } from './quantities.ts';
import { quotient, sumOf } from './quantities.ts';
import { checkWhole, total } from './totals.ts';
import { Unsure, unsure } from './unsure.ts';

/** The words by which a sentence asks for a column that is no sum. */
const SUMMARY_CUES: Partial<Record<Summary, readonly Cue[]>> = {
  average: ['average', 'per'],
  median: ['median'],
  min: ['least', 'fastest', 'range'],
  max: ['most', 'peak', 'slowest', 'range'],
};
const AVERAGE_ORDER = /^(?:aov|客单价)$/i;

const cuesOf = ({ summary }: Measure): readonly Cue[] | undefined => summary && SUMMARY_CUES[summary];

/** Whether an average, a median or an extreme is meant, though the claim has none of its `cues`. */
function isSummaryUnderstood(
  { claim, facts, measure, question }: Inquiry,
  selection: Selection,
  cues: readonly Cue[],
): boolean {
  const { summary } = measure;
  const isExtreme = summary === 'min' || summary === 'max';
  if (hasCue(claim.words, 'total', 'average', 'median')) return false;
  if (isExtreme && hasCue(claim.words, ...EXTREMES) && isEmpty(selection)) return false;
  const hints = claim.hints.flat(2);
  const isSaid = hasCue(hints, ...cues) || hasText(hints, AVERAGE_ORDER) || cues.some((cue) => question.cues.has(cue));
  // Nobody takes a waiting time or a rating for a total.
  const isObvious = summary === 'average' && measure.kind === 'plain';
  const rivals: (Summary | undefined)[] =
    summary === 'average' ? ['sum', 'median'] : ['sum', 'average', 'median', 'min', 'max'];
  const hasRival = facts.measures.some(
    (other) => other !== measure && rivals.includes(other.summary) && originOf(other) === originOf(measure),
  );
  return (isSaid || isObvious) && !hasRival;
}

/** The sentence says "total" of an average, say, or "median" of a sum. */
function meansOtherSummary(inquiry: Inquiry, selection: Selection): boolean {
  const { claim, measure } = inquiry;
  const { words } = claim;
  const cues = cuesOf(measure);
  if (cues && !hasCue(words, ...cues) && measure.kind !== 'percent' && !isSummaryUnderstood(inquiry, selection, cues))
    return true;
  const saysRunning = words.some(({ concept }) => concept === 'running') || hasCue(words, 'by', 'to');
  if (measure.form === 'running' && !saysRunning) return true;
  if (hasCue(words, 'median') && measure.summary !== 'median') return true;
  return hasCue(words, 'average') && cues !== undefined && measure.summary !== 'average';
}

/** No other column could be the one that the words name. */
function isNamedAlone({ claim, facts, measure }: Inquiry): boolean {
  const others = facts.measures.filter((other) => other !== measure);
  const isOwnWord = (word: Token): boolean =>
    isWordFor(word, measure.terms) && !others.some(({ terms }) => matches(word, terms));
  return facts.measures.length <= 1 || claim.words.some(isOwnWord);
}

/** "Averaging 5 a month": over the rows, or over the groups that the words name. */
function averageOfRows(inquiry: Inquiry, selection: Selection, divisor: Token | undefined): Quantity {
  const { claim, facts, measure } = inquiry;
  const some = factsFor(inquiry, selection);
  const [over] = [divisor, ...claim.words].flatMap((word) =>
    word && !word.isPlain ? (dimensionNamed(facts, word) ?? []) : [],
  );
  if (divisor && !dimensionNamed(facts, divisor) && measure.summary)
    throw new Unsure(say('claim.unknownWord', { word: divisor.text }));
  const per = hasCue(claim.words, 'average') ? undefined : over;
  if (some.length === 1) return !per && measure.summary ? unsure('claim.notFound') : sumOf(some, measure.kind);
  if (per && per !== TIME && eachOf(selection, per).length === 1) return total(inquiry, selection);
  checkWhole(inquiry, selection, some, false);
  const isOfGroups = over && varyingIn(facts, some).includes(over) && measure.isAdditive;
  const count = isOfGroups ? peersIn(some, over, selection).length : some.length;
  return quotient(sumOf(some, measure.kind), { value: Big(count), kind: 'count', cells: [] }, measure.kind);
}

/** The value for some rows: as it is, or as the average that the sentence calls it. */
export function level(inquiry: Inquiry, selection: Selection): Quantity {
  const { claim, facts, measure } = inquiry;
  if (meansOtherSummary(inquiry, selection)) throw new Unsure(say('claim.otherSummary', { column: measure.name }));
  if (cuesOf(measure)) return total(inquiry, selection);
  checkOnePeriod(inquiry, selection);
  const [divisor] = divisorWords(claim);
  const saysAverage = hasCue(claim.words, 'average') || divisor !== undefined;
  const isQuotient = measure.form === 'quotient' || measure.qualifiers.includes('per');
  if (isQuotient && !saysAverage && measure.kind !== 'percent' && !isNamedAlone(inquiry)) unsure('claim.notFound');
  if (isQuotient || !saysAverage) return total(inquiry, selection);

  const countable = facts.measures.filter(
    (other) => other !== measure && (other.isAdditive || other.summary === 'countDistinct'),
  );
  const [under] = divisor ? namedBy(countable, [divisor]) : [];
  if (!under) return averageOfRows(inquiry, selection, divisor);
  return quotient(total(inquiry, selection), total({ ...inquiry, measure: under }, selection), measure.kind);
}
