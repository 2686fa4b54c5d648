import type { UseQueryResult } from '@tanstack/react-query';
import { useQuery } from '@tanstack/react-query';
import type { Definition } from '../../../shared/contracts/derived.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { get } from '../api/http.ts';

export const useDefinition = ({ id, revision, role }: Table): UseQueryResult<Definition> =>
  useQuery({
    queryKey: [`/tables/${id}/definition`, revision],
    queryFn: () => get(`/tables/${id}/definition`),
    enabled: role !== 'viewer',
  });
