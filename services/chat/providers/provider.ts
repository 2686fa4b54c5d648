import type { Usage } from '../../../shared/contracts/chat.ts';
import type { LocalModelStatus } from '../../../shared/contracts/providers.ts';
import type { AssistantMessage, Message } from '../../../shared/contracts/turns.ts';

export interface ToolSpec {
  name: string;
  description: string;
  /** JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface StepRequest {
  system: string;
  messages: readonly Message[];
  /** Sent even when none may be called, since some providers refuse a history of calls without them. */
  tools: readonly ToolSpec[];
  toolUse: 'required' | 'allowed' | 'forbidden';
  signal: AbortSignal;
  onText(delta: string): void;
}

export interface Provider {
  id: string;
  label: string;
  model: string;
  /** How many tokens of prompt a step may be given. */
  promptTokens: number;
  turnSeconds: number;
  /** Its calls follow a grammar built from the tools' schemas, so narrowing a schema steers it. */
  isConstrained?: boolean;
  status?(): Promise<LocalModelStatus>;
  step(request: StepRequest): Promise<{ message: AssistantMessage; usage: Usage }>;
}

/** Enough for a long query or answer, and for the reasoning that some models do first. */
export const MAX_OUTPUT_TOKENS = 8192;
