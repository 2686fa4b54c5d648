import type { SQSEvent } from 'aws-lambda';
import { type Handler, lambdaFunction } from '../hosting/lambda-function.ts';
import { logger, toAppError } from '../hosting/logger.ts';
import { parseSettings, requiredSetting } from '../hosting/settings.ts';
import { type FileLimits, fileLimitsSchema } from '../storage/file-limits.ts';
import { openAwsEdges } from './aws-edges.ts';
import { LEASE_SECONDS, type QueueName } from './job.ts';
import { jobIdsIn } from './message.ts';
import type { QueueHandler, QueueReply } from './queue-handler.ts';
import type { JobEdges } from './revive-jobs.ts';
import { SqsQueue } from './sqs-queue.ts';

const RENEW_EVERY_MS = (LEASE_SECONDS * 1000) / 4;

/** The queue's own timeout is 90 minutes. Leasing each message brings it back as soon as its job's lease ends, if its worker fails or dies. */
export function workerFunction(
  name: QueueName,
  create: (edges: JobEdges & { databaseUrl: string }, limits: FileLimits) => QueueHandler | Promise<QueueHandler>,
): Handler<SQSEvent, QueueReply> {
  return lambdaFunction({
    correlationId: ({ Records }: SQSEvent) => Records.flatMap(({ body }) => jobIdsIn(body) ?? [])[0],
    async start() {
      const largeAtOnce = Number(requiredSetting('JOBS_AT_ONCE')) - 1;
      const handle = await create(
        { ...(await openAwsEdges()), largeAtOnce },
        parseSettings(fileLimitsSchema, process.env),
      );
      const queue = new SqsQueue();
      return async (event) => {
        const renew = (): Promise<unknown> =>
          Promise.all(event.Records.map(({ receiptHandle }) => queue.lease(name, receiptHandle))).catch(toAppError);
        const renewal = setInterval(renew, RENEW_EVERY_MS);
        const [reply] = await Promise.all([handle(event), renew()]).finally(() => clearInterval(renewal));
        logger.info('Messages', { received: event.Records.length, unsettled: reply.batchItemFailures.length });
        return reply;
      };
    },
  });
}
