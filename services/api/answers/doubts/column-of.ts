import type { ColumnType } from '../../../../shared/contracts/tables.ts';
import { type Reference, tableOf } from '../../../../shared/sql/query-shape.ts';
import type { RanQuery } from '../../sql/run-query.ts';

export interface Column {
  table: string;
  column: string;
  type: ColumnType;
}

/** The stored column that a reference reads, where that is certain. */
export function columnOf({ shape, catalog, tables }: RanQuery, reference?: Reference): Column | undefined {
  const table = reference && tableOf(shape, catalog, reference);
  const found = tables
    .find(({ name }) => name === table)
    ?.version.columns.find(({ name }) => name === reference?.column);
  return table && found ? { table, column: found.name, type: found.type } : undefined;
}
