import type { ColumnProfile, TableProfile } from '../contracts/profile.ts';
import type { Cell, Column } from '../contracts/tables.ts';

export const IDENTIFIER_NAME =
  /(?:^|_)(?:id|no|nr|number|code|key|ref|reference|uuid|sku)$|^(?:order|invoice|ticket|transaction|receipt)_?$|[号號]$|[编代]码$/;
const IDENTIFIER_VALUE = /^(?:[a-z]{1,8}[-_#]?\d[\d-]{2,}|\d{16,}|[\da-f]{8}-[\da-f-]{27})$/i;

/** A date or an amount may happen to be unique, but says nothing of whether two equal rows are one event. */
export function looksLikeIdentifier(column: Column, sample: Cell): boolean {
  if (column.type !== 'text' && column.type !== 'integer') return false;
  return IDENTIFIER_NAME.test(column.name) || IDENTIFIER_VALUE.test(sample?.trim() ?? '');
}

/** Three standard errors below the row count. */
const ESTIMATED_UNIQUE = 0.975;

/** `repeats` is known exactly for a column that looks like an identifier. */
export function asKey(column: ColumnProfile, rowCount: number, repeats: number | undefined): TableProfile['keys'] {
  if (column.nulls > 0 || column.type === 'decimal' || column.topValues[0]?.count !== 1) return [];
  const estimated = column.estimated && repeats === undefined;
  const isUnique = estimated ? column.distinct >= ESTIMATED_UNIQUE * rowCount : !column.estimated || repeats === 0;
  return isUnique ? [{ column: column.name, estimated }] : [];
}
