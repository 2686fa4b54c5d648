// What a step sees of the table while a recipe runs.
import type { Removal } from '../../shared/contracts/cleanings.ts';
import type { Step, StepOf } from '../../shared/contracts/recipes.ts';
import type { Cell } from '../../shared/contracts/tables.ts';
import type { Keyed } from '../../shared/contracts/words/say.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { LoadedFile } from '../../shared/tables/lineage.ts';
import { claimName } from '../../shared/tables/names.ts';
import type { StoredColumn } from '../../shared/tables/version.ts';
import type { ExactSum } from '../../shared/values/exact-sum.ts';
import type { Family } from '../../shared/values/families.ts';
import type { Locale } from '../../shared/values/locale.ts';
import type { RowIndex } from './steps/row-index.ts';

export interface WorkColumn extends StoredColumn {
  /** Where its cell is in a row. Slots are only ever added, so reshaping the columns moves no cell. */
  slot: number;
  /** What it becomes if every value fits. Until then, `type` is what it was read as. */
  family: Family | null;
  /** Whether a step wrote to it, so that its values must be checked against its family. */
  isRewritten: boolean;
  /** Rows that this pass does not see have kept it text. */
  hasMisfit?: boolean;
  /** Asked after the last row, of a column that stays text. */
  findDoubtfulMarks?(): StoredColumn['doubtfulMarks'];
  /** The sum of the values that a step could read as numbers, before any row was removed. */
  sumAsRead?: ExactSum;
}

export interface WorkRow {
  id: number;
  cells: Cell[];
  /** Its cells as they were read, by slot. */
  original: readonly Cell[];
  /** By slot, the values that a conversion could not read. */
  unread: Map<number, string> | null;
  /** A step's index for each cell that it changed. */
  changedBy: number[];
  /** As in `Row`, by slot. */
  plain: number;
  /** It was a total when a cleaning began. */
  isTotal: boolean;
}

export type Sink = (row: WorkRow) => void;

/** Takes the rest of the pipeline, and returns the way into this stage. */
export type Stage = (next: Sink) => Sink;

export interface StepContext {
  locale: Locale;

  /** As they are at this step, in order. */
  columns: WorkColumn[];
  column(name: string): WorkColumn;
  /** `from` are those whose values it will hold, or be worked out from. */
  addColumn(label: string, position: number, from: readonly WorkColumn[]): WorkColumn;
  /** After a pivot, a column that is not there is one that no row has a value for. It is then added, empty. */
  allowAbsentColumns(like: Partial<WorkColumn>): void;
  absentColumn(label: string): WorkColumn | undefined;
  /** The table's files, of which there is at least one, and the index of the one that a row came from. */
  files: readonly LoadedFile[];
  fileOf(row: WorkRow): number;
  originOf(row: WorkRow): Pick<LoadedFile, 'fileName' | 'sheet'>;
  /** The first of the ids that this step, an unpivot, gives to the rows that `row` becomes. */
  firstIdFor(row: WorkRow): number;
  /** Set for a step that only compares new rows with those up to this id, which have been through the recipe. */
  finishedUpTo?: number;
  /** For what decides how rows are treated. If new rows change it, the earlier ones are cleaned again. */
  assume<Value>(key: string, atFirst: Value, learn: () => Value): Value;
  /** For what only concerns the rows of this pass. */
  assumeForNow<Value>(key: string, atFirst: Value, learn: () => Value): Value;
  /** Returns `state`, brought to where the table's earlier rows left it if this pass has only new ones. */
  remember<State extends object>(key: string, state: State): State;
  /** Likewise for the keys of rows. */
  rememberKeys(): RowIndex;
  /** Says that the result for earlier rows may depend on new ones. */
  needAllRows(): void;
  /** `word` is asked after the last row, for something that the user should know about a file. */
  notice(file: number, word: () => Keyed | null): void;
  write(row: WorkRow, column: WorkColumn, cell: Cell): void;
  remove(row: WorkRow, reason: Removal['reason'], duplicateOf?: number): void;
  refuse(reason: Keyed): never;
}

export type StepHandler<Kind extends Step['kind']> = (step: StepOf<Kind>, context: StepContext) => Stage;

const { charCodeAt } = String.prototype;

export const passThrough: Stage = (next) => next;

export function inTurn(stages: readonly Stage[]): Stage {
  return (last) => stages.reduceRight((next, stage) => stage(next), last);
}

export function cellOf(row: WorkRow, column: WorkColumn): Cell {
  return row.cells[column.slot] ?? null;
}

/** A stage that rewrites the non-empty cells of some columns, each with its own function. */
export function rewriteCells(
  context: StepContext,
  columns: readonly WorkColumn[],
  rewriterFor: (column: WorkColumn) => (text: string, row: WorkRow) => Cell,
  /** For a step that leaves a plain cell as it is, unless it starts with one of these characters. */
  plainUnless?: string,
): Stage {
  const targets = columns.map((column) => ({ column, slot: column.slot, rewrite: rewriterFor(column) }));
  for (const column of columns) column.isRewritten = true;
  const isTelling = new Uint8Array(128);
  for (const char of plainUnless ?? '') isTelling[char.charCodeAt(0)] = 1;
  const mayPass = plainUnless === undefined ? 0 : -1;
  return (next) => (row) => {
    const { cells } = row;
    for (let index = 0; index < targets.length; index++) {
      const { column, slot, rewrite } = targets[index] as (typeof targets)[number];
      const text = cells[slot];
      if (text === null || text === undefined) continue;
      if (slot < 31 && (row.plain & mayPass & (1 << slot)) !== 0 && isTelling[charCodeAt.call(text, 0)] === 0) continue;
      const cell = rewrite(text, row);
      if (cell !== text) context.write(row, column, cell);
    }
    next(row);
  };
}

export function columnsNamed(context: StepContext, names: readonly string[]): WorkColumn[] {
  return [...new Set(names)].map((name) => context.column(name));
}

/** Typed columns have no spaces, width or case to tidy. */
export function textColumnsNamed(context: StepContext, names: readonly string[]): WorkColumn[] {
  return columnsNamed(context, names).filter(({ type }) => type === 'text');
}

/** For a name that the user chose, which must not turn into another unseen. */
export function addNamedColumn(
  context: StepContext,
  label: string,
  position: number,
  from: readonly WorkColumn[],
): WorkColumn {
  const name = claimName(label, 'column', new Set());
  if (context.columns.some((column) => column.name === name)) context.refuse(say('step.nameTaken', { column: name }));
  return context.addColumn(label, position, from);
}
