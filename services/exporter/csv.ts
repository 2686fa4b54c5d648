import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import Papa from 'papaparse';
import type { Cell, Column } from '../../shared/contracts/tables.ts';
import { LIKE_A_FORMULA } from '../../shared/contracts/text.ts';
import type { Row } from '../../shared/tables/version.ts';

function lines(rows: Cell[][]): string {
  return rows.length === 0 ? '' : `${Papa.unparse(rows, { escapeFormulae: LIKE_A_FORMULA })}\r\n`;
}

export function writeCsv(out: Writable, columns: readonly Column[], batches: AsyncIterable<Row[]>): Promise<void> {
  return pipeline(async function* () {
    // Without the byte-order mark, Excel reads UTF-8 in the machine's own code page.
    yield `\ufeff${lines([columns.map(({ header }) => header)])}`;
    for await (const batch of batches) yield lines(batch.map(({ cells }) => cells));
  }, out);
}
