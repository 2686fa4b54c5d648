import { ALL_DAYS, daysOf, overlap } from '../../../../../shared/contracts/periods.ts';
import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import { findPeriods } from '../../../../../shared/language/find-periods.ts';
import { daysOfCell } from '../../meaning/cell-periods.ts';
import type { Facts } from '../facts/facts.ts';
import type { WrittenFigure } from '../words/find-figures.ts';
import { findFigures } from '../words/find-figures.ts';
import { folded, placesOf } from '../words/find-names.ts';
import type { Passage, Span } from '../words/passages.ts';
import { passagesOf } from '../words/passages.ts';

/** What an answer holds, whichever result it is read against. */
export interface Found {
  passages: Passage[];
  figures: WrittenFigure[];
  periods: WrittenPeriod[];
}

const MAX_FIGURES = 300;

/** "In 2019" is a year, while "brought in 2019" is an amount. */
const BEFORE_YEAR = /(?<!(?:brought|took|pulled|brings?) )\b(?:in|for|since|during|than|by|year|vs\.?) \**$/i;

const blank = (text: string, spans: readonly (readonly [number, number])[]): string => {
  const characters = text.split('');
  for (const [at, end] of spans) characters.fill('\0', at, end);
  return characters.join('');
};

function labelsWithDigits(text: string, all: readonly Facts[]): Span[] {
  const lower = folded(text);
  const labels = new Set(all.flatMap((facts) => [...facts.labels.map(({ value }) => value), ...facts.names]));
  return [...labels]
    .filter((label) => /\d/.test(label) && /\p{L}/u.test(label) && !daysOfCell(label, undefined))
    .flatMap((label) => placesOf(label, text, lower));
}

function coversYear({ meaning: { dataDays }, measures: [measure] }: Facts, year: string): boolean {
  if (dataDays && overlap(dataDays, daysOf(year) ?? ALL_DAYS)) return true;
  return measure?.facts.some(({ days }) => days?.[0].startsWith(year)) ?? false;
}

/** Periods, and labels that hold digits, are taken out before figures are looked for. */
export function scanAnswer(answer: string, all: readonly Facts[], question: string): Found {
  const named = labelsWithDigits(answer, all);
  const isYear = ({ at, text }: WrittenPeriod): boolean =>
    question.includes(text) ||
    all.some((facts) => coversYear(facts, text)) ||
    BEFORE_YEAR.test(answer.slice(Math.max(0, at - 20), at));
  const periods = findPeriods(blank(answer, named)).filter((period) => !/^\d{4}$/.test(period.text) || isYear(period));
  const dated = periods.map(({ at, text }): Span => [at, at + text.length]);
  const figures = findFigures(blank(answer, [...named, ...dated]));
  return { passages: passagesOf(answer), periods, figures: figures.slice(0, MAX_FIGURES) };
}
