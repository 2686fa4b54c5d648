import { z } from 'zod';
import { AppError, type ErrorCode } from '../../../shared/contracts/errors.ts';
import { parseInput } from '../../../shared/contracts/input.ts';
import type { ToolCall } from '../../../shared/contracts/turns.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { TurnClient } from '../api-client.ts';
import type { ModelPolicy } from '../policies/policy.ts';
import type { ToolSpec } from '../providers/provider.ts';
import { askUser } from './ask-user.ts';
import { cannotSay } from './cannot-say.ts';
import { explainChange } from './explain-change.ts';
import { explore } from './explore.ts';
import { findValues } from './find-values.ts';
import { getSchema } from './get-schema.ts';
import { renderChart } from './render-chart.ts';
import { runSql } from './run-sql.ts';
import { argumentsOf, type Tool, type ToolContext, type ToolOutcome } from './tool.ts';

const TOOLS: readonly Tool[] = [runSql, getSchema, renderChart, findValues, askUser, explore, cannotSay, explainChange];

/** The failures that a model can mend, and how. Any other ends the turn. */
const REPAIRS: Partial<Record<ErrorCode, string>> = {
  UNKNOWN_COLUMN: 'Write a new query as the message says, with the exact names of the schema.',
  UNKNOWN_TABLE: 'Write a new query as the message says, with the exact names of the schema.',
  SYNTAX_ERROR: 'Simplify the query, and write it in PostgreSQL syntax.',
  TIMEOUT: 'Narrow the query: filter or aggregate before joining.',
  VALIDATION_ERROR: 'Rewrite it as one plain SELECT.',
  QUERY_ERROR: 'Write a new query, and change what the message names.',
  INVALID_PLAN: 'Correct the plan as the message says, or use runSql.',
  INVALID_VALUE: 'Correct the value that the message names.',
  INVALID_CHART: 'Correct the chart, or answer without one.',
  BAD_REQUEST: 'Call the tool again with the arguments that it describes.',
};

function parametersOf(schema: z.ZodType): ToolSpec['parameters'] {
  const { $schema, ...parameters } = z.toJSONSchema(schema, { io: 'input' });
  return parameters;
}

/** Every step of every turn offers these. */
const SPECS = TOOLS.map(({ name, description, input, offered }) => ({
  name,
  description,
  parameters: parametersOf(offered ?? input),
}));

export function toolSpecs(context: ToolContext, policy: ModelPolicy): ToolSpec[] {
  return SPECS.filter(({ name }) => !policy.withholds.includes(name)).map((spec) => {
    const narrow = policy.narrow[spec.name];
    return narrow ? { ...spec, parameters: parametersOf(narrow(context) ?? z.never()) } : spec;
  });
}

export async function callTool(call: ToolCall, context: ToolContext, client: TurnClient): Promise<ToolOutcome> {
  context.calls.push(call.name);
  try {
    const tool = TOOLS.find(({ name }) => name === call.name);
    if (!tool) throw new AppError('BAD_REQUEST', say('tool.unknown', { tools: TOOLS.map(({ name }) => name) }));
    const input = argumentsOf(call);
    if (!input) throw new AppError('BAD_REQUEST', say('tool.brokenArguments'));
    return await tool.run(parseInput(tool.input, input), context, client);
  } catch (cause) {
    const advice = cause instanceof AppError ? REPAIRS[cause.code] : undefined;
    if (!(cause instanceof AppError) || !advice) throw cause;
    return { kind: 'failure', output: { error: cause.toJSON(), advice } };
  }
}
