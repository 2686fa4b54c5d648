import type { Writable } from 'node:stream';
import { PassThrough } from 'node:stream';
import type { Column } from '../../shared/contracts/tables.ts';
import type { JobRecord } from '../../shared/jobs/job.ts';
import { exportKey, type FileStore } from '../../shared/storage/file-store.ts';
import type { Row } from '../../shared/tables/version.ts';
import { writeCsv } from './csv.ts';
import { writeXlsx } from './xlsx.ts';

const WRITERS = { csv: writeCsv, xlsx: writeXlsx };

export async function writeFile(
  files: FileStore,
  job: JobRecord<'export'>,
  write: (out: Writable) => Promise<void>,
): Promise<void> {
  const content = new PassThrough();
  write(content).catch((error: Error) => content.destroy(error));
  await files.write(exportKey(job.sourceId, job.id), content);
}

export function writeExport(
  files: FileStore,
  job: JobRecord<'export'>,
  columns: readonly Column[],
  rows: AsyncIterable<Row[]>,
): Promise<void> {
  return writeFile(files, job, (out) => WRITERS[job.input.format](out, columns, rows));
}
