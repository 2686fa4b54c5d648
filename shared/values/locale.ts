import type { DecimalMark } from '../contracts/recipes.ts';

/** What is known of a table's file, for values that do not say how they are to be read. */
export interface Locale {
  timeZone: string;
  decimalMark?: DecimalMark;
}

/** What an earlier import or cleaning settled about a text column, so that a later one does not undo it. */
export interface TextHints {
  /** Its digits are identifiers, or the user chose text. */
  staysText?: boolean;
  /** Its readable numbers have been rewritten with a point, whatever the file used. */
  hasPlainNumbers?: boolean;
  /** Its file had decimal commas. A value with one of these before three last digits was typed in, in who knows which way. */
  doubtfulMarks?: DecimalMark[];
  /** It says where its row came from, and so has no say in whether that row is a total or a repeat. */
  isOrigin?: boolean;
  /** The importer added it, and its header no longer says so. */
  addedFor?: 'block' | 'struck';
}

export function likelyMark(locale: Locale, column: TextHints): DecimalMark | undefined {
  return column.hasPlainNumbers ? '.' : locale.decimalMark;
}
