import type { Keyed } from '../../../shared/contracts/words/say.ts';
import type { SheetBatch } from '../sheet.ts';
import type { Archive } from '../workbook/archive.ts';
import type { Content, Font } from '../workbook/cell-text.ts';
import type { Merges } from '../workbook/merges.ts';
import type { NumberFormat } from '../workbook/number-formats.ts';

/** Cells point into the shared strings at random, so those are the one part that is held in memory. */
export const MAX_SHARED_STRINGS = 10_000_000;
/** Excel itself stops at 65,490 styles. */
export const MAX_INDEX_ELEMENTS = 500_000;

export interface Book {
  is1904: boolean;
  sheets: { name: string; isHidden: boolean; linkId: string | undefined }[];
}

export interface CellStyle {
  format: NumberFormat;
  isStruck: boolean;
}

export interface Styles {
  /** By style index. */
  cellStyles: CellStyle[];
  fonts: Font[];
}

export interface Workbook extends Styles {
  archive: Archive;
  sharedStrings: Content[];
}

export interface SheetReading {
  batches(): AsyncIterable<SheetBatch>;
  notes?(): Keyed[];
}

/** An .xlsx and an .xlsb have the same parts, as XML and as binary records. */
export interface PartReaders {
  book(archive: Archive, path: string): Promise<Book>;
  styles(archive: Archive, path: string, is1904: boolean): Promise<Styles>;
  strings(archive: Archive, path: string, styles: Styles): Promise<Content[]>;
  merges(archive: Archive, path: string): Promise<Merges>;
  sheet(workbook: Workbook, path: string, merges: Merges): SheetReading;
}
