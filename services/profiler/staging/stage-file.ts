import { randomUUID } from 'node:crypto';
import { AppError, notFound } from '../../../shared/contracts/errors.ts';
import type { Fitting, MergeMode } from '../../../shared/contracts/imports.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { firstRow } from '../../../shared/db/pool.ts';
import { HandOver, type JobRun } from '../../../shared/jobs/run-job.ts';
import { addedKindOf } from '../../../shared/profile/added-columns.ts';
import { FIRST_STAGED_ID } from '../../../shared/tables/layouts.ts';
import { loadLineage } from '../../../shared/tables/lineage.ts';
import { loadProfile } from '../../../shared/tables/stored-profile.ts';
import { listTables, loadTable } from '../../../shared/tables/table-record.ts';
import type { Row, StoredColumn } from '../../../shared/tables/version.ts';
import type { Pass } from '../../../shared/tables/write-rows.ts';
import { FAMILY_BY_TYPE } from '../../../shared/values/families.ts';
import type { SheetImport } from '../sheet-import.ts';
import { columnsIn, mismatchOf, type Wishes } from './choose-sheets.ts';
import { findFit, type Open, unknownHeader } from './find-fit.ts';
import { type ColumnFit, fitColumns, layoutOf } from './fit-columns.ts';

/** Stores a file's cells as they are written, and hands the job to the cleaner, which decides how they are read. */
export async function stageFile(
  { job, tx }: JobRun<'import'>,
  open: Open,
  { tableId, mode, mapping, sheets }: { tableId: string; mode: MergeMode } & Fitting,
): Promise<HandOver> {
  const table = await loadTable(tx, tableId);
  const [lineage, profile] = [await loadLineage(tx, table.version.id), await loadProfile(tx, table)];
  const wishes: Wishes = {
    lineage,
    profile,
    mapping,
    sheets,
    shown: table.version.columns,
    takesExport: mode === 'replace',
    added: [],
  };
  const isCombined = (await listTables(tx, job.sourceId)).some(({ file }) => file?.id === job.input.uploadId);
  const { upload, readings, isOfParts, notes } = await findFit(open, job.input.options, wishes, isCombined);
  const unknown = unknownHeader(readings, mapping);
  if (unknown !== undefined) throw new AppError('INVALID_VALUE', say('mapping.noHeader', { header: unknown }));

  const staged = await upload.stage(tableId, asText(readings, wishes, upload.settings.limits.rows), () => {
    const fits = readings.map((reading) => fitColumns(columnsIn(reading), wishes));
    const isMapped = fits.some((fit) => fit.isMapped);
    const layouts = isMapped
      ? readings.map((reading, index) => layoutOf(columnsIn(reading), fits[index] as ColumnFit))
      : undefined;
    // The table's first file had that footer, and this one may not.
    const count = readings.reduce((rows, { body }) => rows + body.cutData, 0);
    const cut = count > 0 && job.input.options.footerRows === undefined ? [say('append.cutRows', { count })] : [];
    return { readings, isOfParts, notes: [...notes, ...cut], layouts };
  });

  // Locked, so that a table which has been deleted meanwhile is said to be missing.
  if (!(await firstRow(tx, 'SELECT FROM tables WHERE id = $1 FOR KEY SHARE', [tableId]))) throw notFound('table');
  const cleaningId = randomUUID();
  await tx.query('INSERT INTO cleanings (id, table_id, job_id, staged_id, merge) VALUES ($1, $2, $3, $4, $5)', [
    ...[cleaningId, tableId, job.id, staged.id],
    { mode, fileName: upload.fileName, fileRows: staged.rowCount, warnings: [], keyedWarnings: [] },
  ]);
  return new HandOver('preview', { cleaningId });
}

/** The sheets one after the other, under the ids of the table's columns. */
function asText(readings: readonly SheetImport[], wishes: Wishes, maxRows: number): Pass {
  const columns = new Map<number, StoredColumn>();
  const parts = readings.map((reading) => {
    const fit = fitColumns(columnsIn(reading), wishes);
    const mismatch = mismatchOf(reading, fit, wishes);
    if (mismatch) throw mismatch;
    const { typer } = reading;
    const ids = typer.plan().map(({ index, stored }) => {
      const target = fit.pairs.get(stored.name);
      typer.choose(index, 'text');
      if (!target) return undefined;
      const isNew = target.id >= FIRST_STAGED_ID;
      for (const unit of target.formatUnits ?? (target.unit ? [target.unit] : [])) typer.units.note(index, unit);
      if (target.staysText) reading.thousands.leave(index);
      // Whether 20250128 is a date was settled by the table's first file.
      if (target.hasCompactDates) typer.compactDates.add(index);
      else if (!isNew && !target.open && FAMILY_BY_TYPE[target.type] !== 'date') typer.compactDates.delete(index);
      const { name, header } = isNew ? target : stored;
      const addedFor = addedKindOf(stored);
      if (!columns.has(target.id)) columns.set(target.id, { id: target.id, name, header, type: 'text', addedFor });
      return target.id;
    });
    reading.lookalikes.clear();
    return { pass: reading.pass(), ids };
  });
  if (columns.size === 0) throw new AppError('INVALID_VALUE', say('mapping.nothing'));

  async function* batches(): AsyncGenerator<Row[]> {
    let id = 0;
    for (const { pass, ids } of parts) {
      const places = [...columns.keys()].map((wanted) => ids.indexOf(wanted));
      for await (const rows of pass.batches) {
        if (id + rows.length > maxRows) throw new AppError('TOO_LARGE', say('import.manyRows', { limit: maxRows }));
        yield rows.map(({ cells }) => ({ id: ++id, cells: places.map((place) => cells[place] ?? null) }));
      }
    }
  }
  return {
    columns: [...columns.values()],
    locale: (readings[0] as SheetImport).locale,
    batches: batches(),
    // A column without a heading may have had its first value far down.
    correction: () => (parts.some(({ pass }) => pass.correction()) ? asText(readings, wishes, maxRows) : null),
  };
}
