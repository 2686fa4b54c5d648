import Big from 'big.js';
import type { Condition } from '../../../shared/contracts/conditions.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { examineText } from '../../../shared/profile/examine-text.ts';
import { KIND, RowView } from '../../../shared/profile/row-view.ts';
import { MAX_TEXTS_IN_TOTAL, TotalRowFinder } from '../../../shared/profile/total-rows.ts';
import { mayBeAmount } from '../../../shared/values/amounts.ts';
import { asTimestamp } from '../../../shared/values/dates.ts';
import { typeOf } from '../../../shared/values/families.ts';
import { readTypedValue } from '../../../shared/values/typed-value.ts';
import { isResolved } from '../final-types.ts';
import { cellOf, type StepContext, type StepHandler, type WorkRow } from '../work.ts';

const DIGIT_NINE = 57;

export const dropTotals: StepHandler<'dropTotals'> = (_step, context) => {
  const columns = context.columns
    .filter(({ isOrigin }) => !isOrigin)
    .map(({ slot, family }) => ({
      slot,
      isText: family === null,
      mayBeNumber: family !== 'date' && family !== 'boolean',
    }));
  const finder = context.remember('totals', new TotalRowFinder(columns.length));
  const view = new RowView(columns.length);
  return (next) => (row) => {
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
    if (finder.isTotal(view)) context.remove(row, 'total');
    else next(row);
  };
};

export const dropRows: StepHandler<'dropRows'> = (step, context) => {
  const tests = step.where.map((condition) => testFor(condition, context));
  return (next) => (row) => (tests.every((test) => test(row)) ? context.remove(row, 'condition') : next(row));
};

const SIGNS = { equals: [0], notEquals: [-1, 1, null], lessThan: [-1], greaterThan: [1] };

function testFor({ column: name, test, value }: Condition, context: StepContext): (row: WorkRow) => boolean {
  const column = context.column(name);
  if (test === 'empty' || test === 'notEmpty') return (row) => (cellOf(row, column) === null) === (test === 'empty');
  if (test === 'contains') return (row) => cellOf(row, column)?.toLowerCase().includes(value.toLowerCase()) ?? false;

  const { family, slot } = column;
  const bound = family && readTypedValue(value, typeOf(family, true), context.locale.timeZone);
  if (!bound && (test === 'lessThan' || test === 'greaterThan')) {
    context.refuse(family ? say('step.wrongBound', { value, family }) : say('step.isText', { column: name }));
  }
  const isWholeDay = readTypedValue(value, 'date', context.locale.timeZone) !== null;
  const compare = (cell: string, row: WorkRow): number | null => {
    if (!bound) return cell === value ? 0 : null;
    if (!isResolved(cell, row, family, slot)) return null;
    if (family === 'number') return new Big(cell).cmp(bound);
    const own = family !== 'date' ? cell : isWholeDay ? asTimestamp(cell.slice(0, 10)) : asTimestamp(cell);
    return own === bound ? 0 : own < bound ? -1 : 1;
  };
  const signs: (number | null)[] = SIGNS[test];
  return (row) => {
    const cell = cellOf(row, column);
    return signs.includes(cell === null ? null : compare(cell, row));
  };
}
