import Big from 'big.js';
import type { StepOf } from '../../../shared/contracts/recipes.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { addedKindOf } from '../../../shared/profile/added-columns.ts';
import { detach } from '../../../shared/values/text.ts';
import { isResolved } from '../final-types.ts';
import { cellOf, columnsNamed, type Sink, type StepContext, type StepHandler, type WorkColumn } from '../work.ts';
import { keyOf } from './duplicates.ts';
import { pivotUnits } from './pivot-units.ts';

const MAX_CELLS = 500_000;
const NO_LABEL = '(empty)';

/** By the id of each group's first row, which becomes the group's row: its cells by their labels. */
type Groups = Map<number, Map<string, Cell>>;

const COMBINE: Record<
  Exclude<StepOf<'pivot'>['combine'], 'only'>,
  (soFar: string | undefined, cell: string) => string
> = {
  sum: (soFar = '0', cell) => new Big(soFar).plus(cell).toFixed(),
  count: (soFar = '0') => String(Number(soFar) + 1),
  min: (soFar, cell) => (soFar && new Big(soFar).lte(cell) ? soFar : cell),
  max: (soFar, cell) => (soFar && new Big(soFar).gte(cell) ? soFar : cell),
};

/** Its columns and its sums are both learned in one pass, and written in the next. */
export const pivot: StepHandler<'pivot'> = (step, context) => {
  const keys = columnsNamed(context, step.columns);
  const [names, values] = [context.column(step.nameColumn), context.column(step.valueColumn)];
  if (keys.includes(names) || keys.includes(values)) context.refuse(say('pivot.twoRoles'));
  const isArithmetic = step.combine !== 'count' && step.combine !== 'only';
  if (isArithmetic && values.family !== 'number') context.refuse(say('step.isText', { column: values.name }));
  context.needAllRows();

  const [firstIds, seen, found] = [new Map<string, number>(), new Set<string>(), new Map() as Groups];
  const inOrder = (a: string, b: string): number =>
    names.family === 'number' ? Number(a) - Number(b) || 0 : names.family === 'date' ? a.localeCompare(b) : 0;
  const labels = context.assumeForNow<string[]>('labels', [], () => [...seen].sort(inOrder));
  const groups = context.assumeForNow<Groups>('groups', new Map(), () => found);
  const units = pivotUnits(step, context, { keys, names, values });
  const watchAdded = watchAddedColumns(context, [...keys, names]);
  context.columns.splice(0, context.columns.length, ...keys);
  const family = step.combine === 'count' ? 'number' : values.family;
  const like = {
    family,
    pivotedBy: step.combine,
    unit: step.combine === 'count' ? undefined : values.unit,
    hasPlainNumbers: family === 'number' || undefined,
  };
  const columns = labels.map(
    (label): WorkColumn =>
      Object.assign(
        context.addColumn(label, context.columns.length, step.combine === 'count' ? [] : [values]),
        like,
        units.of(label),
      ),
  );
  context.allowAbsentColumns(like);

  // A group's row stays a total only if all that went into it were.
  const [withTotals, withOthers] = [new Set<number>(), new Set<number>()];
  const mixed = context.assumeForNow(
    'totals',
    new Set<number>(),
    () => new Set([...withTotals].filter((id) => withOthers.has(id))),
  );
  if (mixed.size > 0) context.notice(0, () => say('pivot.totals', { count: mixed.size }));

  let cells = 0;
  return (next) => (row) => {
    const [key, cell] = [keyOf(row, keys), cellOf(row, values)];
    const label = detach(shorten(cellOf(row, names) ?? NO_LABEL, 200));
    const firstId = firstIds.get(key) ?? row.id;
    const group = found.get(firstId) ?? new Map<string, Cell>();
    if (firstId === row.id) firstIds.set(detach(key), firstId);
    found.set(firstId, group);
    seen.add(label);
    watchAdded(row);
    (row.isTotal ? withTotals : withOthers).add(firstId);
    if (!group.has(label) && ++cells > MAX_CELLS) context.refuse(say('pivot.large', { limit: MAX_CELLS }));
    if (cell !== null) units.see(row, firstId, label);
    const soFar = group.get(label) ?? undefined;
    if (cell !== null && isArithmetic && !isResolved(cell, row, 'number', values.slot))
      context.refuse(say('pivot.unread', { column: values.name, value: shorten(cell, 60) }));
    if (cell !== null && step.combine === 'only' && soFar !== undefined)
      context.refuse(say('pivot.several', { label }));
    group.set(
      label,
      cell === null ? (soFar ?? null) : step.combine === 'only' ? detach(cell) : COMBINE[step.combine](soFar, cell),
    );

    if (firstId !== row.id) return context.remove(row, 'pivoted', firstId);
    if (mixed.has(row.id)) row.isTotal = false;
    for (const [index, column] of columns.entries()) {
      const value = groups.get(row.id)?.get(labels[index] as string);
      if (value) context.write(row, column, value);
    }
    next(row);
  };
};

/** The caveat about blocks or struck-out rows goes with their column, while the rows stay in the sums. */
function watchAddedColumns(context: StepContext, kept: readonly WorkColumn[]): Sink {
  const lost = context.columns
    .filter((column) => addedKindOf(column) && !kept.includes(column))
    .map((column) => ({ column, values: new Set<string>(), telling: addedKindOf(column) === 'block' ? 2 : 1 }));
  for (const { column, values, telling } of lost)
    context.notice(0, () => (values.size < telling ? null : say('pivot.addedColumn', { column: column.name })));
  return (row) => {
    for (const { column, values, telling } of lost) {
      const cell = cellOf(row, column);
      if (cell !== null && values.size < telling) values.add(cell);
    }
  };
}
