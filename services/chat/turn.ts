import type { Caveat } from '../../shared/contracts/caveats.ts';
import type { ChatEvent, Usage } from '../../shared/contracts/chat.ts';
import type { Citation, Figure } from '../../shared/contracts/figures.ts';
import type { ToolOutput } from '../../shared/contracts/tools.ts';
import type { Message, Need, OpenedTurn, ToolCall } from '../../shared/contracts/turns.ts';
import type { TurnClient } from './api-client.ts';
import { newCallId } from './providers/call-ids.ts';
import { callTool } from './tools/index.ts';
import { resultText } from './tools/result-text.ts';
import { argumentsOf, type ToolContext } from './tools/tool.ts';

export interface Turn extends Pick<OpenedTurn, 'briefing' | 'history'> {
  question: string;
  client: TurnClient;
  signal: AbortSignal;
  emit(event: ChatEvent): void;
  /** These grow as the turn runs, so that one which fails is stored as far as it got. */
  events: ChatEvent[];
  citations: Citation[];
  needs: Need[];
  caveats: Caveat[];
  /** Only where the server worded the answer. */
  figures?: Figure[];
  messages: Message[];
  usage: Usage;
  steps: number;
}

/** Runs a call in full view: the page sees it and its result, and so does the model. */
export async function runInTurn(
  { client, emit, messages, signal }: Turn,
  call: ToolCall,
  context: ToolContext,
): Promise<ToolOutput> {
  signal.throwIfAborted();
  const { id, name } = call;
  emit({ event: 'tool_call', data: { id, name, input: argumentsOf(call) ?? {} } });
  const { chart, ...result } = await callTool(call, context, client);
  emit({ event: 'tool_result', data: { id, name, ...result } });
  if (chart) emit({ event: 'chart', data: { ...chart, callId: id } });
  messages.push({ role: 'tool', callId: id, text: resultText(result) });
  return result;
}

/** The same for a call that no model wrote. It is stored as `provider`'s, so that a model can follow up on it. */
export function runOwnCall(
  turn: Turn,
  { provider, name, input }: { provider: string; name: string; input: object },
  context: ToolContext,
): Promise<ToolOutput> {
  const call = { id: newCallId(), name, arguments: JSON.stringify(input) };
  turn.messages.push({ role: 'assistant', provider, text: '', toolCalls: [call] });
  return runInTurn(turn, call, context);
}

/** A query that has a sure correction is run again for the model, as a call of its own. */
export async function mended(
  turn: Turn,
  first: ToolOutput,
  { provider, mends }: { provider: string; mends: number },
  context: ToolContext,
): Promise<ToolOutput> {
  const sql = first.kind === 'failure' ? first.output.error.mendedSql : first.kind === 'rows' && first.output.mendedSql;
  if (!sql || mends === 0) return first;
  const next = await runOwnCall(turn, { provider, name: 'runSql', input: { sql } }, context);
  return mended(turn, next, { provider, mends: mends - 1 }, context);
}
