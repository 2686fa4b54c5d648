import type { Days } from '../../../../shared/contracts/periods.ts';
import { ALL_DAYS, addDays, daysBetween } from '../../../../shared/contracts/periods.ts';
import type { Grain } from '../../../../shared/contracts/plans.ts';
import type { Profile } from '../../../../shared/contracts/profile.ts';
import type { QueryResult } from '../../../../shared/contracts/queries.ts';
import { isNumeric } from '../../../../shared/contracts/tables.ts';
import type { Said } from '../../../../shared/contracts/words/say.ts';
import type { Summary, Term } from '../../../../shared/lineage/trace.ts';
import { isDate } from '../../../../shared/plans/resolve-condition.ts';
import type { TableRecord } from '../../../../shared/tables/table-record.ts';
import type { StoredColumn } from '../../../../shared/tables/version.ts';
// What the columns of a result stand for. It is stored with the result, so that a sentence can be checked against it.

export interface ValueFilter {
  /** The column's name and header. */
  names: string[];
  values: string[];
  test: 'in' | 'notIn' | 'other';
  /** Set where its value need only be a part of the cell. */
  like?: Place & { pattern: string };
}

/** Which rows a figure was made from. */
export interface RowScope {
  days: Days | null;
  /** It has a condition on dates that `days` does not tell, as "the last 30 days" is. */
  hasOtherDates: boolean;
  filters: ValueFilter[];
}

/** A figure is true only under it, so its sentence or its question has to allow for it. */
export type Proviso = { said: Said } & ({ kind: 'firstRows' | 'pattern' } | { kind: 'rows'; repeating: string });

/** A number that a condition compares with. */
export interface Bound {
  test: '<' | '<=' | '>' | '>=';
  value: string;
  /** It holds of a whole column of the result, and not just of a subquery or of one side of a difference. */
  isOfResult: boolean;
}

export interface ColumnMeaning {
  /** What it was made from goes by these too. */
  names: string[];
  /** Equal for two results' takings of one thing. */
  source: string;
  isGroup: boolean;
  summary?: Summary;
  form?: Term['form'] | 'share';
  factor: number;
  unit?: string;
  /** What its tables' descriptions say that their money is counted in, such as thousands. */
  moneyScale?: number;
  grain?: Grain;
  scope: RowScope;
  /** Of the two sides of a quotient or a change, where they differ. */
  sideScopes: RowScope[];
  /** Why no figure from it can be trusted. */
  flaw?: Said;
  provisos?: Proviso[];
}

export interface Meaning {
  columns: ColumnMeaning[];
  /** Of the tables that were read. */
  names: string[];
  /** Of all their columns of numbers. */
  columnNames: string[];
  /** From the first to the last date that the data has. */
  dataDays: Days | null;
  /** In days, between one of those dates and the next. */
  usualGap: number;
  /** What the owner's descriptions say that money is in. */
  currencies?: string[];
  isPartial: boolean;
  order?: { column: number; isDescending: boolean };
  /** Common values of the tables, so that a sentence that names one is known to mean only its rows. */
  values: string[];
  /** The numbers in its conditions. */
  constants: string[];
  bounds?: Bound[];
}

export interface Known {
  tables: readonly TableRecord[];
  profiles: ReadonlyMap<string, Profile>;
  result: QueryResult;
}

export type Place = { table: string; column: string };

export const NO_SCOPE: RowScope = { days: null, hasOtherDates: false, filters: [] };
const MAX_VALUES = 400;

/** For a result of which only the columns' names are known, as one stored by release 0.1.0 is. */
export function meaningOfNames({ columns, truncated }: QueryResult, isPartial = truncated): Meaning {
  return {
    columns: columns.map(({ name }) => ({
      names: [],
      source: name,
      isGroup: false,
      factor: 1,
      scope: NO_SCOPE,
      sideScopes: [],
    })),
    names: [],
    columnNames: [],
    dataDays: null,
    usualGap: 0,
    isPartial,
    values: [],
    constants: [],
  };
}

export const storedColumn = ({ tables }: Known, { table, column }: Place): StoredColumn | undefined =>
  tables.find(({ name }) => name === table)?.version.columns.find(({ name }) => name === column);

export const namesAt = (known: Known, places: readonly Place[]): string[] => [
  ...new Set(places.flatMap((place) => [place.column, storedColumn(known, place)?.header ?? place.column])),
];

/** What the profiles add. `dates` are those that the query uses; with none, any of its tables' will do. */
export function meaningOfData(
  { profiles }: Known,
  dates: readonly Place[],
): Pick<Meaning, 'names' | 'columnNames' | 'dataDays' | 'usualGap' | 'values'> {
  const columns = [...profiles].flatMap(([table, { columns }]) => columns.map((column) => ({ table, ...column })));
  const used = columns.filter(({ table, name }) => dates.some((date) => date.table === table && date.column === name));
  const isFresh = [...profiles.values()].every(({ stale }) => !stale);
  const ranges = (used.length > 0 ? used : columns).flatMap(({ range, type, distinct }) =>
    isFresh && range && isDate({ type })
      ? { first: range.min.slice(0, 10), last: range.max.slice(0, 10), distinct }
      : [],
  );
  const days = ranges.flatMap(({ first, last }) => [first, last]).sort();
  return {
    names: [...profiles.keys()],
    columnNames: columns.filter(({ type }) => isNumeric(type)).map(({ name }) => name),
    dataDays: days[0] ? [days[0], days.at(-1) as string] : null,
    usualGap: Math.max(
      0,
      ...ranges.map(({ first, last, distinct }) => daysBetween(first, last) / Math.max(1, distinct - 1)),
    ),
    values: columns
      .flatMap(({ type, topValues }) => (type === 'text' ? topValues : []))
      .flatMap(({ value }) => (value.length <= 40 ? value : []))
      .slice(0, MAX_VALUES),
  };
}

/** The days that a comparison with a date or a period lets through. */
export function daysAllowed(test: string, [first, last]: Days): Days | null {
  const [start, end] = ALL_DAYS;
  const allowed: Record<string, Days> = {
    in: [first, last],
    '>=': [first, end],
    '>': [addDays(last, 1), end],
    '<=': [start, last],
    '<': [start, addDays(first, -1)],
  };
  return allowed[test] ?? null;
}
