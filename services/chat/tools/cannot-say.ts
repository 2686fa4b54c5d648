import { missingSchema } from '../../../shared/contracts/lookups.ts';
import { tool } from './tool.ts';
export const cannotSay = tool({
  name: 'cannotSay',
  description:
    'Say that the tables do not hold what the question needs, and name what is missing. This ends your turn.',
  input: missingSchema,
  run: async ({ missing }) => ({ kind: 'missing', output: { missing } }),
});
