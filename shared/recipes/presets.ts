import type { ColumnProfile, TableProfile } from '../contracts/profile.ts';
import type { Preset, Recipe, Step } from '../contracts/recipes.ts';
import { FAMILY_BY_TYPE } from '../values/families.ts';
import { CERTAIN_MARKERS, DOUBTFUL_MARKERS } from '../values/null-markers.ts';

type ColumnStep = Extract<Step, { columns: string[] }>;

/** A preset is an ordinary recipe, written from the profile. None invents a value or guesses a date. */
export function buildPreset(preset: Preset, profile: TableProfile): Recipe {
  const text = profile.columns.filter(({ type }) => type === 'text');
  if (preset === 'conservative') return { version: 1, steps: tidyingSteps(text) };

  const isAggressive = preset === 'aggressive';
  return {
    version: 1,
    steps: [
      ...tidyingSteps(text),
      ...conversionSteps(text, isAggressive ? 'null' : 'keep'),
      { kind: 'dropTotals', enabled: true },
      // Two identical bank fees are real. Only an identifier that repeats with its row shows an accident.
      { kind: 'dropDuplicates', keep: 'first', enabled: isAggressive || profile.identifiers.length > 0 },
    ],
  };
}

/**
 * What the preset would still do to its own result. Removing repeats can tip a column over the share at which it
 * counts as numbers, for one, and a second run must find nothing left.
 */
export function leftoverSteps(preset: Preset, done: readonly Step[], result: TableProfile): Step[] {
  const again = buildPreset(preset, result).steps;
  const converted = new Set(done.flatMap((step) => ('unreadable' in step ? step.columns : [])));
  const newlyTyped = result.columns.filter(({ name, reading }) => reading && !converted.has(name));
  const removals = again.filter(({ kind, enabled }) => enabled && (kind === 'dropTotals' || kind === 'dropDuplicates'));
  if (removals.length === 0) return [];
  if (newlyTyped.length > 0) {
    return [
      ...tidyingSteps(newlyTyped),
      ...conversionSteps(newlyTyped, preset === 'aggressive' ? 'null' : 'keep'),
      ...removals,
    ];
  }
  return removals.filter(({ kind }) => (kind === 'dropTotals' ? result.totalRows : result.duplicateRows) > 0);
}

/** These cover every text column, clean or not, because next month's file may be dirty elsewhere. */
export function tidyingSteps(text: readonly ColumnProfile[]): Step[] {
  return merged([
    ...text.map(({ name }): ColumnStep => ({ kind: 'halfWidth', enabled: true, columns: [name] })),
    ...text.map(({ name }): ColumnStep => ({ kind: 'trim', enabled: true, columns: [name] })),
    ...text.map(({ name, reading, realMarkers }): ColumnStep => {
      const markers = [...CERTAIN_MARKERS, ...(reading ? DOUBTFUL_MARKERS : [])];
      return {
        kind: 'nullMarkers',
        enabled: true,
        columns: [name],
        markers: markers.filter((marker) => !realMarkers.includes(marker)),
      };
    }),
  ]);
}

export function conversionSteps(text: readonly ColumnProfile[], unreadable: 'keep' | 'null'): Step[] {
  return merged(
    text.flatMap(({ name, apparentType, reading }): ColumnStep[] => {
      const step = { enabled: true, columns: [name], unreadable };
      const family = FAMILY_BY_TYPE[apparentType];
      if (family === 'number') return [{ kind: 'numbers', ...step, decimalMark: reading?.decimalMark }];
      if (family === 'date') return [{ kind: 'dates', ...step, order: reading?.dateOrder }];
      return family === 'boolean' ? [{ kind: 'booleans', ...step }] : [];
    }),
  );
}

/** Joins steps that differ only in their columns. */
function merged(steps: ColumnStep[]): Step[] {
  const bySettings = new Map<string, ColumnStep>();
  for (const step of steps) {
    const settings = JSON.stringify({ ...step, columns: undefined });
    const same = bySettings.get(settings);
    if (same) same.columns.push(...step.columns);
    else bySettings.set(settings, step);
  }
  return [...bySettings.values()];
}
