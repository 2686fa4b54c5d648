// What a lookup and a comparison share: two tables, and how their keys are held against each other.

import type { ColumnPair } from '../contracts/derived.ts';
import { AppError } from '../contracts/errors.ts';
import { isNumeric } from '../contracts/tables.ts';
import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
import { catalogOf, tableList } from '../sql/catalog.ts';
import type { TableRecord } from '../tables/table-record.ts';
import { columnNamed } from '../tables/typed-cell.ts';
import type { StoredColumn } from '../tables/version.ts';
import { FAMILY_BY_TYPE } from '../values/families.ts';

/** Table names are lower case, so the capitalised ones that this SQL makes up can hide none. */
export interface Compiled {
  sql: string;
  /** What is known of each of the result's columns, where the SQL's name says less. */
  columns?: Partial<
    Pick<
      StoredColumn,
      'header' | 'unit' | 'mixedUnits' | 'wasPercent' | 'workedIn' | 'hasOpenMarks' | 'isOrigin' | 'addedFor' | 'copies'
    >
  >[];
  /** Of a lookup: the places of its keys, and of the columns that it brought from `table`, which `other` may repeat. */
  brought?: { keys: number[]; places: number[]; table: TableRecord; other: string; match: string };
  /** The first column says how each row matched. These are the places of the columns to add up for each way. */
  summed?: number[];
  notes?(rowsThat: (match: string) => number): Keyed[];
}

export function tableNamed(tables: readonly TableRecord[], name: string): TableRecord {
  const table = tables.find((other) => other.name === name);
  if (!table)
    throw new AppError('UNKNOWN_TABLE', say('guard.noTable', { table: name, tables: tableList(catalogOf(tables)) }));
  return table;
}

export function sidesOf(
  tables: readonly TableRecord[],
  pairs: readonly ColumnPair[],
): Record<keyof ColumnPair, TableRecord> {
  const [left, right] = (['left', 'right'] as const).map((side) => {
    const [name = '', another] = new Set(pairs.map((pair) => pair[side].table));
    if (another !== undefined) throw new AppError('INVALID_VALUE', say('derived.twoTables'));
    return tableNamed(tables, name);
  }) as [TableRecord, TableRecord];
  return { left, right };
}

/** As in a spreadsheet, letter case and outer spaces say nothing, and 7 is 7.0. `alias` is that of `own`'s table. */
export function keySql(alias: string, own: StoredColumn, other: StoredColumn): string {
  const [cell, family] = [`${alias}.${own.name}`, FAMILY_BY_TYPE[own.type]];
  const typed = family === 'date' && own.type !== other.type ? `${cell}::date` : cell;
  if (family !== null && family === FAMILY_BY_TYPE[other.type]) return typed;
  if (own.type === 'text' && isNumeric(other.type))
    return `regexp_replace(btrim(${cell}), '^(-?\\d+)(?:\\.0+|(\\.\\d*[1-9])0+)$', '\\1\\2')`;
  return own.type === 'text'
    ? `lower(btrim(${cell}))`
    : own.type === 'decimal'
      ? `trim_scale(${cell})::text`
      : `${typed}::text`;
}

export function columnsOf(
  sides: Record<keyof ColumnPair, TableRecord>,
  pair: ColumnPair,
): Record<keyof ColumnPair, StoredColumn> {
  return { left: columnNamed(sides.left, pair.left.column), right: columnNamed(sides.right, pair.right.column) };
}

/** With `table`, its name stands before the header. */
export function carried(
  { header, name, unit, mixedUnits, wasPercent, workedIn, hasOpenMarks, isOrigin, addedFor }: StoredColumn,
  table?: TableRecord,
): NonNullable<Compiled['columns']>[number] {
  return {
    header: table ? `${table.name} ${header ?? name}` : (header ?? name),
    unit,
    mixedUnits,
    wasPercent,
    workedIn,
    hasOpenMarks,
    isOrigin,
    addedFor,
  };
}

export const copyOf = (side: string, table: TableRecord, { id }: StoredColumn): { copies: string } => ({
  copies: `${side} ${table.id} ${id}`,
});
