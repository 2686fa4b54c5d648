import type { ChatEvent, Usage } from '../../shared/contracts/chat.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import type { Message, OpenedTurn, ToolCall } from '../../shared/contracts/turns.ts';
import { wallClock } from '../../shared/values/time-zones.ts';
import type { TurnClient } from './api-client.ts';
import * as prompt from './prompts/analyst-v1.ts';
import { fitMessages } from './prompts/fit-messages.ts';
import { schemaText } from './prompts/schema-text.ts';
import { estimateTokens } from './prompts/tokens.ts';
import type { Provider } from './providers/provider.ts';
import { callTool, toolSpecs } from './tools/index.ts';
import { argumentsOf, type ToolContext } from './tools/tool.ts';

const MAX_CALLS_PER_STEP = 6;

export interface LoopLimits {
  maxSteps: number;
  maxFailuresInARow: number;
}

export interface Turn extends Omit<OpenedTurn, 'token'> {
  question: string;
  client: TurnClient;
  provider: Provider;
  signal: AbortSignal;
  emit(event: ChatEvent): void;
  /** These two grow as the loop runs, so that a turn which fails is stored as far as it got. */
  messages: Message[];
  usage: Usage;
}

/** Lets the model use tools until it answers. Its last step has none, so it must. */
export async function runAgentLoop(turn: Turn, limits: LoopLimits): Promise<void> {
  const { briefing, provider, messages, usage, signal } = turn;
  const { promptTokens } = provider;
  const schema = schemaText(briefing, recentQuestions(turn), promptTokens / 2);
  const context: ToolContext = { client: turn.client, promptTokens, results: [], hasSeenSchema: schema.isWhole };
  const system = prompt.system({
    schema: schema.text,
    today: wallClock(Date.now(), briefing.timeZone).slice(0, 10),
    timeZone: briefing.timeZone,
  });
  messages.push({ role: 'user', text: turn.question });

  let failuresInARow = 0;
  for (let step = 1; ; step++) {
    const mustAnswer = step >= limits.maxSteps || failuresInARow >= limits.maxFailuresInARow;
    const current: Message[] = mustAnswer ? [...messages, { role: 'user', text: prompt.answerNow }] : messages;
    const reply = await provider.step({
      system,
      messages: fitMessages(turn.history, current, promptTokens - estimateTokens(system)),
      tools: toolSpecs(context, provider.isConstrained ?? false),
      // A small model would rather make an answer up than look.
      toolUse: mustAnswer
        ? 'forbidden'
        : provider.isConstrained && context.results.length === 0
          ? 'required'
          : 'allowed',
      signal,
      onText: (delta) => turn.emit({ event: 'text', data: { delta } }),
    });
    usage.inputTokens += reply.usage.inputTokens;
    usage.outputTokens += reply.usage.outputTokens;

    const toolCalls = mustAnswer ? [] : reply.message.toolCalls.slice(0, MAX_CALLS_PER_STEP);
    messages.push({ ...reply.message, toolCalls });
    if (toolCalls.length === 0) {
      if (reply.message.text.trim() !== '') return;
      throw new AppError(
        'MODEL_ERROR',
        `${provider.label} ended without an answer. Ask again, perhaps in other words.`,
      );
    }
    for (const call of toolCalls) {
      signal.throwIfAborted();
      const hasFailed = await useTool(turn, call, context);
      // Looking at the schema between two bad queries is no success.
      if (hasFailed) failuresInARow++;
      else if (call.name === 'runSql') failuresInARow = 0;
    }
  }
}

async function useTool({ emit, messages }: Turn, call: ToolCall, context: ToolContext): Promise<boolean> {
  const { id, name } = call;
  emit({ event: 'tool_call', data: { id, name, input: argumentsOf(call) ?? {} } });
  const { output, event, hasFailed } = await callTool(call, context);
  emit({ event: 'tool_result', data: { id, name, output } });
  if (event) emit(event);
  messages.push({ role: 'tool', callId: id, text: JSON.stringify(output) });
  return hasFailed;
}

/** "And in 2024?" names no table, but the questions before it did. */
function recentQuestions({ history, question }: Turn): string {
  return [...history.slice(-2).map(([asked]) => asked?.text ?? ''), question].join(' ');
}
