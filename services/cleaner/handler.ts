import { workerFunction } from '../../shared/jobs/worker-function.ts';
import { createCleaner } from './entry.ts';

export const handler = workerFunction('cleaner', createCleaner);
