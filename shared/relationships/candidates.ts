import type { StoredColumn } from '../tables/version.ts';

export interface KeyedTable {
  id: string;
  name: string;
  columns: StoredColumn[];
  rowCount: number;
  /** The names of its columns that have no NULL and no repeat. */
  keys: string[];
}

export interface Link<Table extends KeyedTable = KeyedTable> {
  from: { table: Table; column: StoredColumn };
  to: { table: Table; column: StoredColumn };
}

/** Names that many tables use, each for its own rows. */
const GENERIC = /^(?:id|no|code|key|name|title|编号|序号|编码|代码|名称)$/;
const KEY_LIKE = /(?:id|_no|number|code|key|sku|_name|号|码)$/;
const PARENT = /^(?:parent|manager|supervisor|reports_to|上级)/;

const squeezed = (name: string): string => name.replaceAll('_', '');

function singular(table: string): string {
  return squeezed(table.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh)es$|(?<!s)s$|(?:信息)?表$/, ''));
}

const isNamedAfter = ({ name }: KeyedTable, column: string): boolean => squeezed(column).startsWith(singular(name));

/** How strongly the names say that `from` refers to `to`; 0 if they do not. */
function strength({ from, to }: Link): number {
  const [name, key] = [from.column.name, to.column.name];
  const isFirst = to.table.columns[0] === to.column;
  if (from.table === to.table) return isFirst && name !== key && PARENT.test(name) ? 1 : 0;
  const subject = singular(to.table.name);
  if (GENERIC.test(key)) return squeezed(name).endsWith(subject + key) || squeezed(name) === subject ? 3 : 0;
  if (name !== key && !name.endsWith(`_${key}`)) return squeezed(name) === subject && isFirst ? 2 : 0;

  // Of two tables that share a key, the one that it is named after holds the thing itself.
  if (isNamedAfter(to.table, key)) return 4;
  if (!KEY_LIKE.test(key) && !isFirst) return 0;
  const isKeyOfBoth = from.table.keys.includes(name);
  const isDetail = from.table.name.includes(to.table.name) || from.table.rowCount < to.table.rowCount;
  return isKeyOfBoth && (isNamedAfter(from.table, key) || !isDetail) ? 0 : isFirst ? 2 : 1;
}

/** For each column, the keys that its name may refer to, likeliest first. Values have the last word. */
export function candidateLinks<Table extends KeyedTable>(
  tables: readonly Table[],
  involving: ReadonlySet<string>,
): (Link<Table> & { strength: number })[][] {
  const joinable = (table: Table): Link<Table>['to'][] =>
    table.columns.filter(({ type }) => type === 'integer' || type === 'text').map((column) => ({ table, column }));
  const keys = tables.flatMap(joinable).filter(({ table, column }) => table.keys.includes(column.name));
  return tables.flatMap(joinable).flatMap((from) => {
    const links = keys
      .filter((to) => involving.has(from.table.id) || involving.has(to.table.id))
      .map((to) => ({ from, to, strength: strength({ from, to }) }))
      .filter((link) => link.strength > 0)
      .sort((a, b) => b.strength - a.strength || a.to.table.name.length - b.to.table.name.length);
    return links.length > 0 ? [links] : [];
  });
}
