import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import Papa from 'papaparse';
import { withGuard } from '../../shared/contracts/formula-guard.ts';
import type { Cell, Column } from '../../shared/contracts/tables.ts';
import type { Row } from '../../shared/tables/version.ts';

const isGuardedText = (cell: Cell): boolean => cell?.[0] === "'";

function lines(rows: Cell[][]): string {
  return rows.length === 0
    ? ''
    : `${Papa.unparse(
        rows.map((cells) => cells.map(withGuard)),
        { quotes: isGuardedText },
      )}\r\n`;
}

export function writeCsv(out: Writable, columns: readonly Column[], batches: AsyncIterable<Row[]>): Promise<void> {
  return pipeline(async function* () {
    // Without the byte-order mark, Excel reads UTF-8 in the machine's own code page.
    yield `\ufeff${lines([columns.map(({ header }) => header)])}`;
    for await (const batch of batches) yield lines(batch.map(({ cells }) => cells));
  }, out);
}
