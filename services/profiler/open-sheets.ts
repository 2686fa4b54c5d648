import { buffer } from 'node:stream/consumers';
import { AppError } from '../../shared/contracts/errors.ts';
import type { ImportOptions } from '../../shared/contracts/imports.ts';
import type { PlainKey } from '../../shared/contracts/words/say.ts';
import { say } from '../../shared/contracts/words/say.ts';
import { checkSize, type FileLimits } from '../../shared/storage/file-limits.ts';
import { openXls } from './binary/open-xls.ts';
import { openCsv, openText } from './csv/open-csv.ts';
import { DOCUMENT_PART, MARKUP, openMarkup, openPackedDocument } from './markup/open-markup.ts';
import type { Sheet, StoredFile } from './sheet.ts';
import { Archive } from './workbook/archive.ts';
import { openWorkbook } from './xlsx/open-workbook.ts';

const ZIP = 'PK\x03\x04';
/** In its container, or bare. */
const XLS = ['\xd0\xcf\x11\xe0', '\x09\x08'];

/** Matched against a file's first bytes, read as Latin-1. */
const OTHER_KINDS: [signature: RegExp, refusal: PlainKey][] = [
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP)/s, 'file.image'],
  [/^%PDF-/, 'file.pdf'],
  [/^(?:[^ -\xff]\x8b|7z\xbc\xaf|Rar!)/, 'file.archive'],
  [/^\t[^\t-\xff][^\t-\xff]\0|^MIME-Version:/, 'workbook.older'],
  [/^(?:\xef\xbb\xbf)?\s*(?:\[\s*)?\{\s*"[^"]*"\s*:/, 'file.json'],
];

/** Goes by what the file holds, since its name may say otherwise. */
export async function openSheets(file: StoredFile, options: ImportOptions, limits: FileLimits): Promise<Sheet[]> {
  if (file.size === 0) throw new AppError('EMPTY_FILE', say('file.empty'));
  const start = (await buffer(file.read({ start: 0, end: Math.min(file.size, 512) - 1 }))).toString('latin1');

  if ([ZIP, ...XLS].some((signature) => start.startsWith(signature))) {
    checkSize('workbook', file.size, limits.xlsxBytes);
    if (!start.startsWith(ZIP)) return openXls(file, options);
    const archive = await Archive.open(file);
    checkSize('unpackedWorkbook', archive.inflatedSize(), limits.xlsxInflatedBytes);
    return archive.has(DOCUMENT_PART) ? openPackedDocument(archive, limits) : openWorkbook(archive);
  }
  const refusal = OTHER_KINDS.find(([signature]) => signature.test(start))?.[1];
  if (refusal) throw new AppError('UNSUPPORTED', say(refusal));

  checkSize('csv', file.size, limits.csvBytes);
  const text = await openText(file, options);
  return MARKUP.test(text.start) ? openMarkup(text, options, limits) : [openCsv(text, options)];
}
