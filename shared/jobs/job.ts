import type { ImportOptions, MergeMode } from '../contracts/imports.ts';
import type { ExportFormat } from '../contracts/tables.ts';

export interface JobInputs {
  import: {
    uploadId: string;
    options: ImportOptions;
    /** What is left of the owner's quota, in bytes. */
    room: number | null;
    target:
      | { mode: MergeMode; tableId: string }
      | { mode: 'again'; tableId: string; revision: number; sheet: string | null }
      | null;
  };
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

/** Renewed twice a second. It is also how long a job stalls when its worker or its message is lost without a word. */
export const LEASE_SECONDS = 30;
/** In all, so a job that is handed over has one less for its second part. */
export const MAX_ATTEMPTS = 4;
