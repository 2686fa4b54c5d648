import { AppError } from '../../../shared/contracts/errors.ts';
import type { ImportResult } from '../../../shared/contracts/sources.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { allRows, firstRow, type Transaction } from '../../../shared/db/pool.ts';
import { inSnapshot } from '../../../shared/db/transaction.ts';
import type { Making, StagedResult } from '../../../shared/derived/making.ts';
import { lockDerivations, outdateDependents, taughtIn } from '../../../shared/derived/staleness.ts';
import { HandOver, type JobRun } from '../../../shared/jobs/run-job.ts';
import { spreadMarks } from '../../../shared/masks/keep-marks.ts';
import { isCutOff } from '../../../shared/sql/whole-result.ts';
import { addTables } from '../../../shared/tables/add-tables.ts';
import { perform } from '../../../shared/tables/changes.ts';
import { computeProfile, publishProfile } from '../../../shared/tables/stored-profile.ts';
import { listTables, loadTable, loadVersion, lockTable } from '../../../shared/tables/table-record.ts';
import { trashUnusedVersions } from '../../../shared/tables/trash-unused-versions.ts';
import { replayRecipe } from './replay-recipe.ts';
import { type DeriveEdges, stageResult } from './stage-result.ts';

type Run = JobRun<'derive' | 'refresh'>;

const overtaken = (): AppError => new AppError('REVISION_CONFLICT', say('table.changed'));

/** Makes a derived table, or makes it again. One with a recipe takes two jobs, since that reads rows which are committed. */
export async function derive(run: Run, edges: DeriveEdges, making: Making): Promise<ImportResult | HandOver> {
  const { job, tx } = run;
  const { tableId, name } = making;
  const staged = job.input.staged ?? (await stageResult(run, edges, making));
  const table = name === undefined ? await loadTable(tx, tableId) : undefined;
  const isKept = await firstRow(tx, 'SELECT FROM versions WHERE id = $1', [staged.versionId]);
  if (table && (table.revision !== staged.revisions[tableId] || !isKept)) throw overtaken();
  if (table?.stepCount && !job.input.staged) return new HandOver(job.kind, { ...job.input, making, staged });

  const rows = await loadVersion(tx, staged.versionId);
  const { version, notes } = table?.stepCount
    ? await replayRecipe(run, edges, table, rows)
    : { version: rows, notes: [] };
  const isStale = await haveInputsChanged(tx, tableId, staged);
  if (table) {
    const locked = await lockTable(tx, tableId);
    if (locked.revision !== table.revision) throw overtaken();
    await lockDerivations(tx, job.sourceId);
    await perform(tx, locked, { kind: 'version', before: locked.version.id, after: version.id }, 'after');
    await trashUnusedVersions(tx, tableId);
  } else
    await addTables(tx, { sourceId: job.sourceId, jobId: job.id }, [
      { id: tableId, label: name ?? '', description: null, version },
    ]);
  await record(
    run,
    making,
    { ...staged, report: { ...staged.report, notes: [...notes, ...staged.report.notes] } },
    isStale || staged.taught !== (await taughtIn(tx, job.sourceId)),
  );
  if (job.kind === 'derive') await spreadMarks(tx, job.sourceId);
  return { tableIds: [tableId] };
}

/** Waits for a change that is under way, which could not yet know of this table. */
async function haveInputsChanged(tx: Transaction, tableId: string, { revisions }: StagedResult): Promise<boolean> {
  const ids = Object.keys(revisions).filter((id) => id !== tableId);
  const now = await allRows<{ id: string; revision: number }>(
    tx,
    'SELECT id, revision FROM tables WHERE id = ANY ($1) ORDER BY id FOR SHARE',
    [ids],
  );
  const stale = await firstRow(tx, 'SELECT FROM derivations WHERE table_id = ANY ($1) AND is_stale', [ids]);
  return now.length < ids.length || now.some(({ id, revision }) => revisions[id] !== revision) || stale !== undefined;
}

async function record(
  { job, tx }: Run,
  { tableId, definition, quota }: Making,
  { sql, revisions, report }: StagedResult,
  isStale: boolean,
): Promise<void> {
  // A rename may have rewritten the user's own SQL while it ran.
  const kept = job.kind === 'refresh' && !definition ? 'derivations.sql' : 'excluded.sql';
  await tx.query(
    `INSERT INTO derivations (table_id, source_id, definition, sql, inputs, is_stale, report, quota)
     VALUES ($1, $2, $3, $4, array_remove($5::uuid[], $1),
       -- Asked again under the lock, since a change further up may have committed while it was awaited.
       $6 OR EXISTS (SELECT FROM derivations WHERE table_id = ANY ($5) AND table_id <> $1 AND is_stale), $7, $8)
     ON CONFLICT (table_id) DO UPDATE SET (definition, sql, inputs, is_stale, report, quota, error, made_at) =
       (excluded.definition, ${kept}, excluded.inputs, excluded.is_stale, excluded.report, excluded.quota, NULL, now())`,
    [tableId, job.sourceId, definition, sql, Object.keys(revisions), isStale, report, quota],
  );
}

/** Does one thing that is due in a source: a stale table whose inputs are not, or else a profile. Its end queues the next. */
export async function refreshNext(run: JobRun<'refresh'>, edges: DeriveEdges): Promise<object> {
  const { job, tx } = run;
  const making =
    job.input.making ??
    (await firstRow<Making>(
      tx,
      `SELECT table_id AS "tableId", definition, sql, quota::float8 FROM derivations d WHERE source_id = $1 AND is_stale
       ORDER BY EXISTS (SELECT FROM derivations input WHERE input.table_id = ANY (d.inputs) AND input.is_stale), made_at LIMIT 1`,
      [job.sourceId],
    ));
  if (!making) return profileNext(run, edges);

  const state = async (): Promise<string> =>
    (await listTables(tx, job.sourceId)).map(({ id, name, revision }) => `${id} ${name} ${revision}`).join() +
    (await taughtIn(tx, job.sourceId));
  const before = await state();
  await tx.query('SAVEPOINT refresh');
  try {
    return await derive(run, edges, making);
  } catch (error) {
    if (!(error instanceof AppError || isCutOff(error))) throw error;
    await tx.query('ROLLBACK TO refresh');
    await lockDerivations(tx, job.sourceId);
    // A failure that a change meanwhile may have caused, or mended, is tried again.
    const isPassing = !(error instanceof AppError) || error.status === 409 || before !== (await state());
    if (isPassing) return {};
    await tx.query('UPDATE derivations SET is_stale = false, error = $2 WHERE table_id = $1', [
      making.tableId,
      JSON.stringify(error),
    ]);
    await outdateDependents(tx, { id: making.tableId, sourceId: job.sourceId });
    return {};
  }
}

function profileNext({ job, tx }: Run, { db }: DeriveEdges): Promise<object> {
  return inSnapshot(db, async (snapshot) => {
    const table = (await listTables(snapshot, job.sourceId)).find(
      ({ derived, profileStatus }) => derived && profileStatus !== 'fresh',
    );
    if (table) await publishProfile(tx, table, await computeProfile(snapshot, table));
    return {};
  });
}
