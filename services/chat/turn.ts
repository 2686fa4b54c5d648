import { randomUUID } from 'node:crypto';
import type { ChatEvent, Usage } from '../../shared/contracts/chat.ts';
import type { Message, OpenedTurn, ToolCall } from '../../shared/contracts/turns.ts';
import type { TurnClient } from './api-client.ts';
import { callTool } from './tools/index.ts';
import { argumentsOf, type ToolContext } from './tools/tool.ts';

export interface Turn extends Pick<OpenedTurn, 'briefing' | 'history'> {
  question: string;
  client: TurnClient;
  signal: AbortSignal;
  emit(event: ChatEvent): void;
  /** These grow as the turn runs, so that one which fails is stored as far as it got. */
  messages: Message[];
  usage: Usage;
  steps: number;
}

/** Runs a call in full view: the page sees it and its result, and so does the model. */
export async function runInTurn(
  { emit, messages, signal }: Turn,
  call: ToolCall,
  context: ToolContext,
): ReturnType<typeof callTool> {
  signal.throwIfAborted();
  const { id, name } = call;
  emit({ event: 'tool_call', data: { id, name, input: argumentsOf(call) ?? {} } });
  const outcome = await callTool(call, context);
  emit({ event: 'tool_result', data: { id, name, output: outcome.output } });
  if (outcome.event) emit(outcome.event);
  messages.push({ role: 'tool', callId: id, text: JSON.stringify(outcome.output) });
  return outcome;
}

/** The same for a call that no model wrote. It is stored as `provider`'s, so that a model can follow up on it. */
export function runOwnCall(
  turn: Turn,
  { provider, name, input }: { provider: string; name: string; input: object },
  context: ToolContext,
): ReturnType<typeof callTool> {
  const call = { id: `call_${randomUUID().slice(0, 8)}`, name, arguments: JSON.stringify(input) };
  turn.messages.push({ role: 'assistant', provider, text: '', toolCalls: [call] });
  return runInTurn(turn, call, context);
}
