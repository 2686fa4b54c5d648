import type { Edit } from '../../../shared/tables/events.ts';
import type { Lineage } from '../../../shared/tables/lineage.ts';
import type { Origin, Round, Segment } from '../../../shared/tables/origin.ts';
import type { Row, StoredColumn, Version } from '../../../shared/tables/version.ts';
import type { Assumptions } from '../assumptions.ts';
import type { PlacedStep, RunSettings } from '../recipe-run.ts';
import { RecipeRun, workColumns } from '../recipe-run.ts';
import type { Pipeline } from '../run-pipeline.ts';
import { asStored } from '../table-origin.ts';
import type { Sink, Stage, WorkColumn } from '../work.ts';
import { inTurn, passThrough } from '../work.ts';
import { align, allowFor, settleTypes, storedAs } from './between-rounds.ts';
import { intake, watchIntake } from './intake.ts';
import { redoEdits } from './redo-edits.ts';
import type { Restated } from './restate-steps.ts';
import { restateSteps } from './restate-steps.ts';
// Lays out a table's whole making as one pipeline: its files, read their way, through its cleanings and edits in turn.

export interface Replay {
  lineage: Lineage;
  origin: Origin;
  /** The table's, as it is now. */
  columns: StoredColumn[];
  settings: RunSettings;
  /** All of the origin's segments or, if `settings.earlier` stands for the others, only the new one. */
  inputs: { segment: Segment; version: Version }[];
  edits: readonly Edit[];
  /** Whose cells are reported on. */
  newSegment: Segment | null;
}

export interface ReplayPipeline extends Pipeline {
  rounds: Round[];
}

export function layOutReplay(replay: Replay, assumptions: Assumptions): ReplayPipeline {
  const { lineage, origin, settings } = replay;
  const { steps } = lineage;
  const run = new RecipeRun(steps.length, settings, assumptions);
  const finished = origin.segments[0]?.finished;
  const restated = finished && restateSteps(steps.slice(0, finished.steps), lineage.columns, finished.columns);

  let columns = fileColumns(lineage);
  const entries = new Map<Segment, (first: Sink) => (row: Row) => void>();
  for (const input of replay.inputs) {
    if (!input.segment.finished) entries.set(input.segment, fileEntry(run, replay, input, columns));
  }

  const stages: Stage[] = [];
  const ends: (() => void)[] = [];
  const rounds: Round[] = [];
  const all = [...origin.rounds, { firstStep: steps.length, columns: replay.columns }];
  for (const [index, round] of all.entries()) {
    align(columns, round.columns);
    if (settings.earlier) allowFor(columns, round.columns);
    if (finished?.steps === round.firstStep) {
      allowFor(columns, finished.columns);
      stages.push(joinFinished(run, replay, columns, entries));
      stages.push(run.chain(again(restated, finished.lastRowId), columns));
    }
    const edits = replay.edits.filter(({ afterSteps }) => afterSteps === round.firstStep);
    const { stage, end } = redoEdits(edits, columns);
    stages.push(stage);
    ends.push(end);
    if (edits.length > 0) allowForEdits(edits, columns, round);

    const next = all[index + 1];
    if (!next) break;
    const settled = settleTypes(run, columns, round);
    columns = settled.columns;
    rounds.push({ ...round, columns: settled.stored });
    const placed = [...steps.entries()].slice(round.firstStep, next.firstStep);
    stages.push(
      settled.stage,
      run.begin(round, columns),
      run.chain(
        placed.map(([place, step]) => ({ step, index: place, place })),
        columns,
      ),
    );
  }

  for (const column of columns) column.isRewritten = true;
  const first = inTurn(stages)(run.collect(columns));
  return {
    run,
    rounds,
    inputs: replay.inputs.map(({ segment, version }) => ({
      version,
      push: entries.get(segment)?.(first) ?? (() => {}),
    })),
    end() {
      for (const end of ends) end();
    },
  };
}

function fileColumns({ columns }: Lineage): WorkColumn[] {
  return workColumns(columns.map(asStored)).map((column, position) => ({
    ...column,
    isRewritten: column.family !== null,
    ...(column.family === 'number' && !columns[position]?.open && { hasPlainNumbers: true }),
  }));
}

/** A file's total adds up that file alone, so it is sought before its rows join the others. */
function fileEntry(
  run: RecipeRun,
  { lineage, settings, newSegment }: Replay,
  { segment, version }: Replay['inputs'][number],
  columns: WorkColumn[],
): (first: Sink) => (row: Row) => void {
  const read = intake(segment, version, columns, settings.locale.timeZone);
  const index = lineage.steps.findIndex(({ kind }) => kind === 'dropTotals');
  const totals: PlacedStep = { step: { kind: 'dropTotals', enabled: true }, index, place: segment.versionId };
  const stage = inTurn([
    run.chain(segment.dropsTotals ? [totals] : [], columns),
    segment === newSegment ? watchIntake(run, lineage.files.length - 1, columns) : passThrough,
  ]);
  return (first) => read(stage(first));
}

/** The place at which a finished segment's rows come in. */
function joinFinished(
  run: RecipeRun,
  { inputs, settings, newSegment }: Replay,
  columns: WorkColumn[],
  entries: Map<Segment, (first: Sink) => (row: Row) => void>,
): Stage {
  const input = inputs.find(({ segment }) => segment.finished);
  if (!input) return passThrough;
  const read = intake(input.segment, input.version, columns, settings.locale.timeZone);
  const watch = input.segment === newSegment ? watchIntake(run, 0, columns) : passThrough;
  return (next) => {
    entries.set(input.segment, () => read(watch(next)));
    return next;
  };
}

function again(restated: Restated | undefined, finishedUpTo: number): PlacedStep[] {
  return [...(restated?.steps ?? [])].map(([index, step]) => ({ step, index, place: `${index} again`, finishedUpTo }));
}

/** Correcting a cell by hand does not give its column a type: a cleaning does. */
function allowForEdits(edits: readonly Edit[], columns: readonly WorkColumn[], round: Round): void {
  const edited = new Set(edits.flatMap((edit) => (edit.kind === 'cell' ? edit.columnId : [])));
  for (const column of columns) {
    column.isRewritten = true;
    if (edited.has(column.id) && storedAs(column, round.columns).type === 'text') column.hasMisfit = true;
  }
}
