import type { TableProfile } from '../contracts/profile.ts';
import type { Cell, Column } from '../contracts/tables.ts';
import { decodeRows } from '../db/copy-text.ts';
import type { Sketch } from '../tables/sketches.ts';
import type { Locale, TextHints } from '../values/locale.ts';
import { restore } from '../values/restore.ts';
import { addedFacts } from './added-columns.ts';
import type { SavedColumn } from './column-profiler.ts';
import { ColumnProfiler } from './column-profiler.ts';
import { foldHashes } from './hashing.ts';
import { asKey, looksLikeIdentifier } from './identifiers.ts';
import { LeadingTotals } from './leading-totals.ts';
import { rankProblems } from './problems.ts';
import { RepeatCounter } from './repeat-counter.ts';
import { KIND, RowView } from './row-view.ts';
import { TotalRowFinder } from './total-rows.ts';

/** Values counted one by one, over all columns and in any one of them. These bound a profile's memory. */
const TALLY_BUDGET = 200_000;
const MAX_TALLY = 21_000;
const MAX_IDENTIFIERS = 2;

interface Identifier {
  index: number;
  name: string;
  values: RepeatCounter;
}

interface SavedTable {
  columns: SavedColumn[];
  identifiers: Omit<Identifier, 'values'>[] | undefined;
  repeats: Record<string, number>;
  fields: object;
}

export type ProfileSketch = Sketch<SavedTable>;

export interface Profiled {
  profile: TableProfile;
  /** Lets another profiler go on with further rows. */
  sketch: ProfileSketch;
}

/** Profiles a table in one pass over its rows, given in file order as PostgreSQL prints them. */
export class TableProfiler {
  private readonly columns: readonly Column[];
  private readonly profilers: ColumnProfiler[];
  private readonly rows = new RepeatCounter();
  private readonly cleanRows = new RepeatCounter(this.rows);
  private identifiers: Identifier[] | undefined;
  private readonly totals: TotalRowFinder;
  private readonly leading: LeadingTotals;
  private rowCount = 0;
  private totalRows = 0;
  private readonly row: RowView;
  private readonly origins: number[];

  constructor(columns: readonly (Column & TextHints)[], locale: Locale, earlier?: ProfileSketch | null) {
    const tallySize = Math.min(MAX_TALLY, Math.floor(TALLY_BUDGET / columns.length));
    this.columns = columns;
    this.origins = columns.flatMap(({ isOrigin }, index) => (isOrigin ? index : []));
    this.profilers = columns.map((column) => new ColumnProfiler(column, locale, tallySize));
    this.totals = new TotalRowFinder(columns.length);
    this.leading = new LeadingTotals(columns.length);
    this.row = new RowView(columns.length);
    if (earlier) this.load(earlier);
  }

  private counters(): [name: string, counter: RepeatCounter][] {
    return [
      ['rows', this.rows],
      ['clean rows', this.cleanRows],
      ...(this.identifiers ?? []).map(({ index, values }): [string, RepeatCounter] => [`column ${index}`, values]),
    ];
  }

  private load({ head, lists }: ProfileSketch): void {
    restore(this, head.fields);
    for (const [index, saved] of head.columns.entries()) this.profilers[index]?.load(saved);
    this.identifiers = head.identifiers?.map((identifier) => ({ ...identifier, values: new RepeatCounter() }));
    for (const [name, counter] of this.counters()) counter.load(lists[name] ?? [], head.repeats[name] ?? 0);
  }

  private save(): ProfileSketch {
    const { totals, leading, rowCount, totalRows } = this;
    return {
      head: {
        columns: this.profilers.map((profiler) => profiler.save()),
        identifiers: this.identifiers?.map(({ index, name }) => ({ index, name })),
        repeats: Object.fromEntries(this.counters().map(([name, counter]) => [name, counter.repeats()])),
        fields: { totals, leading, rowCount, totalRows },
      },
      lists: Object.fromEntries(this.counters().map(([name, counter]) => [name, counter.save()])),
    };
  }

  add(cells: readonly Cell[]): void {
    const { row, profilers } = this;
    for (let index = 0; index < profilers.length; index++)
      (profilers[index] as ColumnProfiler).add(cells[index] as Cell, row, index);
    for (const index of this.origins) {
      row.kinds[index] = KIND.empty;
      for (const hashes of [row.hashes, row.cleanHashes]) hashes.fill(0, 2 * index, 2 * index + 2);
    }
    this.rowCount++;
    if (this.totals.isTotal(row)) {
      this.totalRows++;
      for (const [index, profiler] of profilers.entries()) profiler.discountInTotal(cells[index] as Cell);
      return;
    }
    this.leading.add(row, this.rowCount);
    this.rows.add(foldHashes(row.hashes, 0, row.hashes.length));
    this.cleanRows.add(foldHashes(row.cleanHashes, 0, row.hashes.length));
    this.identifiers ??= this.chooseIdentifiers(cells);
    for (const { index, values } of this.identifiers) {
      if (row.kinds[index] !== KIND.empty) values.add(foldHashes(row.cleanHashes, 2 * index, 2 * index + 2));
    }
  }

  /** Takes whole lines in COPY's format. */
  addEncoded(rows: Buffer): void {
    for (const { cells } of decodeRows(rows, this.columns.length)) this.add(cells);
  }

  private chooseIdentifiers(firstRow: readonly Cell[]): Identifier[] {
    return this.columns
      .flatMap((column, index) =>
        looksLikeIdentifier(column, firstRow[index] as Cell) ? [{ index, name: column.name }] : [],
      )
      .slice(0, MAX_IDENTIFIERS)
      .map((identifier) => ({ ...identifier, values: new RepeatCounter() }));
  }

  finishWithSketch(): Profiled {
    const sketch = this.save();
    return { profile: this.finish(), sketch };
  }

  finish(): TableProfile {
    const duplicateRowsOnceClean = this.cleanRows.repeats();
    const columns = this.profilers.map((profiler) => profiler.finish());
    const repeats = new Map(this.identifiers?.map(({ name, values }) => [name, values.repeats()]));
    const leading = this.leading.find();
    const doubtfulTotals = this.totals.doubtful - (leading?.called ?? 0);
    const facts = {
      rowCount: this.rowCount,
      duplicateRows: this.rows.repeats(),
      duplicateRowsOnceClean,
      totalRows: this.totalRows,
      ...(doubtfulTotals > 0 && { doubtfulTotals }),
      ...(leading && { leadingTotals: { count: leading.count, firstRow: leading.firstRow, isAll: leading.isAll } }),
      ...addedFacts(this.columns, columns, this.rowCount),
      identifiers: [...repeats].filter(([, count]) => count === duplicateRowsOnceClean).map(([name]) => name),
      keys: columns.flatMap((column) => asKey(column, this.rowCount, repeats.get(column.name))),
      columns,
    };
    return { ...facts, problems: rankProblems(facts) };
  }
}
