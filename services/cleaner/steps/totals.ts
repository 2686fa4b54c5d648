import type { Step } from '../../../shared/contracts/recipes.ts';
import { examineText } from '../../../shared/profile/examine-text.ts';
import { KIND, RowView } from '../../../shared/profile/row-view.ts';
import { MAX_TEXTS_IN_TOTAL, TotalRowFinder } from '../../../shared/profile/total-rows.ts';
import { mayBeAmount } from '../../../shared/values/amounts.ts';
import type { Stage, StepContext, StepHandler, WorkRow } from '../work.ts';

const DIGIT_NINE = 57;

/** For rows in their order, every one of which it must see. */
function totalFinder(context: StepContext): (row: WorkRow) => boolean {
  const columns = context.columns
    .filter(({ isOrigin }) => !isOrigin)
    .map(({ slot, family }) => ({
      slot,
      isText: family === null,
      mayBeNumber: family !== 'date' && family !== 'boolean',
    }));
  const finder = context.remember('totals', new TotalRowFinder(columns.length));
  const view = new RowView(columns.length);
  return (row) => {
    let index = 0;
    let texts = 0;
    for (const { slot, isText, mayBeNumber } of columns) {
      // A conversion may have emptied the cell that said Total.
      const written = row.cells[slot] ?? row.unread?.get(slot) ?? null;
      // As in the profile, $1,200 is a figure even if no step has read it yet.
      const cell =
        isText && written !== null && mayBeAmount(written.trimStart())
          ? examineText(written, context.locale.timeZone).clean
          : written;
      view.classify(
        index,
        cell,
        mayBeNumber && cell !== null && cell.charCodeAt(0) <= DIGIT_NINE,
        texts < MAX_TEXTS_IN_TOTAL,
      );
      if ((view.kinds[index++] as number) >= KIND.text) texts++;
    }
    return finder.isTotal(view);
  };
}

export const dropTotals: StepHandler<'dropTotals'> = (_step, context) => {
  const isTotal = totalFinder(context);
  return (next) => (row) => (isTotal(row) || row.isTotal ? context.remove(row, 'total') : next(row));
};

export function markTotals(context: StepContext): Stage {
  const isTotal = totalFinder(context);
  return (next) => (row) => {
    if (isTotal(row)) row.isTotal = true;
    next(row);
  };
}

const TIDYING: readonly Step['kind'][] = ['trim', 'halfWidth', 'nullMarkers', 'numbers', 'dates', 'booleans'];

/** A preset removes them before it can disguise one, and need not look for them twice. */
export const mayHideTotals = (steps: readonly Step[]): boolean =>
  steps.find(({ kind }) => !TIDYING.includes(kind))?.kind !== 'dropTotals';
