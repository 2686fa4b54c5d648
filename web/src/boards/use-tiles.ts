import type { UseQueryResult } from '@tanstack/react-query';
import { useQueries } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { useSearchParams } from 'wouter';
import type { BoardCondition, TileData } from '../../../shared/contracts/boards.ts';
import { tileQuerySchema } from '../../../shared/contracts/boards.ts';
import { get } from '../api/http.ts';

/** On AWS each request has a server to itself, so only the page can keep a board's queries from running all at once. */
const inTurn = pLimit(4);

/** A board's conditions live in its address, in the form that the API takes. */
export function useConditions(): [BoardCondition[], (where: BoardCondition[]) => void] {
  const [search, setSearch] = useSearchParams();
  const where = tileQuerySchema.safeParse(Object.fromEntries(search)).data?.where ?? [];
  return [where, (next) => setSearch(next.length > 0 ? { where: JSON.stringify(next) } : {})];
}

/** `path` is the board's, or its link's. Nothing is kept once the board is left, so no old figure can pass for today's. */
export function useTiles(
  path: string,
  ids: readonly string[],
  where: readonly BoardCondition[],
): UseQueryResult<TileData>[] {
  const search = where.length > 0 ? `?${new URLSearchParams({ where: JSON.stringify(where) })}` : '';
  return useQueries({
    queries: ids.map((id) => ({
      queryKey: [`${path}/tiles/${id}`, search],
      queryFn: ({ signal }: { signal: AbortSignal }) =>
        inTurn(() => {
          signal.throwIfAborted();
          return get<TileData>(`${path}/tiles/${id}${search}`);
        }),
      gcTime: 0,
    })),
  });
}
