import { AppError } from '../../../shared/contracts/errors.ts';
import type { Fitting, ImportOptions } from '../../../shared/contracts/imports.ts';
import type { OpenedUpload } from '../open-upload.ts';
import type { SheetImport } from '../sheet-import.ts';
import { type Choice, chooseSheets, columnsIn, type Wishes } from './choose-sheets.ts';
import { isNamedBy } from './fit-columns.ts';

export type Open = (options: ImportOptions) => Promise<OpenedUpload>;

/** One that the mapping names, and no sheet has. */
export function unknownHeader(readings: readonly SheetImport[], mapping: Fitting['mapping']): string | undefined {
  const found = readings.map(columnsIn);
  // A column with no header may have its first value far down.
  return Object.keys(mapping ?? {}).find(
    (key) => !/^column_\d+$/.test(key) && !found.some((all) => all.some((column) => isNamedBy(key, column, all))),
  );
}

/** The file speaks for itself first. What the user had to say of the table's first file comes next. */
export async function findFit(open: Open, own: ImportOptions, wishes: Wishes, isCombined: boolean): Promise<Choice> {
  const {
    files: [first],
    columns,
  } = wishes.lineage;
  const { encoding, delimiter, titleRows, headerLine, headerRows, footerRows, firstColumn, lastColumn } =
    first?.options ?? {};
  let options: ImportOptions = { footerRows, ...own };
  let upload = await open(options);
  // Another legacy encoding would garble the values without an error.
  if (
    encoding &&
    !own.encoding &&
    !/^utf/i.test(encoding) &&
    !/^utf/i.test(upload.sheets[0]?.format?.encoding ?? 'utf')
  ) {
    options = { ...options, encoding };
    upload = await open(options);
  }
  // The table to its left may have the same headers. One that is combined has been chosen, wherever it stands.
  if (!isCombined && (firstColumn !== undefined || lastColumn !== undefined)) {
    const inPlace = await chooseSheets(await open({ firstColumn, lastColumn, ...options }), wishes).catch((error) => {
      if (!(error instanceof AppError)) throw error;
    });
    if (inPlace && unknownHeader(inPlace.readings, wishes.mapping) === undefined) return inPlace;
  }
  try {
    return await chooseSheets(upload, wishes);
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    const hasHeader = columns.some(({ header }) => header !== null);
    const place = own.titleRows === undefined && { headerLine, titleRows };
    const usual = { delimiter, ...place, headerRows: headerRows ?? (hasHeader ? 1 : 0), ...options };
    return chooseSheets(await open(usual), wishes).catch(() => Promise.reject(error));
  }
}
