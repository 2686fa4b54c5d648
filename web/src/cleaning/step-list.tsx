import type { ReactNode } from 'react';
import type { Impact } from '../../../shared/contracts/cleanings.ts';
import type { Recipe, Step } from '../../../shared/contracts/recipes.ts';
import { counted } from '../../../shared/contracts/text.ts';

const LABELS: Record<Step['kind'], string> = {
  trim: 'Trim stray spaces',
  halfWidth: 'Narrow full-width characters',
  letterCase: 'Change letter case',
  nullMarkers: 'Empty stand-ins such as N/A',
  numbers: 'Read numbers',
  dates: 'Read dates',
  booleans: 'Read yes and no',
  setType: 'Set a type',
  fillMissing: 'Fill empty cells',
  dropMissing: 'Remove rows with empty cells',
  dropTotals: 'Remove total rows',
  dropDuplicates: 'Remove repeated rows',
  dropRows: 'Remove matching rows',
  mapValues: 'Merge spellings',
  replace: 'Find and replace',
  rename: 'Rename a column',
  dropColumns: 'Remove columns',
  split: 'Split a column',
  unpivot: 'Turn columns into rows',
};

export function StepList({
  recipe,
  impact,
  onChange,
}: {
  recipe: Recipe;
  impact: Impact;
  onChange(recipe: Recipe): void;
}): ReactNode {
  return (
    <ol className="divide-y rounded-lg border">
      {recipe.steps.map((step, index) => {
        const { changedCells = 0, removedRows = 0 } = impact.steps[index] ?? {};
        const columns = 'columns' in step ? step.columns : 'column' in step ? [step.column] : [];
        return (
          <li key={index}>
            <label className="flex cursor-pointer items-center gap-3 px-3 py-2">
              <input
                type="checkbox"
                className="accent-accent"
                checked={step.enabled}
                onChange={() =>
                  onChange({ ...recipe, steps: recipe.steps.with(index, { ...step, enabled: !step.enabled }) })
                }
              />
              <span className="font-medium">{LABELS[step.kind]}</span>
              <span className="min-w-0 flex-1 truncate text-soft">{columns?.join(', ')}</span>
              <span className="whitespace-nowrap text-soft tabular-nums">
                {!step.enabled
                  ? 'off'
                  : removedRows > 0
                    ? counted(removedRows, 'row')
                    : changedCells > 0
                      ? counted(changedCells, 'cell')
                      : 'no change'}
              </span>
            </label>
          </li>
        );
      })}
    </ol>
  );
}
