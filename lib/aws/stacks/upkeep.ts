import { Duration, Stack } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Trigger } from 'aws-cdk-lib/triggers';
import type { Construct } from 'constructs';
import { ServiceFunction } from '../constructs/service-function.ts';
import type { StageConfig } from '../tenant.ts';
import type { DataStack } from './data.ts';

/** The maintenance function, and all that calls it but the operator. */
export class UpkeepStack extends Stack {
  readonly maintenance: ServiceFunction;

  constructor(scope: Construct, config: StageConfig, data: DataStack) {
    super(scope, 'Upkeep');
    this.maintenance = new ServiceFunction(this, config, {
      service: 'maintenance',
      memorySize: 1024,
      timeout: Duration.minutes(14),
      alarms: data.alarms,
      data,
      secrets: { STAGE_SECRET: data.secrets.stage },
      files: { uploads: ['delete'], exports: ['delete'] },
    });
    const { lambda } = this.maintenance;

    // Migrates, hardens, checks and seeds whenever the function changes. If it throws, the deploy stops here.
    const prepare = new Trigger(this, 'Prepare', { handler: lambda, timeout: Duration.minutes(14) });
    prepare.executeAfter(this.maintenance);

    // Once a day, since each run wakes a paused database.
    new Rule(this, 'DailyCleanUp', {
      schedule: Schedule.cron({ hour: '3', minute: '17' }),
      targets: [new LambdaFunction(lambda)],
    });
    for (const { deadLetters } of Object.values(data.queues)) {
      lambda.addEventSource(new SqsEventSource(deadLetters, { maxConcurrency: 2 }));
    }
  }
}
