import { Duration } from 'aws-cdk-lib';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { StageConfig } from '../tenant.ts';
import { alarm } from './alarm.ts';

export type Worker = 'profiler' | 'cleaner' | 'exporter';

export class JobQueue extends Construct {
  readonly worker: Worker;
  readonly queue: Queue;
  readonly deadLetters: Queue;

  constructor(scope: Construct, { prefix }: StageConfig, worker: Worker, alarms: ITopic) {
    super(scope, `${worker}Queue`);
    this.worker = worker;
    // Six times a function's timeout, as AWS advises. Workers shorten it for each message that they take.
    const common = {
      visibilityTimeout: Duration.minutes(90),
      encryption: QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
    };
    this.deadLetters = new Queue(this, 'Dead', {
      ...common,
      // The maintenance function reads the worker from this name.
      queueName: `${prefix}-${worker}-dead`,
      retentionPeriod: Duration.days(14),
    });
    this.queue = new Queue(this, 'Live', {
      ...common,
      queueName: `${prefix}-${worker}`,
      retentionPeriod: Duration.days(4),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: 6 },
    });

    alarm(this, 'DeadLetterAlarm', alarms, {
      alarmDescription: `The ${worker} gave up on a message. The maintenance function's log names its job.`,
      // Not the queue's length: each letter is taken off at once, to mark its job failed.
      metric: this.deadLetters.metricNumberOfMessagesReceived(),
      threshold: 1,
    });
    alarm(this, 'AgeAlarm', alarms, {
      alarmDescription: `Work has waited 20 minutes for the ${worker}. Read its log, or raise jobsAtOnce.`,
      metric: this.queue.metricApproximateAgeOfOldestMessage(),
      threshold: 1200,
    });
  }
}
