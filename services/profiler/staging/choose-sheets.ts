import { AppError } from '../../../shared/contracts/errors.ts';
import type { TableProfile } from '../../../shared/contracts/profile.ts';
import { type Keyed, say } from '../../../shared/contracts/words/say.ts';
import { addedKindOf } from '../../../shared/profile/added-columns.ts';
import { explainMismatch, matchColumns } from '../../../shared/tables/match-columns.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
import { emptyFile, type OpenedUpload } from '../open-upload.ts';
import type { SheetImport } from '../sheet-import.ts';
import { type ColumnFit, type Destination, fitColumns } from './fit-columns.ts';
import { proposeMapping } from './propose-mapping.ts';

export interface Choice {
  upload: OpenedUpload;
  readings: SheetImport[];
  /** Its sheets are each a part of the table, as months are. */
  isOfParts: boolean;
  notes: Keyed[];
}

export interface Wishes extends Destination {
  sheets: string[] | undefined;
  profile: TableProfile;
}

export const columnsIn = (reading: SheetImport): StoredColumn[] => reading.typer.plan().map(({ stored }) => stored);

/** Null if it fits. */
export function mismatchOf(reading: SheetImport, fit: ColumnFit, wishes: Wishes): AppError | null {
  const mismatch = explainMismatch(fit);
  return mismatch && AppError.from({ ...mismatch.toJSON(), ...proposeMapping(reading, fit, wishes, wishes.profile) });
}

/** It has the table's columns as they are now, and not those of its files, so nothing may be added to them. */
function isReshapedExport(found: StoredColumn[], { takesExport, shown, lineage }: Wishes): boolean {
  const fits = (a: StoredColumn[], b: StoredColumn[]): boolean => !explainMismatch(matchColumns(a, b));
  const own = (columns: StoredColumn[]): StoredColumn[] => columns.filter((column) => !addedKindOf(column));
  return takesExport && fits(found, shown) && !fits(own(found), own(lineage.columns));
}

/** Which of a file's sheets join the table. A new one that does not is told of. */
export async function chooseSheets(upload: OpenedUpload, wishes: Wishes): Promise<Choice> {
  const { sheets: named, lineage, takesExport: isReplacing } = wishes;
  const all: { reading: SheetImport; name: string; fit: ColumnFit }[] = [];
  for (const sheet of upload.sheets.filter(({ name }) => !named || named.includes(name ?? ''))) {
    const reading = await upload.read(sheet);
    if (reading && !isReshapedExport(columnsIn(reading), wishes)) reading.added.addThoseOf(lineage.columns);
    if (reading) all.push({ reading, name: sheet.name ?? '', fit: fitColumns(columnsIn(reading), wishes) });
  }
  const lacking = named?.find((name) => !all.some((one) => one.name === name));
  if (lacking !== undefined) throw new AppError('INVALID_VALUE', say('append.noSheet', { sheet: lacking }));

  const fitting = all.filter(({ fit }) => !explainMismatch(fit) && (fit.pairs.size > 0 || all.length === 1));
  const [nearest] = all.filter((one) => !fitting.includes(one)).sort((a, b) => b.fit.pairs.size - a.fit.pairs.size);
  if (nearest && (named || fitting.length === 0)) throw mismatchOf(nearest.reading, nearest.fit, wishes) ?? emptyFile();
  if (fitting.length === 0) throw emptyFile();

  const loaded = lineage.files.flatMap(({ sheets = [] }) => sheets.map(({ name }) => name));
  const isOfParts = (named?.length ?? 0) > 1 || lineage.files.some(({ sheets }) => sheets);
  const fresh = fitting.filter(({ name }) => isReplacing || !loaded.includes(name));
  const usual = fitting.filter(({ name }) => fitting.length === 1 || name === lineage.files[0]?.sheet);
  const chosen = named ? fitting : isOfParts ? (fresh.length > 0 ? fresh : fitting) : usual;
  if (chosen.length === 0)
    throw new AppError('COLUMN_MISMATCH', say('append.severalSheets', { sheets: fitting.map(({ name }) => name) }));

  // Where no workbook's sheets are on record, any other than those that fit may always have been there.
  const known = lineage.files.flatMap(({ sheetNames = [] }) => sheetNames);
  const unread = all.filter((one) => !chosen.includes(one));
  const skipped = unread.filter((one) => isOfParts && fitting.includes(one)).map(({ name }) => name);
  const unseen = unread
    .filter(
      (one) => !skipped.includes(one.name) && (known.length > 0 ? !known.includes(one.name) : fitting.includes(one)),
    )
    .map(({ name }) => name);
  const notes = [
    ...(skipped.length > 0 ? [say('append.knownSheets', { sheets: skipped })] : []),
    ...(unseen.length > 0 ? [say('append.otherSheets', { sheets: unseen })] : []),
  ];
  return { upload, readings: chosen.map(({ reading }) => reading), isOfParts, notes };
}
