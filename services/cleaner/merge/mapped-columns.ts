import { AppError } from '../../../shared/contracts/errors.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { FIRST_STAGED_ID, isSameHeaders, type Layout, labelOf } from '../../../shared/tables/layouts.ts';
import type { FileColumn, Lineage } from '../../../shared/tables/lineage.ts';
import type { Version } from '../../../shared/tables/version.ts';
import { allForms, nameOfForm } from '../../../shared/values/column-typer.ts';
import { DECIMAL_MARKS } from '../../../shared/values/numbers.ts';
import type { MergeJob } from './plan.ts';

const KEPT_LAYOUTS = 30;

/** The table's lineage with the columns that a mapped file adds, and with its mapping remembered. */
export function withMappedColumns(
  { table, lineage, limits }: MergeJob,
  staged: Version,
  layouts: readonly Layout[],
): { lineage: Lineage; stagedIds: Record<number, number> } {
  const columns = [...lineage.columns];
  const stagedIds: Record<number, number> = {};
  const ids = new Map<number | null, number>();
  let lastId = table.lastColumnId;
  for (const { id, name, header, addedFor } of staged.columns) {
    // A file that waited may find that another has added the column meanwhile.
    let column = columns.find((other) => (id < FIRST_STAGED_ID ? other.id === id : other.name === name));
    if (!column && (id < FIRST_STAGED_ID || table.version.columns.some((other) => other.name === name)))
      throw new AppError('COLUMN_MISMATCH', say('append.otherTable'));
    if (!column) {
      const open: FileColumn['open'] = { forms: allForms(DECIMAL_MARKS, 'UTC').map(nameOfForm), disputed: null };
      column = { id: ++lastId, name, header, type: 'text', addedFor, open };
      if (columns.push(column) > limits.columns)
        throw new AppError('TOO_LARGE', say('import.manyColumns', { limit: limits.columns }));
    }
    if (column.id !== id) stagedIds[column.id] = id;
    ids.set(id, column.id);
  }
  const own = layouts.map((layout) =>
    Object.fromEntries(Object.entries(layout).map(([header, id]) => [header, ids.get(id) ?? null])),
  );
  // Files that fitted before a column was added go on fitting.
  if (columns.length > lineage.columns.length)
    own.unshift(Object.fromEntries(lineage.columns.map((column) => [labelOf(column, lineage.columns), column.id])));
  const earlier = (lineage.layouts ?? []).filter(
    (layout) => !own.some((other) => isSameHeaders(Object.keys(layout), Object.keys(other))),
  );
  return { stagedIds, lineage: { ...lineage, columns, layouts: [...earlier, ...own].slice(-KEPT_LAYOUTS) } };
}
