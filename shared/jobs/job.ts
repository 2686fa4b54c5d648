import type { ExportFormat } from '../contracts/tables.ts';

export interface JobInputs {
  import: { fileName: string };
  profile: { tableId: string };
  preview: { cleaningId: string };
  apply: { cleaningId: string };
  export: { tableId: string; format: ExportFormat };
}
export type JobKind = keyof JobInputs;

export const QUEUE_BY_KIND = {
  import: 'profiler',
  profile: 'profiler',
  preview: 'cleaner',
  apply: 'cleaner',
  export: 'exporter',
} as const satisfies Record<JobKind, string>;
export type QueueName = (typeof QUEUE_BY_KIND)[JobKind];

export interface JobRecord<Kind extends JobKind = JobKind> {
  id: string;
  kind: Kind;
  sourceId: string;
  input: JobInputs[Kind];
}

/** A message only points at a job, so it may be lost, repeated or late. */
export interface JobQueue {
  send(job: Pick<JobRecord, 'id' | 'kind'>): Promise<void>;
}

export const LEASE_SECONDS = 120;
export const MAX_ATTEMPTS = 3;
