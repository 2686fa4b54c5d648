// A step works on the rows as they were when it ran, and knows nothing of what was typed in afterwards.

import type { Step, StepOf } from '../contracts/recipes.ts';
import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
import type { Queryable } from '../db/pool.ts';
import { oneRow } from '../db/pool.ts';
import type { Edit } from './events.ts';
import { loadEdits } from './events.ts';
import { loadLineage } from './lineage.ts';
import { claimName } from './names.ts';
import type { TableRecord } from './table-record.ts';
import type { StoredColumn } from './version.ts';

export async function editsInForce(db: Queryable, { id }: TableRecord): Promise<Edit[]> {
  const sql = `SELECT coalesce(max(revision), 0) AS since FROM events WHERE table_id = $1 AND kind IN ('replace', 'reimport') AND NOT undone`;
  return loadEdits(db, id, (await oneRow<{ since: number }>(db, sql, [id])).since);
}

function inputsOf(step: StepOf<'formula' | 'extract'>): string[] {
  return step.kind === 'extract'
    ? [step.column]
    : [...step.formula.matchAll(/\[((?:[^\]]|\]\])*)\]/g)].map(([, name = '']) => name);
}

/** The columns that a formula or an extract made, of rows that have been edited or added since. */
export async function unworkedColumns(db: Queryable, table: TableRecord): Promise<{ column: string; said: Keyed }[]> {
  const edits = table.stepCount > 0 && !table.derived ? await editsInForce(db, table) : [];
  if (edits.length === 0) return [];
  const { steps, origin } = await loadLineage(db, table.version.id);
  const stale = staleColumns(steps, table.version.columns, edits);
  // A pivot or an unpivot takes the column away, and hands its values on.
  for (const { firstStep, columns } of origin?.rounds ?? []) {
    if (!steps.slice(firstStep).some(({ kind }) => kind === 'pivot' || kind === 'unpivot')) continue;
    const earlier = edits.filter(({ afterSteps }) => afterSteps <= firstStep);
    for (const [{ id }, rows] of staleColumns(steps.slice(0, firstStep), columns, earlier)) {
      if (table.version.columns.some((column) => column.id === id)) continue;
      for (const heir of table.version.columns) if (heir.madeFrom?.includes(id)) stale.set(heir, rows);
    }
  }
  return [...stale].map(([{ name: column }, { size: count }]) => ({
    column,
    said: say('caveat.unworked', { table: table.name, column, count }),
  }));
}

/** Each with the ids of its rows that are out of date. `columns` are those that `steps` leave. */
function staleColumns(
  steps: readonly Step[],
  columns: readonly StoredColumn[],
  edits: readonly Edit[],
): Map<StoredColumn, Set<string>> {
  const nameOf = (label: string): string => claimName(label, 'column', new Set());
  function columnAt(label: string, place: number): StoredColumn | undefined {
    let name: string | undefined = nameOf(label);
    for (const step of steps.slice(place + 1).filter(({ enabled }) => enabled)) {
      if (step.kind === 'rename' && step.column === name) name = nameOf(step.to);
      if (step.kind === 'dropColumns' && step.columns.includes(name ?? '')) name = undefined;
    }
    return columns.find((column) => column.name === name);
  }

  const staleRows = new Map<StoredColumn, Set<string>>();
  for (const [place, step] of steps.entries()) {
    if (!step.enabled || (step.kind !== 'formula' && step.kind !== 'extract')) continue;
    const made = columnAt(step.kind === 'formula' ? step.name : step.into, place);
    const inputs = inputsOf(step).map((label) => columnAt(label, place));
    const rows = new Set(inputs.flatMap((input) => [...((input && staleRows.get(input)) ?? [])]));
    for (const edit of edits.filter(({ afterSteps }) => afterSteps > place)) {
      // An input that cannot be found again may be any column. A value that was typed into the column itself is meant.
      if (edit.kind === 'delete') for (const id of edit.rowIds) rows.delete(String(id));
      else if (edit.kind === 'add' ? edit.cells[made?.id ?? 0] : edit.columnId === made?.id)
        rows.delete(String(edit.rowId));
      else if (edit.kind === 'add' || inputs.some((input) => !input || input.id === edit.columnId))
        rows.add(String(edit.rowId));
    }
    if (made && rows.size > 0) staleRows.set(made, rows);
  }
  return staleRows;
}

/** Then a new file's amounts may fall into a cell that has been typed over, or a row that is gone. */
export async function isEditedAfterPivot(db: Queryable, table: TableRecord, steps: readonly Step[]): Promise<boolean> {
  const place = steps.findIndex(({ kind, enabled }) => enabled && kind === 'pivot');
  return place >= 0 && (await editsInForce(db, table)).some(({ afterSteps }) => afterSteps > place);
}
