import type { ColumnProfile, ValueCount } from '../contracts/profile.ts';
import { type Cell, type Column, isNumeric } from '../contracts/tables.ts';
import { shorten } from '../contracts/text.ts';
import type { Locale, TextHints } from '../values/locale.ts';
import { withoutTrailingZeros } from '../values/numbers.ts';
import { detach } from '../values/text.ts';
import { DistinctEstimate } from './distinct-estimate.ts';
import { type ExaminedText, examineText } from './examine-text.ts';
import { MAX_SHOWN_LENGTH } from './finding.ts';
import { hashText } from './hashing.ts';
import { NumberStats } from './number-stats.ts';
import { findSpellings } from './spellings.ts';
import { TextSurvey } from './text-survey.ts';

const TOP_VALUES = 10;
const AVERAGE_TALLIED_LENGTH = 64;

/** What the table's profile needs to know of one cell. */
export interface ProfiledCell {
  hash: number;
  clean: Cell;
  cleanHash: number;
}

interface Value extends ProfiledCell {
  times: number;
  timesInTotals: number;
  examined: ExaminedText | null;
}

const NULL_CELL: ProfiledCell = { hash: 0, clean: null, cleanHash: 0 };

/** Tallies values until its room is used up, so that a repeated value is examined only once. */
export class ColumnProfiler {
  private readonly column: Column & TextHints;
  private readonly locale: Locale;
  private readonly tally = new Map<string, Value>();
  private roomForValues: number;
  private roomForText: number;
  private nulls = 0;
  private untallied = 0;
  private readonly untalliedDistinct = new DistinctEstimate();
  private readonly survey = new TextSurvey();
  private readonly numbers: NumberStats | null;
  private readonly isTime: boolean;
  private range: ColumnProfile['range'] = null;

  constructor(column: Column & TextHints, locale: Locale, tallySize: number) {
    this.column = column;
    this.locale = locale;
    this.roomForValues = tallySize;
    this.roomForText = tallySize * AVERAGE_TALLIED_LENGTH;
    this.numbers = isNumeric(column.type) ? new NumberStats() : null;
    this.isTime = column.type === 'date' || column.type === 'timestamp';
  }

  add(cell: Cell): ProfiledCell {
    if (cell === null) {
      this.nulls++;
      return NULL_CELL;
    }
    const text = this.column.type === 'decimal' ? withoutTrailingZeros(cell) : cell;
    const known = this.tally.get(text);
    if (known) {
      known.times++;
      return known;
    }
    if (this.roomForValues > 0 && text.length <= this.roomForText) return this.startTally(detach(text));

    const value = this.examine(text);
    this.untallied++;
    this.untalliedDistinct.add(value.hash);
    this.numbers?.addUntallied(text);
    this.record(text, value);
    return value;
  }

  /** The label of a total row is no reason to doubt that its column holds dates. */
  discountInTotal(cell: Cell): void {
    const value = cell === null ? undefined : this.tally.get(cell);
    if (value) value.timesInTotals++;
  }

  private startTally(text: string): Value {
    const value = this.examine(text);
    this.tally.set(text, value);
    this.roomForValues--;
    this.roomForText -= text.length;
    return value;
  }

  private examine(text: string): Value {
    const hash = hashText(text);
    const examined = this.column.type === 'text' ? examineText(text, this.locale.timeZone) : null;
    const clean = examined ? examined.clean : text;
    const cleanHash = clean === text ? hash : clean === null ? NULL_CELL.hash : hashText(clean);
    return { hash, clean, cleanHash, times: 1, timesInTotals: 0, examined };
  }

  private record(text: string, { examined, times, timesInTotals }: Value): void {
    if (examined && times > timesInTotals) this.survey.add(text, examined, times - timesInTotals);
    if (!this.isTime) return;
    this.range ??= { min: text, max: text };
    if (text < this.range.min) this.range.min = text;
    if (text > this.range.max) this.range.max = text;
  }

  finish(): ColumnProfile {
    for (const [text, value] of this.tally) {
      this.numbers?.addTallied(text, value.times);
      this.record(text, value);
    }
    const { name, type } = this.column;
    const findings = this.survey.finish(this.locale, this.column);
    const names =
      type === 'text' && !findings.reading ? [...this.tally].filter(([, { examined }]) => !examined?.marker) : [];
    return {
      name,
      type,
      ...findings,
      nearDuplicates: findSpellings(names.map(([value, { times }]) => ({ value, count: times }))),
      ...(type === 'text' ? {} : { apparentType: type }),
      nulls: this.nulls,
      distinct: this.tally.size + Math.min(this.untallied, this.untalliedDistinct.count()),
      estimated: this.untallied > 0,
      topValues: this.topValues(),
      ...(this.numbers?.finish() ?? { range: this.range, numbers: null }),
    };
  }

  private topValues(): ValueCount[] {
    return [...this.tally]
      .sort(([, a], [, b]) => b.times - a.times)
      .slice(0, TOP_VALUES)
      .map(([text, { times }]) => ({ value: shorten(text, MAX_SHOWN_LENGTH), count: times }));
  }
}
