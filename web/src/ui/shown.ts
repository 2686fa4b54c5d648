// How a result's headings and cells are written for the reader.

import type { CellFormat } from '../../../shared/contracts/format.ts';
import { formatCell } from '../../../shared/contracts/format.ts';
import type { ColumnHeading } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { LANGUAGE, t } from '../language/language.ts';

export const headingText = (heading: ColumnHeading | undefined): string => (heading ? t(heading.en, heading.zh) : '');

export const EMPTY_GROUP = t('(empty)', '（空）');

export function shownCell(cell: Cell | undefined, format: CellFormat | undefined): Cell {
  return cell === null || cell === undefined ? null : formatCell(cell, format ?? {}, LANGUAGE);
}

export function shownChange(cell: string, format: CellFormat): string {
  const text = formatCell(cell, format, LANGUAGE);
  const signed = Number(cell) > 0 ? `+${text}` : text;
  return format.style === 'percent' || format.style === 'points'
    ? signed.replace('%', t(' points', ' 个百分点'))
    : signed;
}
