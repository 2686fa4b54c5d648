import { randomUUID } from 'node:crypto';
import { parse } from 'node:path';
import { loadSource } from '../../shared/accounts/sources.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import type { ImportResult } from '../../shared/contracts/sources.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { type FileStore, uploadKey } from '../../shared/storage/file-store.ts';
import { addTables, type NewTable } from '../../shared/tables/add-tables.ts';
import { writeVersion } from '../../shared/tables/write-version.ts';
import { describe, importNotes } from './import-report.ts';
import { openSheets } from './open-sheets.ts';
import type { StoredFile } from './sheet.ts';
import { SheetImport } from './sheet-import.ts';

export async function importFile(
  { job, tx, reportProgress }: JobRun<'import'>,
  files: FileStore,
  limits: FileLimits,
): Promise<ImportResult> {
  const key = uploadKey(job.sourceId, job.id);
  const size = await files.size(key);
  if (size === null) throw new AppError('UPLOAD_EXPIRED', 'The file is no longer there. Please upload it again.');
  const file: StoredFile = { name: job.input.fileName, size, read: (range) => files.read(key, range) };
  const { timeZone } = await loadSource(tx, job.sourceId);

  const options = {};
  const sheets = await openSheets(file, options, limits);
  const tables: NewTable[] = [];
  for (const [position, sheet] of sheets.entries()) {
    const reading = await SheetImport.open(sheet, {
      options,
      limits,
      timeZone,
      reportProgress: (fraction) => reportProgress((0.9 * (position + fraction)) / sheets.length),
    });
    if (!reading) continue;
    const id = randomUUID();
    const version = await writeVersion(tx, id, reading.pass());
    tables.push({
      id,
      version,
      label: sheet.name ?? '',
      description: describe(reading.heading),
      importNotes: importNotes(reading),
      decimalMark: reading.locale.decimalMark,
    });
  }

  const [first] = tables;
  if (!first) throw new AppError('EMPTY_FILE', 'The file is empty: it has no rows to import.');
  if (tables.length === 1) first.label = parse(file.name).name;
  await addTables(tx, { sourceId: job.sourceId, jobId: job.id }, tables);
  return { tableIds: tables.map(({ id }) => id) };
}
