import { AppError } from '../../../shared/contracts/errors.ts';
import type { MergeMode } from '../../../shared/contracts/imports.ts';
import type { ColumnProfile } from '../../../shared/contracts/profile.ts';
import type { Key, Keyed } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { hiddenTotalsIn } from '../../../shared/tables/hidden-totals.ts';
import { isEditedAfterPivot } from '../../../shared/tables/later-edits.ts';
import type { FileColumn, Lineage, LoadedFile } from '../../../shared/tables/lineage.ts';
import { loadLineage } from '../../../shared/tables/lineage.ts';
import type { ColumnMatch } from '../../../shared/tables/match-columns.ts';
import { explainMismatch, matchColumns } from '../../../shared/tables/match-columns.ts';
import type { IdRange, Origin, Segment } from '../../../shared/tables/origin.ts';
import type { StoredColumn, Version } from '../../../shared/tables/version.ts';
import { reserveIds } from '../row-ids.ts';
import { originOf, roundsOf } from '../table-origin.ts';
import type { Readings } from './choose-readings.ts';
import { chooseReadings } from './choose-readings.ts';
import { isExport } from './is-export.ts';
import { withMappedColumns } from './mapped-columns.ts';
import { oddText } from './odd-text.ts';
import type { MergeJob, MergePlan } from './plan.ts';
import { restateSteps } from './restate-steps.ts';
import { surveyFile } from './survey-file.ts';

/** The table would lack rows that the file has, or gain those of another. */
const WARNING_NOTES: readonly Key[] = [
  'report.nextTable',
  'report.doubtfulHeader',
  'append.otherSheets',
  'append.knownSheets',
  'append.cutRows',
];

/** Plans for a staged file that is appended to the table, or replaces its rows. */
export async function planFile(job: MergeJob, mode: MergeMode, staged: Version): Promise<MergePlan> {
  const usual = await planAsFile(job, mode, staged);
  const match = matchColumns(staged.columns, job.table.version.columns);
  // A step may have made a column under the header of one that it took away.
  const stagedIds = Object.fromEntries(
    staged.columns.flatMap(({ id, name }) => (match.pairs.has(name) ? [[match.pairs.get(name)?.id, id]] : [])),
  );
  if (!usual) {
    if (mode === 'replace' && isAsStaged(staged, match)) return planExport(job, staged, match, stagedIds);
    throw new AppError('COLUMN_MISMATCH', say('append.otherTable'));
  }
  const verdict = mode === 'replace' && (await isExport(job, usual, stagedIds));
  if (verdict === 'surely' && !explainMismatch(match)) return planExport(job, staged, match, stagedIds);
  const isDoubtful = verdict && job.lineage.steps.length > 0;
  return isDoubtful ? { ...usual, warnings: [say('append.cleanedBefore'), ...usual.warnings] } : usual;
}

/** The table may have changed since the file was staged under the ids of its columns. */
function isAsStaged({ columns }: Version, match: ColumnMatch<StoredColumn>): boolean {
  return !explainMismatch(match) && columns.every(({ id, name }) => match.pairs.get(name)?.id === id);
}

function otherHeaders({ doubtful }: ColumnMatch<StoredColumn>): Keyed[] {
  return doubtful.map(({ found, wanted }) =>
    say('append.otherHeader', { header: found.header ?? found.name, usual: wanted.header ?? wanted.name }),
  );
}

/** Null if it has neither the columns of the table's files nor a mapping. */
async function planAsFile(job: MergeJob, mode: MergeMode, staged: Version): Promise<MergePlan | null> {
  const { layouts } = await loadLineage(job.snapshot, staged.id);
  if (layouts) {
    const { stagedIds, lineage } = withMappedColumns(job, staged, layouts);
    const plan = await planUsual({ ...job, lineage }, mode, staged, stagedIds);
    return { ...plan, rereads: plan.rereads || lineage.columns.length > job.lineage.columns.length };
  }
  const match = matchColumns(staged.columns, job.lineage.columns);
  if (!isAsStaged(staged, match)) return null;
  const plan = await planUsual(job, mode, staged);
  return { ...plan, warnings: [...otherHeaders(match), ...plan.warnings] };
}

/** Returns how the file is read, and the table's lineage with the file as its last. */
async function read(
  job: MergeJob,
  staged: Version,
  earlier: Lineage,
  stagedIds: Record<number, number> = {},
): Promise<{ chosen: Readings; lineage: Lineage; file: LoadedFile }> {
  const { snapshot, table, profile } = job;
  const own = await loadLineage(snapshot, staged.id);
  const rows: IdRange = [table.lastRowId + 1, table.lastRowId + staged.rowCount];
  const file = { ...(own.files[0] as LoadedFile), rows };
  const shown = ({ id }: StoredColumn): ColumnProfile | undefined =>
    profile.columns[table.version.columns.findIndex((column) => column.id === id)];
  const surveys = await surveyFile(job, staged, earlier.columns, shown, file.sheet !== null, stagedIds);
  const chosen = chooseReadings(earlier, { file, likelyMark: own.decimalMark, surveys, shown });
  const notes = (own.keyedNotes ?? []).filter(({ key }) => WARNING_NOTES.includes(key as Key)) as Keyed[];
  chosen.warnings.push(...oddText(table.version.columns, profile, surveys), ...notes);
  return { chosen, file, lineage: { ...job.lineage, notes: own.notes, keyedNotes: own.keyedNotes } };
}

async function planUsual(
  job: MergeJob,
  mode: MergeMode,
  staged: Version,
  stagedIds?: Record<number, number>,
): Promise<MergePlan> {
  const { snapshot, table, profile, lineage: before } = job;
  // What was unclear in rows that are replaced is no longer in the way.
  const columns = before.columns.map((column) =>
    mode === 'replace' && column.open ? { ...column, open: { ...column.open, disputed: null } } : column,
  );
  const { chosen, lineage } = await read(job, staged, { ...before, columns }, stagedIds);
  if (mode === 'append' && (await isEditedAfterPivot(snapshot, table, before.steps)))
    chosen.warnings.push(say('append.editedPivot'));
  const segment: Segment = {
    versionId: staged.id,
    offset: table.lastRowId,
    readings: chosen.readings,
    stagedIds,
    // A table that keeps its total rows is not given files without theirs.
    dropsTotals: profile.totalRows === 0,
  };
  const { blocks, span } = reserveIds(before.steps, 0, chosen.file.rows as IdRange);
  const earlier =
    mode === 'append' ? await originOf(snapshot, table, before) : { ...startOver(job), firstRowId: span[0] };
  return {
    mode,
    lineage: {
      ...lineage,
      files: [...(mode === 'append' ? before.files : []), chosen.file],
      columns: chosen.columns,
      decimalMark: chosen.decimalMark,
      lastRowId: span[1],
    },
    origin: {
      ...earlier,
      segments: [...earlier.segments.map((old) => settle(old, chosen)), segment],
      blocks: [...earlier.blocks, ...blocks],
    },
    arrival: { segment, version: staged },
    rereads: Object.keys(chosen.settled).length > 0,
    warnings: [...chosen.warnings, ...uncheckedSteps(before, earlier)],
  };
}

/** The table's own export has been through the recipe, and is written as the table prints its values. */
async function planExport(
  job: MergeJob,
  staged: Version,
  match: ColumnMatch<StoredColumn>,
  stagedIds: Record<number, number>,
): Promise<MergePlan> {
  const { table, lineage: before } = job;
  const { columns } = table.version;
  const asPrinted = columns.map((column): FileColumn => ({ ...column, decimalMark: '.' }));
  const printed: Lineage = { ...before, columns: asPrinted, files: [], decimalMark: '.' };
  const { chosen, lineage, file } = await read(job, staged, printed, stagedIds);
  const [firstRowId, lastRowId] = file.rows as IdRange;
  const segment: Segment = {
    versionId: staged.id,
    offset: table.lastRowId,
    readings: Object.fromEntries(columns.map(({ id }) => [id, chosen.readings[id] ?? { family: null }])),
    stagedIds,
    finished: { steps: before.steps.length, columns, lastRowId },
  };
  // They are known by their ids, which an export does not have.
  const count = hiddenTotalsIn(job.profile);
  const forgotten = count > 0 ? [say('append.forgetsTotals', { count })] : [];
  return {
    mode: 'replace',
    lineage: { ...lineage, files: [file], lastRowId },
    origin: { ...startOver(job), segments: [segment], firstRowId },
    arrival: { segment, version: staged },
    rereads: false,
    warnings: [...otherHeaders(match), say('append.ownExport'), ...forgotten, ...chosen.warnings],
  };
}

function startOver({ table, lineage }: MergeJob): Omit<Origin, 'firstRowId'> {
  return { segments: [], rounds: roundsOf(lineage), blocks: [], since: table.revision };
}

/** Has an earlier segment read the columns that the new file has settled. */
function settle(segment: Segment, { settled, columns }: Readings): Segment {
  const { finished } = segment;
  if (finished && finished.steps > 0) return segment;
  const typed = (column: StoredColumn): StoredColumn => {
    const read = column.type === 'text' && settled[column.id] && columns.find(({ id }) => id === column.id);
    return read ? { ...column, type: read.type } : column;
  };
  return {
    ...segment,
    readings: { ...segment.readings, ...settled },
    finished: finished && { ...finished, columns: finished.columns.map(typed) },
  };
}

function uncheckedSteps({ steps, columns }: Lineage, { segments: [first] }: Origin): Keyed[] {
  if (!first?.finished) return [];
  const { lost } = restateSteps(steps.slice(0, first.finished.steps), columns, first.finished.columns);
  return lost.map((place) =>
    say('append.uncheckedStep', { step: place + 1, isFilling: steps[place]?.kind === 'fillMissing' }),
  );
}
