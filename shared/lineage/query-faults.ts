import type { Caveat } from '../contracts/caveats.ts';
import { say } from '../contracts/words/say.ts';
import { namesRate } from '../tables/currency-columns.ts';
import type { StatedUnit } from '../tables/stated-units.ts';
import { clashing, isMoney, unitOf, writtenUnit } from '../tables/stated-units.ts';
import type { TableRecord } from '../tables/table-record.ts';
import type { Checked } from './checked.ts';
import type { Fault } from './join-faults.ts';
import { joinFaults } from './join-faults.ts';
import type { Mix } from './mixed-currencies.ts';
import { currencyFaults, spans } from './mixed-currencies.ts';
import type { Placed } from './stored-faults.ts';
import { placeOf, repeatOf } from './stored-faults.ts';
import type { Take, Term, Trace } from './trace.ts';
import { unvaluedRows } from './unvalued-rows.ts';

/** These make a figure wrong, and not only doubtful. */
export const isFlaw = ({ kind }: Caveat): boolean => ['repeated', 'currencies', 'masked', 'slip'].includes(kind);

export async function queryFaults(trace: Trace, checked: Checked): Promise<(Fault & { mix?: Mix })[]> {
  const { counts, tables, profiles, isPlan } = checked;
  const takes = [...trace.takes, ...pivotedSums(trace, tables)];
  const mixed = mixedUnits(takes, tables);
  return [
    ...(isPlan ? [] : await joinFaults(trace, counts)),
    ...(await unvaluedRows(trace, checked)),
    ...storedRepeats(takes, tables),
    ...(await unpivotedRepeats(trace, checked)),
    ...mixed,
    ...unlikeTerms(trace, tables).filter(({ caveat }) => !mixed.some((one) => one.caveat.message === caveat.message)),
    ...(await currencyFaults(trace, counts, tables, profiles)),
  ];
}

const placesOf = ({ origins }: Term, tables: readonly TableRecord[]): Placed[] =>
  origins.flatMap((origin) => placeOf(origin, tables) ?? []);
const asTake = (value: Term): Take => ({ summary: 'sum', value, among: [], fixed: [] });

/** A pivot's cell is a sum already, and so is wrong even where it is only shown. */
function pivotedSums({ shown }: Trace, tables: readonly TableRecord[]): Take[] {
  return shown
    .filter((term) => term.takes.length === 0 && !term.summary?.startsWith('count'))
    .filter((term) => placesOf(term, tables).some(({ column }) => column.pivotedBy === 'sum'))
    .map(asTake);
}

/** Sums and averages of a derived table's column whose values its own join has repeated. */
function storedRepeats(takes: readonly Take[], tables: readonly TableRecord[]): Fault[] {
  return takes.flatMap((take): Fault | [] => {
    const repeats = placesOf(take.value, tables).map(repeatOf);
    const [said] = repeats;
    return said && take.summary !== 'count' && repeats.every(Boolean)
      ? { take, caveat: { kind: 'repeated', ...said } }
      : [];
  });
}

/** A year's total stands beside each month that an unpivot has made a row. Their average is still right. */
async function unpivotedRepeats(trace: Trace, { counts, tables, profiles }: Checked): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const take of trace.takes) {
    const [origin] = take.value.origins;
    const [by, ...others] = placesOf(take.value, tables).map(({ column }) => column.repeatedBy);
    if (take.summary !== 'sum' || !origin || !by || others.some((other) => other !== by)) continue;
    const names = profiles.get(origin.table)?.columns.find(({ name }) => name === by);
    const isAsked = take.value.reads.some(({ column }) => column === by);
    if (names && names.distinct > 1 && !isAsked && (await spans(trace, counts, take, origin.rows, by)))
      faults.push({ take, caveat: { kind: 'repeated', ...say('caveat.unpivoted', { column: origin.column, by }) } });
  }
  return faults;
}

export function unitsIn(term: Term, tables: readonly TableRecord[]): string[] {
  return [...new Set(placesOf(term, tables).flatMap(({ column }) => column.mixedUnits ?? column.unit ?? []))];
}

/** In a product, a column that is headed USD may be the rate. */
function currenciesIn(term: Term, tables: readonly TableRecord[]): StatedUnit[] {
  return placesOf(term, tables)
    .flatMap(({ table, column }) =>
      term.isScaled && !column.unit ? [] : column.mixedUnits ? [] : unitOf(column, table.description),
    )
    .filter(isMoney);
}

const looksAtRate = ({ reads }: Term): boolean => reads.some(({ column }) => namesRate(column));
const unitsFault = (take: Take, units: string[]): Fault => ({
  take,
  caveat: { kind: 'currencies', ...say('caveat.units', { units }) },
});

/** Dollars from one column and euros from another, with nothing else that could convert them. */
function mixedUnits(takes: readonly Take[], tables: readonly TableRecord[]): Fault[] {
  return takes.flatMap((take): Fault | [] => {
    const { value, summary } = take;
    if (
      summary === 'count' ||
      value.summary?.startsWith('count') ||
      value.form ||
      value.factor !== 1 ||
      looksAtRate(value)
    )
      return [];
    const added = placesOf(value, tables).flatMap(({ column }) => column.mixedUnits ?? []);
    const units = clashing([...added.map(writtenUnit), ...currenciesIn(value, tables)]);
    return units.length > 0 ? unitsFault(take, units) : [];
  });
}

/** The same, where a plus or a minus joins them and no sum. */
function unlikeTerms({ additions }: Trace, tables: readonly TableRecord[]): Fault[] {
  return additions.flatMap((sides): Fault | [] => {
    if (sides.some((side) => side.isScaled || side.summary?.startsWith('count'))) return [];
    const units = clashing(sides.flatMap((side) => currenciesIn(side, tables)));
    return units.length > 0 ? unitsFault(sides[0].takes[0] ?? asTake(sides[0]), units) : [];
  });
}
