import type { Impact } from '../../shared/contracts/cleanings.ts';
import type { TableProfile } from '../../shared/contracts/profile.ts';
import type { Recipe } from '../../shared/contracts/recipes.ts';
import type { Database } from '../../shared/db/pool.ts';
import { inSnapshot, inTransaction } from '../../shared/db/transaction.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import { loadCleaning } from '../../shared/recipes/cleaning-record.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { dropUnusedVersions } from '../../shared/tables/drop-unused-versions.ts';
import { computeProfile, loadProfile, publishProfile } from '../../shared/tables/stored-profile.ts';
import { loadTable, lockTable, type TableRecord } from '../../shared/tables/table-record.ts';
import type { Assumptions } from './assumptions.ts';
import { summarise } from './impact.ts';
import { buildPreset } from './presets.ts';
import { RecipeRun, workColumns, workRow } from './recipe-run.ts';
import { type CandidateJob, type Pipeline, writeCandidate } from './write-candidate.ts';

/** Cleans a copy of the whole table, read from one snapshot. Applying only has to point the table at that copy. */
export async function dryRun(
  { job, tx, reportProgress }: JobRun<'preview'>,
  db: Database,
  limits: FileLimits,
): Promise<Impact> {
  const cleaning = await loadCleaning(tx, job.input.cleaningId);
  const impact = await inSnapshot(db, async (snapshot) => {
    const table = await loadTable(snapshot, cleaning.tableId);
    const candidateJob = { tx, snapshot, table, reportProgress };
    const before = await freshProfile(db, candidateJob);
    const recipe = cleaning.recipe ?? buildPreset(cleaning.preset ?? 'standard', before);
    const { candidate, run } = await writeCandidate(candidateJob, (assumptions) =>
      layOut(recipe, table, limits, assumptions),
    );
    const summary = summarise(run, table.version, before, await loadProfile(tx, { ...table, version: candidate }));
    await tx.query(
      `UPDATE cleanings SET recipe = $2, impact = $3, base_revision = $4, candidate_id = $5, previewed_at = clock_timestamp()
       WHERE id = $1`,
      [cleaning.id, recipe, summary, table.revision, candidate.id],
    );
    return summary;
  });
  await lockTable(tx, cleaning.tableId);
  await dropUnusedVersions(tx, cleaning.tableId);
  return impact;
}

async function freshProfile(db: Database, { snapshot, table }: CandidateJob): Promise<TableProfile> {
  if (table.profileStatus === 'fresh') return loadProfile(snapshot, table);
  const profile = await computeProfile(snapshot, table);
  // On its own, so that the table is not held while the dry run goes on.
  await inTransaction(db, (tx) => publishProfile(tx, table, profile));
  return profile;
}

function layOut({ steps }: Recipe, table: TableRecord, limits: FileLimits, assumptions: Assumptions): Pipeline {
  const { version } = table;
  const run = new RecipeRun(steps.length, { ...table, limits, expectedRows: version.rowCount }, assumptions);
  const columns = workColumns(version.columns);
  const stage = run.chain(steps.entries(), columns);
  const sink = stage(run.collect(columns));
  return { run, inputs: [{ version, push: (row) => sink(workRow(row, false)) }] };
}
