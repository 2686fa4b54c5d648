import { AppError } from '../contracts/errors.ts';
import type { Cell } from '../contracts/tables.ts';
import { shorten } from '../contracts/text.ts';
import { say } from '../contracts/words/say.ts';
import { readTypedValue } from '../values/typed-value.ts';
import type { TableRecord } from './table-record.ts';
import type { StoredColumn } from './version.ts';

export function columnNamed(table: TableRecord, name: string): StoredColumn {
  const column = table.version.columns.find((candidate) => candidate.name === name);
  if (!column)
    throw new AppError('UNKNOWN_COLUMN', say('table.noColumn', { table: table.name, column: shorten(name, 80) }));
  return column;
}

/** An empty text is NULL, as it is in a file. */
export function typedCell(table: TableRecord, { name, type }: Pick<StoredColumn, 'name' | 'type'>, text: Cell): Cell {
  if (text === null || text === '') return null;
  const cell = readTypedValue(text, type, table.locale.timeZone);
  if (cell === null)
    throw new AppError('INVALID_VALUE', say('table.wrongValue', { column: name, type, value: shorten(text, 80) }));
  return cell;
}
