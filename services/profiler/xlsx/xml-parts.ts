import { say } from '../../../shared/contracts/words/say.ts';
import { checkSize } from '../../../shared/storage/file-limits.ts';
import { detach } from '../../../shared/values/text.ts';
import type { Archive, Attributes } from '../workbook/archive.ts';
import type { Content, Font } from '../workbook/cell-text.ts';
import { otherDocument, tooMany } from '../workbook/faults.ts';
import { Merges } from '../workbook/merges.ts';
import { numberFormat } from '../workbook/number-formats.ts';
import { RowCollector } from '../workbook/row-collector.ts';
import { columnIndex, WorksheetReader } from './read-worksheet.ts';
import { isOn, RichText, unescapeText } from './rich-text.ts';
import { MAX_INDEX_ELEMENTS, MAX_SHARED_STRINGS, type PartReaders } from './workbook-parts.ts';

const MAX_INDEX_PART_BYTES = 64 * 1024 * 1024;
const MERGE = /<(?:\w{1,20}:)?mergeCell\s+ref=["']([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)["']/g;
const LONGEST_MERGE = 100;

/** For the small parts that only list things. */
export async function readElements(
  archive: Archive,
  path: string,
): Promise<{ name: string; attributes: Attributes }[]> {
  checkSize('workbookIndex', archive.inflatedSize(path), MAX_INDEX_PART_BYTES);
  const elements: { name: string; attributes: Attributes }[] = [];
  await archive.visit(path, {
    open(name, attributes) {
      if (elements.push({ name, attributes }) > MAX_INDEX_ELEMENTS) throw tooMany();
    },
  });
  return elements;
}

export const XML_PARTS: PartReaders = {
  async book(archive, path) {
    const elements = await readElements(archive, path);
    if (elements[0]?.name !== 'workbook') throw otherDocument();
    const named = (wanted: string): Attributes[] =>
      elements.filter(({ name }) => name === wanted).map(({ attributes }) => attributes);
    return {
      is1904: named('workbookPr').some(({ date1904 = '' }) => /^(?:1|true)$/.test(date1904)),
      sheets: named('sheet').map(({ name = '', state = 'visible', ...rest }) => ({
        name,
        isHidden: state !== 'visible',
        linkId: Object.entries(rest).find(([key]) => key.endsWith(':id'))?.[1],
      })),
    };
  },

  async styles(archive, path, is1904) {
    const codes = new Map<number, string | undefined>();
    const fonts: Font[] = [];
    const listed: Attributes[] = [];
    let list = '';
    for (const { name, attributes } of await readElements(archive, path)) {
      // Named styles and conditional formats use the same elements, in lists of their own.
      if (['numFmts', 'fonts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(name)) list = name;
      else if (name === 'numFmt' && list === 'numFmts') codes.set(Number(attributes.numFmtId), attributes.formatCode);
      else if (name === 'xf' && list === 'cellXfs') listed.push(attributes);
      else if (name === 'font' && list === 'fonts') fonts.push({});
      else if (name === 'strike' && list === 'fonts') Object.assign(fonts.at(-1) ?? {}, { isStruck: isOn(attributes) });
    }
    const cellStyles = listed.map(({ numFmtId = 0, fontId = 0 }) => ({
      format: numberFormat(Number(numFmtId), codes.get(Number(numFmtId)), is1904),
      isStruck: fonts[Number(fontId)]?.isStruck ?? false,
    }));
    return { cellStyles, fonts };
  },

  async strings(archive, path) {
    const strings: Content[] = [];
    const finish = (text: string): string => detach(unescapeText(text));
    const current = new RichText();
    await archive.visit(path, {
      open: (name, attributes) => current.open(name, attributes),
      text: (text) => current.text(text),
      close(name) {
        if (name !== 'si') current.close(name);
        else if (strings.push(current.take(finish)) > MAX_SHARED_STRINGS) throw tooMany();
      },
    });
    return strings;
  },

  /** They stand after the rows, and searching the bytes for them spares a second parse of the sheet. */
  async merges(archive, path) {
    const merges = new Merges();
    let rest = '';
    for await (const { chunk } of archive.read(path)) {
      const text = rest + chunk.toString('latin1');
      let end = text.length - LONGEST_MERGE;
      for (const { 0: whole, 1: left = '', 2: top, 3: right = '', 4: bottom, index } of text.includes('mergeCell')
        ? text.matchAll(MERGE)
        : []) {
        merges.add(Number(top) - 1, Number(bottom) - 1, columnIndex(left), columnIndex(right));
        end = Math.max(end, index + whole.length);
      }
      rest = text.slice(Math.max(0, end));
    }
    return merges;
  },

  sheet(workbook, path, merges) {
    const rows = new RowCollector(merges);
    const reader = new WorksheetReader(workbook, rows);
    return {
      batches: () => rows.batches(workbook.archive.stream(path, reader)),
      notes: () => (reader.uncalculated > 0 ? [say('report.uncalculated', { count: reader.uncalculated })] : []),
    };
  },
};
