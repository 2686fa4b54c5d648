import type { WorkerEdges } from '../../shared/jobs/job.ts';
import type { QueueHandler } from '../../shared/jobs/queue-handler.ts';
import { createQueueHandler } from '../../shared/jobs/queue-handler.ts';
import { loadCleaning } from '../../shared/recipes/cleaning-record.ts';
import type { Login } from '../../shared/sql/as-source.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { applyCleaning } from './apply.ts';
import { dryRun } from './dry-run.ts';
import { mergeFile } from './merge/merge-file.ts';

/** Loaded on first use: the SQL parsers would slow the start of every cleaning. */
const deriving = (): Promise<typeof import('./derive/derive.ts')> => import('./derive/derive.ts');

export function createCleaner(edges: WorkerEdges & Login, limits: FileLimits): QueueHandler {
  const { db } = edges;
  return createQueueHandler(edges, {
    async preview(run) {
      const cleaning = await loadCleaning(run.tx, run.job.input.cleaningId);
      return cleaning.merge ? mergeFile(run, db, limits, cleaning.tableId) : dryRun(run, db, limits, cleaning);
    },
    apply: (run) => applyCleaning(run, db, limits),
    derive: async (run) => (await deriving()).derive(run, { ...edges, limits }, run.job.input.making),
    refresh: async (run) => (await deriving()).refreshNext(run, { ...edges, limits }),
  });
}
