import { createRequire } from 'node:module';
import { dirname } from 'node:path';

export const PROJECT_ROOT = dirname(createRequire(import.meta.url).resolve('#package'));
