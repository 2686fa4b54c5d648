import { z } from 'zod';
import { valueSearchSchema } from '../../../shared/contracts/lookups.ts';
import { tool } from './tool.ts';

export const findValues = tool({
  name: 'findValues',
  description:
    'Find how a value is really spelled in a column, before filtering on a name that the schema does not show.',
  input: valueSearchSchema,
  narrow({ calls, tables }) {
    const columns = tables.flatMap((table) => table.columns.filter(({ type }) => type === 'text'));
    if (calls.includes('findValues') || columns.length === 0) return null;
    return valueSearchSchema.extend({
      table: z.enum(tables.map(({ name }) => name)),
      column: z.enum([...new Set(columns.map(({ name }) => name))]),
    });
  },
  run: async (search, { client }) => ({ output: await client.values(search) }),
});
