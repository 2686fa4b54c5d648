import { type Keyed, say } from '../../../shared/contracts/words/say.ts';
import type { Sheet } from '../sheet.ts';
import { tooMany } from './faults.ts';

export const MAX_SHEETS = 20_000;

export interface ListedSheet extends Pick<Sheet, 'batches'> {
  name: string;
  isHidden: boolean;
  notes?(): Keyed[];
}

export function visibleSheets(listed: readonly ListedSheet[]): Sheet[] {
  if (listed.length > MAX_SHEETS) throw tooMany();
  const skipped = listed.flatMap(({ name, isHidden }) => (isHidden ? say('report.hiddenSheet', { sheet: name }) : []));
  return listed
    .filter(({ isHidden }) => !isHidden)
    .map(({ name, batches, notes }) => ({
      name,
      kind: 'workbook',
      likelyMark: '.',
      batches,
      notes: () => [say('report.sheet', { sheet: name }), ...skipped, ...(notes?.() ?? [])],
    }));
}
