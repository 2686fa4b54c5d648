import type { QueryResult } from '../../../shared/contracts/queries.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import { LOCALE } from '../language/language.ts';

export interface Sort<Key> {
  by: Key;
  direction: 'asc' | 'desc';
}

const collator = new Intl.Collator(LOCALE, { numeric: true });

/** Up, then down, then the order that the rows came in. */
export function nextSort<Key>(sort: Sort<Key> | undefined, by: Key): Sort<Key> | undefined {
  if (sort?.by !== by) return { by, direction: 'asc' };
  return sort.direction === 'asc' ? { by, direction: 'desc' } : undefined;
}

export function ariaSort<Key>(sort: Sort<Key> | undefined, by: Key): 'ascending' | 'descending' | undefined {
  return sort?.by === by ? `${sort.direction}ending` : undefined;
}

/** Indexes of rows, so that a figure can still point at its own. Empty cells come last both ways. */
export function sortedOrder(
  { columns, rows }: Pick<QueryResult, 'columns' | 'rows'>,
  sort: Sort<number> | undefined,
): number[] {
  const order = [...rows.keys()];
  if (!sort) return order;
  const isNumber = isNumeric(columns[sort.by]?.type ?? 'text');
  return order.sort((first, second) => {
    const [a = null, b = null] = [rows[first]?.[sort.by], rows[second]?.[sort.by]];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return (sort.direction === 'asc' ? 1 : -1) * (isNumber ? Number(a) - Number(b) : collator.compare(a, b));
  });
}
