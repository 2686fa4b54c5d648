import type { ColumnType } from '../contracts/tables.ts';
import { hasTime } from './dates.ts';
import { fitsInteger } from './numbers.ts';

/** Types that differ only in whether some value has a fraction or a time. */
export type Family = 'number' | 'date' | 'boolean';

export const FAMILY_BY_TYPE: Record<ColumnType, Family | null> = {
  text: null,
  integer: 'number',
  decimal: 'number',
  boolean: 'boolean',
  date: 'date',
  timestamp: 'date',
};

export function needsWideType(family: Family, value: string): boolean {
  return family === 'number' ? !fitsInteger(value) : hasTime(value);
}

export function isWideType(type: ColumnType): boolean {
  return type === 'decimal' || type === 'timestamp';
}

export function typeOf(family: Family, isWide: boolean): ColumnType {
  if (family === 'boolean') return 'boolean';
  if (family === 'date') return isWide ? 'timestamp' : 'date';
  return isWide ? 'decimal' : 'integer';
}
