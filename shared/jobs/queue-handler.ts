import { logger, toAppError } from '../hosting/logger.ts';
import { dropTrashedTables } from '../tables/drop-trashed-tables.ts';
import { reclaimSketches } from '../tables/sketches.ts';
import type { WorkerEdges } from './job.ts';
import { jobIdsIn } from './message.ts';
import { type JobHandlers, runJob } from './run-job.ts';

/** The parts of an SQS event and of its partial-batch reply that workers use. */
export interface QueueEvent {
  Records: { messageId: string; body: string }[];
}
export interface QueueReply {
  batchItemFailures: { itemIdentifier: string }[];
}
export type QueueHandler = (event: QueueEvent) => Promise<QueueReply>;

export function createQueueHandler(edges: WorkerEdges, handlers: JobHandlers): QueueHandler {
  const settle = async (body: string): Promise<boolean> => {
    const jobIds = jobIdsIn(body);
    if (!jobIds) {
      logger.error('A message points at no job');
      return false;
    }
    try {
      return (await Promise.all(jobIds.map((jobId) => runJob(edges, jobId, handlers)))).every(Boolean);
    } catch (error) {
      toAppError(error);
      return false;
    }
  };

  return async ({ Records }) => {
    const settled = await Promise.all(Records.map(({ body }) => settle(body)));
    // A job may have trashed versions, or been the last reader of some.
    await dropTrashedTables(edges.db)
      .then(() => reclaimSketches(edges.db))
      .catch(toAppError);
    const unsettled = Records.filter((_, index) => !settled[index]);
    return { batchItemFailures: unsettled.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  };
}
