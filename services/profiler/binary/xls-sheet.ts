import type { SheetBatch } from '../sheet.ts';
import { type Content, type ShownCell, textCell } from '../workbook/cell-text.ts';
import { damaged, explain } from '../workbook/faults.ts';
import { Merges } from '../workbook/merges.ts';
import { RowCollector } from '../workbook/row-collector.ts';
import type { CellStyle } from '../xlsx/workbook-parts.ts';
import { booleanText, errorText, numberCell, PLAIN_STYLE, packedNumber } from './cell-values.ts';
import { RECORD, RecordCursor, recordAt, type XlsRecord } from './xls-records.ts';

export interface XlsBook {
  stream: Buffer;
  cellStyles: CellStyle[];
  sharedStrings: Content[];
  text(cursor: RecordCursor, length: number): Content;
}

type ReadCells = (record: XlsRecord, book: XlsBook) => ShownCell[];

const styleOf = ({ data }: XlsRecord, book: XlsBook, at = 4): CellStyle =>
  book.cellStyles[data.readUInt16LE(at)] ?? PLAIN_STYLE;

function textAt(record: XlsRecord, book: XlsBook, offset: number): Content {
  const cursor = new RecordCursor(book.stream, record, offset);
  return book.text(cursor, cursor.number(2));
}

/** A formula's text follows it, after the formula that it shares with other cells, if any. */
function formulaText(formula: XlsRecord, book: XlsBook): Content {
  let record = recordAt(book.stream, formula.end);
  while (record.type !== RECORD.formulaText) {
    if (record.type in CELLS || record.type === RECORD.end) return '';
    record = recordAt(book.stream, record.end);
  }
  return textAt(record, book, 0);
}

const packed: ReadCells = (record, book) =>
  Array.from({ length: Math.floor((record.data.length - 4) / 6) }, (_, index) =>
    numberCell(packedNumber(record.data.readInt32LE(6 + 6 * index)), styleOf(record, book, 4 + 6 * index)),
  );
const number: ReadCells = (record, book) => [numberCell(record.data.readDoubleLE(6), styleOf(record, book))];
const asText =
  (read: (record: XlsRecord, book: XlsBook) => Content): ReadCells =>
  (record, book) => [textCell(read(record, book), styleOf(record, book).isStruck)];
const label = asText((record, book) => textAt(record, book, 6));
const formulaWords = asText((record, book) => {
  const [kind, value] = [record.data.readUInt8(6), record.data.readUInt8(8)];
  return kind === 0 ? formulaText(record, book) : ([booleanText(value), errorText(value)][kind - 1] ?? '');
});

/** Each of these starts with its row and its first column. */
const CELLS: Record<number, ReadCells> = {
  [RECORD.number]: number,
  [RECORD.packed]: packed,
  [RECORD.packedRun]: packed,
  [RECORD.label]: label,
  [RECORD.richLabel]: label,
  [RECORD.flag]: asText(({ data }) => (data.readUInt8(7) ? errorText : booleanText)(data.readUInt8(6))),
  [RECORD.shared]: asText(({ data }, { sharedStrings }) => {
    const content = sharedStrings[data.readUInt32LE(6)];
    if (content === undefined) throw damaged();
    return content;
  }),
  [RECORD.formula]: (record, book) => (record.data.readUInt16LE(12) === 0xffff ? formulaWords : number)(record, book),
};

/** Where each row's cells are. Some programs write them column by column. */
function locateCells(stream: Buffer, start: number, merges: Merges): number[][] {
  if (recordAt(stream, start).type !== RECORD.begin) throw damaged();
  const byRow: number[][] = [];
  // A chart in the sheet has a beginning and an end of its own, and cells too.
  for (let [at, depth] = [start, 0]; at === start || depth > 0; ) {
    const { type, data, end } = recordAt(stream, at);
    if (type === RECORD.begin) depth++;
    else if (type === RECORD.end) depth--;
    else if (depth === 1 && type in CELLS && !byRow[data.readUInt16LE(0)]?.push(at)) byRow[data.readUInt16LE(0)] = [at];
    else if (depth === 1 && type === RECORD.merges) {
      for (let own = 2; own + 8 <= data.length; own += 8)
        merges.add(
          data.readUInt16LE(own),
          data.readUInt16LE(own + 2),
          data.readUInt16LE(own + 4),
          data.readUInt16LE(own + 6),
        );
    }
    at = end;
  }
  return byRow;
}

export function readXlsSheet(book: XlsBook, start: number): AsyncIterable<SheetBatch> {
  const merges = new Merges();
  const rows = new RowCollector(merges);
  function* reading(): Generator<number> {
    try {
      const byRow = locateCells(book.stream, start, merges);
      for (const [row, places = []] of byRow.entries()) {
        for (const at of places) {
          const record = recordAt(book.stream, at);
          const cells = (CELLS[record.type] as ReadCells)(record, book);
          for (const [index, cell] of cells.entries()) rows.put(record.data.readUInt16LE(2) + index, cell);
        }
        rows.endRow(row + 1);
        yield row / byRow.length;
      }
    } catch (error) {
      throw explain(error);
    }
  }
  return rows.batches(reading());
}
