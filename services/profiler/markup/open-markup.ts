import { StringDecoder } from 'node:string_decoder';
import iconv from 'iconv-lite';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../../shared/contracts/imports.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { checkSize, type FileLimits } from '../../../shared/storage/file-limits.ts';
import { decode } from '../csv/encoding.ts';
import type { TextFile } from '../csv/open-csv.ts';
import type { Sheet } from '../sheet.ts';
import type { Archive } from '../workbook/archive.ts';
import { encrypted } from '../workbook/faults.ts';
import { readElements } from '../xlsx/xml-parts.ts';
import { openDocument } from './open-document.ts';
import { readPage } from './read-page.ts';
import { openSpreadsheetXml } from './spreadsheet-xml.ts';
import type { TextSource } from './stream-markup.ts';

export const MARKUP = /^\s*<(?:!doctype|!--|\?xml|(?:html|head|meta|body|style|table|div|h\d|workbook)[\s>])/i;
export const DOCUMENT_PART = 'content.xml';
const MANIFEST = 'META-INF/manifest.xml';

export async function openPackedDocument(archive: Archive, limits: FileLimits): Promise<Sheet[]> {
  const manifest = archive.has(MANIFEST) ? await readElements(archive, MANIFEST) : [];
  if (manifest.some(({ name }) => name === 'encryption-data')) throw encrypted();
  return openDocument(async function* () {
    const decoder = new StringDecoder();
    for await (const { chunk, progress } of archive.read(DOCUMENT_PART)) yield { text: decoder.write(chunk), progress };
  }, limits);
}

export async function openMarkup(
  { file, start, ...found }: TextFile,
  options: ImportOptions,
  limits: FileLimits,
): Promise<Sheet[]> {
  checkSize('workbook', file.size, limits.xlsxBytes);
  // Such a file may name its encoding. Exporters often name the wrong one for Unicode, which is never in doubt.
  const named = /<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=["']?([\w-]+)/i.exec(start)?.[1] ?? '';
  const isNamed =
    !options.encoding && !/^utf/i.test(found.encoding) && !/^utf/i.test(named) && iconv.encodingExists(named);
  const encoding = isNamed ? named : found.encoding;
  const source: TextSource = async function* () {
    for await (const { text, faultAt, bytesRead } of decode(file, encoding)) {
      if (faultAt >= 0) throw new AppError('MALFORMED_CSV', say('file.badBytes', { encoding }));
      yield { text, progress: bytesRead / file.size };
    }
  };
  const root = /<(?:\w+:)?(\w+)/.exec(start.replace(/<!--.*?(?:-->|$)/gs, ''))?.[1] ?? '';
  const inEncoding = (sheets: Sheet[]): Sheet[] => sheets.map((sheet) => ({ ...sheet, format: { encoding } }));
  if (root === 'Workbook') return inEncoding(await openSpreadsheetXml(source));
  if (root === 'document') return inEncoding(await openDocument(source, limits));
  if (!/<t[dh][\s>]/i.test(start) && (start.length >= file.size / 4 || !/^html$/i.test(root)))
    throw new AppError('UNSUPPORTED', say('file.markup'));
  const notes = [say('report.page', { encoding })];
  return inEncoding([
    { name: null, kind: 'page', likelyMark: '.', batches: () => readPage(source), notes: () => [...notes] },
  ]);
}
