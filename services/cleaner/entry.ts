import type { Database } from '../../shared/db/pool.ts';
import { createQueueHandler, type QueueHandler } from '../../shared/jobs/queue-handler.ts';
import type { FileLimits } from '../../shared/storage/file-limits.ts';
import { applyCleaning } from './apply.ts';
import { dryRun } from './dry-run.ts';

export function createCleaner({ db, limits }: { db: Database; limits: FileLimits }): QueueHandler {
  return createQueueHandler(db, {
    preview: (run) => dryRun(run, db, limits),
    apply: ({ job, tx }) => applyCleaning(tx, job.input.cleaningId),
  });
}
