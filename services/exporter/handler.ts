import { workerFunction } from '../../shared/jobs/worker-function.ts';
import { createExporter } from './entry.ts';

export const handler = workerFunction('exporter', createExporter);
