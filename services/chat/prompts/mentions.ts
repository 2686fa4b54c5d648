import type { ColumnType } from '../../../shared/contracts/tables.ts';
import type { BriefedColumn, BriefedTable } from '../../../shared/contracts/turns.ts';
import { keyTermsOf } from './terms.ts';

const MAX_MENTIONS = 8;

export interface Place {
  table: string;
  column: string;
  type: ColumnType;
}

/** Something that the question says, and each column that it may mean. */
export interface Mention {
  text: string;
  places: Place[];
}

/** `question` is in lower case. */
function says(question: string, value: string): boolean {
  const text = value.trim().toLowerCase();
  if (!question.includes(text)) return false;
  const isHan = /^\p{Script=Han}{2}/u.test(text);
  if (!isHan && (text.length < 3 || keyTermsOf(text).size === 0)) return false;
  const parts = question.split(text);
  const isInWord = (before: string, after: string): boolean => /[a-z\d]$/.test(before) || /^[a-z\d]/.test(after);
  return parts.slice(1).some((after, index) => isHan || !isInWord(parts[index] ?? '', after));
}

/** Groups the columns by what `find` sees in each. */
export function mentionsOf(tables: readonly BriefedTable[], find: (column: BriefedColumn) => string[]): Mention[] {
  const mentions = new Map<string, Place[]>();
  for (const { name: table, columns } of tables) {
    for (const column of columns) {
      const place = { table, column: column.name, type: column.type };
      for (const text of find(column)) if (!mentions.get(text)?.push(place)) mentions.set(text, [place]);
    }
  }
  return [...mentions].slice(0, MAX_MENTIONS).map(([text, places]) => ({ text, places }));
}

export function valuesNamed(tables: readonly BriefedTable[], question: string): Mention[] {
  const matching = (isMeant: (value: string) => boolean): Mention[] =>
    mentionsOf(tables, ({ facts }) => facts?.commonValues.filter(isMeant) ?? []);
  const lower = question.toLowerCase();
  const whole = matching((value) => says(lower, value));
  // "York" is in "New York", which is what was meant.
  const longest = whole.filter(({ text }) => !whole.some((other) => other.text !== text && other.text.includes(text)));
  // A capitalised word may be a part of a name, such as a first name, if only one value has it.
  const partial = [...new Set(question.match(/(?<=\p{Ll} )\p{Lu}\p{Ll}{2,}/gu))]
    .slice(0, MAX_MENTIONS)
    .filter((word) => !whole.some(({ text }) => text.toLowerCase().includes(word.toLowerCase())))
    .map((word) => matching((value) => value.split(' ').includes(word)))
    .filter((found) => found.length === 1);
  return [...longest, ...partial.flat()];
}
