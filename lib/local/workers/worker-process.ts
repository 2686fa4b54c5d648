import { QUEUE_BY_KIND } from '../../../shared/jobs/job.ts';
import { JOBS_AT_ONCE, LARGE_AT_ONCE } from './capacity.ts';
// A child process that runs the three queue services, so that parsing never holds up the API.

import { createCleaner } from '../../../services/cleaner/entry.ts';
import { createExporter } from '../../../services/exporter/entry.ts';
import { createProfiler } from '../../../services/profiler/entry.ts';
import { openDatabase } from '../../../shared/db/pool.ts';
import type { QueueName } from '../../../shared/jobs/job.ts';
import type { QueueHandler } from '../../../shared/jobs/queue-handler.ts';
import type { JobEdges } from '../../../shared/jobs/revive-jobs.ts';
import { followHost } from '../child-process.ts';
import { FolderStore } from '../files/folder-store.ts';
import type { FromWorker, ToWorker, WorkerSetup } from './messages.ts';

/** A job may hold its own transaction, a snapshot, and a third to renew its lease. */
const CONNECTIONS_PER_JOB = 3;

async function createHandlers(
  { databaseUrl, files, limits }: WorkerSetup,
  isFirst: boolean,
): Promise<Record<QueueName, QueueHandler>> {
  const store = new FolderStore({ ...files, writer: 'worker' });
  // Only while no other worker can be writing.
  if (isFirst) await store.removeUnfinished();
  const jobs = JOBS_AT_ONCE * new Set(Object.values(QUEUE_BY_KIND)).size;
  const edges: JobEdges = {
    db: openDatabase(databaseUrl, jobs * CONNECTIONS_PER_JOB),
    files: store,
    queue: { send: async ({ id, kind }, afterSeconds) => tell({ kind: 'send', job: { id, kind }, afterSeconds }) },
    largeAtOnce: LARGE_AT_ONCE,
  };
  const login = { databaseUrl, stageSecret: files.stageSecret };
  return {
    profiler: createProfiler(edges, limits),
    cleaner: createCleaner({ ...edges, ...login }, limits),
    exporter: createExporter({ ...edges, ...login }, limits),
  };
}

function tell(message: FromWorker): void {
  process.send?.(message);
}

let handlers: Record<QueueName, QueueHandler>;

followHost();
process.on('message', async (message: ToWorker) => {
  if (message.kind === 'deliver') {
    tell({ kind: 'reply', id: message.id, reply: await handlers[message.queue](message.event) });
  } else {
    handlers = await createHandlers(message.setup, message.isFirst);
    tell({ kind: 'ready' });
  }
});
