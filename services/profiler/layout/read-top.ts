import { AppError } from '../../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { FileLimits } from '../../../shared/storage/file-limits.ts';
import { isBlank, type Sheet } from '../sheet.ts';
import type { Top } from './heading.ts';
import { MAX_TITLE_ROWS } from './table-start.ts';

export const SAMPLE_ROWS = 200;

export async function readTop(sheet: Sheet, { headerLine = 0 }: ImportOptions, limits: FileLimits): Promise<Top> {
  const top: Top = { rows: [], passed: 0 };
  for await (const { rows } of sheet.batches()) {
    for (const row of rows) {
      checkWidth(row.cells.findLastIndex((cell) => !isBlank(cell)) + 1, limits);
      top.rows.push({ ...row, cells: row.cells.slice(0, limits.columns) });
      if (top.rows.length === SAMPLE_ROWS) return top;
      if (row.line >= headerLine || top.rows.length <= MAX_TITLE_ROWS) continue;
      top.rows.shift();
      top.passed++;
    }
  }
  return top;
}

export function checkWidth(columns: number, limits: FileLimits): void {
  if (columns > limits.columns) throw new AppError('TOO_LARGE', say('import.manyColumns', { limit: limits.columns }));
}
