// The child process that runs the three queue services, so that parsing never holds up the API.

import { createCleaner } from '../../../services/cleaner/entry.ts';
import { createExporter } from '../../../services/exporter/entry.ts';
import { createProfiler } from '../../../services/profiler/entry.ts';
import { openDatabase } from '../../../shared/db/pool.ts';
import type { QueueName } from '../../../shared/jobs/job.ts';
import type { QueueHandler } from '../../../shared/jobs/queue-handler.ts';
import type { JobEdges } from '../../../shared/jobs/revive-jobs.ts';
import { followHost } from '../child-process.ts';
import { FolderStore } from '../files/folder-store.ts';
import { CONCURRENCY, type FromWorker, type ToWorker, type WorkerSetup } from './messages.ts';

/** A job may hold its own transaction, a snapshot, and a third to renew its lease. */
const CONNECTIONS_PER_JOB = 3;

async function createHandlers({ databaseUrl, files, limits }: WorkerSetup): Promise<Record<QueueName, QueueHandler>> {
  const store = new FolderStore({ ...files, writer: 'worker' });
  await store.removeUnfinished();
  const jobs = Object.values(CONCURRENCY).reduce((total, count) => total + count);
  const edges: JobEdges = {
    db: openDatabase(databaseUrl, jobs * CONNECTIONS_PER_JOB),
    files: store,
    queue: { send: async (job) => tell({ kind: 'send', job }) },
  };
  return {
    profiler: createProfiler(edges, limits),
    cleaner: createCleaner(edges, limits),
    exporter: createExporter(edges),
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
    handlers = await createHandlers(message.setup);
    tell({ kind: 'ready' });
  }
});
