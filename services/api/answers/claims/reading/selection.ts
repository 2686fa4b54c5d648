import type { WrittenPeriod } from '../../../../../shared/language/find-periods.ts';
import type { Label, Token } from '../words/tokens.ts';

/** The rows that some words name. Within a dimension or among the periods, a row need only be one of those named. */
export interface Selection {
  labels: ReadonlyMap<string, readonly string[]>;
  periods: readonly WrittenPeriod[];
  /** The two periods are the ends of a run. */
  isRun?: boolean;
  /** Every value of this dimension but these. */
  except?: Label[];
}

export const TIME = '\0time';
export const EVERYTHING: Selection = { labels: new Map(), periods: [] };

export const dimensionsOf = ({ labels, periods }: Selection): string[] => [
  ...labels.keys(),
  ...(periods.length > 0 ? [TIME] : []),
];
export const isEmpty = (selection: Selection): boolean => dimensionsOf(selection).length === 0 && !selection.except;

function onlyYear(periods: readonly WrittenPeriod[]): string | undefined {
  const [year, another] = new Set(periods.flatMap(({ year }) => year ?? []));
  return another ? undefined : year;
}

const withYear = (period: WrittenPeriod, year: string | undefined): WrittenPeriod =>
  period.year || !year ? period : { ...period, year, isYearImplied: true };

const holds = ({ months: outer }: WrittenPeriod, { months: inner }: WrittenPeriod): boolean =>
  !!outer && !!inner && outer[0] <= inner[0] && inner[1] <= outer[1] && `${outer}` !== `${inner}`;

function periodsIn(tokens: readonly Token[]): Pick<Selection, 'periods' | 'isRun'> {
  const all = tokens.flatMap(({ period }) => period ?? []);
  // In "May, the best of Q2", the quarter is only where May lies.
  const parts = all.filter((period) => period.months && !all.some((other) => holds(period, other)));
  const years = all.filter(({ months }) => !months);
  // "April and May 2025", or "in 2025, April".
  const yearsOfParts = years.length > 1 ? years.map(({ year }) => year) : [onlyYear(all)];
  const periods =
    parts.length === 0 ? years : yearsOfParts.flatMap((year) => parts.map((part) => withYear(part, year)));
  const first = tokens.findIndex(({ period }) => period === (parts[0] ?? years[0]));
  const link = tokens[first + 1];
  const isLinked = link?.cue === 'to' || /^[-–—~→]$/.test(link?.text ?? '') || tokens[first - 1]?.cue === 'between';
  return { periods, isRun: periods.length === 2 && isLinked };
}

export function selectionOf(tokens: readonly Token[]): Selection {
  const labels = new Map<string, string[]>();
  for (const { label } of tokens)
    if (label) labels.set(label.dimension, [...new Set([...(labels.get(label.dimension) ?? []), label.value])]);
  return { labels, ...periodsIn(tokens) };
}

/** What `inner` names takes the place of what `outer` does. */
export function merged(outer: Selection, inner: Selection): Selection {
  const year = onlyYear(outer.periods);
  const time =
    inner.periods.length > 0
      ? { periods: inner.periods.map((period) => withYear(period, year)), isRun: inner.isRun }
      : outer;
  return {
    labels: new Map([...outer.labels, ...inner.labels]),
    periods: time.periods,
    isRun: time.isRun,
    except: inner.except,
  };
}

export function only(selection: Selection, keeps: (dimension: string) => boolean): Selection {
  const labels = new Map([...selection.labels].filter(([dimension]) => keeps(dimension)));
  return { ...selection, labels, ...(keeps(TIME) ? {} : { periods: [], isRun: false }) };
}

export const without = (selection: Selection, dimension: string): Selection =>
  only(selection, (one) => one !== dimension);

/** One selection for each value that it names of a dimension. */
export function eachOf(selection: Selection, dimension: string): Selection[] {
  if (dimension === TIME) return selection.periods.map((period) => ({ ...selection, periods: [period], isRun: false }));
  return (selection.labels.get(dimension) ?? []).map((value) => ({
    ...selection,
    labels: new Map(selection.labels).set(dimension, [value]),
  }));
}

/** The dimension of which it names just so many values. */
export const dimensionWith = (selection: Selection, count: number): string | undefined =>
  dimensionsOf(selection).find((dimension) => eachOf(selection, dimension).length === count);

/** The dimensions of which it names more than one value. */
export const dimensionsWithSeveral = (selection: Selection): string[] =>
  dimensionsOf(selection).filter((dimension) => eachOf(selection, dimension).length > 1);

export const onlyTime = (selection: Selection): Selection => only(selection, (dimension) => dimension === TIME);

function keyOf({ labels, periods }: Selection, dimension: string): string {
  return JSON.stringify(
    dimension === TIME
      ? periods.map(({ year, months, day }) => [months ? 0 : year, months, day])
      : labels.get(dimension),
  );
}

export const differences = (a: Selection, b: Selection): string[] =>
  dimensionsOf(a).filter(
    (dimension) =>
      dimensionsOf(b).includes(dimension) &&
      (keyOf(a, dimension) !== keyOf(b, dimension) || (dimension === TIME && areOtherYears(a, b))),
  );

const areOtherYears = (a: Selection, b: Selection): boolean =>
  new Set([...a.periods, ...b.periods].flatMap(({ year }) => year ?? [])).size > Math.max(1, a.periods.length);

export const textOfSelection = ({ labels, periods }: Selection): string =>
  [...[...labels.values()].flat(), ...periods.map(({ text }) => text)].join(', ');
