import { AppError } from '../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../shared/contracts/imports.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { SheetImport } from './sheet-import.ts';

/** Each is read from the top of its sheet. */
const MAX_STACKED = 20;

/** Where in its sheet a table stands. */
export type Place = Pick<ImportOptions, 'headerLine' | 'firstColumn' | 'lastColumn'>;

/** The tables of one sheet, downwards and then to the right. Only the rows of one show where the next starts, so read them first. */
export async function* tablesIn(read: (place?: Place) => Promise<SheetImport | null>): AsyncGenerator<SheetImport> {
  const first = await read();
  for (const range of [undefined, ...(first?.area.beside ?? [])]) {
    let reading = range ? await read(range) : first;
    for (let count = 1; reading; count++) {
      if (count > MAX_STACKED) throw new AppError('TOO_LARGE', say('import.manyTables', { limit: MAX_STACKED }));
      yield reading;
      const headerLine: number | undefined = reading.body.nextHeaderLine;
      reading = headerLine === undefined ? null : await read({ ...reading.area.range, headerLine });
    }
  }
}
