// What .xls and .xlsb write alike.
import { type Font, type ShownCell, valueCell } from '../workbook/cell-text.ts';
import { plainNumber } from '../workbook/number-formats.ts';
import type { CellStyle } from '../xlsx/workbook-parts.ts';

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

export const PLAIN_STYLE: CellStyle = { format: plainNumber, isStruck: false };

export const numberCell = (value: number, { format, isStruck }: CellStyle): ShownCell =>
  valueCell(format(String(value)), isStruck);

export const fontOf = (flags = 0, script = 0): Font => ({ isRaised: script === 1, isStruck: (flags & 8) !== 0 });

/** Thirty bits of a whole number or of a float, which may be hundredths. */
export function packedNumber(packed: number): number {
  scratch.writeInt32LE(packed & ~3, 4);
  const value = packed & 2 ? packed >> 2 : scratch.readDoubleLE(0);
  return packed & 1 ? value / 100 : value;
}
