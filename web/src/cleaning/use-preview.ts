import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { useLocation, useSearchParams } from 'wouter';
import type { Cleaning, CleaningRequest, FixRequest, StartedCleaning } from '../../../shared/contracts/cleanings.ts';
import type { Job } from '../../../shared/contracts/jobs.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { get, POLL_MS, post } from '../api/http.ts';

export type Preview = Cleaning & { job: Job | null };

/** A preview is named in the address, so a reload or the Back button finds it again. */
export function useStartPreview(tableId: string): UseMutationResult<void, Error, CleaningRequest | FixRequest> {
  const [, navigate] = useLocation();
  return useMutation({
    async mutationFn(request) {
      const { id } = await post<StartedCleaning>(
        `/tables/${tableId}/${'kind' in request ? 'fixes' : 'cleanings'}`,
        request,
      );
      navigate(`/tables/${tableId}/clean?preview=${id}`);
    },
  });
}

export function usePreview({ revision }: Table): UseQueryResult<Preview | null> {
  const id = useSearchParams()[0].get('preview');
  return useQuery({
    queryKey: ['preview', id, revision],
    async queryFn(): Promise<Preview | null> {
      if (id === null) return null;
      const cleaning = await get<Cleaning>(`/cleanings/${encodeURIComponent(id)}`);
      const needsJob = cleaning.status === 'previewing' || cleaning.status === 'failed';
      return { ...cleaning, job: needsJob ? await get<Job>(`/jobs/${cleaning.jobId}`) : null };
    },
    placeholderData: (earlier) => earlier,
    refetchInterval: ({ state }) => state.data?.status === 'previewing' && POLL_MS,
    gcTime: 0,
  });
}
