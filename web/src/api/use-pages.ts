import { type InfiniteData, type UseInfiniteQueryResult, useInfiniteQuery } from '@tanstack/react-query';
import { get } from './http.ts';

/** For the routes that page by `after` and `next`. What they give never changes under one `version`. */
export function usePages<Page extends { next: string | null }>(
  path: string,
  limit: number,
  version?: unknown,
): UseInfiniteQueryResult<InfiniteData<Page>> {
  return useInfiniteQuery({
    queryKey: [path, version],
    queryFn: ({ pageParam }) => get<Page>(`${path}${path.includes('?') ? '&' : '?'}limit=${limit}&after=${pageParam}`),
    initialPageParam: '0',
    getNextPageParam: ({ next }) => next,
    staleTime: Number.POSITIVE_INFINITY,
  });
}
