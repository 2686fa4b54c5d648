import type { z } from 'zod';
import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import type { ResultPreview } from '../../../shared/contracts/queries.ts';
import type { BriefedTable, ToolCall } from '../../../shared/contracts/turns.ts';
import type { TurnClient } from '../api-client.ts';

export interface ToolContext {
  client: TurnClient;
  promptTokens: number;
  tables: readonly BriefedTable[];
  /** This turn's results so far. */
  results: ResultPreview[];
  /** The names of the tools that it has called. */
  calls: string[];
  /** Whether the model has been shown all of the schema that it can be. */
  hasSeenSchema: boolean;
}

export interface ToolOutcome {
  output: object;
  /** Sent to the page after the result. */
  event?: ChatEvent;
  /** Said to the user, which ends the turn. */
  lastWords?: string;
  /** The query with a slip corrected. */
  mendedSql?: string;
}

export interface Tool<Input = unknown> {
  name: string;
  description: string;
  input: z.ZodType<Input>;
  /** A tighter schema for a model that is held to it by a grammar; null while it could not be called. */
  narrow?(context: ToolContext): z.ZodType | null;
  run(input: Input, context: ToolContext): Promise<ToolOutcome>;
}

export function tool<Input>(spec: Tool<Input>): Tool {
  return spec;
}

/** Undefined if they are not a JSON object. Some providers send nothing at all for a call without arguments. */
export function argumentsOf(call: ToolCall): object | undefined {
  try {
    const input: unknown = JSON.parse(call.arguments.trim() || '{}');
    return typeof input === 'object' && input !== null && !Array.isArray(input) ? input : undefined;
  } catch {
    return undefined;
  }
}
