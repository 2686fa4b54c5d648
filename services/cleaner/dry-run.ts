import type { Impact } from '../../shared/contracts/cleanings.ts';
import type { Recipe } from '../../shared/contracts/recipes.ts';
import type { Database } from '../../shared/db/pool.ts';
import { inSnapshot } from '../../shared/db/transaction.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import type { CleaningRecord } from '../../shared/recipes/cleaning-record.ts';
import { buildPreset, leftoverSteps } from '../../shared/recipes/presets.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { loadLineage } from '../../shared/tables/lineage.ts';
import { loadProfile } from '../../shared/tables/stored-profile.ts';
import { loadTable, type TableRecord } from '../../shared/tables/table-record.ts';
import type { Assumptions } from './assumptions.ts';
import { summarise } from './impact.ts';
import { currentProfile, savePreview } from './preview.ts';
import { RecipeRun, workColumns, workRow } from './recipe-run.ts';
import { type Pipeline, writeCandidate } from './write-candidate.ts';

const MAX_ROUNDS = 3;

/** Cleans a copy of the whole table, read from one snapshot. Applying only has to point the table at that copy. */
export async function dryRun(
  { tx, reportProgress }: JobRun<'preview'>,
  db: Database,
  limits: FileLimits,
  cleaning: CleaningRecord,
): Promise<Impact> {
  const preview = await inSnapshot(db, async (snapshot) => {
    const table = await loadTable(snapshot, cleaning.tableId);
    const before = await currentProfile(snapshot, table);
    const lineage = await loadLineage(snapshot, table.version.id);
    const { preset } = cleaning;
    const recipe = cleaning.recipe ?? buildPreset(preset ?? 'standard', before);
    for (let round = 1; ; round++) {
      const { candidate, run } = await writeCandidate(
        { tx, snapshot, table, reportProgress },
        (assumptions) => layOut(recipe, table, limits, assumptions),
        { ...lineage, steps: [...lineage.steps, ...recipe.steps.filter(({ enabled }) => enabled)] },
      );
      const after = await loadProfile(tx, { ...table, version: candidate });
      const leftovers = preset && round < MAX_ROUNDS ? leftoverSteps(preset, recipe.steps, after) : [];
      if (leftovers.length === 0)
        return { table, before, recipe, candidate, impact: summarise(run, table.version, before, after) };
      recipe.steps.push(...leftovers);
    }
  });
  await savePreview(tx, cleaning.id, preview);
  return preview.impact;
}

function layOut({ steps }: Recipe, table: TableRecord, limits: FileLimits, assumptions: Assumptions): Pipeline {
  const { version } = table;
  const run = new RecipeRun(steps.length, { ...table, limits, expectedRows: version.rowCount }, assumptions);
  const columns = workColumns(version.columns);
  const stage = run.chain(steps.entries(), columns);
  const sink = stage(run.collect(columns));
  return { run, inputs: [{ version, push: (row) => sink(workRow(row)) }] };
}
