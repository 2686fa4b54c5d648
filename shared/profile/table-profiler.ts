import type { TableProfile } from '../contracts/profile.ts';
import type { Cell, Column } from '../contracts/tables.ts';
import type { Locale } from '../values/locale.ts';
import { ColumnProfiler } from './column-profiler.ts';
import { hashAll } from './hashing.ts';
import { asKey, looksLikeIdentifier } from './identifiers.ts';
import { rankProblems } from './problems.ts';
import { RepeatCounter } from './repeat-counter.ts';
import { TotalRowFinder } from './total-rows.ts';

/** Values counted one by one, over all columns and in any one of them. These bound a profile's memory. */
const TALLY_BUDGET = 200_000;
const MAX_TALLY = 20_000;
const MAX_IDENTIFIERS = 2;

/** Profiles a table in one pass over its rows, given in file order as PostgreSQL prints them. */
export class TableProfiler {
  private readonly columns: readonly Column[];
  private readonly profilers: ColumnProfiler[];
  private readonly rows = new RepeatCounter();
  private readonly cleanRows = new RepeatCounter();
  private identifiers: { index: number; name: string; values: RepeatCounter }[] | undefined;
  private readonly totals: TotalRowFinder;
  private rowCount = 0;
  private totalRows = 0;
  private readonly hashes: Float64Array;
  private readonly cleanHashes: Float64Array;
  private readonly cleanCells: Cell[];

  constructor(columns: readonly Column[], locale: Locale) {
    const tallySize = Math.min(MAX_TALLY, Math.floor(TALLY_BUDGET / columns.length));
    this.columns = columns;
    this.profilers = columns.map((column) => new ColumnProfiler(column, locale, tallySize));
    this.totals = new TotalRowFinder(columns.length);
    this.hashes = new Float64Array(columns.length);
    this.cleanHashes = new Float64Array(columns.length);
    this.cleanCells = columns.map(() => null);
  }

  add(cells: readonly Cell[]): void {
    for (let index = 0; index < this.profilers.length; index++) {
      const cell = (this.profilers[index] as ColumnProfiler).add(cells[index] as Cell);
      this.hashes[index] = cell.hash;
      this.cleanHashes[index] = cell.cleanHash;
      this.cleanCells[index] = cell.clean;
    }
    this.rowCount++;
    if (this.totals.isTotal(this.cleanCells)) {
      this.totalRows++;
      for (const [index, profiler] of this.profilers.entries()) profiler.discountInTotal(cells[index] as Cell);
      return;
    }
    this.rows.add(hashAll(this.hashes));
    this.cleanRows.add(hashAll(this.cleanHashes));
    this.identifiers ??= this.columns
      .flatMap((column, index) =>
        looksLikeIdentifier(column, cells[index] as Cell) ? [{ index, name: column.name }] : [],
      )
      .slice(0, MAX_IDENTIFIERS)
      .map((identifier) => ({ ...identifier, values: new RepeatCounter() }));
    for (const { index, values } of this.identifiers) {
      if (this.cleanCells[index] !== null) values.add(this.cleanHashes[index] as number);
    }
  }

  finish(): TableProfile {
    const duplicateRowsOnceClean = this.cleanRows.repeats();
    const columns = this.profilers.map((profiler) => profiler.finish());
    const repeats = new Map(this.identifiers?.map(({ name, values }) => [name, values.repeats()]));
    const facts = {
      rowCount: this.rowCount,
      duplicateRows: this.rows.repeats(),
      duplicateRowsOnceClean,
      totalRows: this.totalRows,
      identifiers: [...repeats].filter(([, count]) => count === duplicateRowsOnceClean).map(([name]) => name),
      keys: columns.flatMap((column) => asKey(column, this.rowCount, repeats.get(column.name))),
      columns,
    };
    return { ...facts, problems: rankProblems(facts) };
  }
}
