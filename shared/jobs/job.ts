import type { Sheet } from '../contracts/boards.ts';
import type { Definition } from '../contracts/derived.ts';
import type { Fitting, ImportOptions, MergeMode } from '../contracts/imports.ts';
import type { Audience } from '../contracts/masks.ts';
import type { Arrangement, ExportFormat } from '../contracts/tables.ts';
import type { Database } from '../db/pool.ts';
import type { Making, StagedResult } from '../derived/making.ts';

export interface JobInputs {
  import: {
    uploadId: string;
    options: ImportOptions;
    /** From the last import. Those whose column is gone are dropped. */
    keptTypes?: ImportOptions['types'];
    /** What is left of the owner's quota, in bytes. */
    room: number | null;
    target:
      | ({ mode: MergeMode; tableId: string } & Fitting)
      | { mode: 'again'; tableId: string; revision: number; sheet: string | null }
      | { mode: 'preview'; sheet?: string | null }
      | null;
  };
  profile: { tableId: string; isAutomatic?: true };
  preview: { cleaningId: string; onlyPreviews?: true };
  apply: { cleaningId: string };
  /** `by` is the user who asked for it. Both are missing from what an earlier release queued. */
  export: { format: ExportFormat; by?: string; audience?: Audience } & (
    | { tableId: string; arrangement?: Arrangement }
    | { query: Definition; tableIds?: string[] }
    | { name: string; sheets: Sheet[]; sourceIds?: string[] }
  );
  derive: { making: Making; staged?: StagedResult };
  refresh: { isAutomatic: true; making?: Making; staged?: StagedResult };
}
export type JobKind = keyof JobInputs;

export const QUEUE_BY_KIND = {
  import: 'profiler',
  profile: 'profiler',
  preview: 'cleaner',
  apply: 'cleaner',
  derive: 'cleaner',
  refresh: 'cleaner',
  export: 'exporter',
} as const satisfies Record<JobKind, string>;
export type QueueName = (typeof QUEUE_BY_KIND)[JobKind];

export interface JobRecord<Kind extends JobKind = JobKind> {
  id: string;
  kind: Kind;
  sourceId: string;
  input: JobInputs[Kind];
  /** Only so many large jobs run at once, so that there is always room for a small one. */
  isLarge?: boolean;
  /** Jobs of one lane take turns, in their order, where they would otherwise each hold a worker to wait for a lock. */
  lane?: string;
}

/** A file or a table of this size takes a second or more. */
export const LARGE_BYTES = 16 * 1024 * 1024;
export const LARGE_TABLE_BYTES = 2 * LARGE_BYTES;

/** A message only points at a job, so it may be lost, repeated or late. */
export interface JobQueue {
  send(job: Pick<JobRecord, 'id' | 'kind'>, afterSeconds?: number): Promise<void>;
}

/** Renewed twice a second. It is also how long a job stalls when its worker or its message is lost without a word. */
export const LEASE_SECONDS = 30;
/** In all, so a job that is handed over has one less for its second part. */
export const MAX_ATTEMPTS = 4;

export interface WorkerEdges {
  db: Database;
  queue: JobQueue;
  /** For each queue. Fewer than it runs at once. */
  largeAtOnce?: number;
}
