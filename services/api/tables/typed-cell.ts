import { AppError } from '../../../shared/contracts/errors.ts';
import type { Cell, ColumnType } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
import { readTypedValue } from '../../../shared/values/typed-value.ts';

const EXPECTED: Record<ColumnType, string> = {
  text: 'text',
  integer: 'a whole number',
  decimal: 'a number such as 1234.5',
  boolean: 'true or false',
  date: 'a date such as 2025-03-04',
  timestamp: 'a time such as 2025-03-04 10:30',
};

export function columnNamed(table: TableRecord, name: string): StoredColumn {
  const column = table.version.columns.find((candidate) => candidate.name === name);
  if (!column) throw new AppError('UNKNOWN_COLUMN', `${table.name} has no column named ${shorten(name, 80)}.`);
  return column;
}

/** An empty text is NULL, as it is in a file. */
export function typedCell(table: TableRecord, { name, type }: Pick<StoredColumn, 'name' | 'type'>, text: Cell): Cell {
  if (text === null || text === '') return null;
  const cell = readTypedValue(text, type, table.locale.timeZone);
  if (cell === null)
    throw new AppError('INVALID_VALUE', `${name} needs ${EXPECTED[type]}, not "${shorten(text, 80)}".`);
  return cell;
}
