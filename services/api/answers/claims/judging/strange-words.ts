import type { Concept } from '../../../../../shared/language/concepts.ts';
import { isEvent, isUnit, kindOf, measuredBy, unitFactor } from '../../../../../shared/language/concepts.ts';
import { currenciesOf } from '../../../../../shared/language/currencies.ts';
import { scaleInName } from '../../../../../shared/language/scales.ts';
import type { Facts, Measure } from '../facts/facts.ts';
import { termsOf } from '../facts/facts.ts';
import { nounOf } from '../reading/claim.ts';
import { isOfRank } from '../reading/ranks.ts';
import { folded } from '../words/find-names.ts';
import { CLASSIFIER } from '../words/plain-words.ts';
import type { Token } from '../words/tokens.ts';
import { hasCue, isWordFor, matches } from '../words/tokens.ts';
import { divisorWords } from '../working/choose-measures.ts';
import type { Inquiry } from '../working/inquiry.ts';
import { isPeriodUnit } from '../working/inquiry.ts';
import { isTelling } from './telling-words.ts';

// A number can be right and its sentence false, since "refunded", "online" or "would" makes it a claim about something else.

/** Money that may be called by another's name. Profit, budget and balance are only ever themselves. */
const ALIKE: Concept[][] = [
  ['revenue', 'amount'],
  ['cost', 'spend', 'fee', 'salary', 'tax', 'amount'],
  ['price', 'cost', 'fee', 'spend'],
  ['balance', 'amount'],
];

/** "The last 30 days" is accounted for by a condition on dates that has that length in it. */
function isOfWindow(token: Token, { claim: { words }, measure, facts }: Inquiry): boolean {
  const start = words.findIndex(({ text }) => /^(?:last|past|recent|trailing|最近|过去|近)$/i.test(text));
  const window = start < 0 ? [] : words.slice(start, start + 3);
  const length = window.find(({ text }) => /^\d+$/.test(text))?.text;
  return (
    window.includes(token) &&
    measure.scope.hasOtherDates &&
    length !== undefined &&
    new RegExp(`\\b${length}\\b`).test(facts.result.sql)
  );
}

const conceptsOf = ({ terms, kind }: Measure): Concept[] =>
  [...terms].flatMap((term) =>
    term.startsWith('#') && kindOf(term.slice(1) as Concept) === kind ? (term.slice(1) as Concept) : [],
  );

/** Money, areas and times are not counted by the piece. */
const isCountable = ({ kind, terms }: Measure): boolean =>
  kind === 'count' ||
  (kind === 'plain' &&
    ![...terms].some((term) => /^#(?:area|weight|distance|duration|rating)$/.test(term) || isUnit(term.slice(1))));

const isOfResult = (token: Token, { dimensions, measures }: Facts): boolean =>
  [...dimensions, ...measures].some(({ terms }) => matches(token, terms));

function isItsMoney(token: Token, { measure, facts, question }: Inquiry): boolean {
  if (isOfResult(token, facts) || (token.text === '销售' && measure.kind !== 'money')) return true;
  // A count of sales is one of the rows of a table called that.
  if (measure.kind === 'count') return token.terms.some((term) => !term.startsWith('#') && facts.context.has(term));
  if (token.concept === 'amount') return true;
  if (matches(token, facts.unused)) return false;
  const own = conceptsOf(measure).filter((concept) => concept !== 'amount');
  const isAsked = matches(token, question.terms) || matches(token, facts.context);
  const isAlike = (concept: Concept): boolean =>
    ALIKE.some((group) => group.includes(concept) && group.includes(token.concept as Concept));
  // What a customer spends is revenue.
  const isOfCustomers = isAsked || facts.dimensions.some(({ terms }) => terms.has('#customer'));
  if (token.concept === 'spend' && own.includes('revenue')) return isOfCustomers;
  return own.length > 0 ? own.every(isAlike) : isAsked || isAlike('amount');
}

const hasUnit = ({ terms }: Measure): boolean => [...terms].some((term) => isUnit(term.slice(1)));

const isOneYear = ({ meaning: { dataDays } }: Facts): boolean =>
  dataDays !== null && dataDays[0].slice(0, 4) === dataDays[1].slice(0, 4);

/** What a figure is said to count has to be what the column counts. */
function isWhatItCounts(token: Token, concept: Concept, { claim, measure, facts, question }: Inquiry): boolean {
  const isAround = matches(token, question.terms) || matches(token, facts.context);
  if (isAround && nounOf(claim).some((word) => matches(word, measure.terms)) && !isEvent(concept)) return true;
  if (divisorWords(claim).includes(token) || (claim.token.figure?.currencies && isAround)) return true;
  if (measure.kind === 'money') return false;
  if (isUnit(concept)) return (isAround || measure.terms.has(`#${measuredBy(concept)}`)) && !hasUnit(measure);
  const isUnnamed = conceptsOf(measure).length === 0 && !matches(token, facts.unused);
  return isUnnamed && (isAround || concept === 'unit');
}

/** Whether a concept that neither the result nor the question has still suits the measure. */
function suitsMeasure(token: Token, concept: Concept, { claim, measure, facts }: Inquiry): boolean {
  if (measure.terms.has(`#${measuredBy(concept)}`) && !hasUnit(measure)) return true;
  if (isPeriodUnit(concept)) {
    const isDated = claim.subjects.some(({ periods }) => periods.length > 0);
    return facts.isOverTime || isDated || (concept === 'year' && isOneYear(facts));
  }
  const fitting: Partial<Record<Concept, boolean>> = {
    category: true,
    rate: claim.token.figure?.form !== 'number' || measure.form === 'quotient',
    // "Across different channels" counts nothing.
    distinct: measure.summary === 'countDistinct' || (!nounOf(claim).includes(token) && measure.kind !== 'count'),
    running: measure.form === 'running' || measure.isAdditive,
    unit: measure.kind !== 'money' && !matches(token, facts.unused),
  };
  // The things of a business that the data has no column for can only be its rows or its groups, by another name.
  const isThing = !isUnit(concept) && !isEvent(concept) && !matches(token, facts.unused);
  const hints = claim.hints.slice(0, 3).flat(2);
  const isMeasureNamed = hints.some((word) => isWordFor(word, measure.terms));
  return fitting[concept] ?? (isThing && !nounOf(claim).includes(token) && isMeasureNamed);
}

/** Whether the query bears out a word that takes rows in or leaves them out. Undefined for any other word. */
function isBorneOut(token: Token, { claim, measure, question }: Inquiry): boolean | undefined {
  const filters = [measure.scope, ...measure.sideScopes].flatMap((scope) => scope.filters);
  switch (token.cue) {
    case 'including': {
      // "Including tax" is of another sum than the column's.
      const after = claim.words.indexOf(token) + 1;
      return claim.words
        .slice(after, after + 2)
        .every((word) => word.kind !== 'word' || word.isPlain || matches(word, measure.terms));
    }
    case 'loss':
      return (
        claim.roles[0] === 'delta' || measure.facts.some(({ value }) => value.lt(0)) || matches(token, question.terms)
      );
    case 'not':
      return filters.some(({ test }) => test !== 'in');
    case 'except':
      return !!claim.subjects[0]?.except || filters.length > 0;
  }
  const excluded = filters.flatMap(({ test, values }) => (test === 'notIn' ? termsOf(...values) : []));
  return matches(token, new Set(excluded)) ? hasCue(claim.words, 'not', 'except') : undefined;
}

/** A name that the question has, and the query has not, was left out of it. */
function isNameLeftOut(token: Token, { claim, question }: Inquiry): boolean {
  const isName = !token.concept && claim.words.indexOf(token) > 0 && /^\p{Lu}\p{Ll}/u.test(token.text);
  return isName && question.tokens.slice(1).some(({ text }) => text === token.text);
}

function isAccountedFor(token: Token, inquiry: Inquiry): boolean {
  const { claim, measure, facts, question } = inquiry;
  const { kind, concept, text } = token;
  if (matches(token, measure.terms) || isOfWindow(token, inquiry)) return true;
  const borneOut = isBorneOut(token, inquiry);
  if (borneOut !== undefined) return borneOut;
  if (kind === 'name')
    return matches(token, facts.context) && !facts.labels.some(({ value }) => folded(value).startsWith(folded(text)));

  const noun = nounOf(claim);
  const isNumber = claim.token.figure?.form === 'number';
  if (token === noun[0] && CLASSIFIER.test(text) && isNumber && !claim.token.figure?.currencies)
    return isCountable(measure);
  if (token.isPlain || isOfRank(token) || currenciesOf(text) || scaleInName(text)) return true;
  if (unitFactor(measure.terms, concept) && (token === noun[0] ? !measure.form : !isNumber)) return true;
  if (kindOf(concept) === 'money') return isItsMoney(token, inquiry);
  const isCounted = concept && (kindOf(concept) || isUnit(concept) || isEvent(concept));
  if (isCounted && isNumber && noun.includes(token)) return isWhatItCounts(token, concept, inquiry);

  if (isOfResult(token, facts) || matches(token, facts.context)) return true;
  if (isNameLeftOut(token, inquiry)) return false;
  if (matches(token, question.terms)) return true;
  return concept ? suitsMeasure(token, concept, inquiry) : !matches(token, facts.unused) && !isTelling(token, inquiry);
}

/** The first word of a claim that neither the result, its query nor the question accounts for. */
export function strangeWord(inquiry: Inquiry): Token | undefined {
  return inquiry.claim.words.find(
    (token) => (token.kind === 'word' || token.kind === 'name') && !isAccountedFor(token, inquiry),
  );
}
