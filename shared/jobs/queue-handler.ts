import { z } from 'zod';
import { toAppError } from '../lambda/logger.ts';
import { jobIdOf } from '../storage/file-store.ts';
import { dropTrashedTables } from '../tables/drop-trashed-tables.ts';
import { type JobHandlers, runJob, type WorkerEdges } from './run-job.ts';

/** The parts of an SQS event and of its partial-batch reply that workers use. */
export interface QueueEvent {
  Records: { messageId: string; body: string }[];
}
export interface QueueReply {
  batchItemFailures: { itemIdentifier: string }[];
}
export type QueueHandler = (event: QueueEvent) => Promise<QueueReply>;

const storageRecord = z.object({ s3: z.object({ object: z.object({ key: z.string() }) }) });

const jobIdsSchema = z
  .union([
    z.object({ jobId: z.string() }).transform(({ jobId }) => [jobId]),
    z
      .object({ Records: z.array(storageRecord) })
      .transform(({ Records }) => Records.map(({ s3 }) => jobIdOf(s3.object.key))),
    z.object({ Event: z.literal('s3:TestEvent') }).transform((): string[] => []),
  ])
  .pipe(z.array(z.uuid()));

export function createQueueHandler(edges: WorkerEdges, handlers: JobHandlers): QueueHandler {
  const settle = async (body: string): Promise<boolean> => {
    try {
      const jobIds = jobIdsSchema.parse(JSON.parse(body));
      return (await Promise.all(jobIds.map((jobId) => runJob(edges, jobId, handlers)))).every(Boolean);
    } catch (error) {
      toAppError(error);
      return false;
    }
  };

  return async ({ Records }) => {
    const settled = await Promise.all(Records.map(({ body }) => settle(body)));
    // A job may have trashed versions, or been the last reader of some.
    await dropTrashedTables(edges.db).catch(toAppError);
    const unsettled = Records.filter((_, index) => !settled[index]);
    return { batchItemFailures: unsettled.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  };
}
