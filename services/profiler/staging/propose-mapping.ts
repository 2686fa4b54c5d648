import { distance } from 'fastest-levenshtein';
import type { CodedError } from '../../../shared/contracts/errors.ts';
import type { ColumnProfile, TableProfile } from '../../../shared/contracts/profile.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { conceptsIn } from '../../../shared/language/concepts.ts';
import { stemsOf } from '../../../shared/language/stems.ts';
import { examineText } from '../../../shared/profile/examine-text.ts';
import { labelOf } from '../../../shared/tables/layouts.ts';
import type { FileColumn } from '../../../shared/tables/lineage.ts';
import { claimName } from '../../../shared/tables/names.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import type { SheetImport } from '../sheet-import.ts';
import type { ColumnFit, Destination } from './fit-columns.ts';

const EXAMPLES = 3;
/** One good sign, or two slight ones. */
const ENOUGH = 0.5;

function nameLikeness(a: string, b: string): number {
  const [own, other] = [a, b].map((name) => [...stemsOf(name), ...conceptsIn(name)]) as [string[], string[]];
  const shared = own.filter((word) => other.includes(word)).length / Math.max(1, Math.min(own.length, other.length));
  const [short = '', long = ''] = [a, b].sort((x, y) => x.length - y.length);
  const isShortened = short.length > 1 && new RegExp(`^${[...short].slice(0, 8).join('.{0,6}')}`, 'u').test(long);
  return Math.max(Math.min(1, shared), isShortened ? 0.7 : 0, 1.5 * (0.67 - distance(a, b) / long.length));
}

/** Below zero if the values are of another kind. */
function valueLikeness(values: string[], profile: ColumnProfile | undefined): number {
  if (!profile || values.length === 0 || profile.topValues.length === 0) return 0;
  const share = (test: (value: string) => unknown): number => values.filter(test).length / values.length;
  const [numbers, dates] = [
    share((value) => examineText(value, 'UTC').amount),
    share((value) => examineText(value, 'UTC').dates),
  ];
  const family = FAMILY_BY_TYPE[profile.apparentType];
  if (family === 'date') return dates > 0.5 ? 0.6 : -2;
  if (family === 'number') {
    const isInRange = (value: string): boolean =>
      Number(value) >= Number(profile.range?.min) && Number(value) <= Number(profile.range?.max);
    return numbers > 0.5 ? 0.15 + 0.2 * share(isInRange) : -2;
  }
  const shapeOf = (value: string): string => value.replace(/\d/g, '9');
  const known = profile.topValues.map(({ value }) => value.toLowerCase());
  const alike = share((value) => known.some((other) => shapeOf(other) === shapeOf(value.toLowerCase())));
  return dates > 0.5 || (numbers > 0.5 && alike === 0) ? -1 : 0.15 + Math.min(1, 2 * alike);
}

/** Pairs the columns that are left by their names, their values and their places. One with no pair would be added. */
export function proposeMapping(
  reading: SheetImport,
  fit: ColumnFit,
  { lineage, shown }: Destination,
  profile: TableProfile,
): Pick<CodedError, 'proposal' | 'examples'> {
  const plan = reading.typer.plan();
  const found = plan.map(({ stored }) => stored);
  const rows = reading.area.top.rows.filter(({ line }) => line > reading.heading.lastLine);
  const valuesOf = ({ name }: Pick<StoredColumn, 'name'>): string[] => {
    const place = reading.added.placeOf(plan.find(({ stored }) => stored.name === name)?.index ?? 0);
    if (place === undefined) return [];
    return rows.slice(0, 50).flatMap(({ cells }) => cells[place]?.trim().slice(0, 80) || []);
  };
  const placeNow = ({ id }: FileColumn): number => shown.findIndex((column) => column.id === id);
  const nameNow = (column: FileColumn): string => shown[placeNow(column)]?.name ?? column.name;

  const pairs = new Map(fit.pairs);
  const free = lineage.columns.filter((column) => ![...pairs.values()].includes(column));
  const scored = fit.extra.slice(0, 100).flatMap((extra) => {
    const values = valuesOf(extra);
    return free.slice(0, 100).map((column) => {
      const isInPlace = found.findIndex(({ name }) => name === extra.name) === lineage.columns.indexOf(column);
      const named = Math.max(nameLikeness(extra.name, column.name), nameLikeness(extra.name, nameNow(column)));
      return {
        extra,
        column,
        score: named + valueLikeness(values, profile.columns[placeNow(column)]) + 0.35 * Number(isInPlace),
      };
    });
  });
  for (const { extra, column, score } of scored.sort((a, b) => b.score - a.score)) {
    if (score >= ENOUGH && !pairs.has(extra.name) && ![...pairs.values()].includes(column))
      pairs.set(extra.name, column);
  }

  const taken = new Set([...lineage.columns, ...shown].map(({ name }) => name));
  const targetOf = ({ name }: StoredColumn): string | null => {
    const pair = pairs.get(name);
    return pair
      ? nameNow(pair)
      : fit.extra.some((extra) => extra.name === name)
        ? claimName(name, 'column', taken)
        : null;
  };
  const few = (values: string[]): string[] =>
    [...new Set(values)].slice(0, EXAMPLES).map((value) => shorten(value, 40));
  return {
    proposal: Object.fromEntries(found.map((column) => [labelOf(column, found), targetOf(column)])),
    examples: {
      headers: found.map((column) => labelOf(column, found)),
      file: Object.fromEntries(found.map((column) => [labelOf(column, found), few(valuesOf(column))])),
      table: Object.fromEntries(
        lineage.columns.map((column) => [
          nameNow(column),
          few(profile.columns[placeNow(column)]?.topValues.map(({ value }) => value) ?? []),
        ]),
      ),
    },
  };
}
