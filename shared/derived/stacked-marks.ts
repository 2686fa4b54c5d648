// A stack puts the text of several tables in one column, where each would be read by the others' decimal mark.

import type { ColumnProfile } from '../contracts/profile.ts';
import type { DecimalMark } from '../contracts/recipes.ts';
import { isNumeric } from '../contracts/tables.ts';
import { amountReadings } from '../values/amounts.ts';

export function hasTwoReadings(text: string): boolean {
  const [withPoint, withComma] = amountReadings(text.trim()).values;
  return !!withPoint && !!withComma && withPoint !== withComma;
}

/** How a column's own table would read its numbers. `open` if it has some that depend on that, and does not say. */
export function markOf(column: ColumnProfile | undefined): DecimalMark | 'open' | undefined {
  if (!column) return undefined;
  const { type, apparentType, reading, topValues } = column;
  if (type !== 'text') return isNumeric(type) ? '.' : undefined;
  if (!reading || !isNumeric(apparentType))
    return topValues.some(({ value }) => hasTwoReadings(value)) ? 'open' : undefined;
  return reading.ambiguous.count > 0 ? 'open' : reading.decimalMark;
}

/** SQL for a text whose number, if it is one, is written with `to`, and can be read in no other way. */
export function respelledSql(cell: string, from: DecimalMark, to: DecimalMark): string {
  const group = from === '.' ? ',' : '.';
  const amount = String.raw`^[^\d.,]{0,8}(?:[1-9]\d{0,2}(?:[${group}]\d{3})+|\d[\d ]*)(?:[${from}]\d+)?[^\d.,]{0,8}$`;
  const ungrouped = `replace(replace(${cell}, '${group}', ''), '${from}', '${to}')`;
  // With a fourth place, 1.250 cannot be taken for thousands.
  const padded = String.raw`regexp_replace(${ungrouped}, '^(\D*[1-9]\d{0,2}[${to}]\d{3})(?!\d)', '\10')`;
  return `CASE WHEN ${cell} ~ '${amount}' THEN ${padded} ELSE ${cell} END`;
}
