import { createQueueHandler, type QueueHandler } from '../../shared/jobs/queue-handler.ts';
import type { WorkerEdges } from '../../shared/jobs/run-job.ts';
import { loadCleaning } from '../../shared/recipes/cleaning-record.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { applyCleaning } from './apply.ts';
import { dryRun } from './dry-run.ts';
import { mergeFile } from './merge.ts';

export function createCleaner(edges: WorkerEdges, limits: FileLimits): QueueHandler {
  return createQueueHandler(edges, {
    async preview(run) {
      const cleaning = await loadCleaning(run.tx, run.job.input.cleaningId);
      const { stagedId, merge } = cleaning;
      return stagedId && merge
        ? mergeFile(run, edges.db, limits, { ...cleaning, stagedId, merge })
        : dryRun(run, edges.db, limits, cleaning);
    },
    apply: ({ job, tx }) => applyCleaning(tx, job.input.cleaningId),
  });
}
