import { isBlank, MARK, type SheetBatch, type SheetRow, type Span } from '../sheet.ts';
import type { ShownCell } from './cell-text.ts';
import { damaged, MAX_TEXT_RUN, sizeInMemory, tooMuchText } from './faults.ts';
import { BEFORE_UNIT } from './format-units.ts';
import type { Merges } from './merges.ts';

export const EXCEL_COLUMNS = 16_384;
const BATCH_BYTES = 800_000;
/** A batch ends only between chunks, and a chunk may point at one long shared string hundreds of times. */
const MAX_HELD_BYTES = 4 * MAX_TEXT_RUN;

/** Takes cells from the reader of any format, and gives them out as batches of rows. */
export class RowCollector {
  /** Of all the rows so far, with each repeat of one. */
  bytes = 0;
  private readonly merges: Merges | undefined;
  private held: { row: SheetRow; times: number; bytes: number }[] = [];
  private heldBytes = 0;
  private cells: string[] = [];
  private spans: Span[] | undefined;
  private units: SheetRow['units'];
  private marks: SheetRow['marks'];
  private rowBytes = 0;
  private lastLine = 0;

  constructor(merges?: Merges) {
    this.merges = merges;
  }

  put(column: number, { text, marks }: ShownCell, width = 1, height = 1): void {
    if (text === '') return;
    if (!(column >= 0 && column < EXCEL_COLUMNS)) throw damaged();
    this.rowBytes += sizeInMemory(text);
    if (this.rowBytes > MAX_TEXT_RUN || this.heldBytes > MAX_HELD_BYTES) throw tooMuchText();
    while (this.cells.length < column) this.cells.push('');
    const end = text.indexOf(BEFORE_UNIT);
    this.cells[column] = end < 0 ? text : text.slice(0, end);
    if (end >= 0) {
      this.units ??= [];
      this.units[column] = text.slice(end + 1);
    }
    const noted = marks & MARK.text && !/\d(?:,\d|\.\d{3}(?!\d))/.test(text) ? marks & ~MARK.text : marks;
    if (noted !== 0 && !isBlank(text)) {
      this.marks ??= [];
      this.marks[column] = noted;
    }
    if (width <= 1 && height <= 1) return;
    this.spans ??= [];
    this.spans.push({ column, width, height });
  }

  endRow(line: number, times = 1): void {
    const { cells, units, marks, spans = this.merges?.byLine.get(line), rowBytes, lastLine } = this;
    this.cells = [];
    this.spans = this.units = this.marks = undefined;
    this.rowBytes = 0;
    if (cells.every(isBlank)) return;
    // Rows are told apart by their numbers, which a careless writer may repeat.
    const row = {
      line: line > lastLine ? line : lastLine + 1,
      gap: Math.max(0, line - lastLine - 1) || 0,
      cells,
      spans,
      units,
      marks,
    };
    const bytes = rowBytes + 8 * cells.length;
    this.held.push({ row, times, bytes });
    this.heldBytes += bytes;
    this.bytes += times * bytes;
    this.lastLine = row.line + times - 1;
  }

  /** `reading` fills this, and pauses now and then with its progress. */
  async *batches(reading: AsyncIterable<number> | Iterable<number>): AsyncGenerator<SheetBatch> {
    for await (const progress of reading) {
      if (this.heldBytes >= BATCH_BYTES) yield* this.take(progress);
    }
    yield* this.take(1);
  }

  private *take(progress: number): Generator<SheetBatch> {
    const { held } = this;
    this.held = [];
    this.heldBytes = 0;
    let rows: SheetRow[] = [];
    let size = 0;
    for (const { row, times, bytes } of held) {
      rows.push(row);
      for (let repeat = 1; repeat < times; repeat++) {
        rows.push({ ...row, line: row.line + repeat, gap: 0 });
        size += bytes;
        if (size < BATCH_BYTES) continue;
        yield { rows, progress };
        [rows, size] = [[], 0];
      }
    }
    yield { rows, progress };
  }
}
