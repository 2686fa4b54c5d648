import { Dashboard, GraphWidget, type IMetric } from 'aws-cdk-lib/aws-cloudwatch';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import type { DataStack } from '../stacks/data.ts';
import type { StageConfig } from '../tenant.ts';
import type { ServiceFunction } from './service-function.ts';

export function dashboard(
  scope: Construct,
  { prefix, region }: StageConfig,
  { queues, database: { cluster } }: DataStack,
  functions: ServiceFunction[],
): void {
  const graph = (title: string, left: IMetric[]): GraphWidget => new GraphWidget({ title, left, width: 8 });
  const each = (metric: (lambda: Lambda, label: string) => IMetric): IMetric[] =>
    functions.map(({ lambda, service }) => metric(lambda, service));
  const lanes = Object.values(queues);
  new Dashboard(scope, 'Dashboard', { dashboardName: `${prefix}-${region}` }).addWidgets(
    graph(
      'Calls',
      each((lambda, label) => lambda.metricInvocations({ label })),
    ),
    graph(
      'Errors',
      each((lambda, label) => lambda.metricErrors({ label })),
    ),
    graph(
      'Duration, p95',
      each((lambda, label) => lambda.metricDuration({ label, statistic: 'p95' })),
    ),
    graph(
      'Oldest waiting job',
      lanes.map(({ queue, worker }) => queue.metricApproximateAgeOfOldestMessage({ label: worker })),
    ),
    graph(
      'Dead letters',
      lanes.map(({ deadLetters, worker }) => deadLetters.metricNumberOfMessagesReceived({ label: worker })),
    ),
    graph('Database', [cluster.metricServerlessDatabaseCapacity(), cluster.metricDatabaseConnections()]),
  );
}
