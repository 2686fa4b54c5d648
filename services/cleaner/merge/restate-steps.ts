import type { Step } from '../../../shared/contracts/recipes.ts';
import { claimName } from '../../../shared/tables/names.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
// Rows that were cleaned by release 0.1.0, or came back from an export, are only known as the recipe left them.

export interface Restated {
  /** By their places in the recipe: steps that look at earlier rows, in the names that the columns have at the end. */
  steps: Map<number, Step>;
  /** Those that cannot be restated, and so see only the new rows. */
  lost: number[];
}

const nameOf = (label: string): string => claimName(label, 'column', new Set());

/** What holds the content of `names` after a step; null if some of it is gone. */
function namesAfter(step: Step, names: string[]): string[] | null {
  if (step.kind === 'rename') return names.map((name) => (name === step.column ? nameOf(step.to) : name));
  if (step.kind === 'split') return names.flatMap((name) => (name === step.column ? step.into.map(nameOf) : name));
  if (step.kind === 'dropColumns') return names.some((name) => step.columns.includes(name)) ? null : names;
  if (step.kind === 'pivot') return names.every((name) => step.columns.includes(name)) ? names : null;
  if (step.kind !== 'unpivot') return names;
  const rest = names.filter((name) => !step.columns.includes(name));
  return [...rest, nameOf(step.nameColumn), ...(rest.length < names.length ? [nameOf(step.valueColumn)] : [])];
}

export function restateSteps(
  steps: readonly Step[],
  first: readonly StoredColumn[],
  last: readonly StoredColumn[],
): Restated {
  const restated: Restated = { steps: new Map(), lost: [] };
  const exists = (name: string): boolean => last.some((column) => column.name === name);
  let present = first.map(({ name }) => name);
  for (const [place, step] of steps.entries()) {
    if (step.kind === 'dropDuplicates' || (step.kind === 'fillMissing' && step.with !== 'value')) {
      const later = steps.slice(place + 1);
      const columns = later.reduce<string[] | null>(
        (names, next) => names && namesAfter(next, names),
        step.columns ?? present,
      );
      const fits =
        step.kind === 'dropDuplicates' || (step.with === 'previous' && columns?.length === step.columns.length);
      if (fits && columns?.every(exists)) restated.steps.set(place, { ...step, columns });
      else restated.lost.push(place);
    }
    present =
      namesAfter(step, present) ??
      present.filter((name) => step.kind !== 'dropColumns' || !step.columns.includes(name));
  }
  return restated;
}
