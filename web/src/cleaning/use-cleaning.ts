import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { Cleaning, CleaningRequest, StartedCleaning } from '../../../shared/contracts/cleanings.ts';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import type { Table } from '../../../shared/contracts/tables.ts';
import { awaitJob, get, post } from '../api/http.ts';
import { refreshTable } from '../api/queries.ts';

export interface CleaningFlow {
  preview: UseMutationResult<Cleaning & { revision: number }, Error, CleaningRequest>;
  apply: UseMutationResult<{ revision: number }, Error, string>;
  progress: number;
}

export function useCleaning(table: Table): CleaningFlow {
  const [progress, setProgress] = useState(0);
  const apply = useMutation({
    mutationFn: async (id: string) =>
      awaitJob<{ revision: number }>((await post<StartedJob>(`/cleanings/${id}/apply`)).jobId),
    onSettled: () => refreshTable(table),
  });
  const preview = useMutation({
    async mutationFn(request: CleaningRequest) {
      apply.reset();
      setProgress(0);
      const { id, jobId } = await post<StartedCleaning>(`/tables/${table.id}/cleanings`, request);
      await awaitJob(jobId, setProgress);
      return { ...(await get<Cleaning>(`/cleanings/${id}`)), revision: table.revision };
    },
  });
  return { preview, apply, progress };
}
