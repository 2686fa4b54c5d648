import { AppError } from '../../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { FileLimits } from '../../../shared/storage/file-limits.ts';
import { isBlank, type Sheet } from '../sheet.ts';
import type { Top } from './heading.ts';
import { type ColumnRange, findSides, inColumns } from './side-by-side.ts';
import { MAX_TITLE_ROWS } from './table-start.ts';

export const SAMPLE_ROWS = 200;

/** The part of a sheet that a table is read from. */
export interface Area {
  /** With only the columns of `range`. */
  sheet: Sheet;
  top: Top;
  range: ColumnRange;
  /** The tables to its right. */
  beside: ColumnRange[];
}

export async function findArea(whole: Sheet, options: ImportOptions, limits: FileLimits): Promise<Area> {
  const read = async (range: ColumnRange, beside: ColumnRange[]): Promise<Area> => {
    const sheet = inColumns(whole, range);
    return { sheet, top: await readTop(sheet, options, limits), range, beside };
  };
  const { firstColumn, lastColumn, headerLine, titleRows, headerRows } = options;
  const area = await read({ firstColumn, lastColumn }, []);
  // Whoever says where the table is means all of it.
  if ([firstColumn, lastColumn, headerLine, titleRows, headerRows].some((option) => option !== undefined)) return area;
  const [first = {}, ...beside] = findSides(area.top.rows);
  return beside.length === 0 ? area : read(first, beside);
}

async function readTop(sheet: Sheet, { headerLine = 0 }: ImportOptions, limits: FileLimits): Promise<Top> {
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
