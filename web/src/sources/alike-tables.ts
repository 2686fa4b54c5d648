import type { Table } from '../../../shared/contracts/tables.ts';

export interface AlikeTables {
  /** The one that takes the others in. */
  target: Table;
  others: Table[];
}

/** Just as it was imported, so its file can stand for it. */
export const isUntouched = ({ file, revision }: Table): boolean => !!file && revision === 1;

/** A name without its month or number. */
const stemOf = (name: string): string =>
  name
    .split('_')
    .map((word) => word.replace(/\d+[年月日]?|[一二三四五六七八九十]+月/g, ''))
    .filter(
      (word) =>
        !/^(?:|q|(?:jan|feb)(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?)$/.test(
          word,
        ),
    )
    .join('_');

/** The words that all the names have: the whole, named after one part, would pass its totals off as that part's. */
export function sharedName(names: readonly string[]): string {
  const [first = [], ...rest] = names.map((name) => stemOf(name).split('_'));
  return first.filter((word) => rest.every((words) => words.includes(word))).join('_');
}

function areAlike(table: Table, other: Table): boolean {
  const shared = other.columns.filter(({ name }) => table.columns.some((column) => column.name === name)).length;
  const widest = Math.max(table.columns.length, other.columns.length);
  // A table that has been worked on has gained columns.
  const enough = isUntouched(table) ? 0.75 * widest : Math.max(0.75 * other.columns.length, 0.5 * widest);
  return (
    shared >= enough || (stemOf(table.name) === stemOf(other.name) && shared >= Math.max(1, other.columns.length / 4))
  );
}

/** Groups of tables that look like parts of one, each in the order of its files' names, and then of their sheets. */
export function alikeTables(tables: readonly Table[]): AlikeTables[] {
  const byFile = (a: Table, b: Table): number =>
    (a.file?.name ?? '').localeCompare(b.file?.name ?? '', undefined, { numeric: true });
  const groups = tables
    .filter((table) => !table.derived && !isUntouched(table))
    .map((target): AlikeTables => ({ target, others: [] }));
  for (const table of tables.filter(isUntouched).toSorted(byFile)) {
    const group = groups.find(({ target, others }) => [target, ...others].some((member) => areAlike(member, table)));
    if (group) group.others.push(table);
    else groups.push({ target: table, others: [] });
  }
  return groups.filter(({ others }) => others.length > 0);
}
