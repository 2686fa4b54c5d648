import type { SheetBatch } from '../sheet.ts';
import { damaged, explain } from '../workbook/faults.ts';
import { Merges } from '../workbook/merges.ts';
import type { NumberFormat } from '../workbook/number-formats.ts';
import { RowCollector } from '../workbook/row-collector.ts';
import { booleanText, errorText, numberText, packedNumber } from './cell-values.ts';
import { RECORD, RecordCursor, recordAt, type XlsRecord } from './xls-records.ts';

export interface XlsBook {
  stream: Buffer;
  formats: NumberFormat[];
  sharedStrings: string[];
  text(cursor: RecordCursor, length: number): string;
}

type ReadCells = (record: XlsRecord, book: XlsBook) => string[];

const formatOf = ({ data }: XlsRecord, book: XlsBook, at = 4): NumberFormat | undefined =>
  book.formats[data.readUInt16LE(at)];

function textAt(record: XlsRecord, book: XlsBook, offset: number): string {
  const cursor = new RecordCursor(book.stream, record, offset);
  return book.text(cursor, cursor.number(2));
}

/** A formula's text follows it, after the formula that it shares with other cells, if any. */
function formulaText(formula: XlsRecord, book: XlsBook): string {
  let record = recordAt(book.stream, formula.end);
  while (record.type !== RECORD.formulaText) {
    if (record.type in CELLS || record.type === RECORD.end) return '';
    record = recordAt(book.stream, record.end);
  }
  return textAt(record, book, 0);
}

const packed: ReadCells = (record, book) =>
  Array.from({ length: Math.floor((record.data.length - 4) / 6) }, (_, index) =>
    numberText(packedNumber(record.data.readInt32LE(6 + 6 * index)), formatOf(record, book, 4 + 6 * index)),
  );
const number: ReadCells = (record, book) => [numberText(record.data.readDoubleLE(6), formatOf(record, book))];
const label: ReadCells = (record, book) => [textAt(record, book, 6)];

/** Each of these starts with its row and its first column. */
const CELLS: Record<number, ReadCells> = {
  [RECORD.number]: number,
  [RECORD.packed]: packed,
  [RECORD.packedRun]: packed,
  [RECORD.label]: label,
  [RECORD.richLabel]: label,
  [RECORD.flag]: ({ data }) => [(data.readUInt8(7) ? errorText : booleanText)(data.readUInt8(6))],
  [RECORD.shared]({ data }, { sharedStrings }) {
    const text = sharedStrings[data.readUInt32LE(6)];
    if (text === undefined) throw damaged();
    return [text];
  },
  [RECORD.formula](record, book) {
    const { data } = record;
    if (data.readUInt16LE(12) !== 0xffff) return number(record, book);
    const [kind, value] = [data.readUInt8(6), data.readUInt8(8)];
    return [kind === 0 ? formulaText(record, book) : ([booleanText(value), errorText(value)][kind - 1] ?? '')];
  },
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
          const texts = (CELLS[record.type] as ReadCells)(record, book);
          for (const [index, text] of texts.entries()) rows.put(record.data.readUInt16LE(2) + index, text);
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
