import { App } from 'aws-cdk-lib';
import { defineStage } from '../lib/aws/stage.ts';
import { loadStage } from '../lib/aws/tenant.ts';

const app = new App();
try {
  defineStage(app, loadStage({ tenant: app.node.tryGetContext('tenant'), stage: app.node.tryGetContext('stage') }));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exit(1);
}
