import type { ColumnType } from '../contracts/tables.ts';
import type { TableRecord } from '../tables/table-record.ts';
import type { Catalog } from './catalog.ts';
import { type QueryShape, type Reference, tableOf } from './query-shape.ts';

/** One that has passed the guard. */
export interface ParsedQuery {
  sql: string;
  shape: QueryShape;
  catalog: Catalog;
  tables: readonly TableRecord[];
}

export interface Column {
  table: string;
  column: string;
  type: ColumnType;
}

/** The stored column that a reference reads, where that is certain. */
export function columnOf({ shape, catalog, tables }: ParsedQuery, reference?: Reference): Column | undefined {
  const table = reference && tableOf(shape, catalog, reference);
  const found = tables
    .find(({ name }) => name === table)
    ?.version.columns.find(({ name }) => name === reference?.column);
  return table && found ? { table, column: found.name, type: found.type } : undefined;
}
