import type { Step, StepOf } from '../../../shared/contracts/recipes.ts';

type Merges = StepOf<'mapValues'>;

const mergesOf = (steps: Step[], column: string): Merges | undefined =>
  steps.find((step): step is Merges => step.kind === 'mapValues' && step.column === column);

/** A column's merges are one step. It goes first, since these are the spellings from before any other step. */
function withMapping(steps: Step[], column: string, mapping: Merges['mapping']): Step[] {
  const earlier = mergesOf(steps, column);
  const others = steps.filter((step) => step !== earlier);
  return mapping.length > 0 ? [{ kind: 'mapValues', enabled: true, column, mapping }, ...others] : others;
}

export function isMerged(steps: Step[], column: string, spellings: string[]): boolean {
  return mergesOf(steps, column)?.mapping.some(({ from }) => spellings.includes(from)) ?? false;
}

export function withMerge(steps: Step[], column: string, spellings: string[], kept: string): Step[] {
  const added = spellings.filter((from) => from !== kept).map((from) => ({ from, to: kept }));
  return withMapping(steps, column, [...(mergesOf(steps, column)?.mapping ?? []), ...added]);
}

export function withoutMerge(steps: Step[], column: string, spellings: string[]): Step[] {
  const left = mergesOf(steps, column)?.mapping.filter(({ from }) => !spellings.includes(from));
  return withMapping(steps, column, left ?? []);
}
