import type { TableProfile } from '../../../shared/contracts/profile.ts';
import { LARGE_TABLE_BYTES } from '../../../shared/jobs/job.ts';
import { ProvedLarge } from '../../../shared/jobs/run-job.ts';
import type { ProfileSketch } from '../../../shared/profile/table-profiler.ts';
import { TableProfiler } from '../../../shared/profile/table-profiler.ts';
import { loadEdits } from '../../../shared/tables/events.ts';
import { totalIdsOf } from '../../../shared/tables/hidden-totals.ts';
import type { Lineage } from '../../../shared/tables/lineage.ts';
import type { IdRange, Round } from '../../../shared/tables/origin.ts';
import { differingIds, MAX_PATCH_ROWS, shrinkToPatch } from '../../../shared/tables/patch.ts';
import { dropPhysical } from '../../../shared/tables/physical.ts';
import { readVersion } from '../../../shared/tables/read-version.ts';
import type { StoredSketch } from '../../../shared/tables/sketches.ts';
import { loadSketches, readSketch, writeSketch } from '../../../shared/tables/sketches.ts';
import { computeProfile } from '../../../shared/tables/stored-profile.ts';
import { loadVersion } from '../../../shared/tables/table-record.ts';
import type { StoredColumn, Version } from '../../../shared/tables/version.ts';
import type { WrittenRows } from '../../../shared/tables/write-rows.ts';
import { writeRows } from '../../../shared/tables/write-rows.ts';
import { addVersion, writeVersion } from '../../../shared/tables/write-version.ts';
import type { Locale } from '../../../shared/values/locale.ts';
import { Assumptions } from '../assumptions.ts';
import type { Saved } from '../memory.ts';
import { NOTHING_EARLIER, recall } from '../memory.ts';
import type { RecipeRun } from '../recipe-run.ts';
import type { Passes, Pipeline } from '../run-pipeline.ts';
import { rehearse, storeRemovals } from '../run-pipeline.ts';
import type { MergeJob, MergePlan } from './plan.ts';
import { replayOf } from './plan.ts';
import type { Replay } from './replay.ts';
import { layOutReplay } from './replay.ts';
export interface Merged {
  candidate: Version;
  run: RecipeRun;
  /** The ids in which it differs from the table, where they are known. */
  changed: IdRange[] | null;
}

/** Stores what the table would become: from the new rows alone where they cannot affect the others, or else from all. */
export async function writeMerged(job: MergeJob, plan: MergePlan): Promise<Merged> {
  const merged = (await fromNewRows(job, plan)) ?? (await fromAllRows(job, plan));
  await storeRemovals(job.tx, merged.candidate, merged.run.removals);
  return merged;
}

const shapeOf = (columns: readonly StoredColumn[]): string => columns.map(({ id, type }) => `${id} ${type}`).join();

function stored({ lineage, origin }: MergePlan, rounds: Round[], totalIds: number[]): Lineage {
  return { ...lineage, totalIds, origin: lineage.steps.length > 0 ? { ...origin, rounds } : undefined };
}

/** A patch changes the table's own rows, which is no good once a recipe is to be replayed from them. */
function mayPatch({ table }: MergeJob, { mode, lineage, origin }: MergePlan): boolean {
  return mode !== 'replace' && (lineage.steps.length === 0 || origin.segments[0]?.versionId !== table.version.id);
}

async function passesOver(job: MergeJob, replay: Replay): Promise<Passes & { rounds(): Round[] }> {
  let rounds: Round[] = [];
  const layOut = (assumptions: Assumptions): Pipeline => {
    const pipeline = layOutReplay(replay, assumptions);
    rounds = pipeline.rounds;
    return pipeline;
  };
  const atFirst = new Assumptions(replay.settings.earlier?.assumed);
  return { ...(await rehearse(job, replay.settings.locale, layOut, atFirst)), rounds: () => rounds };
}

async function fromNewRows(job: MergeJob, plan: MergePlan): Promise<Merged | null> {
  const { tx, table } = job;
  const { arrival, lineage, origin } = plan;
  if (!arrival || plan.rereads || !mayPatch(job, plan) || arrival.version.rowCount > MAX_PATCH_ROWS) return null;
  const sketches = await loadSketches(tx, table.version.id);
  const sketch = await readSketch<Saved>(tx, sketches.recipe);
  if (!sketch && lineage.steps.length > 0) return null;

  const earlier = sketch ? recall(sketch) : NOTHING_EARLIER;
  const replay = replayOf(job, plan, [arrival]);
  const passes = await passesOver(job, {
    ...replay,
    settings: { ...replay.settings, earlier, otherRows: table.version.rowCount },
  });
  if (passes.run().memory.needsAllRows) return null;
  const written = await writeRows(tx, passes.first);
  const run = passes.run();
  const shapes = (rounds: Round[], last: StoredColumn[]): string =>
    [...rounds.map(({ columns }) => columns), last].map(shapeOf).join(';');
  const keepsTypes = shapes(passes.rounds(), written.columns) === shapes(origin.rounds, table.version.columns);
  if (!keepsTypes || !run.memory.leavesEarlierRows || written.rowCount > MAX_PATCH_ROWS) {
    await dropPhysical(tx, written.id);
    return null;
  }

  const {
    profile,
    patch,
    sketch: profiled,
  } = await profileFurther(job, written, replay.settings.locale, sketches.profile);
  const recipe = sketch ? await writeSketch(tx, table.id, run.memory.save(earlier), sketches.recipe) : undefined;
  const totalIds = [...(await totalIdsOf(tx, table.version)), ...run.totalIds];
  const candidate = await addVersion(
    tx,
    table.id,
    { ...written, rowCount: profile.rowCount },
    { lineage: stored(plan, passes.rounds(), totalIds), profile, patch, sketches: { profile: profiled, recipe } },
  );
  return { candidate, run, changed: patch };
}

/** Goes on with the table's profile through rows that follow its own. */
async function profileFurther(
  { tx, snapshot, table }: MergeJob,
  written: WrittenRows,
  locale: Locale,
  stored: StoredSketch | undefined,
): Promise<{ profile: TableProfile; sketch: StoredSketch; patch: IdRange[] }> {
  let soFar = stored;
  let earlier = await readSketch<ProfileSketch['head']>(tx, soFar);
  if (!earlier) {
    earlier = (await computeProfile(snapshot, table)).sketch;
    soFar = await writeSketch(tx, table.id, earlier);
  }
  const profiler = new TableProfiler(written.columns, locale, earlier);
  const patch: IdRange[] = [];
  for await (const batch of readVersion(tx, written)) {
    for (const { id, cells } of batch) {
      profiler.add(cells);
      const last = patch.at(-1);
      if (last?.[1] === id - 1) last[1] = id;
      else patch.push([id, id]);
    }
  }
  const { profile, sketch } = profiler.finishWithSketch();
  return { profile, patch, sketch: await writeSketch(tx, table.id, sketch, soFar) };
}

async function fromAllRows(job: MergeJob, plan: MergePlan): Promise<Merged> {
  const { tx, snapshot, table } = job;
  const { lineage, origin } = plan;
  const inputs: Replay['inputs'] = [];
  for (const segment of origin.segments)
    inputs.push({ segment, version: await loadVersion(snapshot, segment.versionId) });
  if (!job.isLarge && inputs.reduce((bytes, { version }) => bytes + version.bytes, 0) > LARGE_TABLE_BYTES)
    throw new ProvedLarge();
  const passes = await passesOver(job, {
    ...replayOf(job, plan, inputs),
    edits: await loadEdits(snapshot, table.id, origin.since),
  });
  const candidate = await writeVersion(tx, table.id, passes.first, async () => ({
    lineage: stored(plan, passes.rounds(), passes.run().totalIds),
    sketches: lineage.steps.length > 0 ? { recipe: await writeSketch(tx, table.id, passes.run().memory.save()) } : {},
  }));

  const isComparable = plan.mode !== 'replace' && shapeOf(candidate.columns) === shapeOf(table.version.columns);
  const changed = isComparable ? await differingIds(tx, table.version, candidate) : null;
  if (changed && mayPatch(job, plan)) await shrinkToPatch(tx, candidate, changed);
  return { candidate, run: passes.run(), changed };
}
