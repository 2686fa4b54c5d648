import { AppError } from '../../shared/contracts/errors.ts';
import type { Step } from '../../shared/contracts/recipes.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { LoadedFile } from '../../shared/tables/lineage.ts';
import type { IdBlock, IdRange } from '../../shared/tables/origin.ts';

// Edits and files refer to rows by id, so a recipe must give a row the same id each time that it is run.

const MAX_ROW_ID = 2 ** 31 - 1;

/** Sets ids aside for each unpivot among `steps`, for rows whose ids are in `span`. The steps are numbered from `firstStep`. */
export function reserveIds(
  steps: readonly Step[],
  firstStep: number,
  span: IdRange,
): { blocks: IdBlock[]; span: IdRange } {
  const blocks: IdBlock[] = [];
  let [first, last] = span;
  for (const [index, step] of steps.entries()) {
    if (step.kind !== 'unpivot') continue;
    const width = new Set(step.columns).size;
    blocks.push({ step: firstStep + index, first, last, base: last + 1, width });
    [first, last] = [last + 1, last + (last - first + 1) * width];
  }
  if (last > MAX_ROW_ID) throw new AppError('TOO_LARGE', say('recipe.noRowIds'));
  return { blocks, span: [first, last] };
}

export function firstIdIn(blocks: readonly IdBlock[], rowId: number): number {
  const block = blocks.find(({ first, last }) => rowId >= first && rowId <= last);
  if (!block) throw new Error(`No ids were set aside for row ${rowId}`);
  return block.base + (rowId - block.first) * block.width;
}

/** Finds the index of the file that a row came from. One that was added by hand goes with the file before it. */
export function fileFinder(files: readonly LoadedFile[], blocks: readonly IdBlock[]): (rowId: number) => number {
  if (files.length < 2) return () => 0;
  const starts = files.flatMap(({ rows }, file) =>
    file === 0 || rows ? [{ id: file === 0 ? 0 : (rows?.[0] ?? 0), file }] : [],
  );
  const startAt = (rowId: number): number => starts.findLastIndex(({ id }) => id <= rowId);
  for (const block of blocks.toSorted((a, b) => a.step - b.step)) {
    const within = starts.filter(({ id }) => id > block.first && id <= block.last);
    const opening = { id: block.first, file: starts[startAt(block.first)]?.file ?? 0 };
    starts.push(...[opening, ...within].map(({ id, file }) => ({ id: firstIdIn([block], id), file })));
    starts.sort((a, b) => a.id - b.id);
  }

  // Rows come in order, so the last answer is nearly always the next.
  let [from, until, found] = [0, 0, 0];
  return (rowId) => {
    if (rowId >= from && rowId < until) return found;
    const at = startAt(rowId);
    [from, until, found] = [starts[at]?.id ?? 0, starts[at + 1]?.id ?? Number.POSITIVE_INFINITY, starts[at]?.file ?? 0];
    return found;
  };
}

/** Likewise, but a file of several sheets counts as one for each. */
export function sheetFinder(
  files: readonly LoadedFile[],
  blocks: readonly IdBlock[],
): (rowId: number) => Pick<LoadedFile, 'fileName' | 'sheet'> {
  const parts = files.flatMap((file) => {
    let last = (file.rows?.[0] ?? 1) - 1;
    return (
      file.sheets?.map(({ name: sheet, rowCount }): LoadedFile => {
        last += rowCount;
        return { ...file, sheet, rows: [last - rowCount + 1, last] };
      }) ?? file
    );
  });
  const find = fileFinder(parts, blocks);
  return (rowId) => parts[find(rowId)] ?? { fileName: '', sheet: null };
}
