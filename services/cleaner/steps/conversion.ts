import type { Cell } from '../../../shared/contracts/tables.ts';
import type { Family } from '../../../shared/values/families.ts';
import { columnsNamed, rewriteCells, type Stage, type StepContext, type WorkColumn } from '../work.ts';

/** The value is kept and listed, even where unreadable ones become NULL: it is real, only unclear. */
export const UNCLEAR = Symbol('unclear');
/** The value is readable, but is left as it is. */
export const UNTOUCHED = Symbol('untouched');

/** Gives the plain form of a trimmed value, or null if it is unreadable. */
export type Reader = (text: string) => string | null | typeof UNCLEAR | typeof UNTOUCHED;

/** What the steps that give columns another type have in common. */
export function convert(
  step: { columns: string[]; unreadable: 'keep' | 'null' },
  context: StepContext,
  family: Family,
  readerFor: (column: WorkColumn) => Reader,
): Stage {
  return rewriteCells(context, columnsNamed(context, step.columns), (column) => {
    const read = readerFor(column);
    column.family = family;
    return (text, row): Cell => {
      const trimmed = text.trim();
      if (trimmed === '') return null;
      const value = read(trimmed);
      if (typeof value === 'string') {
        row.unread?.delete(column.slot);
        return value;
      }
      if (value === UNTOUCHED) return text;
      row.unread ??= new Map();
      row.unread.set(column.slot, text);
      return value === null && step.unreadable === 'null' ? null : text;
    };
  });
}
