import { posix } from 'node:path';
import { checkSize } from '../../../shared/storage/file-limits.ts';
import { BINARY_PARTS } from '../binary/xlsb-parts.ts';
import type { Sheet } from '../sheet.ts';
import type { Archive } from '../workbook/archive.ts';
import { damaged, otherDocument } from '../workbook/faults.ts';
import type { Merges } from '../workbook/merges.ts';
import { type ListedSheet, visibleSheets } from '../workbook/workbook-sheets.ts';
import type { PartReaders, SheetReading, Styles, Workbook } from './workbook-parts.ts';
import { readElements, XML_PARTS } from './xml-parts.ts';

const MAX_SHARED_STRINGS_BYTES = 256 * 1024 * 1024;

interface Link {
  id: string | undefined;
  type: string;
  path: string;
}

export async function openWorkbook(archive: Archive): Promise<Sheet[]> {
  const bookPath = (await readLinks(archive, '')).find(({ type }) => type === 'officeDocument')?.path ?? '';
  const parts = { '.xml': XML_PARTS, '.bin': BINARY_PARTS }[posix.extname(bookPath)];
  if (!parts) throw otherDocument();
  const { is1904, sheets } = await parts.book(archive, bookPath);
  const links = await readLinks(archive, bookPath);
  const [stylesPath, stringsPath = ''] = ['styles', 'sharedStrings'].map(
    (type) => links.find((link) => link.type === type)?.path,
  );
  const styles: Styles = stylesPath ? await parts.styles(archive, stylesPath, is1904) : { cellStyles: [], fonts: [] };
  checkSize('workbookText', archive.inflatedSize(stringsPath), MAX_SHARED_STRINGS_BYTES);
  // Some writers link to this part without writing it. A cell that needs it then fails.
  const sharedStrings = archive.has(stringsPath) ? await parts.strings(archive, stringsPath, styles) : [];
  const open = sheetOpener({ archive, sharedStrings, ...styles }, parts);

  return visibleSheets(
    sheets.flatMap(({ linkId, ...sheet }) => {
      const link = links.find(({ id }) => id === linkId);
      if (!link && !sheet.isHidden) throw damaged();
      return sheet.isHidden || link?.type === 'worksheet' ? { ...sheet, ...open(link?.path ?? '') } : [];
    }),
  );
}

function sheetOpener(workbook: Workbook, parts: PartReaders): (path: string) => Pick<ListedSheet, 'batches' | 'notes'> {
  // Sheets are read one after the other, each more than once.
  let latest: { path: string; merges: Merges } | undefined;
  return (path) => {
    let notes: SheetReading['notes'];
    return {
      async *batches() {
        if (latest?.path !== path) latest = { path, merges: await parts.merges(workbook.archive, path) };
        const reading = parts.sheet(workbook, path, latest.merges);
        notes = reading.notes;
        yield* reading.batches();
      },
      notes: () => notes?.() ?? [],
    };
  };
}

async function readLinks(archive: Archive, part: string): Promise<Link[]> {
  const folder = posix.dirname(part);
  const path = posix.join(folder, '_rels', `${posix.basename(part)}.rels`);
  const elements = archive.has(path) ? await readElements(archive, path) : [];
  return elements.map(({ attributes: { Id, Type = '', Target = '' } }) => ({
    id: Id,
    type: posix.basename(Type),
    path: posix.resolve('/', folder, Target).slice(1),
  }));
}
