import { say } from '../../../shared/contracts/words/say.ts';
import { addedKindOf } from '../../../shared/profile/added-columns.ts';
import { claimName } from '../../../shared/tables/names.ts';
import { clashing, unitOf } from '../../../shared/tables/stated-units.ts';
import { isWideType } from '../../../shared/values/families.ts';
import { isResolved } from '../final-types.ts';
import { cellOf, columnsNamed, passThrough, type StepContext, type StepHandler, type WorkColumn } from '../work.ts';
import { withoutCurrency } from './row-currencies.ts';

/** Returns where the first of them stood. */
function takeOut(context: StepContext, columns: readonly WorkColumn[]): number {
  const position = context.columns.findIndex((column) => columns.includes(column));
  for (const column of columns) context.columns.splice(context.columns.indexOf(column), 1);
  return position;
}

export const rename: StepHandler<'rename'> = (step, context) => {
  const column = context.column(step.column);
  const name = claimName(step.to, column.name, new Set());
  if (context.columns.some((other) => other !== column && other.name === name))
    context.refuse(say('step.nameTaken', { column: name }));
  for (const other of context.columns) {
    if (other.repeatedBy === column.name) other.repeatedBy = name;
    if (other.rowUnits?.by === column.name) other.rowUnits = { ...other.rowUnits, by: name };
  }
  Object.assign(column, { name, header: step.to, addedFor: addedKindOf(column) });
  return passThrough;
};

export const dropColumns: StepHandler<'dropColumns'> = (step, context) => {
  const dropped = columnsNamed(context, step.columns);
  takeOut(context, dropped);
  if (context.columns.length === 0) context.refuse(say('step.lastColumn'));
  return withoutCurrency(context, dropped);
};

/** The last part takes whatever is left, so that nothing is cut off. */
export const split: StepHandler<'split'> = (step, context) => {
  const whole = context.column(step.column);
  const position = takeOut(context, [whole]);
  const columns = step.into.map((label, offset) => context.addColumn(label, position + offset, [whole]));
  return (next) => (row) => {
    const parts = cellOf(row, whole)?.split(step.separator) ?? [];
    for (const [index, column] of columns.entries()) {
      const part = index === columns.length - 1 ? parts.slice(index).join(step.separator) : parts[index];
      if (part?.trim()) context.write(row, column, part.trim());
    }
    next(row);
  };
};

/** Each row becomes one new row for each chosen column, its empty cells included. */
export const unpivot: StepHandler<'unpivot'> = (step, context) => {
  const periods = columnsNamed(context, step.columns);
  const position = takeOut(context, periods);
  const others = [...context.columns];
  const names = context.addColumn(step.nameColumn, position, []);
  if (periods.length > 1) for (const other of others) other.repeatedBy = names.name;
  const values = context.addColumn(step.valueColumn, position + 1, periods);
  const [first] = periods;
  if (first && periods.every(({ family, unit }) => family === first.family && unit === first.unit)) {
    const { type } = periods.find((period) => isWideType(period.type)) ?? first;
    Object.assign(values, { type, family: first.family, unit: first.unit });
  }
  const units = clashing(periods.map((period) => unitOf(period)));
  values.rowUnits = units.length > 0 ? { units, by: names.name } : periods.find(({ rowUnits }) => rowUnits)?.rowUnits;
  values.mixedUnits = periods.find(({ mixedUnits }) => mixedUnits)?.mixedUnits;
  if (units.length > 0) context.notice(0, () => say('unpivot.units', { column: values.name, by: names.name, units }));
  const labels = periods.map(({ header, name }) => header ?? name);
  const isRead = periods.map(({ family, hasPlainNumbers }) => family === 'number' || hasPlainNumbers === true);
  if (isRead.every(Boolean)) values.hasPlainNumbers = true;
  // Beside text that still has its file's decimal commas, a point would be taken for thousands.
  const takesCommas = !values.hasPlainNumbers && context.locale.decimalMark === ',';
  return (next) => (row) => {
    const firstId = context.firstIdFor(row);
    for (const [index, period] of periods.entries()) {
      const cell = cellOf(row, period);
      const isRespelled = cell !== null && takesCommas && isRead[index] && isResolved(cell, row, 'number', period.slot);
      const unread = new Map(row.unread);
      const unreadValue = unread.get(period.slot);
      if (unreadValue !== undefined) unread.set(values.slot, unreadValue);
      const cells = [...row.cells];
      cells[names.slot] = labels[index] as string;
      cells[values.slot] = isRespelled ? cell.replace('.', ',') : cell;
      next({
        id: firstId + index,
        cells,
        original: [...cells],
        unread,
        changedBy: index === 0 ? row.changedBy : [],
        plain: 0,
        isTotal: row.isTotal,
      });
    }
  };
};
