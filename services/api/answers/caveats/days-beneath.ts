import type { Days } from '../../../../shared/contracts/periods.ts';
import { daysBetween, overlap } from '../../../../shared/contracts/periods.ts';
import type { ColumnProfile, Profile } from '../../../../shared/contracts/profile.ts';
import type { QueryResult } from '../../../../shared/contracts/queries.ts';
import type { Queryable } from '../../../../shared/db/pool.ts';
import { isDate } from '../../../../shared/plans/resolve-condition.ts';
import type { TableRecord } from '../../../../shared/tables/loaded-table.ts';
import { loadProfile } from '../../../../shared/tables/stored-profile.ts';
import type { StoredColumn } from '../../../../shared/tables/version.ts';
import type { RanQuery } from '../../sql/run-query.ts';
import { periodsOfRows } from '../meaning/cell-periods.ts';
import type { Meaning } from '../meaning/meaning.ts';

type Span = Partial<Pick<Meaning, 'dataDays' | 'usualGap'>>;

function spanOf({ range, distinct = 0 }: Partial<ColumnProfile> = {}): Span {
  if (!range) return {};
  const dataDays: Days = [range.min.slice(0, 10), range.max.slice(0, 10)];
  return { dataDays, usualGap: daysBetween(...dataDays) / Math.max(1, distinct - 1) };
}

/** The one column of dates that a derived table's column was made from, however indirectly. */
function dateBeneath(
  tables: readonly TableRecord[],
  { madeFrom = [] }: StoredColumn,
): { table: TableRecord; column: StoredColumn } | undefined {
  const [only, another] = madeFrom.flatMap((parent) => {
    const table = typeof parent === 'number' ? undefined : tables.find(({ id }) => id === parent[0]);
    const column = table?.version.columns.find(({ id }) => id === (parent as [string, number])[1]);
    return table && column && isDate(column) ? { table, column } : [];
  });
  return only && !another ? (only.table.derived && dateBeneath(tables, only.column)) || only : undefined;
}

/** A table of months that was made from days does not show that its last month has only begun, but those days do. */
export async function daysBeneath(db: Queryable, { tables, shape }: RanQuery): Promise<Span> {
  const [found, another] = tables
    .filter(({ name, derived }) => derived && shape.tables.has(name))
    .flatMap(({ version }) => version.columns.filter(({ name }) => shape.columns.has(name)))
    .flatMap((column) => dateBeneath(tables, column) ?? []);
  if (!found || another) return {};
  const { stale, columns } = await loadProfile(db, found.table);
  return stale ? {} : spanOf(columns.find(({ name }) => name === found.column.name));
}

/** Nor do months that are held as text, but the one column of dates beside them does, if it spans the same months. */
export function daysBeside(result: QueryResult, meaning: Meaning, profiles: ReadonlyMap<string, Profile>): Span {
  const [dates, another] = [...profiles.values()].flatMap(({ stale, columns }) =>
    stale ? [] : columns.filter(isDate),
  );
  const span = meaning.dataDays || another ? {} : spanOf(dates);
  const { dataDays } = span;
  if (!dataDays) return {};
  const periods = periodsOfRows(result, { ...meaning, dataDays })?.days ?? [];
  return periods.every((days) => !days || overlap(days, dataDays)) ? span : {};
}
