import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { loadSource } from '../../shared/accounts/sources.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../shared/contracts/imports.ts';
import type { Keyed } from '../../shared/contracts/words/say.ts';
import { say, sentencesOf } from '../../shared/contracts/words/say.ts';
import { firstRow } from '../../shared/db/pool.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { checkRoom } from '../../shared/storage/file-limits.ts';
import type { FileStore } from '../../shared/storage/file-store.ts';
import { uploadKey } from '../../shared/storage/file-store.ts';
import type { Layout } from '../../shared/tables/layouts.ts';
import type { LoadedFile } from '../../shared/tables/lineage.ts';
import type { Version } from '../../shared/tables/version.ts';
import type { Pass, WrittenRows } from '../../shared/tables/write-rows.ts';
import { writeRows } from '../../shared/tables/write-rows.ts';
import type { Description } from '../../shared/tables/write-version.ts';
import { addVersion, writeVersion } from '../../shared/tables/write-version.ts';
import { describe as describeTable, importNotes } from './import-report.ts';
import { openSheets } from './open-sheets.ts';
import type { Place } from './read-tables.ts';
import type { Sheet, StoredFile } from './sheet.ts';
import { type ImportSettings, SheetImport } from './sheet-import.ts';

export interface OpenedUpload {
  fileName: string;
  sheets: Sheet[];
  settings: ImportSettings;
  /** Null for a sheet with nothing in it. `place` is for any table but its first. */
  read(sheet: Sheet, place?: Place): Promise<SheetImport | null>;
  /** As a table that can be shown. */
  write(tableId: string, reading: SheetImport): Promise<{ version: Version; file: LoadedFile }>;
  /** As rows that wait to join a table. */
  stage(tableId: string, pass: Pass, tell: () => Staging): Promise<Version>;
}

/** What there is to say of staged rows, once they have all been read. */
interface Staging {
  readings: SheetImport[];
  isOfParts: boolean;
  notes: Keyed[];
  layouts: Layout[] | undefined;
}

export function emptyFile(): AppError {
  return new AppError('EMPTY_FILE', say('file.noRows'));
}

export async function openUpload(
  { job, tx, reportProgress }: JobRun<'import'>,
  files: FileStore,
  limits: FileLimits,
  options: ImportOptions,
): Promise<OpenedUpload> {
  const { uploadId, room, keptTypes } = job.input;
  const key = uploadKey(job.sourceId, uploadId);
  const record = await firstRow<{ fileName: string; bytes: string }>(
    tx,
    'SELECT file_name AS "fileName", bytes FROM uploads WHERE id = $1',
    [uploadId],
  );
  const size = await files.size(key);
  if (!record || size === null) throw new AppError('UPLOAD_EXPIRED', say('upload.gone'));
  // The form forbids it too, but quotas rest on this size.
  if (size > Number(record.bytes)) throw new AppError('TOO_LARGE', say('upload.overDeclared'));

  const { file, sha256 } = hashedOnTheWay({ name: record.fileName, size, read: (range) => files.read(key, range) });
  const { timeZone } = await loadSource(tx, job.sourceId, 'full');
  const sheets = await openSheets(file, options, limits);

  const loaded = async (
    { sheet, lastRowId, options, heading }: SheetImport,
    rowCount: number,
  ): Promise<LoadedFile> => ({
    ...{ uploadId, fileName: file.name, sha256: await sha256(), sheet: sheet.name, options },
    rows: [lastRowId + 1, lastRowId + rowCount],
    delimiter: sheet.format?.delimiter,
    description: describeTable(heading),
    sheetNames: sheet.name === null ? undefined : sheets.map(({ name }) => name ?? ''),
  });
  const describe = async (reading: SheetImport, { rowCount }: WrittenRows): Promise<Description> => ({
    lineage: {
      files: [await loaded(reading, rowCount)],
      columns: reading.typer.fileColumns(),
      steps: [],
      notes: sentencesOf(importNotes(reading)),
      keyedNotes: importNotes(reading),
      decimalMark: reading.locale.decimalMark,
    },
  });
  let written = 0;
  // A small workbook can unpack into a large table, so the declared size alone does not keep the quota.
  const counted = (version: Version): Version => {
    written += version.bytes;
    checkRoom(written, room);
    return version;
  };

  const settings: ImportSettings = { options, keptTypes, limits, timeZone, reportProgress };
  return {
    fileName: file.name,
    sheets,
    settings,
    read: (sheet, place) =>
      SheetImport.open(sheet, {
        ...settings,
        ...(place && { options: { encoding: options.encoding, delimiter: options.delimiter, ...place } }),
        reportProgress: (fraction) => reportProgress((0.9 * (sheets.indexOf(sheet) + fraction)) / sheets.length),
      }),
    async write(tableId, reading) {
      const version = counted(await writeVersion(tx, tableId, reading.pass(), (rows) => describe(reading, rows)));
      return { version, file: await loaded(reading, version.rowCount) };
    },
    async stage(tableId, pass, tell) {
      const rows = await writeRows(tx, pass);
      const { readings, isOfParts, notes, layouts } = tell();
      const { lineage } = await describe(readings[0] as SheetImport, rows);
      const parts = readings.map(({ sheet, counts }) => ({ name: sheet.name ?? '', rowCount: counts.rows }));
      const files = lineage.files.map((one) => ({
        ...one,
        sheets: isOfParts && one.sheet !== null ? parts : undefined,
      }));
      const keyedNotes = [...readings.flatMap(importNotes), ...notes];
      return counted(
        await addVersion(tx, tableId, rows, {
          lineage: { ...lineage, files, layouts, keyedNotes, notes: sentencesOf(keyedNotes) },
        }),
      );
    },
  };
}

/** Takes the digest from the first reading that goes from end to end, so that a text file needs none of its own. */
function hashedOnTheWay(stored: StoredFile): { file: StoredFile; sha256(): Promise<string> } {
  let digest = '';
  async function* whole(): AsyncGenerator<Buffer> {
    const hash = createHash('sha256');
    for await (const chunk of stored.read()) {
      hash.update(chunk);
      yield chunk;
    }
    digest = hash.digest('hex');
  }
  const read: StoredFile['read'] = (range) =>
    range || digest ? stored.read(range) : Readable.from(whole(), { objectMode: false });
  return {
    file: { ...stored, read },
    async sha256() {
      if (!digest) await finished(read().resume());
      return digest;
    },
  };
}
