import type { Impact, Removal } from '../../shared/contracts/cleanings.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import type { Step } from '../../shared/contracts/recipes.ts';
import type { Keyed } from '../../shared/contracts/words/say.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { MAX_TOTAL_IDS } from '../../shared/tables/hidden-totals.ts';
import type { LoadedFile } from '../../shared/tables/lineage.ts';
import { claimName } from '../../shared/tables/names.ts';
import type { IdBlock, Round } from '../../shared/tables/origin.ts';
import type { Row, StoredColumn } from '../../shared/tables/version.ts';
import { FAMILY_BY_TYPE } from '../../shared/values/families.ts';
import type { Locale } from '../../shared/values/locale.ts';
import type { Assumptions } from './assumptions.ts';
import { ColumnOutcome } from './final-types.ts';
import type { Earlier } from './memory.ts';
import { Memory, NOTHING_EARLIER } from './memory.ts';
import { fileFinder, firstIdIn, sheetFinder } from './row-ids.ts';
import { stageFor } from './steps/index.ts';
import { markTotals } from './steps/totals.ts';
import type { Sink, Stage, StepContext, WorkColumn, WorkRow } from './work.ts';
import { inTurn, passThrough } from './work.ts';

export interface RunSettings {
  locale: Locale;
  limits: Pick<FileLimits, 'rows' | 'columns'>;
  /** An upper bound for the rows that will arrive, before any unpivot. */
  expectedRows: number;
  /** Rows of the table that this pass does not see. */
  otherRows?: number;
  /** Ids above this are those of rows that a step made. */
  lastRowId: number;
  lastColumnId: number;
  /** Rows up to this id were in the table before, so what the recipe does to them is no news. */
  reportsAfter?: number;
  files: readonly LoadedFile[];
  blocks: readonly IdBlock[];
  earlier?: Earlier;
}

export interface PlacedStep {
  step: Step;
  /** In the recipe that the user sees, for its counts. */
  index: number;
  /** In the table's whole recipe, or a name for a step that is no part of it. What it remembers goes by this. */
  place: number | string;
  finishedUpTo?: number;
}

/** Side by side, since there may be millions. */
export interface Removals {
  rowIds: number[];
  reasons: Removal['reason'][];
  duplicateOf: number[];
}

export function workColumns(columns: readonly StoredColumn[]): WorkColumn[] {
  return columns.map((column, slot) => ({ ...column, slot, family: FAMILY_BY_TYPE[column.type], isRewritten: false }));
}

export function workRow({ id, cells, plain = 0 }: Row, isTotal = false): WorkRow {
  return { id, cells: cells.slice(), original: cells, unread: null, changedBy: [], plain, isTotal };
}

/** One pass of a recipe over a table's rows, with no I/O: steps are chained, rows pushed in, and results taken out. */
export class RecipeRun {
  readonly steps: Impact['steps'];
  readonly removals: Removals = { rowIds: [], reasons: [], duplicateOf: [] };
  readonly memory: Memory;
  readonly assumptions: Assumptions;
  outcomes: ColumnOutcome[] = [];
  /** Of the rows that have come out, those that are marked as totals. */
  readonly totalIds: number[] = [];
  /** Rows that a step made, as unpivot does. */
  addedRows = 0;
  private readonly settings: RunSettings;
  private readonly reportsAfter: number;
  private readonly fileOf: (rowId: number) => number;
  private readonly wordings: { file: number; word: () => Keyed | null }[] = [];
  private finished: Row[] = [];
  private readonly originOf: (rowId: number) => Pick<LoadedFile, 'fileName' | 'sheet'>;
  /** What the columns of the last pivot are like. */
  private spread: Partial<WorkColumn> | undefined;
  private outputRows = 0;
  private usedSlots = 0;
  private lastColumnId: number;

  constructor(stepCount: number, settings: RunSettings, assumptions: Assumptions) {
    this.steps = Array.from({ length: stepCount }, () => ({ changedCells: 0, removedRows: 0 }));
    this.settings = settings;
    this.assumptions = assumptions;
    this.memory = new Memory(settings.earlier ?? NOTHING_EARLIER);
    this.reportsAfter = settings.reportsAfter ?? 0;
    this.fileOf = fileFinder(settings.files, settings.blocks);
    this.originOf = sheetFinder(settings.files, settings.blocks);
    this.lastColumnId = settings.lastColumnId;
  }

  /** Chains steps, and leaves `columns` as the last one does. */
  chain(steps: readonly PlacedStep[], columns: WorkColumn[]): Stage {
    this.usedSlots = Math.max(this.usedSlots, ...columns.map(({ slot }) => slot + 1));
    return inTurn(steps.map((placed) => stageFor(placed.step, this.context(placed, columns))));
  }

  /** What a cleaning does before its first step. */
  begin({ firstStep, marksTotals }: Round, columns: WorkColumn[]): Stage {
    const step = { kind: 'dropTotals', enabled: true } as const;
    return marksTotals
      ? markTotals(this.context({ step, index: -1, place: `before ${firstStep}` }, columns))
      : passThrough;
  }

  /** The end of the pipeline, for the columns that come out of it. */
  collect(columns: readonly WorkColumn[]): Sink {
    const { limits, otherRows = 0, lastRowId } = this.settings;
    this.outcomes = columns.map((column) => new ColumnOutcome(column, this.assumptions));
    return (row) => {
      if (++this.outputRows + otherRows > limits.rows) {
        throw new AppError('TOO_LARGE', say('recipe.manyRows', { limit: limits.rows }));
      }
      const isCounted = row.id > this.reportsAfter;
      if (row.id > lastRowId) this.addedRows++;
      if (row.isTotal && this.totalIds.length < MAX_TOTAL_IDS) this.totalIds.push(row.id);
      if (isCounted) for (const index of row.changedBy) this.count(index, 'changedCells');
      this.finished.push({ id: row.id, cells: this.outcomes.map((outcome) => outcome.finish(row, isCounted)) });
    };
  }

  /** The rows finished since the last call; none once a type has proved wrong, since they could not be stored. */
  take(): Row[] {
    const rows = this.finished;
    this.finished = [];
    return this.outcomes.every(({ isHolding }) => isHolding) ? rows : [];
  }

  notice(file: number, word: () => Keyed | null): void {
    this.wordings.push({ file, word });
  }

  /** What the user should know about the files from `firstFile` on. */
  notices(firstFile = 0): Keyed[] {
    const all = this.wordings.flatMap(({ file, word }) => (file >= firstFile && word()) || []);
    return [...new Map(all.map((notice) => [notice.message, notice])).values()];
  }

  private count(index: number, what: keyof Impact['steps'][number]): void {
    const counts = this.steps[index];
    if (counts) counts[what]++;
  }

  private context({ step, index, place, finishedUpTo }: PlacedStep, columns: WorkColumn[]): StepContext {
    const { memory, assumptions } = this;
    const { locale, limits, expectedRows, files } = this.settings;
    const blocks = this.settings.blocks.filter((block) => block.step === place);
    const refuse = (reason: Keyed): never => {
      throw new AppError('INVALID_RECIPE', say('recipe.stepRefused', { step: index + 1, kind: step.kind, reason }));
    };
    const absentColumn = (label: string): WorkColumn | undefined => {
      const like = this.spread;
      return like && Object.assign(context.addColumn(label, columns.length, []), like);
    };
    const context: StepContext = {
      absentColumn,
      allowAbsentColumns: (like) => {
        this.spread = like;
      },
      originOf: (row) => this.originOf(row.id),
      locale,
      columns,
      files,
      finishedUpTo,
      refuse,
      column: (name) =>
        columns.find((column) => column.name === name) ??
        absentColumn(name) ??
        refuse(say('step.noColumn', { column: name })),
      addColumn: (header, position, from) => {
        if (columns.length >= limits.columns) refuse(say('step.manyColumns', { limit: limits.columns }));
        const name = claimName(header, 'column', new Set(columns.map((column) => column.name)));
        const column: WorkColumn = {
          id: ++this.lastColumnId,
          name,
          header,
          type: 'text',
          slot: this.usedSlots++,
          family: null,
          isRewritten: true,
          madeFrom: [
            ...new Set(
              from.flatMap(({ id, madeFrom = [] }) => [id, ...madeFrom.filter((one) => typeof one === 'number')]),
            ),
          ],
        };
        columns.splice(position, 0, column);
        return column;
      },
      fileOf: (row) => this.fileOf(row.id),
      firstIdFor: (row) => firstIdIn(blocks, row.id),
      assume: (key, atFirst, learn) => {
        const value = assumptions.assume(`${place}: ${key}`, atFirst, learn);
        memory.assumed.set(`${place}: ${key}`, value);
        return value;
      },
      assumeForNow: (key, atFirst, learn) => assumptions.assume(`${place}: ${key}`, atFirst, learn),
      remember: (key, state) => memory.remember(`${place}: ${key}`, state),
      rememberKeys: () => memory.rememberKeys(String(place), expectedRows),
      needAllRows: () => {
        memory.needsAllRows = true;
      },
      notice: (file, word) => this.notice(file, word),
      write: (row, column, cell) => {
        row.cells[column.slot] = cell;
        row.changedBy.push(index);
        row.plain &= ~(1 << column.slot);
      },
      remove: (row, reason, duplicateOf = 0) => {
        if (Math.max(row.id, duplicateOf) <= this.reportsAfter) return;
        this.count(index, 'removedRows');
        this.removals.rowIds.push(row.id);
        this.removals.reasons.push(reason);
        this.removals.duplicateOf.push(duplicateOf);
      },
    };
    return context;
  }
}
