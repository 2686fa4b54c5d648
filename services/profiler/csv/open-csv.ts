import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Sheet, StoredFile } from '../sheet.ts';
import { findDialect, NO_DELIMITER } from './dialect.ts';
import { decode, nameEncoding } from './encoding.ts';
import { readCsv } from './read-csv.ts';

const SAMPLE_LENGTH = 128 * 1024;

export interface TextFile {
  file: StoredFile;
  encoding: string;
  start: string;
}

export async function openText(file: StoredFile, options: ImportOptions): Promise<TextFile> {
  const encoding = options.encoding ?? (await nameEncoding(file));
  let start = '';
  for await (const { text } of decode(file, encoding)) {
    start += text;
    if (start.length >= SAMPLE_LENGTH) break;
  }
  return { file, encoding, start };
}

export function openCsv({ file, encoding, start }: TextFile, options: ImportOptions): Sheet {
  const dialect = findDialect(start, options.delimiter);
  const delimiter = dialect.delimiter === NO_DELIMITER ? null : dialect.delimiter;
  return {
    name: null,
    kind: 'text',
    format: { encoding, delimiter: delimiter ?? '' },
    batches: () => readCsv(file, encoding, dialect),
    // Spreadsheets switch to semicolons exactly where the comma is the decimal mark, but so do other programs.
    likelyMark: dialect.delimiter === ';' ? undefined : '.',
    notes: () => [say('report.text', { encoding, delimiter })],
  };
}
