import {
  DRIVERS_DESCRIPTION,
  driversRequestSchema,
  simpleDriversRequestSchema,
} from '../../../shared/contracts/drivers.ts';
import { rowsOutcome } from './run-sql.ts';
import { tool } from './tool.ts';

export const explainChange = tool({
  name: 'explainChange',
  description: `${DRIVERS_DESCRIPTION} The user is shown its waterfall. Name no cause beyond its rows.`,
  input: driversRequestSchema,
  offered: simpleDriversRequestSchema,
  run: async (request, context, client) => rowsOutcome(await client.drivers(request), context),
});
