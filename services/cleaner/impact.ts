import type { Checks, ColumnImpact, Impact } from '../../shared/contracts/cleanings.ts';
import type { TableProfile } from '../../shared/contracts/profile.ts';
import type { Version } from '../../shared/tables/version.ts';
import type { RecipeRun } from './recipe-run.ts';

function total<Item>(items: readonly Item[], count: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + count(item), 0);
}

const namesOf = (columns: readonly { name: string }[]): string => columns.map(({ name }) => name).join();

function checks({ rowCount, columns, duplicateRows }: TableProfile): Checks {
  return {
    rows: rowCount,
    nulls: total(columns, ({ nulls }) => nulls),
    invalidValues: total(
      columns,
      ({ nullMarkers, reading }) => nullMarkers.count + (reading ? reading.invalid.count + reading.ambiguous.count : 0),
    ),
    duplicateRows,
  };
}

export function summarise(
  run: RecipeRun,
  base: Version,
  { inputRows, before, after }: { inputRows: number; before: TableProfile; after: TableProfile },
): Impact {
  const columns = run.outcomes.map(
    ({ column, stored, unresolved, sum, changedCells, newNulls }, position): ColumnImpact => {
      const was = before.columns[base.columns.findIndex(({ id }) => id === stored.id)];
      return {
        name: stored.name,
        typeBefore: was?.type ?? null,
        typeAfter: stored.type,
        changedCells,
        newNulls,
        unresolvedCells: unresolved.count,
        unresolvedExamples: unresolved.examples,
        sumBefore: was?.numbers?.sum ?? column.sumAsRead?.total().toFixed() ?? null,
        sumAfter: after.columns[position]?.numbers?.sum ?? (column.family === 'number' ? sum.total().toFixed() : null),
      };
    },
  );
  return {
    inputRows,
    outputRows: after.rowCount,
    removedRows: Math.max(0, inputRows + run.addedRows - after.rowCount),
    addedRows: run.addedRows,
    changedCells: total(columns, ({ changedCells }) => changedCells),
    unresolvedCells: total(columns, ({ unresolvedCells }) => unresolvedCells),
    reshaped: namesOf(columns) !== namesOf(base.columns),
    steps: run.steps,
    columns,
    validation: { before: checks(before), after: checks(after) },
  };
}
