import type { Cell, Column } from '../contracts/tables.ts';

const IDENTIFIER_NAME =
  /(?:^|_)(?:id|no|nr|number|code|key|ref|reference|uuid|sku)$|^(?:order|invoice|ticket|transaction|receipt)_?$|[号號]$|[编代]码$/;
const IDENTIFIER_VALUE = /^(?:[a-z]{1,8}[-_#]?\d[\d-]{2,}|\d{16,}|[\da-f]{8}-[\da-f-]{27})$/i;

/** A date or an amount may happen to be unique, but says nothing of whether two equal rows are one event. */
export function looksLikeIdentifier(column: Column, sample: Cell): boolean {
  if (column.type !== 'text' && column.type !== 'integer') return false;
  return IDENTIFIER_NAME.test(column.name) || IDENTIFIER_VALUE.test(sample?.trim() ?? '');
}
