import { useSearchParams } from 'wouter';
import type { Condition } from '../../../shared/contracts/conditions.ts';
import { rowQuerySchema } from '../../../shared/contracts/tables.ts';
import type { Sort } from '../ui/sorting.ts';

export interface Arrangement {
  sort: Sort<string> | undefined;
  filter: Condition[];
}

export function asSearch({ sort, filter }: Arrangement): URLSearchParams {
  return new URLSearchParams({
    ...(sort && { sort: sort.by, direction: sort.direction }),
    ...(filter.length > 0 && { filter: JSON.stringify(filter) }),
  });
}

/** The sort and the filter live in the address, in the form that the API takes. */
export function useRowQuery(): [Arrangement, (change: Partial<Arrangement>) => void] {
  const [search, setSearch] = useSearchParams();
  const { sort, direction = 'asc', filter = [] } = rowQuerySchema.safeParse(Object.fromEntries(search)).data ?? {};
  const arrangement = { sort: sort === undefined ? undefined : { by: sort, direction }, filter };
  return [arrangement, (change) => setSearch(asSearch({ ...arrangement, ...change }))];
}
