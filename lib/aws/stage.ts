import { type App, Stage, Tags, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { DataStack } from './stacks/data.ts';
import { ServingStack } from './stacks/serving.ts';
import { UpkeepStack } from './stacks/upkeep.ts';
import type { StageConfig } from './tenant.ts';

/** Each stack waits for the one before, so serving code changes only once the database is ready for it. */
export function defineStage(app: App, config: StageConfig): Stage {
  const { prefix, account, region, tenant } = config;
  app.node.setContext('@aws-cdk/core:enablePartitionLiterals', true);
  app.node.setContext('@aws-cdk/core:checkSecretUsage', true);
  const stage = new Stage(app, prefix, { env: { account, region } });
  const data = new DataStack(stage, config);
  const upkeep = new UpkeepStack(stage, config, data);
  new ServingStack(stage, config, data, upkeep).addStackDependency(upkeep);

  for (const [name, value] of Object.entries({ product: 'tablespeak', tenant, stage: config.stage })) {
    Tags.of(stage).add(name, value);
  }
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  return stage;
}
