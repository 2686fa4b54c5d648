import type { SheetBatch } from '../sheet.ts';
import type { Attributes } from '../workbook/archive.ts';
import { CellText, textCell } from '../workbook/cell-text.ts';
import { EXCEL_COLUMNS, RowCollector } from '../workbook/row-collector.ts';
import { countIn, type MarkupVisitor, streamMarkup, type TextSource } from './stream-markup.ts';
import { StruckStyles } from './struck-styles.ts';

const UNSEEN = new Set(['script', 'style', 'title', 'xml', 'select', 'template']);
const BLOCK = /^(?:br|p|div|li|h\d|caption)$/;
/** Stands for a line break until the white space around it has been collapsed. No page holds it. */
const BREAK = '\0';

/** Lays a page out as a spreadsheet program does: its tables one under the other, and any other text as rows of one cell. */
class PageReader implements MarkupVisitor {
  private readonly rows: RowCollector;
  private readonly content = new CellText();
  private readonly styles = new StruckStyles();
  /** Set while a style sheet is being read. */
  private css: string | undefined;
  private cell: { width: number; height: number } | undefined;
  private line = 1;
  private column = 0;
  /** By column, the last line that a cell from above reaches. */
  private covered: number[] = [];
  private unseen = 0;
  private raised = 0;

  constructor(rows: RowCollector) {
    this.rows = rows;
  }

  open(name: string, attributes: Attributes): void {
    const { colspan, rowspan } = attributes;
    this.styles.open(name, attributes);
    if (name === 'style') this.css = '';
    if (UNSEEN.has(name)) this.unseen++;
    else if (name === 'sup') this.raised++;
    else if (name === 'td' || name === 'th') {
      this.endCell();
      this.cell = { width: Math.min(EXCEL_COLUMNS, countIn(colspan)), height: countIn(rowspan) };
    } else if (name === 'tr' || name === 'table') this.endRow();
    else if (name !== 'br') this.endBlock(name);
  }

  text(text: string): void {
    if (this.css !== undefined) this.css += text;
    else if (this.unseen === 0)
      this.content.add(text, { isRaised: this.raised > 0, isStruck: this.styles.isStruck || undefined });
  }

  close(name: string): void {
    this.styles.close();
    if (this.css !== undefined) this.styles.addSheet(this.css);
    this.css = undefined;
    if (UNSEEN.has(name)) this.unseen--;
    else if (name === 'sup') this.raised--;
    else if (name === 'td' || name === 'th') this.endCell();
    else if (name === 'tr' || name === 'html' || name === 'body') this.endRow();
    else if (name === 'table') {
      this.endRow();
      this.covered = [];
      this.line++;
    } else this.endBlock(name);
  }

  private endBlock(name: string): void {
    if (!BLOCK.test(name)) return;
    if (this.cell || this.column > 0) this.content.add(BREAK, {});
    else this.endRow();
  }

  private endCell(): void {
    const { text: written, marks } = textCell(this.content.take(), false);
    const text = written
      .replace(/[ \t\r\n]+/g, ' ')
      .replace(/ ?\0[ \0]*/g, '\n')
      .trim();
    if (!this.cell && text === '') return;
    const { width, height } = this.cell ?? { width: 1, height: 1 };
    while ((this.covered[this.column] ?? 0) >= this.line) this.column++;
    this.rows.put(this.column, { text, marks }, width, height);
    const end = this.column + width;
    for (let column = this.column; height > 1 && column < Math.min(end, EXCEL_COLUMNS); column++)
      this.covered[column] = this.line + height - 1;
    this.column = end;
    this.cell = undefined;
  }

  private endRow(): void {
    this.endCell();
    if (this.column === 0) return;
    this.rows.endRow(this.line++);
    this.column = 0;
  }
}

export function readPage(source: TextSource): AsyncIterable<SheetBatch> {
  const rows = new RowCollector();
  return rows.batches(streamMarkup(source, 'html', new PageReader(rows)));
}
