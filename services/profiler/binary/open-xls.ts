import { buffer } from 'node:stream/consumers';
import cfb from 'cfb';
import iconv from 'iconv-lite';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import { makeStorable } from '../../../shared/contracts/text.ts';
import { checkEncoding } from '../csv/encoding.ts';
import type { Sheet, StoredFile } from '../sheet.ts';
import { type Font, textCell } from '../workbook/cell-text.ts';
import { encrypted, explain, otherDocument, tooMany } from '../workbook/faults.ts';
import { numberFormat } from '../workbook/number-formats.ts';
import { type ListedSheet, MAX_SHEETS, visibleSheets } from '../workbook/workbook-sheets.ts';
import { MAX_INDEX_ELEMENTS, MAX_SHARED_STRINGS } from '../xlsx/workbook-parts.ts';
import { fontOf } from './cell-values.ts';
import { RECORD, RecordCursor, recordAt } from './xls-records.ts';
import { readXlsSheet, type XlsBook } from './xls-sheet.ts';

const EXCEL_97 = 0x600;
const [HIDDEN, WORKSHEET] = [3, 0];
const OTHER_CODE_PAGES: Record<number, string> = {
  367: 'cp1252',
  1200: 'cp1252',
  10000: 'macroman',
  32768: 'macroman',
  32769: 'cp1252',
  65001: 'utf-8',
};

/** An .xls is not packed, and its parts point at each other, so it is held in memory whole. */
export async function openXls(file: StoredFile, options: ImportOptions): Promise<Sheet[]> {
  const bytes = await buffer(file.read());
  try {
    // Programs that write one sheet often leave out the container.
    return readBook(bytes.readUInt16LE(0) === RECORD.begin ? bytes : bookStream(bytes), options);
  } catch (error) {
    throw explain(error);
  }
}

function bookStream(bytes: Buffer): Buffer {
  const container = cfb.parse(bytes);
  // Excel wraps a password-protected .xlsx in the container of its old format.
  if (cfb.find(container, 'EncryptedPackage')) throw encrypted();
  const content = (cfb.find(container, '/Workbook') ?? cfb.find(container, '/Book'))?.content;
  if (!content) throw otherDocument();
  return Buffer.isBuffer(content) ? content : Buffer.from(content);
}

function readBook(stream: Buffer, options: ImportOptions): Sheet[] {
  const isUnicode = recordAt(stream, 0).data.readUInt16LE(0) === EXCEL_97;
  const codes = new Map<number, string>();
  const fonts: Font[] = [];
  // No font has the number 4.
  const fontAt = (index: number): Font | undefined => fonts[index > 4 ? index - 1 : index];
  const listed: { name: string; isHidden: boolean; start: number }[] = [];
  let [is1904, encoding] = [false, options.encoding ?? 'cp1252'];
  const book: XlsBook = {
    stream,
    cellStyles: [],
    sharedStrings: [],
    text: (cursor, length) =>
      isUnicode
        ? cursor.unicode(length, fontAt)
        : makeStorable(iconv.decode(cursor.bytes(length), checkEncoding(encoding))),
  };

  for (let record = recordAt(stream, 0); record.type !== RECORD.end; record = recordAt(stream, record.end)) {
    const { type, data } = record;
    const textAt = (offset: number, lengthBytes: 1 | 2): string => {
      const cursor = new RecordCursor(stream, record, offset);
      return textCell(book.text(cursor, cursor.number(lengthBytes)), false).text;
    };
    if (type === RECORD.password) throw encrypted();
    if (type === RECORD.dateSystem) is1904 = data.readUInt16LE(0) === 1;
    else if (type === RECORD.codePage)
      encoding = options.encoding ?? OTHER_CODE_PAGES[data.readUInt16LE(0)] ?? `cp${data.readUInt16LE(0)}`;
    else if (type === RECORD.font) fonts.push(fontOf(data[2], data[8]));
    else if (type === RECORD.format) codes.set(data.readUInt16LE(0), textAt(2, isUnicode ? 2 : 1));
    else if (type === RECORD.style)
      book.cellStyles.push({
        format: numberFormat(data.readUInt16LE(2), codes.get(data.readUInt16LE(2)), is1904),
        isStruck: fontAt(data.readUInt16LE(0))?.isStruck ?? false,
      });
    else if (type === RECORD.sheet && data[5] === WORKSHEET)
      listed.push({ name: textAt(6, 1), isHidden: (data.readUInt8(4) & HIDDEN) !== 0, start: data.readUInt32LE(0) });
    else if (type === RECORD.strings) {
      const cursor = new RecordCursor(stream, record, 8);
      for (let left = data.readUInt32LE(4); left > 0 && !cursor.isAtEnd; left--) {
        if (book.sharedStrings.push(book.text(cursor, cursor.number(2))) > MAX_SHARED_STRINGS) throw tooMany();
      }
    }
    if (listed.length > MAX_SHEETS || book.cellStyles.length > MAX_INDEX_ELEMENTS) throw tooMany();
  }

  const sheets = (listed.length > 0 ? listed : [{ name: 'Sheet1', isHidden: false, start: 0 }]).map(
    ({ start, ...sheet }): ListedSheet => ({ ...sheet, batches: () => readXlsSheet(book, start) }),
  );
  return visibleSheets(sheets).map((sheet) => (isUnicode ? sheet : { ...sheet, format: { encoding } }));
}
