import type { ColumnProfile } from '../contracts/profile.ts';
import { type Cell, type Column, isNumeric } from '../contracts/tables.ts';
import { shorten } from '../contracts/text.ts';
import type { Locale, TextHints } from '../values/locale.ts';
import { markerKind } from '../values/null-markers.ts';
import { withoutTrailingZeros } from '../values/numbers.ts';
import { restore } from '../values/restore.ts';
import { detach } from '../values/text.ts';
import { DistinctEstimate } from './distinct-estimate.ts';
import { type ExaminedText, examineText } from './examine-text.ts';
import { MAX_SHOWN_LENGTH } from './finding.ts';
import { hashText } from './hashing.ts';
import { NumberStats } from './number-stats.ts';
import { KIND, type RowView } from './row-view.ts';
import { findSpellings } from './spellings.ts';
import type { SavedTally } from './tally.ts';
import { Tally } from './tally.ts';
import { TextSurvey } from './text-survey.ts';

const TOP_VALUES = 10;
const SCALED_FROM = 20;
const MAX_TOTAL_LABELS = 1000;

export interface SavedColumn {
  tally: SavedTally;
  fields: object;
}

/** Tallies values until its room is used up, so that a repeated value is examined only once. */
export class ColumnProfiler {
  private readonly column: Column & TextHints;
  private readonly locale: Locale;
  private readonly tally: Tally;
  private readonly timesInTotals = new Map<string, number>();
  private nulls = 0;
  private untallied = 0;
  private readonly distinct = new DistinctEstimate();
  private readonly survey = new TextSurvey();
  private readonly numbers: NumberStats | null;
  private readonly isText: boolean;
  private readonly isDecimal: boolean;
  private range: ColumnProfile['range'] = null;

  constructor(column: Column & TextHints, locale: Locale, tallySize: number) {
    this.column = column;
    this.locale = locale;
    this.tally = new Tally(tallySize);
    this.numbers = isNumeric(column.type) ? new NumberStats() : null;
    this.isText = column.type === 'text';
    this.isDecimal = column.type === 'decimal';
  }

  /** Counts a cell, and describes it at `index` of the row. */
  add(cell: Cell, row: RowView, index: number): void {
    const { hashes, cleanHashes } = row;
    const at = 2 * index;
    if (cell === null) {
      this.nulls++;
      hashes[at] = hashes[at + 1] = cleanHashes[at] = cleanHashes[at + 1] = 0;
      row.kinds[index] = KIND.empty;
      return;
    }
    const text = this.isDecimal ? withoutTrailingZeros(cell) : cell;
    hashText(text, hashes, at);
    if (this.tally.recall(row, index)) return;

    const examined = this.isText ? examineText(text, this.locale.timeZone) : null;
    const clean = examined ? examined.clean : text;
    row.classify(index, clean, examined ? examined.amount !== null || examined.isCode : this.numbers !== null);
    if (clean === null) cleanHashes[at] = cleanHashes[at + 1] = 0;
    else if (clean !== text) hashText(clean, cleanHashes, at);
    else {
      cleanHashes[at] = hashes[at] as number;
      cleanHashes[at + 1] = hashes[at + 1] as number;
    }
    this.distinct.add(hashes[at] as number, hashes[at + 1] as number);
    if (this.tally.remember(row, index, text)) return;

    this.untallied++;
    if (this.numbers) this.numbers.addUntallied(text, row.numbers[index] as number);
    else this.record(text, examined, 1);
  }

  /** The label of a total row is no reason to doubt that its column holds dates. */
  discountInTotal(cell: Cell): void {
    if (cell === null || !this.isText || cell.length > MAX_SHOWN_LENGTH || this.timesInTotals.size >= MAX_TOTAL_LABELS)
      return;
    this.timesInTotals.set(detach(cell), (this.timesInTotals.get(cell) ?? 0) + 1);
  }

  private record(text: string, examined: ExaminedText | null, times: number): void {
    if (examined) this.survey.add(text, examined, times);
    else if (this.column.type !== 'boolean') {
      this.range ??= { min: text, max: text };
      if (text < this.range.min) this.range.min = text;
      if (text > this.range.max) this.range.max = text;
    }
  }

  /** To be called before `finish`, which adds the tallied values to the rest. */
  save(): SavedColumn {
    const { timesInTotals, nulls, untallied, survey, numbers, range } = this;
    // While every value is tallied, the tally gives the estimate back, which spares 16 KB a column.
    const distinct = untallied > 0 ? this.distinct : {};
    return {
      tally: this.tally.save(),
      fields: structuredClone({ timesInTotals, nulls, untallied, survey, numbers, range, distinct }),
    };
  }

  load({ tally, fields }: SavedColumn): void {
    restore(this, fields);
    this.tally.load(tally, (low, high) => this.distinct.add(low, high));
  }

  finish(): ColumnProfile {
    const counts = this.tally.counts();
    const totalLabels: string[] = [];
    for (const { value, count } of counts) {
      const examined = this.isText ? examineText(value, this.locale.timeZone) : null;
      if (this.numbers) this.numbers.addTallied(value, count);
      else if (examined && !examined.amount && !examined.marker && this.timesInTotals.get(value) === count)
        totalLabels.push(value);
      else this.record(value, examined, count);
    }
    const { name, type } = this.column;
    const findings = this.survey.finish(this.locale, this.column);
    const holdsNames = this.isText && !findings.reading;
    const top = counts.toSorted((a, b) => b.count - a.count).slice(0, TOP_VALUES);
    const filled = counts.reduce((total, { count }) => total + count, this.untallied);
    // A value met only a few times may be that rare, so only a real share of the rows seen is scaled up.
    const scaled = (count: number): number =>
      count < SCALED_FROM ? count : Math.round((count * filled) / this.tally.cellsSeen);
    return {
      name,
      type,
      ...findings,
      ...(this.isText ? {} : { apparentType: type }),
      nearDuplicates: holdsNames ? findSpellings(counts.filter(({ value }) => !markerKind(value.trim()))) : [],
      ...(totalLabels.length > 0 && { totalLabels }),
      nulls: this.nulls,
      distinct: Math.max(
        counts.length + Math.sign(this.untallied),
        Math.min(counts.length + this.untallied, this.distinct.count()),
      ),
      estimated: this.untallied > 0,
      topValues: top.map(({ value, count }) => ({ value: shorten(value, MAX_SHOWN_LENGTH), count: scaled(count) })),
      ...(this.numbers?.finish() ?? { range: this.range, numbers: null }),
    };
  }
}
