// What .xls and .xlsb write alike.
import { type NumberFormat, plainNumber } from '../workbook/number-formats.ts';

const ERRORS: Record<number, string> = {
  0: '#NULL!',
  7: '#DIV/0!',
  15: '#VALUE!',
  23: '#REF!',
  29: '#NAME?',
  36: '#NUM!',
};
const scratch = Buffer.alloc(8);

export const errorText = (code: number): string => ERRORS[code] ?? '#N/A';
export const booleanText = (value: number): string => (value === 0 ? 'FALSE' : 'TRUE');
export const numberText = (value: number, format: NumberFormat = plainNumber): string => format(String(value));

/** Thirty bits of a whole number or of a float, which may be hundredths. */
export function packedNumber(packed: number): number {
  scratch.writeInt32LE(packed & ~3, 4);
  const value = packed & 2 ? packed >> 2 : scratch.readDoubleLE(0);
  return packed & 1 ? value / 100 : value;
}
