import { valueSearchSchema } from '../../../shared/contracts/lookups.ts';
import { tool } from './tool.ts';

export const findValues = tool({
  name: 'findValues',
  description:
    'Find how a value is really spelled in a column, before filtering on a name that the schema does not show.',
  input: valueSearchSchema,
  narrow: ({ calls }) => (calls.includes('findValues') ? null : valueSearchSchema),
  run: async (search, { client }) => ({ output: await client.values(search) }),
});
