import type { FixRequest } from '../../../shared/contracts/cleanings.ts';
import type { ColumnProfile, TableProfile } from '../../../shared/contracts/profile.ts';
import type { Recipe, Step } from '../../../shared/contracts/recipes.ts';
import { buildPreset, conversionSteps, tidyingSteps } from '../../../shared/recipes/presets.ts';

type Fix = (columns: ColumnProfile[], profile: TableProfile) => Step[];

const tidying =
  (kind: Step['kind']): Fix =>
  (columns) =>
    tidyingSteps(columns).filter((step) => step.kind === kind);
const reading =
  (unreadable: 'keep' | 'null'): Fix =>
  (columns) => [...tidyingSteps(columns), ...conversionSteps(columns, unreadable)];

const FIXES: Record<FixRequest['kind'], Fix> = {
  totalRows: () => [{ kind: 'dropTotals', enabled: true }],
  duplicateRows(_, profile) {
    // Some rows repeat only once their spellings agree.
    const before = profile.duplicateRowsOnceClean > profile.duplicateRows ? buildPreset('standard', profile).steps : [];
    return [
      ...before.filter((step) => !step.kind.startsWith('drop')),
      { kind: 'dropDuplicates', keep: 'first', enabled: true },
    ];
  },
  storedAsText: reading('keep'),
  mixedUnits: reading('keep'),
  ambiguous: reading('keep'),
  invalid: reading('null'),
  nullMarkers: tidyingSteps,
  strayWhitespace: tidying('trim'),
  fullWidth: tidying('halfWidth'),
  mostlyEmpty: (columns) => columns.map(({ name }) => ({ kind: 'dropColumns', enabled: true, columns: [name] })),
};

/** The smallest recipe that deals with one problem of a profile. */
export function fixFor({ kind, column }: FixRequest, profile: TableProfile): Recipe {
  const columns = profile.columns.filter(({ name }) => name === column);
  return { version: 1, steps: FIXES[kind](columns, profile) };
}
