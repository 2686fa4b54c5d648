import { AppError } from '../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../shared/contracts/imports.ts';
import type { Cell } from '../../shared/contracts/tables.ts';
import { shorten } from '../../shared/contracts/text.ts';
import { say } from '../../shared/contracts/words/say.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import type { Row } from '../../shared/tables/version.ts';
import type { Pass } from '../../shared/tables/write-rows.ts';
import { asTimestamp } from '../../shared/values/dates.ts';
import { FAMILY_BY_TYPE } from '../../shared/values/families.ts';
import type { Locale } from '../../shared/values/locale.ts';
import { isGuarded } from '../../shared/values/text.ts';
import { AddedColumns } from './added-columns.ts';
import { BodyReader } from './layout/body-reader.ts';
import { findHeading, type Heading } from './layout/heading.ts';
import { MergedLabels } from './layout/merged-labels.ts';
import { type Area, checkWidth, findArea } from './layout/read-top.ts';
import { type Lookalike, lookalikeOf, spellOutDate } from './lookalikes.ts';
import { MARK, placeOf, type Sheet, type SheetBatch, type SheetRow } from './sheet.ts';
import { isSamePlan, type PlannedColumn, SheetTyper } from './sheet-typer.ts';
import { TypedThousands } from './workbook/typed-thousands.ts';

export interface ImportSettings {
  options: ImportOptions;
  /** Chosen at an earlier import, for columns that this one may not have. */
  keptTypes?: ImportOptions['types'];
  limits: FileLimits;
  timeZone: string;
  reportProgress(fraction: number): void;
}

const noCounts = () => ({ rows: 0, emptyRows: 0, shortRows: 0, correctedCells: 0 });

/** Turns one sheet into typed rows. */
export class SheetImport {
  readonly sheet: Sheet;
  readonly area: Area;
  readonly heading: Heading;
  readonly typer: SheetTyper;
  /** Row ids follow on from this. */
  lastRowId = 0;
  /** The options, with those of the kept types that found their column. */
  readonly options: ImportOptions;
  /** By column index. */
  readonly lookalikes = new Map<number, Lookalike>();
  readonly added: AddedColumns;
  readonly thousands: TypedThousands;
  /** These three are of the last pass. */
  counts = noCounts();
  body: BodyReader;
  merged: MergedLabels;
  private readonly settings: ImportSettings;
  private readonly width: number;

  /** Null for a sheet with nothing in it. */
  static async open(sheet: Sheet, settings: ImportSettings): Promise<SheetImport | null> {
    const area = await findArea(sheet, settings.options, settings.limits);
    return area.top.rows.length === 0 ? null : new SheetImport(area, settings);
  }

  constructor(area: Area, settings: ImportSettings) {
    const { sheet, top } = area;
    this.sheet = sheet;
    this.settings = settings;
    this.area = area;
    this.heading = findHeading(top, settings.options);
    const { headers } = this.heading;
    this.body = new BodyReader(this.heading, settings.options);
    this.merged = new MergedLabels(headers);
    const sample = this.body.push(top.rows, true);
    this.width = headers.length || Math.max(0, ...sample.map(({ cells }) => cells.length));
    this.typer = new SheetTyper(sheet, headers, settings.timeZone);
    this.added = new AddedColumns(this.typer, headers, this.width);

    for (let index = 0; index < this.width; index++) {
      const lookalike = lookalikeOf(
        headers[index] ?? null,
        sample.map(({ cells }) => cells[index]),
      );
      if (!lookalike) continue;
      this.lookalikes.set(index, lookalike);
      if (lookalike === 'compactDates') this.typer.compactDates.add(index);
      else if (lookalike !== 'dayCounts') this.typer.choose(index, 'text');
    }
    this.thousands = new TypedThousands(sheet.kind === 'workbook' ? sample : []);
    for (const index of this.lookalikes.keys()) this.thousands.leave(index);
    const rehearse = (): void => {
      for (const row of sample) this.convert(row, []);
    };
    rehearse();
    if (this.typer.plan().length === 0) throw new AppError('EMPTY_FILE', say('import.onlyTitles'));
    this.options = this.chooseTypes();
    if (this.options.types) rehearse();
  }

  private chooseTypes(): ImportOptions {
    const { options, keptTypes = {} } = this.settings;
    const indexes = new Map(this.typer.plan().map(({ stored, index }) => [stored.name, index]));
    const types = [
      ...Object.entries(keptTypes).filter(([name]) => indexes.has(name)),
      ...Object.entries(options.types ?? {}),
    ];
    for (const [name, type] of types) {
      const index = indexes.get(name);
      if (index === undefined) throw new AppError('INVALID_VALUE', say('import.noColumn', { column: name }));
      this.typer.choose(index, type);
      this.lookalikes.delete(index);
      if (type === 'text') this.thousands.leave(index);
      if (FAMILY_BY_TYPE[type] === 'date') this.typer.compactDates.add(index);
      else this.typer.compactDates.delete(index);
    }
    return types.length > 0 ? { ...options, types: Object.fromEntries(types) } : options;
  }

  get locale(): Locale {
    return { timeZone: this.settings.timeZone, decimalMark: this.typer.decimalMark() };
  }

  pass(): Pass {
    const plan = this.typer.plan();
    const { locale } = this;
    const state = { isSpoiled: false };
    const unitCount = this.typer.units.count;
    return {
      columns: plan.map(({ stored }) => stored),
      locale,
      batches: this.batches(plan, state),
      correction: () => {
        if (state.isSpoiled || unitCount !== this.typer.units.count || locale.decimalMark !== this.locale.decimalMark)
          return this.pass();
        this.checkChosenTypes(plan);
        return null;
      },
    };
  }

  private async *batches(plan: PlannedColumn[], state: { isSpoiled: boolean }): AsyncGenerator<Row[]> {
    const byIndex: (PlannedColumn | undefined)[] = [];
    for (const column of plan) byIndex[column.index] = column;
    const hasGaps = byIndex.length !== plan.length;
    for await (const batch of this.dataBatches()) {
      const rows = batch.rows.map((row) => this.count(row, byIndex));
      if (hasGaps) for (const row of rows) row.cells = plan.map(({ index }) => row.cells[index] ?? null);
      // Once the plan is wrong, the rest is still read, so that the next plan is the last.
      state.isSpoiled ||= !isSamePlan(plan, this.typer.plan());
      this.settings.reportProgress(batch.progress);
      if (!state.isSpoiled) yield rows;
    }
  }

  private async *dataBatches(): AsyncGenerator<SheetBatch> {
    this.counts = noCounts();
    this.added.startPass();
    this.body = new BodyReader(this.heading, this.options);
    this.merged = new MergedLabels(this.heading.headers);
    for await (const { rows, progress } of this.sheet.batches()) {
      yield { rows: this.body.push(rows), progress };
      if (this.body.nextHeaderLine !== undefined) return;
    }
    yield { rows: this.body.push([], true), progress: 1 };
  }

  private count(row: SheetRow, plan: (PlannedColumn | undefined)[]): Row {
    const {
      counts,
      settings: { limits },
    } = this;
    if (counts.rows > 0) counts.emptyRows += row.gap;
    if (++counts.rows > limits.rows) throw new AppError('TOO_LARGE', say('import.manyRows', { limit: limits.rows }));
    if (row.marks) for (const marks of row.marks) if ((marks ?? 0) & MARK.corrected) counts.correctedCells++;
    if (row.cells.length < Math.min(plan.length, this.width) && this.sheet.kind === 'text') counts.shortRows++;
    return { id: this.lastRowId + counts.rows, cells: this.convert(row, plan) };
  }

  /** Shows a row to the typers, and returns its cells as `plan` would store them. */
  private convert(row: SheetRow, plan: (PlannedColumn | undefined)[]): Cell[] {
    const { line } = row;
    const { compactDates } = this.typer;
    const written = this.merged.fill(row);
    const texts =
      compactDates.size > 0
        ? written.map((text, place) => (compactDates.has(this.added.indexAt(place)) ? spellOutDate(text) : text))
        : written;
    const cells: Cell[] = [];
    while (cells.length < plan.length) cells.push(null);
    const { marks } = row;
    this.added.fill(cells, row, this.body.blocks.first, plan);
    for (let place = 0; place < texts.length; place++) {
      let text = texts[place] as string;
      if (text === '') continue;
      const index = this.added.indexAt(place);
      if (marks && index === place && (marks[place] ?? 0) & MARK.text) text = this.thousands.spell(place, text);
      const unit = row.units?.[place];
      // Whoever chose a type for the column has said that its formats do not count.
      if (unit && (this.typer.chosenType(index) ?? 'text') === 'text') text = this.typer.units.spell(index, text, unit);
      const column = plan[index];
      if (text.length * 3 > this.settings.limits.cellBytes) this.checkCellSize(text, line);
      if (column?.isSurelyText) {
        cells[index] = text;
        continue;
      }
      const trimmed = text.trim();
      if (trimmed === '') {
        if (column?.type === 'text') cells[index] = text;
        continue;
      }
      if (place >= this.width) this.checkExtraCell(texts, place, line);
      const typer = this.typer.column(index);
      const value = typer.observe(trimmed !== text && isGuarded(text) ? text : trimmed, column?.form ?? null);
      if (value === null && typer.isText) this.checkMisfit(index, text, line);
      if (column?.type === 'timestamp') cells[index] = value && asTimestamp(value);
      else if (column) cells[index] = column.form ? value : text;
    }
    return cells;
  }

  private checkExtraCell(texts: string[], index: number, line: number): void {
    checkWidth(index + 1, this.settings.limits);
    if (this.sheet.kind !== 'text') return;
    throw new AppError('MALFORMED_CSV', say('import.extraCells', { line, cells: texts.length, columns: this.width }));
  }

  private checkCellSize(text: string, line: number): void {
    const { cellBytes } = this.settings.limits;
    if (Buffer.byteLength(text) <= cellBytes) return;
    throw new AppError('TOO_LARGE', say('import.largeCell', { limit: cellBytes, place: placeOf(this.sheet, line) }));
  }

  private checkMisfit(index: number, text: string, line: number): void {
    const type = this.typer.chosenType(index) ?? 'text';
    if (type === 'text') return;
    throw new AppError(
      'INVALID_VALUE',
      say('import.misfit', { value: shorten(text, 60), place: placeOf(this.sheet, line), type }),
    );
  }

  private checkChosenTypes(plan: PlannedColumn[]): void {
    for (const { index, type, stored, disputed } of plan) {
      const chosen = this.typer.chosenType(index) ?? type;
      if (chosen === type) continue;
      const about = { column: stored.name, type: chosen };
      throw new AppError(
        'INVALID_VALUE',
        disputed
          ? say('import.twoReadings', { ...about, value: disputed })
          : say('import.otherType', { ...about, needed: type }),
      );
    }
  }
}
