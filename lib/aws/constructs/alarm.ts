import { Alarm, type AlarmProps, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';

type Condition = Pick<AlarmProps, 'metric' | 'threshold'> & { alarmDescription: string; evaluationPeriods?: number };

/** An idle stage reports nothing, which is no fault. */
export function alarm(scope: Construct, id: string, topic: ITopic, condition: Condition): void {
  const defaults = { evaluationPeriods: 1, treatMissingData: TreatMissingData.NOT_BREACHING };
  new Alarm(scope, id, { ...defaults, ...condition }).addAlarmAction(new SnsAction(topic));
}
