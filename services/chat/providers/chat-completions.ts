import OpenAI from 'openai';
import type { ChatCompletionMessageParam } from 'openai/resources/chat/completions';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { Message } from '../../../shared/contracts/turns.ts';
import { argumentsOf } from '../tools/tool.ts';
import type { Endpoint } from './endpoints.ts';
import { modelFailure, unfinishedReply } from './model-failure.ts';
import { MAX_OUTPUT_TOKENS, type Provider } from './provider.ts';
import { ReplyBuilder } from './reply-builder.ts';

const TOOL_CHOICE = { required: 'required', allowed: undefined, forbidden: 'none' } as const;

export function chatCompletionsStep(endpoint: Endpoint, apiKey: string): Provider['step'] {
  const { id, label, model, tokenField, extraBody } = endpoint;
  // The SDK retries only before any output. Left unset, the other options would send OpenAI's settings to everyone.
  const client = new OpenAI({
    apiKey,
    baseURL: endpoint.baseUrl,
    maxRetries: 2,
    logLevel: 'off',
    ...(id !== 'openai' && { organization: null, project: null }),
  });

  return async ({ system, messages, tools, toolUse, signal, onText }) => {
    const reply = new ReplyBuilder();
    const usage = { inputTokens: 0, outputTokens: 0 };
    let finishReason: string | null = null;
    try {
      const stream = await client.chat.completions.create(
        {
          model,
          messages: [{ role: 'system', content: system }, ...messages.map((message) => toWire(message, endpoint))],
          tools: tools.map((tool) => ({ type: 'function', function: tool })),
          tool_choice: TOOL_CHOICE[toolUse],
          [tokenField]: MAX_OUTPUT_TOKENS,
          stream: true,
          stream_options: { include_usage: true },
          ...(extraBody?.models.test(model) && extraBody.body),
        },
        { signal },
      );
      for await (const chunk of stream) {
        const choice = chunk.choices?.[0];
        if (choice?.delta) reply.add(choice.delta);
        if (choice?.delta?.content) onText(choice.delta.content);
        finishReason = choice?.finish_reason ?? finishReason;
        usage.inputTokens = chunk.usage?.prompt_tokens ?? usage.inputTokens;
        usage.outputTokens = chunk.usage?.completion_tokens ?? usage.outputTokens;
      }
    } catch (error) {
      signal.throwIfAborted();
      const refusal = error instanceof OpenAI.APIError ? error : undefined;
      if (refusal?.code === 'MODEL_UNAVAILABLE') throw new AppError('MODEL_UNAVAILABLE', refusal.message);
      throw modelFailure(
        label,
        refusal?.status,
        (error instanceof Error ? error.message : String(error)).replaceAll(apiKey, '[key]'),
      );
    }
    // An abort ends the SDK's loop as if the reply were complete.
    signal.throwIfAborted();
    const message = reply.message(id);
    if (message.toolCalls.length === 0 && (!finishReason || finishReason === 'length'))
      throw unfinishedReply(label, finishReason === 'length');
    return { message, usage };
  };
}

function toWire(message: Message, { id, echoDefaults }: Endpoint): ChatCompletionMessageParam {
  if (message.role === 'user') return { role: 'user', content: message.text };
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: message.text };
  const isOwn = message.provider === id;
  const calls = message.toolCalls.map((call) => ({
    id: call.id,
    type: 'function' as const,
    // Broken JSON in the history would get the whole request refused.
    function: { name: call.name, arguments: JSON.stringify(argumentsOf(call) ?? {}) },
    ...(isOwn && call.echo),
  }));
  return {
    role: 'assistant',
    content: message.text || null,
    ...(calls.length > 0 && { tool_calls: calls }),
    ...echoDefaults,
    ...(isOwn && message.echo),
  };
}
