import { distance } from 'fastest-levenshtein';
import type { PlacedValue } from '../../../shared/contracts/lookups.ts';
import type { Concept } from '../../../shared/language/concepts.ts';
import { CONCEPTS, conceptsIn, kindOf } from '../../../shared/language/concepts.ts';
import { namesOfPeoplesCountry } from '../../../shared/language/countries.ts';
import { isHan, stem } from '../../../shared/language/stems.ts';
import type { Finding, Place } from './clue.ts';
import type { Vocabulary } from './vocabulary.ts';
import { distinctPlaces } from './vocabulary.ts';
import { wordsOf } from './words.ts';

// For a word that is no whole name or value of the source: the part of one, another word for one, or a slip.

const MAX_PARTLY_NAMED = 8;
/** Where a source has no column of the first kind, one of the second may be what is meant. */
const NEAREST: Partial<Record<Concept, Concept[]>> = {
  revenue: ['amount', 'fee'],
  cost: ['spend'],
  spend: ['amount', 'cost', 'fee'],
  amount: ['revenue', 'spend', 'fee', 'cost'],
  invoice: ['cost', 'fee'],
  ticket: ['unit'],
};
const ALSO: [Concept, RegExp][] = [
  ['rating', / rating /],
  ['amount', / total /],
  ['fee', /(?<!消 )费/],
  ['discount', / (?:promo|coupon|voucher) /],
];
const ROW_WORD = /^(?:orders?|ordered|jobs?|transactions?|订?单子?|活儿?)$/i;

const stemsIn = (text: string): string =>
  ` ${wordsOf(text)
    .map(({ stem }) => stem)
    .join(' ')} `;

const isNounOf = (noun: string, verb: string): boolean =>
  verb.length >= 5 &&
  /(?:[ts]ion|ment|ance|al)$/.test(noun) &&
  noun.startsWith(verb.slice(0, Math.max(5, verb.length - 1)));

/** "Signed up" is in signup_date, and "qty" is too short to be taken for anything but itself. */
function isPartOf(word: string, name: string): boolean {
  const [own, theirs] = [stemsIn(word), stemsIn(name)];
  if (isHan(word))
    return word.length > 1
      ? theirs.includes(own) || (name.length > 1 && own.includes(theirs))
      : name.length === 2 && name.startsWith(word);
  const isStart = (short: string, long: string): boolean =>
    short.length >= 4 &&
    long.startsWith(short.length > 6 ? short.slice(0, -1) : short) &&
    long.length - short.length <= 3;

  return (
    theirs.includes(own) ||
    theirs
      .split(' ')
      .some(
        (one) =>
          isStart(own.trim(), one) ||
          isStart(one, own.trim()) ||
          isNounOf(own.trim(), one) ||
          isNounOf(one, own.trim()),
      )
  );
}

/** A table of customers is meant before the columns that refer to it. */
function named(places: readonly Place[], isWhole = false): Finding | null {
  const tables = places.filter(({ column }) => !column);
  const shortest = Math.min(...tables.map(({ table }) => table.length));
  const kept = [...tables.filter(({ table }) => table.length === shortest), ...places.filter(({ column }) => column)];
  return kept.length > 0 ? { kind: 'name', places: distinctPlaces(kept), isWhole } : null;
}

function partOfValues(word: string, values: readonly PlacedValue[], isName: boolean): Finding | null {
  const own = stemsIn(word);
  const holding = word.length > (isHan(word) ? 1 : 2) ? values.filter(({ value }) => stemsIn(value).includes(own)) : [];
  const [first] = holding;
  if (!first) return null;
  const isOne = new Set(holding.map(({ value }) => value)).size === 1;
  return {
    kind: 'value',
    values: holding.slice(0, MAX_PARTLY_NAMED),
    isSure: isName || isHan(word),
    ...(!isOne && { part: word }),
  };
}

/** "Japanese" for Japan, and "Germny". */
function isNearly(word: string, value: string): boolean {
  const [own, theirs] = [word.toLowerCase(), value.toLowerCase()];
  if (Math.min(own.length, theirs.length) < 5 || /\d/.test(own)) return false;
  if (isNounOf(own, stem(theirs))) return true;
  const [short, long] = [own, theirs].sort((a, b) => a.length - b.length) as [string, string];
  return (
    (long.startsWith(short.slice(0, -1)) && long.length - short.length <= (short === own ? 2 : 3)) ||
    (own[0] === theirs[0] && own.length > 5 && distance(own, theirs) === 1)
  );
}

function conceptsOf(text: string): Concept[] {
  const stems = stemsIn(text);
  return [...conceptsIn(text), ...ALSO.flatMap(([concept, sign]) => (sign.test(stems) ? concept : []))];
}

/** With no column of takings, they are the quantity times the price. */
function nearest(concept: Concept, having: (concept: Concept) => Place[]): Place[] {
  const [prices, units] = [having('price'), having('unit')];
  const [first = [], ...others] = NEAREST[concept]?.map(having) ?? [];
  const product =
    ['revenue', 'amount', 'spend'].includes(concept) && prices.length > 0 && units.length > 0
      ? [...units, ...prices]
      : [];
  return [first, product, ...others].find(({ length }) => length > 0) ?? [];
}

/** A table or column that has the word, or one like it, in its name. */
export function looseName(word: string, { names, mainTable }: Vocabulary): Finding | null {
  const concept = /^花[钱费]$/.test(word) ? 'spend' : conceptOf(word);
  const isMeasure = concept === 'unit' || kindOf(concept) === 'money';
  const having = (wanted: Concept | undefined): Vocabulary['names'] =>
    names.filter(({ words }) => wanted && conceptsOf(words).includes(wanted));
  const numbers = (wanted: Concept | undefined): Place[] => having(wanted).filter(({ isNumber }) => isNumber);
  const parts = [
    ...names.filter(({ words }) => isPartOf(word, words)),
    ...(isMeasure ? [] : having(concept).filter(({ column }) => !column)),
  ];
  if (ROW_WORD.test(word) && mainTable && parts.every(({ column }) => column)) return named([{ table: mainTable }]);
  return (
    named(parts) ??
    named(isMeasure ? numbers(concept) : having(concept)) ??
    named(concept && word !== '成本' ? nearest(concept, numbers) : [])
  );
}

/** `isName` is for a word that was written as a proper name. */
export function looseMatch(word: string, isName: boolean, vocabulary: Vocabulary): Finding | null {
  const { values, descriptions } = vocabulary;
  const concept = CONCEPTS.get(stem(word));
  const sure = (found: PlacedValue[]): Finding | null =>
    new Set(found.map(({ value }) => value)).size === 1 ? { kind: 'value', values: found, isSure: true } : null;
  const isConcept = ({ value }: PlacedValue): boolean => CONCEPTS.get(stem(value.replace(/^已/, ''))) === concept;
  return (
    (isName ? partOfValues(word, values, true) : null) ??
    looseName(word, vocabulary) ??
    (concept ? sure(values.filter(isConcept)) : null) ??
    sure(values.filter(({ value }) => isNearly(word, value))) ??
    partOfValues(word, values, false) ??
    named(descriptions.filter(({ words }) => word.length > 1 && stemsIn(words).includes(stemsIn(word)))) ??
    sure(values.filter(({ value }) => namesOfPeoplesCountry(word).includes(value)))
  );
}

/** Of the whole word: 零件 is no 件. */
export const conceptOf = (word: string): Concept | undefined =>
  isHan(word) ? CONCEPTS.get(word) : conceptsOf(word).at(-1);
