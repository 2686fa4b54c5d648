import type { SheetBatch } from '../sheet.ts';
import { type Archive, type Attributes, damaged, MAX_TEXT_RUN, tooMuchText, type XmlVisitor } from './archive.ts';
import { type NumberFormat, plainNumber } from './number-formats.ts';
import { RichText, sizeInMemory, unescapeText } from './rich-text.ts';

const EXCEL_COLUMNS = 16_384;
const BATCH_BYTES = 800_000;
/** A batch ends only between chunks, and a chunk may point at one long shared string hundreds of times. */
const MAX_BATCH_BYTES = 4 * MAX_TEXT_RUN;

export interface Workbook {
  archive: Archive;
  sharedStrings: string[];
  /** By style index. */
  formats: NumberFormat[];
}

/** The B of B3 is column 1. */
function columnIndex(reference: string): number {
  let index = 0;
  for (let at = 0; at < reference.length && reference.charCodeAt(at) >= 65; at++) {
    index = index * 26 + (reference.charCodeAt(at) & 31);
  }
  return index - 1;
}

export class WorksheetReader implements XmlVisitor {
  /** Formulas that were saved without their value, as some libraries leave them. */
  uncalculated = 0;
  private readonly workbook: Workbook;
  private rows: string[][] = [];
  private lines: number[] = [];
  private batchBytes = 0;
  private rowBytes = 0;
  private row: string[] = [];
  private line = 0;
  private column = -1;
  private cell: Attributes = {};
  private value = '';
  private isInValue = false;
  private hasFormula = false;
  private readonly inline = new RichText();

  constructor(workbook: Workbook) {
    this.workbook = workbook;
  }

  async *batches(path: string): AsyncGenerator<SheetBatch> {
    for await (const progress of this.workbook.archive.stream(path, this)) {
      if (this.batchBytes >= BATCH_BYTES) yield this.take(progress);
    }
    yield this.take(1);
  }

  private take(progress: number): SheetBatch {
    const { rows, lines } = this;
    this.rows = [];
    this.lines = [];
    this.batchBytes = 0;
    return { rows, progress, lineOf: (index) => lines[index] ?? 0 };
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'c') {
      this.column = attributes.r ? columnIndex(attributes.r) : this.column + 1;
      this.cell = attributes;
      this.value = '';
      this.hasFormula = false;
    } else if (name === 'v') this.isInValue = true;
    else if (name === 'f') this.hasFormula = true;
    else if (name === 'row') {
      this.line = Number(attributes.r ?? this.line + 1);
      this.column = -1;
      this.rowBytes = 0;
    } else this.inline.open(name);
  }

  text(text: string): void {
    if (this.isInValue) this.value += this.weigh(text);
    else this.inline.text(text);
  }

  close(name: string): void {
    if (name === 'v') this.isInValue = false;
    else if (name === 'c') this.place(this.cellText());
    else if (name !== 'row') this.inline.close(name);
    else if (this.row.length > 0) {
      this.rows.push(this.row);
      this.lines.push(this.line);
      this.batchBytes += this.rowBytes + 8 * this.row.length;
      this.row = [];
    }
  }

  private weigh(text: string): string {
    this.rowBytes += sizeInMemory(text);
    if (this.rowBytes > MAX_TEXT_RUN || this.batchBytes > MAX_BATCH_BYTES) throw tooMuchText();
    return text;
  }

  private place(text: string): void {
    if (text === '') return;
    if (this.column < 0 || this.column >= EXCEL_COLUMNS) throw damaged();
    while (this.row.length < this.column) this.row.push('');
    this.row[this.column] = this.weigh(text);
  }

  private cellText(): string {
    const { t: type = 'n', s: style = 0 } = this.cell;
    const { value } = this;
    if (type === 'inlineStr') return this.inline.take() || unescapeText(value);
    if (value === '') {
      if (this.hasFormula && type !== 'str') this.uncalculated++;
      return '';
    }
    if (type === 'n') return (this.workbook.formats[Number(style)] ?? plainNumber)(value);
    if (type === 'b') return value === '0' || value === 'false' ? 'FALSE' : 'TRUE';
    if (type === 'd') return value.replace(/(?:T00:00:00(?:\.0+)?)?Z?$/, '');
    if (type !== 's') return unescapeText(value);
    const shared = this.workbook.sharedStrings[Number(value)];
    if (shared === undefined) throw damaged();
    return shared;
  }
}
