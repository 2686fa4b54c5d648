import { say } from '../../../../../shared/contracts/words/say.ts';
import type { Selection } from '../reading/selection.ts';
import type { Token } from '../words/tokens.ts';
import { factsFor, type Inquiry } from './inquiry.ts';
import { Unsure } from './unsure.ts';

const UP_TO = /^(?:until|till|through|up to|as of|截至|截止到?|为止)$/i;
const SINCE = /^(?:since|onwards?|以来|起)$/i;
const BEYOND = /^(?:before|after|prior|[之以][前后])$/i;
const NEAR = 3;

/** "Through March" and "since March" are not March, unless the data begins or ends there. */
export function checkOnePeriod(inquiry: Inquiry, selection: Selection): void {
  const { claim, facts, measure } = inquiry;
  const [period, another] = selection.periods;
  const { dataDays } = facts.meaning;
  if (!period || another || !measure.isAdditive || claim.roles[0] !== 'level' || claim.end) return;
  const days = factsFor(inquiry, selection)
    .flatMap((fact) => fact.days ?? [])
    .sort();
  const [first = '', last = ''] = [days[0], days.at(-1)];
  const place = claim.words.findIndex((word) => word.period?.at === period.at);
  const isBeside = (word: Token, reach: number): boolean =>
    place >= 0 && Math.abs(claim.words.indexOf(word) - place) <= reach;
  // A year's running total begins in January.
  const isFirst = first.endsWith('-01-01') || first <= (dataDays?.[0] ?? '');
  const isLast = !!dataDays && last >= dataDays[1];
  // Of one month alone, 累计 is its total.
  const isRunning = ({ concept, text }: Token): boolean =>
    concept === 'running' && (facts.isOverTime || text !== '累计');
  const word = claim.words.find(
    (one) =>
      (!isFirst && (isRunning(one) || (UP_TO.test(one.text) && isBeside(one, NEAR)))) ||
      (!isLast && SINCE.test(one.text) && isBeside(one, NEAR)) ||
      (BEYOND.test(one.text) && isBeside(one, 1)),
  );
  if (word) throw new Unsure(say('claim.onePeriod', { word: word.text }));
}
