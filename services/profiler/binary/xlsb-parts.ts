// The records are those of Microsoft's [MS-XLSB].
import { makeStorable } from '../../../shared/contracts/text.ts';
import type { Archive } from '../workbook/archive.ts';
import { type Content, type ShownCell, textCell, valueCell, withRuns } from '../workbook/cell-text.ts';
import { damaged, explain, MAX_TEXT_RUN, tooMany, tooMuchText } from '../workbook/faults.ts';
import { Merges } from '../workbook/merges.ts';
import { numberFormat } from '../workbook/number-formats.ts';
import { RowCollector } from '../workbook/row-collector.ts';
import { MAX_SHEETS } from '../workbook/workbook-sheets.ts';
import {
  type Book,
  MAX_INDEX_ELEMENTS,
  MAX_SHARED_STRINGS,
  type PartReaders,
  type Styles,
  type Workbook,
} from '../xlsx/workbook-parts.ts';
import { booleanText, errorText, fontOf, numberCell, PLAIN_STYLE, packedNumber } from './cell-values.ts';

const RECORD = {
  ...{ row: 0, string: 19, font: 43, format: 44, style: 47, richCell: 62, endOfRows: 146 },
  ...{ properties: 153, sheet: 156, merge: 176, cellStyles: 617, endOfCellStyles: 618 },
};
/** By record. From 12 on they name no column, and follow the cell before. */
const CELLS = [
  ...([
    undefined,
    'blank',
    'packed',
    'error',
    'boolean',
    'real',
    'text',
    'shared',
    'text',
    'real',
    'boolean',
    'error',
  ] as const),
  ...(['blank', 'packed', 'error', 'boolean', 'real', 'text', 'shared'] as const),
];
const FIRST_SHORT_CELL = 12;

type Visit = (record: number, bytes: Buffer, start: number, end: number) => void;

/** Pauses after each chunk. A record's type and length each take seven bits to a byte. */
async function* records(archive: Archive, path: string, visit: Visit): AsyncGenerator<number> {
  let waiting: Buffer[] = [];
  let lacking = 0;
  for await (const { chunk, progress } of archive.read(path)) {
    waiting.push(chunk);
    lacking -= chunk.length;
    if (lacking > 0) continue;
    const bytes = Buffer.concat(waiting);
    let [done, at] = [0, 0];
    const next = (): number => {
      let value = 0;
      for (let shift = 0; shift < 28; shift += 7) {
        const byte = bytes[at++] ?? 0;
        value |= (byte & 127) << shift;
        if (byte < 128) break;
      }
      return value;
    };
    try {
      for (;;) {
        const record = next();
        const length = next();
        if (length > MAX_TEXT_RUN) throw tooMuchText();
        lacking = at > bytes.length ? 1 : at + length - bytes.length;
        if (lacking > 0) break;
        visit(record, bytes, at, at + length);
        done = at += length;
      }
    } catch (error) {
      throw explain(error);
    }
    waiting = [bytes.subarray(done)];
    yield progress;
  }
  if (waiting.some(({ length }) => length > 0)) throw damaged();
}

async function eachRecord(
  archive: Archive,
  path: string,
  wanted: number[],
  visit: (record: number, data: Buffer) => void,
): Promise<void> {
  const reading = records(archive, path, (record, bytes, start, end) => {
    if (wanted.includes(record)) visit(record, bytes.subarray(start, end));
  });
  for await (const _progress of reading);
}

/** A length of -1 stands for no text at all. */
function textAt(data: Buffer, at: number): { text: string; end: number } {
  const end = at + 4 + 2 * Math.max(0, data.readInt32LE(at));
  if (end > data.length) throw damaged();
  return { text: data.toString('utf16le', at + 4, end), end };
}

function richText(data: Buffer, { fonts }: Styles): Content {
  const { text, end } = textAt(data, 1);
  const length = data.readUInt8(0) & 1 ? 4 * data.readUInt32LE(end) : 0;
  return withRuns(text, data.subarray(end + 4, end + 4 + length), (index) => fonts[index]);
}

/** `data` starts at the cell's style. */
function shownCell(kind: (typeof CELLS)[number] | 'rich', data: Buffer, workbook: Workbook): ShownCell {
  const style = workbook.cellStyles[data.readUIntLE(0, 3)] ?? PLAIN_STYLE;
  const { isStruck } = style;
  if (kind === 'packed') return numberCell(packedNumber(data.readInt32LE(4)), style);
  if (kind === 'real') return numberCell(data.readDoubleLE(4), style);
  if (kind === 'boolean') return valueCell(booleanText(data.readUInt8(4)), isStruck);
  if (kind === 'error') return valueCell(errorText(data.readUInt8(4)), isStruck);
  if (kind === 'text') return textCell(makeStorable(textAt(data, 4).text), isStruck);
  if (kind === 'rich') return textCell(richText(data.subarray(4), workbook), isStruck);
  const shared = kind === 'shared' ? workbook.sharedStrings[data.readUInt32LE(4)] : '';
  if (shared === undefined) throw damaged();
  return textCell(shared, isStruck);
}

export const BINARY_PARTS: PartReaders = {
  async book(archive, path) {
    const book: Book = { is1904: false, sheets: [] };
    await eachRecord(archive, path, [RECORD.properties, RECORD.sheet], (record, data) => {
      if (record === RECORD.properties) book.is1904 = (data.readUInt8(0) & 1) === 1;
      else {
        const link = textAt(data, 8);
        const name = makeStorable(textAt(data, link.end).text);
        if (book.sheets.push({ name, isHidden: data.readUInt32LE(0) !== 0, linkId: link.text }) > MAX_SHEETS)
          throw tooMany();
      }
    });
    return book;
  },

  async styles(archive, path, is1904) {
    const { cellStyles, fonts }: Styles = { cellStyles: [], fonts: [] };
    const codes = new Map<number, string>();
    let isOfCells = false;
    await eachRecord(archive, path, Object.values(RECORD), (record, data) => {
      if (record === RECORD.format) codes.set(data.readUInt16LE(0), textAt(data, 2).text.slice(0, 255));
      else if (record === RECORD.font) fonts.push(fontOf(data[2], data[6]));
      else if (record === RECORD.cellStyles || record === RECORD.endOfCellStyles)
        isOfCells = record === RECORD.cellStyles;
      else if (record === RECORD.style && isOfCells) {
        const id = data.readUInt16LE(2);
        const isStruck = fonts[data.readUInt16LE(4)]?.isStruck ?? false;
        cellStyles.push({ format: numberFormat(id, codes.get(id), is1904), isStruck });
      }
      if (fonts.length + cellStyles.length > MAX_INDEX_ELEMENTS) throw tooMany();
    });
    return { cellStyles, fonts };
  },

  async strings(archive, path, styles) {
    const strings: Content[] = [];
    await eachRecord(archive, path, [RECORD.string], (_, data) => {
      if (strings.push(richText(data, styles)) > MAX_SHARED_STRINGS) throw tooMany();
    });
    return strings;
  },

  async merges(archive, path) {
    const merges = new Merges();
    await eachRecord(archive, path, [RECORD.merge], (_, data) =>
      merges.add(data.readUInt32LE(0), data.readUInt32LE(4), data.readUInt32LE(8), data.readUInt32LE(12)),
    );
    return merges;
  },

  sheet(workbook, path, merges) {
    const rows = new RowCollector(merges);
    let [line, column] = [0, -1];
    const visit: Visit = (record, bytes, start, end) => {
      if (record === RECORD.row || record === RECORD.endOfRows) rows.endRow(line);
      if (record === RECORD.row) [line, column] = [bytes.readUInt32LE(start) + 1, -1];
      const kind = record === RECORD.richCell ? 'rich' : CELLS[record];
      if (!kind) return;
      const isShort = record >= FIRST_SHORT_CELL && kind !== 'rich';
      column = isShort ? column + 1 : bytes.readUInt32LE(start);
      rows.put(column, shownCell(kind, bytes.subarray(isShort ? start : start + 4, end), workbook));
    };
    return { batches: () => rows.batches(records(workbook.archive, path, visit)) };
  },
};
