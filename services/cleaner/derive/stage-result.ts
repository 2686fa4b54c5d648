import { randomUUID } from 'node:crypto';
import { pipeline } from 'node:stream/promises';
import { from as copyFrom } from 'pg-copy-streams';
import { loadSource } from '../../../shared/accounts/sources.ts';
import { storageUsed } from '../../../shared/accounts/storage-used.ts';
import type { DerivedReport } from '../../../shared/contracts/derived.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { Profile } from '../../../shared/contracts/profile.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Database, Transaction } from '../../../shared/db/pool.ts';
import { compileDefinition } from '../../../shared/derived/compile-definition.ts';
import type { Making, StagedResult } from '../../../shared/derived/making.ts';
import { madeFrom, taughtIn } from '../../../shared/derived/staleness.ts';
import { LARGE_TABLE_BYTES } from '../../../shared/jobs/job.ts';
import { type JobRun, ProvedLarge } from '../../../shared/jobs/run-job.ts';
import { parentsOfResult } from '../../../shared/masks/misused-masks.ts';
import { followNames } from '../../../shared/plans/follow-names.ts';
import { loadModel } from '../../../shared/plans/load-model.ts';
import { TableProfiler } from '../../../shared/profile/table-profiler.ts';
import type { Login } from '../../../shared/sql/as-source.ts';
import { catalogOf } from '../../../shared/sql/catalog.ts';
import { guard } from '../../../shared/sql/guard.ts';
import { readsClock } from '../../../shared/sql/query-shape.ts';
import { type WholeResult, withWholeResult } from '../../../shared/sql/whole-result.ts';
import { checkRoom, checkSize, type FileLimits } from '../../../shared/storage/file-limits.ts';
import { type Lineage, loadLineage } from '../../../shared/tables/lineage.ts';
import { createPhysical } from '../../../shared/tables/physical.ts';
import { readVersion } from '../../../shared/tables/read-version.ts';
import { loadProfile } from '../../../shared/tables/stored-profile.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
import type { WrittenRows } from '../../../shared/tables/write-rows.ts';
import { addVersion, indexRows } from '../../../shared/tables/write-version.ts';
import { broughtRepeats, carriedRepeats, findFaults, unitsOf } from './find-faults.ts';
import { reportOn } from './report.ts';
import { storedColumns } from './stored-columns.ts';

/** A larger table can be used before its profile is ready, which takes longer than its query. */
const PROFILED_AT_ONCE = 20_000;

export interface DeriveEdges extends Login {
  db: Database;
  limits: FileLimits;
}

/** Runs a derived table's query, and stores the rows as a version that the table does not show yet. */
export async function stageResult(
  { job, tx }: JobRun<'derive' | 'refresh'>,
  edges: DeriveEdges,
  { tableId, definition, sql: own, quota }: Making,
): Promise<StagedResult> {
  const { db, limits } = edges;
  const source = await loadSource(tx, job.sourceId, 'full');
  const taught = await taughtIn(db, source.id);
  const model = await loadModel(db, source);
  const { records: tables } = model;
  const table = tables.find(({ id }) => id === tableId);
  const current = definition ? followNames(definition, tables) : { sql: own };
  const stacked = tables.filter(({ name }) => current.stack?.some((one) => one.table === name));
  const compiled = compileDefinition(current, model, await profilesOf(tx, stacked));
  const { sql } = compiled;
  const shape = await guard(sql, catalogOf(tables));
  const inputs = tables.filter(({ name }) => shape.tables.has(name));
  await checkInputs(tx, table, inputs);
  if (!job.isLarge && inputs.some(({ version }) => version.bytes > LARGE_TABLE_BYTES)) throw new ProvedLarge();

  const earlier = table && (await loadLineage(tx, table.version.id));
  const room =
    quota === null ? null : quota - (await storageUsed(tx, source.ownerId ?? '')) + (table?.version.bytes ?? 0);
  const wanted = { sql, tables, maxRows: limits.rows, yields: true, keepsOrder: compiled.columns !== undefined };
  const rows = await withWholeResult(edges, source, wanted, (result) => {
    if (result.columns.length > limits.columns)
      throw new AppError('TOO_LARGE', say('import.manyColumns', { limit: limits.columns }));
    return copyIn(tx, storedColumns(result, compiled, table, earlier), result, limits, room);
  });
  await indexRows(tx, rows.id);
  for (const [place, madeFrom] of parentsOfResult(shape.statement, inputs, rows.columns.length).entries())
    Object.assign(rows.columns[place] ?? {}, { madeFrom });
  if (!compiled.columns)
    for (const [place, unit] of unitsOf(shape, tables).entries()) Object.assign(rows.columns[place] ?? {}, { unit });

  const profiler = new TableProfiler(rows.columns, { timeZone: source.timeZone, decimalMark: '.' });
  for await (const batch of readVersion(tx, rows, { limit: rows.rowCount > PROFILED_AT_ONCE ? 1000 : undefined }))
    for (const { cells } of batch) profiler.add(cells);
  const file = { uploadId: tableId, fileName: table?.name ?? '', sha256: '', sheet: '', options: {} };
  const lineage: Lineage = { files: [file], columns: rows.columns, steps: [], notes: [], decimalMark: '.' };
  const profile = profiler.finish();
  const version = await addVersion(tx, tableId, rows, { lineage, profile });
  checkRoom(version.bytes, room);
  if (rows.rowCount > PROFILED_AT_ONCE)
    await tx.query('UPDATE versions SET profile_stale_after = 0 WHERE id = $1', [version.id]);
  const revisions = Object.fromEntries([...inputs, table ?? []].flat().map(({ id, revision }) => [id, revision]));
  const profiles = await profilesOf(tx, inputs);
  const faults: Omit<DerivedReport, 'tally'> = compiled.columns
    ? {
        flaws: [],
        notes: [],
        repeats: { ...carriedRepeats(rows.columns, inputs), ...(await broughtRepeats(tx, rows, compiled)) },
      }
    : await findFaults(edges, source, sql, rows.columns, { tables, profiles, isPlan: !!definition });
  if (readsClock(shape))
    faults.notes.push(
      say('derived.clock', { day: new Date().toLocaleDateString('sv', { timeZone: source.timeZone }) }),
    );
  return {
    versionId: version.id,
    sql,
    revisions,
    taught,
    report: await reportOn(tx, version, compiled, { inputs, profiles, shape, profile }, faults),
  };
}

async function profilesOf(tx: Transaction, tables: readonly TableRecord[]): Promise<Map<string, Profile>> {
  const profiles = new Map<string, Profile>();
  for (const table of tables) profiles.set(table.name, await loadProfile(tx, table));
  return profiles;
}

async function checkInputs(
  tx: Transaction,
  table: TableRecord | undefined,
  inputs: readonly TableRecord[],
): Promise<void> {
  const below = table ? [table.id, ...(await madeFrom(tx, table))] : [];
  if (table && inputs.some(({ id }) => below.includes(id)))
    throw new AppError('INVALID_VALUE', say('derived.cycle', { table: table.name }));
  const failed = inputs.find(({ derived }) => derived?.status === 'failed');
  if (failed) throw new AppError('QUERY_ERROR', say('derived.inputFailed', { table: failed.name }));
}

/** The bytes go from one connection to the other unread. */
async function copyIn(
  tx: Transaction,
  columns: StoredColumn[],
  { lines }: WholeResult,
  limits: FileLimits,
  room: number | null,
): Promise<WrittenRows> {
  const id = randomUUID();
  const copy = await createPhysical(tx, id, columns);
  async function* counted(): AsyncGenerator<Buffer> {
    let bytes = 0;
    for await (const chunk of lines) {
      bytes += chunk.length;
      checkRoom(bytes, room);
      checkSize('result', bytes, 2 * limits.csvBytes);
      yield chunk;
    }
  }
  const sink = tx.query(copyFrom(copy));
  await pipeline(counted(), sink);
  if (sink.rowCount > limits.rows) throw new AppError('TOO_LARGE', say('import.manyRows', { limit: limits.rows }));
  return { id, columns, rowCount: sink.rowCount };
}
