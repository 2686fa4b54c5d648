// Lays out the pipeline for a file that is appended to a table, or replaces its rows.
import type { MergeMode } from '../../shared/contracts/imports.ts';
import type { TableProfile } from '../../shared/contracts/profile.ts';
import type { Step } from '../../shared/contracts/recipes.ts';
import { conversionSteps, tidyingSteps } from '../../shared/recipes/presets.ts';
import type { Lineage } from '../../shared/tables/lineage.ts';
import type { TableRecord } from '../../shared/tables/table-record.ts';
import type { Version } from '../../shared/tables/version.ts';
import { FAMILY_BY_TYPE } from '../../shared/values/families.ts';
import { Assumptions } from './assumptions.ts';
import { RecipeRun, type RunSettings, workColumns, workRow } from './recipe-run.ts';
import type { WorkColumn, WorkRow } from './work.ts';
import type { Pipeline } from './write-candidate.ts';

export interface Merge {
  mode: MergeMode;
  table: TableRecord;
  lineage: Lineage;
  staged: Version;
  settings: RunSettings;
}

/** Steps for the columns that were typed in the first file and are not in this one, as when February holds an N/A. */
export function fittingSteps({ lineage }: Merge, stagedProfile: TableProfile): Step[] {
  const misfits = stagedProfile.columns.flatMap((column) => {
    const first = lineage.columns.find(({ name }) => name === column.name);
    const fits =
      !first || FAMILY_BY_TYPE[first.type] === FAMILY_BY_TYPE[column.type] || column.nulls === stagedProfile.rowCount;
    if (fits) return [];
    const reading = { units: [], invalid: column.nullMarkers, ambiguous: column.nullMarkers, ...column.reading };
    return [
      { ...column, apparentType: first.type, reading: { ...reading, dateOrder: reading.dateOrder ?? first.dateOrder } },
    ];
  });
  return [...tidyingSteps(misfits), ...conversionSteps(misfits, 'keep')];
}

function stagedColumns({ staged, table, lineage }: Merge): WorkColumn[] {
  // In the first file's order, which steps such as unpivot go by.
  const columns = workColumns(staged.columns);
  return lineage.columns.flatMap((first) => {
    const column = columns.find(({ name }) => name === first.name);
    // Knowing the table's unit, a step will not take euros for its dollars.
    const unit = table.version.columns.find(({ id }) => id === first.id)?.unit;
    const isEmptyText = column?.type === 'text' && first.type !== 'text';
    return column
      ? [{ ...column, header: first.header, unit, family: isEmptyText ? FAMILY_BY_TYPE[first.type] : column.family }]
      : [];
  });
}

/** The steps that remove duplicates and can be run across all rows instead, restated in the table's own names. */
function acrossAllRows(merge: Merge, steps: readonly Step[]): Map<number, Step> {
  const scratch = new RecipeRun(steps.length, merge.settings, new Assumptions());
  const columns = stagedColumns(merge);
  const keys = new Map<number, WorkColumn[]>();
  for (const [index, step] of steps.entries()) {
    if (step.enabled && step.kind === 'dropDuplicates')
      keys.set(
        index,
        columns.filter(({ name }) => step.columns?.includes(name) ?? true),
      );
    // After an unpivot, a key is shared by all the rows that one row became.
    if (step.enabled && step.kind === 'unpivot') keys.clear();
    scratch.chain([[index, step]], columns);
  }
  const restated = [...keys].filter(([, key]) => key.every((column) => columns.includes(column)));
  return new Map(
    restated.map(([index, key]) => [index, { ...steps[index], columns: key.map(({ name }) => name) } as Step]),
  );
}

export function planMerge(merge: Merge, steps: readonly Step[]): (assumptions: Assumptions) => Pipeline {
  const { mode, table, staged, settings } = merge;
  const lateSteps = mode === 'append' ? acrossAllRows(merge, steps) : new Map<number, Step>();

  return (assumptions) => {
    const run = new RecipeRun(steps.length, settings, assumptions);
    const fromFile = stagedColumns(merge);
    const replay = run.chain(
      [...steps.entries()].filter(([index]) => !lateSteps.has(index)),
      fromFile,
    );

    const columns = workColumns(table.version.columns);
    const sources = columns.map((column) => {
      const source = fromFile.find(({ name }) => name === column.name);
      if (!source) throw new Error(`The table's recipe did not give its column ${column.id}`);
      column.isRewritten = true;
      // With the old rows gone, the values that once kept it text no longer hold it back.
      if (mode === 'replace') Object.assign(column, { family: source.family ?? column.family, unit: source.unit });
      column.unit ??= source.unit;
      return source.slot;
    });
    const allRows = run.chain(lateSteps, columns)(run.collect(columns));

    const newRows = replay((row: WorkRow) => {
      const unread =
        row.unread &&
        new Map(
          sources.flatMap((slot, position) =>
            row.unread?.has(slot) ? [[position, row.unread.get(slot) as string]] : [],
          ),
        );
      allRows({
        ...row,
        cells: sources.map((slot) => row.cells[slot] ?? null),
        original: sources.map((slot) => row.original[slot] ?? null),
        unread,
      });
    });
    const fileInput: Pipeline['inputs'][number] = {
      version: staged,
      push: ({ id, cells }) => newRows(workRow({ id: table.lastRowId + id, cells })),
    };
    return {
      run,
      inputs:
        mode === 'append' ? [{ version: table.version, push: (row) => allRows(workRow(row)) }, fileInput] : [fileInput],
    };
  };
}
