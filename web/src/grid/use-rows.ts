import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { RowPage, Table } from '../../../shared/contracts/tables.ts';
import { get } from '../api/http.ts';
import { type Arrangement, asSearch } from './use-row-query.ts';

export const WINDOW_ROWS = 250;

export type RowWindow = RowPage & { start: number; revision: number };

/** What is on screen stays there until the next rows have come. */
const UNTIL_REPLACED = { placeholderData: keepPreviousData, staleTime: Number.POSITIVE_INFINITY, gcTime: 20_000 };

export function useRows(table: Table, arrangement: Arrangement, start: number): UseQueryResult<RowWindow> {
  const path = `/tables/${table.id}/rows?limit=${WINDOW_ROWS}&offset=${start}&${asSearch(arrangement)}`;
  return useQuery({
    queryKey: [path, table.revision],
    queryFn: async () => ({ ...(await get<RowPage>(path)), start, revision: table.revision }),
    ...UNTIL_REPLACED,
  });
}

/** Until `isCounted`, it only keeps the grid's height, and may be that of the last filter. */
export function useRowCount(table: Table, { filter, asOf }: Arrangement): { rowCount: number; isCounted: boolean } {
  const path = `/tables/${table.id}/rows?limit=1&count=true&${asSearch({ filter, asOf, sort: undefined })}`;
  const enabled = filter.length > 0;
  const { data } = useQuery({
    queryKey: [path, table.revision],
    queryFn: async () => ({ path, total: (await get<RowPage>(path)).total }),
    enabled,
    ...UNTIL_REPLACED,
  });
  return { rowCount: enabled ? (data?.total ?? 0) : table.rowCount, isCounted: data?.path === path };
}

/** Windows overlap, so the rows just above and below the screen are there before they are needed. */
export function windowStart(firstShown: number, rowsInWindow: number): number {
  const step = Math.ceil(0.4 * rowsInWindow);
  return Math.max(0, Math.floor((firstShown - Math.floor(step / 2)) / step) * step);
}
