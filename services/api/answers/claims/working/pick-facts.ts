import type { Days } from '../../../../../shared/contracts/periods.ts';
import {
  ALL_DAYS,
  addDays,
  daysBetween,
  isWithin,
  overlap,
  periodNamed,
} from '../../../../../shared/contracts/periods.ts';
import { say } from '../../../../../shared/contracts/words/say.ts';
import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import { daysOfWritten } from '../../../../../shared/language/find-periods.ts';
import { NO_YEAR } from '../../meaning/cell-periods.ts';
import type { Meaning } from '../../meaning/meaning.ts';
import type { Fact, Facts, Measure } from '../facts/facts.ts';
import type { Selection } from '../reading/selection.ts';
import { EVERYTHING, isEmpty, TIME, textOfSelection } from '../reading/selection.ts';
import { Unsure } from './unsure.ts';

/** A period with no year is the one that the result has, if it has just one. */
function daysAmong(period: WrittenPeriod, facts: readonly Fact[]): Days {
  const dated = facts.flatMap(({ days }) => (days ? [days] : []));
  const years = period.year ? [period.year] : [...new Set(dated.flat().map((day) => day.slice(0, 4)))];
  const [days, another] = years
    .map((year) => daysOfWritten(period, year))
    .filter((one) => one && (years.length === 1 || dated.some((other) => overlap(other, one))));
  if (!days || another) throw new Unsure(say('claim.notInResult', { name: period.text }));
  // A week goes by its first day, and so does a month whose cell is copied as it stands.
  const begun = period.day && !period.days ? dated.find(([first]) => first === days[0]) : undefined;
  return begun && (/^\d{4}-/.test(period.text) || daysBetween(...begun) === 6) ? begun : days;
}

export function daysMeant({ periods, isRun }: Selection, facts: readonly Fact[]): Days[] {
  const all = periods.map((period) => daysAmong(period, facts));
  const [first, last] = [all[0], all.at(-1)];
  return isRun && first && last ? [[first[0], last[1]]] : all;
}

function joinedUp(periods: readonly Days[]): Days[] {
  const runs: Days[] = [];
  for (const days of periods.toSorted()) {
    const last = runs.at(-1);
    if (last && addDays(last[1], 1) === days[0]) runs[runs.length - 1] = [last[0], days[1]];
    else runs.push(days);
  }
  return runs;
}

function absent(selection: Selection): never {
  const name = textOfSelection(selection);
  throw new Unsure(name ? say('claim.notInResult', { name }) : say('claim.notFound'));
}

function withLabels(all: readonly Fact[], selection: Selection): Fact[] {
  const takesTotals = isEmpty(selection) && all.some(({ isTotal }) => isTotal);
  const isExcepted = ({ labels }: Fact) =>
    selection.except?.some(({ dimension, value }) => labels.get(dimension)?.includes(value));
  let facts = all.filter((fact) => fact.isTotal === takesTotals && !isExcepted(fact));
  for (const [dimension, values] of selection.labels) {
    facts = facts.filter(({ labels }) => labels.get(dimension)?.every((value) => values.includes(value)));
    if (!values.every((value) => facts.some(({ labels }) => labels.get(dimension)?.includes(value)))) absent(selection);
  }
  return facts;
}

/** The facts cover all of the period that the data has, and none reaches across its edge. */
function makeUp(facts: readonly Fact[], period: Days, { scope }: Measure, { dataDays }: Meaning): boolean {
  const inside = facts.filter(({ days }) => days && isWithin(days, period));
  const isCutAcross = facts.some(({ days }) => days && overlap(days, period) && !isWithin(days, period));
  const known = overlap(period, dataDays ?? ALL_DAYS) ?? period;
  const isWhole =
    inside.some(({ days }) => `${days}` === `${period}`) ||
    period[0].startsWith(NO_YEAR) ||
    isWithin(known, scope.days ?? ALL_DAYS);
  return inside.length > 0 && !isCutAcross && isWhole;
}

/** The facts of the rows that a selection names. Every name has to find some, and a period all of its own. */
export function pickFacts(
  { meaning, isOverTime }: Facts,
  measure: Measure,
  selection: Selection,
  asked: readonly WrittenPeriod[],
): Fact[] {
  const facts = withLabels(measure.facts, selection);
  if (selection.periods.length === 0) return facts.length > 0 ? facts : absent(selection);
  // Where the query's dates are worked out from today's, only the question can vouch for a period.
  const isAsked = ({ year, months }: WrittenPeriod): boolean =>
    asked.some((other) => `${other.months}` === `${months}` && (year ?? other.year) === other.year);
  if (!isOverTime && measure.scope.hasOtherDates) return selection.periods.every(isAsked) ? facts : absent(selection);
  const periods = joinedUp(daysMeant(selection, measure.facts));
  if (!periods.every((period) => makeUp(facts, period, measure, meaning))) absent(selection);
  return facts.filter(({ days }) => days && periods.some((period) => isWithin(days, period)));
}

function periodOf([first, last]: Days): WrittenPeriod {
  const [year = '', month = 1, day] = first.split('-');
  const text = periodNamed([first, last]).replace(`${NO_YEAR}-`, '');
  return {
    at: 0,
    text,
    year,
    months: [Number(month), Number(last.slice(5, 7))],
    day: Number(day),
    days: [first, last],
  };
}

/** A selection for each value that a dimension takes among these facts. Periods run forwards. */
export function peersIn(facts: readonly Fact[], dimension: string, within: Selection): Selection[] {
  if (dimension === TIME) {
    const periods = [
      ...new Map(facts.flatMap(({ days }) => (days ? [[days.join(), days] as const] : []))).values(),
    ].sort();
    return periods.map((days) => ({ ...within, periods: [periodOf(days)], isRun: false }));
  }
  const values = new Map(
    facts.flatMap(({ labels }) =>
      labels.has(dimension) ? [[`${labels.get(dimension)}`, labels.get(dimension) ?? []] as const] : [],
    ),
  );
  return [...values.values()].map((value) => ({ ...within, labels: new Map(within.labels).set(dimension, value) }));
}

/** The dimensions in which these facts differ, with time last. */
export function varyingIn({ dimensions }: Facts, facts: readonly Fact[]): string[] {
  return [...dimensions.map(({ name }) => name), TIME].filter(
    (dimension) => peersIn(facts, dimension, EVERYTHING).length > 1,
  );
}
