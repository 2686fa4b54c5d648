import { PassThrough } from 'node:stream';
import type { Column } from '../../shared/contracts/tables.ts';
import type { JobRecord } from '../../shared/jobs/job.ts';
import { exportKey, type FileStore } from '../../shared/storage/file-store.ts';
import type { Row } from '../../shared/tables/version.ts';
import { writeCsv } from './csv.ts';
import { writeXlsx } from './xlsx.ts';

const WRITERS = { csv: writeCsv, xlsx: writeXlsx };

export async function writeExport(
  files: FileStore,
  job: JobRecord<'export'>,
  columns: readonly Column[],
  rows: AsyncIterable<Row[]>,
): Promise<void> {
  const content = new PassThrough();
  WRITERS[job.input.format](content, columns, rows).catch((error: Error) => content.destroy(error));
  await files.write(exportKey(job.sourceId, job.id), content);
}
