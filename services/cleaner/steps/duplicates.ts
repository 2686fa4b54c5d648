import { asTimestamp } from '../../../shared/values/dates.ts';
import { withoutTrailingZeros } from '../../../shared/values/numbers.ts';
import { cellOf, columnsNamed, type StepContext, type StepHandler, type WorkColumn, type WorkRow } from '../work.ts';

export const dropDuplicates: StepHandler<'dropDuplicates'> = (step, context) => {
  const columns = (
    step.columns ? columnsNamed(context, step.columns) : context.columns.filter(({ isOrigin }) => !isOrigin)
  ).map((column) => ({
    ...column,
  }));
  const { finishedUpTo } = context;
  const keptInstead = step.keep === 'first' ? firstOfEach(context) : lastOfEach(context);
  return (next) => (row) => {
    // Rows that lack the key altogether are not thereby the same record.
    const hasKey = !step.columns || columns.some((column) => cellOf(row, column) !== null);
    const kept = hasKey ? keptInstead(keyOf(row, columns), row.id) : 0;
    if (kept === 0 || (finishedUpTo !== undefined && kept <= finishedUpTo === row.id <= finishedUpTo)) next(row);
    else context.remove(row, 'duplicate', kept);
  };
};

/** No cell holds NUL or is empty, so neither the separator nor NULL can be mistaken for text. */
export function keyOf(row: WorkRow, columns: readonly WorkColumn[]): string {
  let key = '';
  for (const column of columns) {
    const cell = cellOf(row, column) ?? '';
    if (column.family === 'number') key += withoutTrailingZeros(cell);
    else key += column.family === 'date' ? asTimestamp(cell) : cell;
    key += '\0';
  }
  return key;
}

/** Gives the id of the row that stands for this one, or 0 if this one stays. */
type Chooser = (key: string, rowId: number) => number;

function firstOfEach(context: StepContext): Chooser {
  const index = context.rememberKeys();
  return (key, rowId) => index.swap(key, rowId, 'first');
}

function lastOfEach(context: StepContext): Chooser {
  const index = context.rememberKeys();
  // By place in the stream, counted from 1: the id of each row, and the place of the next with its key.
  const ids = [0];
  const successors = [0];
  const lastIds = context.assumeForNow('last rows', new Uint32Array(0), () => {
    const last = new Uint32Array(ids.length);
    for (let place = ids.length - 1; place > 0; place--) {
      const successor = successors[place] as number;
      if (successor !== 0) last[place] = last[successor] || (ids[successor] as number);
    }
    return last.subarray(0, last.findLastIndex((id) => id !== 0) + 1);
  });
  return (key, rowId) => {
    const place = ids.push(rowId) - 1;
    successors.push(0);
    const earlier = index.swap(key, place, 'last');
    if (earlier !== 0) successors[earlier] = place;
    if (index.hasMetEarlier) context.needAllRows();
    return lastIds[place] ?? 0;
  };
}
