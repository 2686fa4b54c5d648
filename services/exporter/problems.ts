import type { Profile } from '../../shared/contracts/profile.ts';
import { type Said, say } from '../../shared/contracts/words/say.ts';

/** The problems that would make a sum over a table's rows wrong. `isUsed` says which columns matter. */
export function graveProblems(
  table: string,
  { stale, problems }: Profile,
  isUsed: (column: string) => boolean = () => true,
): Said[] {
  const found: Said[] = problems
    .filter(({ severity, column }) => severity === 'high' && (column === null || isUsed(column)))
    .map(({ message, key, params }) => say('caveat.inTable', { table, problem: { message, key, params } }));
  return stale && found.length > 0 ? [...found, say('caveat.stale', { table })] : found;
}
