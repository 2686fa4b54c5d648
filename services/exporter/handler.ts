import { readSecret } from '../../shared/hosting/read-secret.ts';
import { workerFunction } from '../../shared/jobs/worker-function.ts';
import { createExporter } from './entry.ts';

export const handler = workerFunction('exporter', async (edges, limits) =>
  createExporter({ ...edges, stageSecret: await readSecret('STAGE_SECRET') }, limits),
);
