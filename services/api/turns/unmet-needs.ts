import type { Days } from '../../../shared/contracts/periods.ts';
import { ALL_DAYS, addDays, daysBetween, isWithin, overlap, periodNamed } from '../../../shared/contracts/periods.ts';
import type { StoredResult } from '../../../shared/contracts/queries.ts';
import type { Need } from '../../../shared/contracts/turns.ts';
import { NO_YEAR, periodsOfRows } from '../answers/meaning/cell-periods.ts';
import type { Meaning, RowScope } from '../answers/meaning/meaning.ts';

type Examined = { result: StoredResult; meaning: Meaning };

const scopesOf = ({ columns }: Meaning): RowScope[] =>
  columns.flatMap(({ scope, sideScopes }) => [scope, ...sideScopes]);

const rowPeriods = ({ result, meaning }: Examined): Days[] =>
  periodsOfRows(result, meaning)?.days.filter((days) => days !== null) ?? [];

/** Each figure of such a result stands by its own period, whatever was asked for. */
export const namesItsPeriods = (one: Examined): boolean =>
  rowPeriods(one).some(([first]) => !first.startsWith(NO_YEAR));

function hasPeriod({ result, meaning }: Examined, wanted: Days, others: readonly Days[]): boolean {
  const { dataDays } = meaning;
  const days = (dataDays && overlap(wanted, dataDays)) ?? wanted;
  if (dataDays && isWithin(dataDays, wanted)) return true;
  // A scope has one run of days, however many columns of dates were tested.
  const [first, last] = wanted.map((day) => `'${day}'`) as Days;
  if (result.sql.includes(first) && (result.sql.includes(last) || result.sql.includes(`< '${addDays(wanted[1], 1)}'`)))
    return true;
  const scopes = scopesOf(meaning);
  const ends = [wanted, ...others].flat().sort();
  const all: Days = [ends[0] as string, ends.at(-1) as string];
  const fits = ({ days: taken }: RowScope): boolean => {
    const met = taken && (dataDays ? (overlap(taken, dataDays) ?? taken) : taken);
    // A bound that is a day out has read "after" or "until" in another way, and has not dropped it.
    return !!met && !!overlap(met, days) && isWithin(met, [addDays(all[0], -1), addDays(all[1], 1)]);
  };
  // One of the result's own rows may be the period.
  const isRow = rowPeriods({ result, meaning }).some((own) => {
    // Months with no year are those of any year, where the data has no dates to tell.
    const dated = own.map((day) => (dataDays ? day : day.replace(NO_YEAR, wanted[0].slice(0, 4)))) as Days;
    return dated[0] >= wanted[0] && dated[0] <= wanted[1] && daysBetween(...dated) <= daysBetween(...wanted) + 1;
  });
  // A month with no year is that month of every year that the data has.
  const year = wanted[0].slice(0, 4);
  const lacksYear =
    /\b(?:month|quarter)\b/i.test(result.sql) &&
    !new RegExp(`${year}|current_|now\\(|interval|max\\(|\\byear\\b`, 'i').test(result.sql) &&
    dataDays?.[0].slice(0, 4) !== dataDays?.[1].slice(0, 4);
  if (isRow || scopes.some((scope) => (scope.hasOtherDates && !lacksYear) || fits(scope))) return true;
  // Where the query's dates could not be read, or a year is a whole table or column, its text is all there is to go by.
  const years = wanted.filter((day) => !ALL_DAYS.includes(day)).map((day) => day.slice(0, 4));
  const isYear = periodNamed(wanted).length === 4;
  return (isYear || scopes.every((scope) => !scope.days)) && years.some((year) => result.sql.includes(year));
}

/** Every figure is of just these values. With a test that is not plain, the query may go on to turn that round. */
function keepsOnly({ columns }: Meaning, values: readonly string[]): boolean {
  const isKept = ({ filters }: RowScope): boolean =>
    filters.some((one) => one.test === 'in' && one.values.every((value) => values.includes(value))) &&
    filters.every(({ test }) => test !== 'other');
  const figures = columns.filter(({ summary }) => summary);
  return figures.length > 0 && figures.every(({ scope }) => isKept(scope));
}

function hasValue({ result, meaning }: Examined, { text, values, columns }: Need & { kind: 'value' }): boolean {
  const isRuledOut = columns.length > 0;
  if (isRuledOut && keepsOnly(meaning, values)) return false;
  const sql = result.sql.toLowerCase().replaceAll("''", "'");
  const conditions = /\b(?:where|when|having)\b.*/s.exec(sql)?.[0] ?? '';
  const patterns = [...conditions.matchAll(/like '%?([^'%]+)%?'/g)].map(([, part]) => part as string);
  const named = [text, ...values].map((value) => value.toLowerCase());
  return (
    named.some((value) => conditions.includes(value) || patterns.some((part) => value.includes(part))) ||
    columns.some((column) => conditions.includes(column)) ||
    result.rows.some((row) => row.some((cell) => cell !== null && values.includes(cell)))
  );
}

/** The periods and values of a question that none of these results has taken into account. */
export function unmetNeeds(needs: readonly Need[], results: readonly Examined[]): Need[] {
  const periods = needs.flatMap((need) => (need.kind === 'period' ? [need.days] : []));
  const isMet = (need: Need, one: Examined): boolean =>
    need.kind === 'period' ? hasPeriod(one, need.days, periods) : hasValue(one, need);
  return results.length === 0 ? [] : needs.filter((need) => !results.some((one) => isMet(need, one)));
}
