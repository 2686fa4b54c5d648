import type { Impact } from '../../shared/contracts/cleanings.ts';
import type { TableProfile } from '../../shared/contracts/profile.ts';
import type { Recipe, Step } from '../../shared/contracts/recipes.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { Database } from '../../shared/db/pool.ts';
import { inSnapshot } from '../../shared/db/transaction.ts';
import type { JobRun } from '../../shared/jobs/run-job.ts';
import type { CleaningRecord } from '../../shared/recipes/cleaning-record.ts';
import { buildPreset, leftoverSteps } from '../../shared/recipes/presets.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { hiddenTotalsIn } from '../../shared/tables/hidden-totals.ts';
import type { Lineage } from '../../shared/tables/lineage.ts';
import { loadLineage } from '../../shared/tables/lineage.ts';
import type { Round } from '../../shared/tables/origin.ts';
import { loadSketches, readHead, writeSketch } from '../../shared/tables/sketches.ts';
import { loadProfile } from '../../shared/tables/stored-profile.ts';
import { loadTable } from '../../shared/tables/table-record.ts';
import type { Version } from '../../shared/tables/version.ts';
import { writeVersion } from '../../shared/tables/write-version.ts';
import { summarise } from './impact.ts';
import type { Saved } from './memory.ts';
import { currentProfile, savePreview } from './preview.ts';
import type { PlacedStep } from './recipe-run.ts';
import { RecipeRun, workColumns, workRow } from './recipe-run.ts';
import { reserveIds } from './row-ids.ts';
import type { CleanerJob } from './run-pipeline.ts';
import { rehearse, storeRemovals } from './run-pipeline.ts';
import { mayHideTotals } from './steps/totals.ts';
import { originOf } from './table-origin.ts';
import { inTurn } from './work.ts';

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
    const { preset } = cleaning;
    const recipe = cleaning.recipe ?? buildPreset(preset ?? 'standard', before.profile);

    for (let round = 1; ; round++) {
      const { candidate, run } = await writeCleaned(
        { tx, snapshot, table, reportProgress },
        before.profile,
        recipe,
        limits,
      );
      const after = await loadProfile(tx, { ...table, version: candidate });
      const leftovers = preset && round < MAX_ROUNDS ? leftoverSteps(preset, recipe.steps, after) : [];
      if (leftovers.length === 0) {
        const impact = summarise(run, table.version, {
          inputRows: table.version.rowCount,
          before: before.profile,
          after,
        });
        const count = hiddenTotalsIn(after);
        const notices = [
          ...(count > hiddenTotalsIn(before.profile) ? [say('step.hidesTotals', { count })] : []),
          ...run.notices(),
        ];
        return { table, before, recipe, candidate, impact: { ...impact, notices } };
      }
      recipe.steps.push(...leftovers);
    }
  });
  await savePreview(tx, cleaning.id, preview);
  return preview.impact;
}

async function writeCleaned(
  job: CleanerJob,
  profile: TableProfile,
  recipe: Recipe,
  limits: FileLimits,
): Promise<{ candidate: Version; run: RecipeRun }> {
  const { tx, snapshot, table } = job;
  const { version } = table;
  const earlier = await loadLineage(snapshot, version.id);
  const placed = [...recipe.steps.entries()]
    .filter(([, { enabled }]) => enabled)
    .map(([index, step], count): PlacedStep => ({ step, index, place: earlier.steps.length + count }));
  const steps = placed.map(({ step }) => step);
  const marksTotals = profile.totalRows > 0 && steps.length > 0 && mayHideTotals(steps);
  const round: Round = { firstStep: earlier.steps.length, columns: version.columns, marksTotals };
  const lineage = await withSteps(job, earlier, round, steps);
  const totalIds = new Set(earlier.totalIds);
  const settings = {
    ...table,
    limits,
    expectedRows: version.rowCount,
    files: lineage.files,
    blocks: lineage.origin?.blocks ?? [],
  };

  const passes = await rehearse(job, table.locale, (assumptions) => {
    const run = new RecipeRun(recipe.steps.length, settings, assumptions);
    const columns = workColumns(version.columns);
    const sink = inTurn([run.begin(round, columns), run.chain(placed, columns)])(run.collect(columns));
    return { run, inputs: [{ version, push: (row) => sink(workRow(row, totalIds.has(row.id))) }] };
  });
  const candidate = await writeVersion(tx, table.id, passes.first, async () => {
    lineage.totalIds = passes.run().totalIds;
    const stored = (await loadSketches(snapshot, version.id)).recipe;
    const others = await readHead<Saved>(snapshot, stored);
    // Half a memory is none: the next append then runs the whole recipe, and leaves a whole one.
    if (!others && earlier.steps.length > 0) return { lineage };
    const sketch = passes.run().memory.save(others ?? undefined);
    return { lineage, sketches: { recipe: await writeSketch(tx, table.id, sketch, others ? stored : undefined) } };
  });
  await storeRemovals(tx, candidate, passes.run().removals);
  return { candidate, run: passes.run() };
}

async function withSteps(
  { snapshot, table }: CleanerJob,
  lineage: Lineage,
  round: Round,
  steps: Step[],
): Promise<Lineage> {
  if (steps.length === 0) return lineage;
  const origin = await originOf(snapshot, table, lineage);
  const { blocks, span } = reserveIds(steps, round.firstStep, [origin.firstRowId, table.lastRowId]);
  return {
    ...lineage,
    steps: [...lineage.steps, ...steps],
    lastRowId: span[1],
    origin: {
      ...origin,
      rounds: [...origin.rounds, round],
      blocks: [...origin.blocks, ...blocks],
      firstRowId: span[0],
    },
  };
}
