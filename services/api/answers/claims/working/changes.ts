import type { Days } from '../../../../../shared/contracts/periods.ts';
import { ALL_DAYS, daysBetween, isWithin, overlap } from '../../../../../shared/contracts/periods.ts';
import { say } from '../../../../../shared/contracts/words/say.ts';
import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import { daysOfWritten } from '../../../../../shared/language/find-periods.ts';
import { holdsChanges } from '../facts/facts.ts';
import type { Selection } from '../reading/selection.ts';
import { eachOf, merged, TIME, without } from '../reading/selection.ts';
import { hasCue } from '../words/tokens.ts';
import { daysIn, sidesOf } from './comparisons.ts';
import type { Inquiry } from './inquiry.ts';
import type { Quantity } from './quantities.ts';
import { difference, relativeChange } from './quantities.ts';
import { total } from './totals.ts';
import { Unsure, unsure } from './unsure.ts';

const DECLINING = /decrease|drop|decline|降幅|下降/;

const YEARLY = /year|yoy|同比/;

/** Where each row is a period, its change is from the row before, or from a year before. */
function isStepOfRows(inquiry: Inquiry, from: Selection | undefined, to: Selection): boolean {
  const isYearly = YEARLY.test(inquiry.measure.name) || inquiry.facts.context.has('#year');
  const days = daysIn(inquiry, to);
  if (from && days) {
    const gap = daysBetween(daysIn(inquiry, from)?.[0] ?? '', days[0]);
    const step = isYearly ? 365 : daysBetween(...days) + 1;
    if (Math.abs(gap - step) > 3) return false;
  }
  return isYearly || !hasCue(inquiry.claim.words, 'yearly');
}

/** Otherwise the two periods are in the conditions of the query. */
function isStepOfQuery({ facts, measure, question }: Inquiry, from: Selection | undefined, to: Selection): boolean {
  const sides = measure.sideScopes
    .flatMap(({ days }) => (days ? [overlap(days, facts.meaning.dataDays ?? ALL_DAYS) ?? days] : []))
    .sort();
  const isSide = (period: WrittenPeriod | undefined, side: Days | undefined): boolean => {
    if (!period) return true;
    if (!side) return question.periods.some(({ text }) => text === period.text);
    return isWithin(side, daysOfWritten(period, side[0].slice(0, 4)) ?? ['', '']);
  };
  return isSide(from?.periods[0], sides[0]) && isSide(to.periods[0], sides.at(-1));
}

/** The cell of a column that holds changes, if the sentence means the same two periods. */
function storedChange(inquiry: Inquiry, subject: Selection): Quantity {
  const { claim, facts, measure } = inquiry;
  if (claim.base.labels.size > 0) unsure('claim.noBase');
  const base = claim.base.periods.length > 0 ? merged(subject, claim.base) : undefined;
  const [from, to = subject] = subject.periods.length === 2 ? eachOf(subject, TIME) : [base];
  const isStep = facts.isOverTime ? isStepOfRows : isStepOfQuery;
  if (!isStep(inquiry, from, to)) {
    const name = [from, to].flatMap((one) => one?.periods[0]?.text ?? []).join(', ');
    throw new Unsure(say('claim.notInResult', { name }));
  }
  const cell = total(inquiry, facts.isOverTime ? to : without(subject, TIME));
  const kind = measure.kind === 'percent' && measure.form === 'difference' ? 'points' : cell.kind;
  return { ...cell, kind, value: DECLINING.test(measure.name) ? cell.value.neg() : cell.value };
}

export function delta(inquiry: Inquiry, subject: Selection, isPercent: boolean): Quantity {
  if (holdsChanges(inquiry.measure)) return storedChange(inquiry, subject);
  return (isPercent ? relativeChange : difference)(...sidesOf(inquiry, subject));
}
