import type { Attributes, XmlVisitor } from '../workbook/archive.ts';
import { type ShownCell, textCell, valueCell } from '../workbook/cell-text.ts';
import { damaged, MAX_TEXT_RUN, sizeInMemory, tooMuchText } from '../workbook/faults.ts';
import { plainNumber } from '../workbook/number-formats.ts';
import type { RowCollector } from '../workbook/row-collector.ts';
import { RichText, unescapeText } from './rich-text.ts';
import type { Workbook } from './workbook-parts.ts';

/** The B of B3 is column 1. */
export function columnIndex(reference: string): number {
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
  private readonly rows: RowCollector;
  private valueBytes = 0;
  private line = 0;
  private column = -1;
  private cell: Attributes = {};
  private value = '';
  private isInValue = false;
  private hasFormula = false;
  private readonly inline = new RichText();

  constructor(workbook: Workbook, rows: RowCollector) {
    this.workbook = workbook;
    this.rows = rows;
  }

  open(name: string, attributes: Attributes): void {
    if (name === 'c') {
      this.column = attributes.r ? columnIndex(attributes.r) : this.column + 1;
      this.cell = attributes;
      this.value = '';
      this.valueBytes = 0;
      this.hasFormula = false;
    } else if (name === 'v') this.isInValue = true;
    else if (name === 'f') this.hasFormula = true;
    else if (name === 'row') {
      this.line = Number(attributes.r ?? this.line + 1);
      this.column = -1;
    } else this.inline.open(name, attributes);
  }

  text(text: string): void {
    if (this.isInValue) {
      this.valueBytes += sizeInMemory(text);
      if (this.valueBytes > MAX_TEXT_RUN) throw tooMuchText();
      this.value += text;
    } else this.inline.text(text);
  }

  close(name: string): void {
    if (name === 'v') this.isInValue = false;
    else if (name === 'c') this.rows.put(this.column, this.shownCell());
    else if (name === 'row') this.rows.endRow(this.line);
    else this.inline.close(name);
  }

  private shownCell(): ShownCell {
    const { t: type = 'n', s: style = 0 } = this.cell;
    const { value } = this;
    const { format = plainNumber, isStruck = false } = this.workbook.cellStyles[Number(style)] ?? {};
    if (type === 'inlineStr') return textCell(this.inline.take() || unescapeText(value), isStruck);
    if (value === '') {
      if (this.hasFormula && type !== 'str') this.uncalculated++;
      return valueCell('', false);
    }
    if (type === 'n') return valueCell(format(value), isStruck);
    if (type === 'b') return valueCell(value === '0' || value === 'false' ? 'FALSE' : 'TRUE', isStruck);
    if (type === 'd') return valueCell(value.replace(/(?:T00:00:00(?:\.0+)?)?Z?$/, ''), isStruck);
    if (type !== 's') return textCell(unescapeText(value), isStruck);
    const shared = this.workbook.sharedStrings[Number(value)];
    if (shared === undefined) throw damaged();
    return textCell(shared, isStruck);
  }
}
