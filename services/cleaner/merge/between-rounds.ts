import type { Round } from '../../../shared/tables/origin.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
import { FAMILY_BY_TYPE, isWideType } from '../../../shared/values/families.ts';
import { ColumnOutcome } from '../final-types.ts';
import type { RecipeRun } from '../recipe-run.ts';
import type { Stage, WorkColumn } from '../work.ts';
// Between two cleanings a table is stored, which settles its types. A replay has to settle them at the same places.

/** Gives the columns the ids that they were stored with. */
export function align(columns: readonly WorkColumn[], stored: readonly StoredColumn[]): void {
  for (const column of columns) {
    const { id, header } = storedAs(column, stored);
    Object.assign(column, { id, header });
  }
}

/** A column that a new file, query or pivoted value has brought was never stored, and stands for itself. */
export function storedAs(column: WorkColumn, stored: readonly StoredColumn[]): StoredColumn {
  return stored.find(({ name }) => name === column.name) ?? column;
}

/** Lets the columns know of rows that have not come through the steps before, and have these types. */
export function allowFor(columns: readonly WorkColumn[], stored: readonly StoredColumn[]): void {
  for (const column of columns) {
    if (storedAs(column, stored) === column) continue;
    const { type, unit, staysText, hasPlainNumbers } = storedAs(column, stored);
    column.isRewritten = true;
    column.unit ??= unit;
    column.staysText ||= staysText;
    column.hasPlainNumbers ||= hasPlainNumbers;
    if (type === 'text') column.hasMisfit = true;
    else if (isWideType(type) || column.family !== FAMILY_BY_TYPE[type]) {
      Object.assign(column, { type, family: FAMILY_BY_TYPE[type] });
    }
  }
}

export interface Settled {
  stage: Stage;
  /** For the steps that follow. */
  columns: WorkColumn[];
  /** As the round is to be recorded from now on. */
  stored: StoredColumn[];
}

/** A column that the round found typed stays so for its steps, even if a new file brings a value that does not fit. */
export function settleTypes(run: RecipeRun, before: readonly WorkColumn[], round: Round): Settled {
  const ends = before.map((column) => {
    const outcome = new ColumnOutcome(column, run.assumptions, String(round.firstStep));
    const recorded = storedAs(column, round.columns);
    const isHeld =
      recorded !== column &&
      outcome.stored.type === 'text' &&
      column.family !== null &&
      column.family === FAMILY_BY_TYPE[recorded.type];
    return { outcome, isHeld, slot: column.slot, stored: isHeld ? recorded : outcome.stored };
  });
  const held = new Set(ends.flatMap(({ isHeld, slot }) => (isHeld ? slot : [])));
  return {
    stored: ends.map(({ stored }) => stored),
    columns: ends.map(({ outcome, isHeld, slot, stored }) => ({
      ...outcome.stored,
      type: stored.type,
      slot,
      family: FAMILY_BY_TYPE[stored.type],
      isRewritten: isHeld,
    })),
    stage: (next) => (row) => {
      for (const { outcome, slot } of ends) row.cells[slot] = outcome.finish(row, false);
      for (const slot of row.unread?.keys() ?? [])
        if (!held.has(slot) || row.cells[slot] === null) row.unread?.delete(slot);
      next(row);
    },
  };
}
