import type { Pinned, PlanField } from '../contracts/plans.ts';
import { mapFields } from '../contracts/plans.ts';
import type { TableRecord } from '../tables/table-record.ts';

const keyOf = ({ table, column }: PlanField): string => `${table}.${column}`;

export function pinNames<Value>(value: Value, tables: readonly TableRecord[]): Pinned<Value> {
  const [tableIds, columnIds] = [new Map<string, string>(), new Map<string, number>()];
  mapFields(value, (field) => {
    const table = tables.find(({ name }) => name === field.table);
    const column = table?.version.columns.find(({ name }) => name === field.column);
    if (table) tableIds.set(table.name, table.id);
    if (column) columnIds.set(keyOf(field), column.id);
    return field;
  });
  return { value, ids: { tables: Object.fromEntries(tableIds), columns: Object.fromEntries(columnIds) } };
}

/** With today's names. What has gone keeps its old one, which a table that is uploaded again may take. */
export function followNames<Value>({ value, ids }: Pinned<Value>, tables: readonly TableRecord[]): Value {
  return mapFields(value, (field) => {
    const table = tables.find(({ id }) => id === ids.tables[field.table]);
    const column = table?.version.columns.find(({ id }) => id === ids.columns[keyOf(field)]);
    return { table: table?.name ?? field.table, ...(column && { column: column.name }) };
  });
}
