import { useState } from 'react';
import { useSearchParams } from 'wouter';
import type { Condition } from '../../../shared/contracts/conditions.ts';
import { rowQuerySchema } from '../../../shared/contracts/tables.ts';
import type { Sort } from '../ui/sorting.ts';

export interface Arrangement {
  sort: Sort<string> | undefined;
  filter: Condition[];
  /** The revision at which they were chosen. A row that is edited keeps its place, so typing can go on down the column. */
  asOf?: number;
}

export function asSearch({ sort, filter, asOf }: Arrangement): URLSearchParams {
  return new URLSearchParams({
    ...(sort && { sort: sort.by, direction: sort.direction }),
    ...(filter.length > 0 && { filter: JSON.stringify(filter) }),
    ...(asOf !== undefined && (sort || filter.length > 0) && { asOf: String(asOf) }),
  });
}

/** The sort and the filter live in the address, in the form that the API takes. */
export function useRowQuery(revision: number): [Arrangement, (change: Partial<Arrangement>) => void] {
  const [search, setSearch] = useSearchParams();
  const { sort, direction = 'asc', filter = [] } = rowQuerySchema.safeParse(Object.fromEntries(search)).data ?? {};
  const arrangement = { sort: sort === undefined ? undefined : { by: sort, direction }, filter };
  const [since, setSince] = useState({ search: String(search), asOf: revision });
  if (since.search !== String(search)) setSince({ search: String(search), asOf: revision });
  return [{ ...arrangement, asOf: since.asOf }, (change) => setSearch(asSearch({ ...arrangement, ...change }))];
}
