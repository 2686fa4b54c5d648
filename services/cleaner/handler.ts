import { readSecret } from '../../shared/hosting/read-secret.ts';
import { workerFunction } from '../../shared/jobs/worker-function.ts';
import { createCleaner } from './entry.ts';

export const handler = workerFunction('cleaner', async (edges, limits) =>
  createCleaner({ ...edges, stageSecret: await readSecret('STAGE_SECRET') }, limits),
);
