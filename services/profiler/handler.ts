import { workerFunction } from '../../shared/jobs/worker-function.ts';
import { createProfiler } from './entry.ts';

export const handler = workerFunction('profiler', createProfiler);
