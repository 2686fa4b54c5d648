import Big from 'big.js';
import type { Condition } from '../../../shared/contracts/conditions.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { asTimestamp } from '../../../shared/values/dates.ts';
import { typeOf } from '../../../shared/values/families.ts';
import { readTypedValue } from '../../../shared/values/typed-value.ts';
import { isResolved } from '../final-types.ts';
import { cellOf, type StepContext, type StepHandler, type WorkRow } from '../work.ts';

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
