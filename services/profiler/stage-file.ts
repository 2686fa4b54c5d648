import { randomUUID } from 'node:crypto';
import { AppError, notFound } from '../../shared/contracts/errors.ts';
import type { ImportOptions, MergeMode } from '../../shared/contracts/imports.ts';
import { say } from '../../shared/contracts/words/say.ts';
import { firstRow } from '../../shared/db/pool.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import { HandOver } from '../../shared/jobs/run-job.ts';
import type { FileColumn, Lineage } from '../../shared/tables/lineage.ts';
import { loadLineage } from '../../shared/tables/lineage.ts';
import type { ColumnMatch } from '../../shared/tables/match-columns.ts';
import { explainMismatch, matchColumns } from '../../shared/tables/match-columns.ts';
import { loadTable } from '../../shared/tables/table-record.ts';
import type { StoredColumn } from '../../shared/tables/version.ts';
import { FAMILY_BY_TYPE } from '../../shared/values/families.ts';
import type { OpenedUpload } from './open-upload.ts';
import { emptyFile } from './open-upload.ts';
import type { SheetImport } from './sheet-import.ts';

type Open = (options: ImportOptions) => Promise<OpenedUpload>;

/** The columns that a file may have: those of the table's files and, to replace it, those of its own export. */
type Shapes = StoredColumn[][];

interface Fit {
  upload: OpenedUpload;
  reading: SheetImport;
  wanted: StoredColumn[];
  match: ColumnMatch<StoredColumn>;
}

/** Stores a file's cells as they are written, and hands the job to the cleaner, which decides how they are read. */
export async function stageFile(
  { job, tx }: JobRun<'import'>,
  open: Open,
  { tableId, mode }: { tableId: string; mode: MergeMode },
): Promise<HandOver> {
  const table = await loadTable(tx, tableId);
  const lineage = await loadLineage(tx, table.version.id);
  const shapes = mode === 'replace' ? [lineage.columns, table.version.columns] : [lineage.columns];
  const { upload, reading, wanted, match } = await findFit(open, job.input.options, lineage, shapes);

  reading.typer.columnId = (name, position) => match.pairs.get(name)?.id ?? table.lastColumnId + position + 1;
  const { typer } = reading;
  for (const { index, stored } of typer.plan()) {
    const column: FileColumn | undefined = match.pairs.get(stored.name);
    // Whether 20250128 is a date was settled by the table's first file.
    if (column?.hasCompactDates) typer.compactDates.add(index);
    else if (column && !column.open && FAMILY_BY_TYPE[column.type] !== 'date') typer.compactDates.delete(index);
    typer.choose(index, 'text');
  }
  reading.lookalikes.clear();
  const staged = await upload.stage(tableId, reading);
  // Checked again, since a column without a heading may have had its first value far down.
  const mismatch = explainMismatch(matchColumns(staged.columns, wanted));
  if (mismatch) throw mismatch;

  // Locked, so that a table which has been deleted meanwhile is said to be missing.
  if (!(await firstRow(tx, 'SELECT FROM tables WHERE id = $1 FOR KEY SHARE', [tableId]))) throw notFound('table');
  const cleaningId = randomUUID();
  await tx.query('INSERT INTO cleanings (id, table_id, job_id, staged_id, merge) VALUES ($1, $2, $3, $4, $5)', [
    cleaningId,
    tableId,
    job.id,
    staged.id,
    { mode, fileName: upload.fileName, fileRows: staged.rowCount, warnings: [], keyedWarnings: [] },
  ]);
  return new HandOver('preview', { cleaningId });
}

/** The file speaks for itself first. What the user had to say of the table's first file comes next. */
async function findFit(
  open: Open,
  own: ImportOptions,
  { files: [first], columns }: Lineage,
  shapes: Shapes,
): Promise<Fit> {
  const { encoding, delimiter, titleRows, headerLine, headerRows, footerRows } = first?.options ?? {};
  let options: ImportOptions = { footerRows, ...own };
  let upload = await open(options);
  // Another legacy encoding would garble the values without an error.
  if (
    encoding &&
    !own.encoding &&
    !/^utf/i.test(encoding) &&
    !/^utf/i.test(upload.sheets[0]?.format?.encoding ?? 'utf')
  ) {
    options = { ...options, encoding };
    upload = await open(options);
  }
  try {
    return await fittingSheet(upload, shapes, first?.sheet);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const hasHeader = columns.some(({ header }) => header !== null);
    const usual = {
      delimiter,
      ...(own.titleRows === undefined && { headerLine }),
      titleRows,
      headerRows: headerRows ?? (hasHeader ? 1 : 0),
      ...options,
    };
    return fittingSheet(await open(usual), shapes, first?.sheet).catch(() => Promise.reject(error));
  }
}

async function fittingSheet(upload: OpenedUpload, shapes: Shapes, usualName: string | null | undefined): Promise<Fit> {
  const fits: Fit[] = [];
  let firstMismatch: AppError | null = null;
  for (const sheet of upload.sheets) {
    const reading = await upload.read(sheet);
    if (!reading) continue;
    const found = reading.typer.plan().map(({ stored }) => stored);
    const tried = shapes.map((wanted): Fit => ({ upload, reading, wanted, match: matchColumns(found, wanted) }));
    const [best] = tried
      .filter(({ match }) => !explainMismatch(match))
      .sort((a, b) => a.match.doubtful.length - b.match.doubtful.length);
    if (best) fits.push(best);
    else if (tried[0]) firstMismatch ??= explainMismatch(tried[0].match);
  }
  const fit = fits.length === 1 ? fits[0] : fits.find(({ reading }) => reading.sheet.name === usualName);
  if (fit) return fit;
  if (fits.length === 0) throw firstMismatch ?? emptyFile();
  const sheets = fits.map(({ reading }) => reading.sheet.name ?? '');
  throw new AppError('COLUMN_MISMATCH', say('append.severalSheets', { sheets }));
}
