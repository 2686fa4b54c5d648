import type { z } from 'zod';
import type { Chart, ChartSpec } from '../../../shared/contracts/charts.ts';
import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import type { ToolOutput, ToolUse } from '../../../shared/contracts/tools.ts';
import type { BriefedTable, ToolCall } from '../../../shared/contracts/turns.ts';
import type { TurnClient } from '../api-client.ts';

export interface ToolContext {
  promptTokens: number;
  tables: readonly BriefedTable[];
  /** This turn's results so far. */
  results: ResultPreview[];
  /** The names of the tools that it has called. */
  calls: string[];
  /** Whether the model has been shown all of the schema that it can be. */
  hasSeenSchema: boolean;
  /** For the latest plan. */
  suggestedChart?: ChartSpec | null;
}

/** A chart goes to the page, and not to the model. */
export type ToolOutcome = ToolOutput & { chart?: Chart };

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** What a model is told of, if that is less. */
  offered?: z.ZodType;

  run(input: Input, context: ToolContext, client: TurnClient): Promise<ToolOutcome>;
}

export function newToolContext(given: Pick<ToolContext, 'promptTokens' | 'tables' | 'hasSeenSchema'>): ToolContext {
  return { ...given, results: [], calls: [] };
}

export function tool<Input>(spec: Tool<Input>): Tool {
  return spec;
}

/** Undefined if they are not a JSON object. Some providers send nothing at all for a call without arguments. */
export function argumentsOf(call: ToolCall): ToolUse['input'] | undefined {
  try {
    const input: unknown = JSON.parse(call.arguments.trim() || '{}');
    return typeof input === 'object' && input !== null && !Array.isArray(input) ? { ...input } : undefined;
  } catch {
    return undefined;
  }
}
