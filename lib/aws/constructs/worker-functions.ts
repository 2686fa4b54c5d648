import { Duration } from 'aws-cdk-lib';
import { RecursiveLoop } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import type { Construct } from 'constructs';
import type { DataStack } from '../stacks/data.ts';
import type { StageConfig } from '../tenant.ts';
import type { Worker } from './job-queue.ts';
import { ServiceFunction, type ServiceFunctionProps } from './service-function.ts';

/** More than one core, for the profiling thread, and the most that a new account may ask for. */
const MEMORY_MB = 3008;

export function workerFunctions(scope: Construct, config: StageConfig, data: DataStack): ServiceFunction[] {
  const worker = (
    service: Worker,
    rights: Pick<ServiceFunctionProps, 'files' | 'sendsTo' | 'secrets'>,
  ): ServiceFunction => {
    const own = data.queues[service];
    const { queue } = own;
    const made = new ServiceFunction(scope, config, {
      service,
      memorySize: MEMORY_MB,
      timeout: Duration.minutes(15),
      alarms: data.alarms,
      data,
      settings: { ...config.limits, JOBS_AT_ONCE: config.capacity.jobsAtOnce },
      files: rights.files,
      secrets: rights.secrets,
      // A job that must wait for its turn is sent round again, more often than Lambda's guard against loops allows.
      sendsTo: [own, ...(rights.sendsTo ?? [])],
      recursiveLoop: RecursiveLoop.ALLOW,
    });
    // One file to an instance, so that each has the whole 15 minutes. Many files run side by side.
    const source = { batchSize: 1, maxConcurrency: config.capacity.jobsAtOnce, reportBatchItemFailures: true };
    made.lambda.addEventSource(new SqsEventSource(queue, source));
    return made;
  };
  // To log in as a source's role, for a derived table or a whole result.
  const secrets = { STAGE_SECRET: data.secrets.stage };
  return [
    worker('profiler', { files: { uploads: ['read'] }, sendsTo: [data.queues.cleaner] }),
    worker('cleaner', { secrets }),
    worker('exporter', { files: { exports: ['write'] }, secrets }),
  ];
}
