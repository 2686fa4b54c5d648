// An upload that is imported as it stands: as new tables, or as a table that is read again.

import { randomUUID } from 'node:crypto';
import { parse } from 'node:path';
import type { ImportResult } from '../../shared/contracts/sources.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import { inheritMarks, spreadMarks } from '../../shared/masks/keep-marks.ts';
import { inferRelationships } from '../../shared/relationships/infer.ts';
import { recountLarge } from '../../shared/relationships/stored.ts';
import { addTables, type NewTable } from '../../shared/tables/add-tables.ts';
import { commitChange } from '../../shared/tables/history.ts';
import { type LoadedFile, loadLineage } from '../../shared/tables/lineage.ts';
import { checkRevision, loadTable, lockTable } from '../../shared/tables/table-record.ts';
import { trashUnusedVersions } from '../../shared/tables/trash-unused-versions.ts';
import { describe } from './import-report.ts';
import { emptyFile, type OpenedUpload } from './open-upload.ts';
import { tablesIn } from './read-tables.ts';
import { textOfRow } from './sheet.ts';
import type { SheetImport } from './sheet-import.ts';

export async function importAsNewTables({ job, tx }: JobRun<'import'>, upload: OpenedUpload): Promise<ImportResult> {
  const tables: NewTable[] = [];
  const fileLabel = parse(upload.fileName).name;
  for (const sheet of upload.sheets) {
    for await (const reading of tablesIn((place) => upload.read(sheet, place))) {
      const id = randomUUID();
      tables.push({
        id,
        label: sheet.name ?? fileLabel,
        description: describe(reading.heading),
        ...(await upload.write(id, reading)),
      });
    }
  }
  const [first] = tables;
  if (!first) throw emptyFile();
  if (tables.length === 1) first.label = fileLabel;

  const tableIds = tables.map(({ id }) => id);
  await addTables(tx, { sourceId: job.sourceId, jobId: job.id }, tables);
  await inferRelationships(tx, job.sourceId, tableIds);
  await spreadMarks(tx, job.sourceId);
  await recountLarge(tx, job.sourceId);
  return { tableIds };
}

/** The table starts over from its file, so its edits and recipe are left behind. Undo brings them back. */
export async function importAgain(
  { job, tx }: JobRun<'import'>,
  upload: OpenedUpload,
  { tableId, revision, sheet: sheetName }: { tableId: string; revision: number; sheet: string | null },
): Promise<ImportResult> {
  const before = await loadTable(tx, tableId);
  checkRevision(before, revision);
  const sheet = upload.sheets.find(({ name }) => name === sheetName);
  const reading = sheet && (await upload.read(sheet));
  if (!reading) throw emptyFile();
  reading.lastRowId = before.lastRowId;
  reading.typer.columnId = (name, position) =>
    before.version.columns.find((column) => column.name === name)?.id ?? before.lastColumnId + position + 1;
  const { version, file } = await upload.write(tableId, reading);

  const table = await lockTable(tx, tableId);
  checkRevision(table, revision);
  const lineage = await loadLineage(tx, table.version.id);
  const [earlier] = lineage.files;
  const isMade = table.description === null || isMadeFromFile(table.description, earlier, reading);
  const description = isMade ? { before: table.description, after: describe(reading.heading) } : undefined;
  await commitChange(
    tx,
    table,
    { kind: 'version', before: table.version.id, after: version.id, description },
    { kind: 'reimport', file },
  );
  await inferRelationships(tx, job.sourceId, [tableId]);
  await inheritMarks(tx, table, lineage.columns, version.columns);
  await recountLarge(tx, job.sourceId);
  await trashUnusedVersions(tx, tableId);
  return { tableIds: [tableId] };
}

/** What the user wrote stays. Release 0.1.0 did not record what it wrote itself, which was the file's first rows. */
function isMadeFromFile(description: string, earlier: LoadedFile | undefined, { area }: SheetImport): boolean {
  if (earlier?.description !== undefined) return description === earlier.description;
  return area.top.rows.map(textOfRow).join('\n').startsWith(description.replace(/…$/, ''));
}
