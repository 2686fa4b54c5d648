import type {
  ContentBlock,
  Message as ConverseMessage,
  ConverseStreamOutput,
  Tool,
} from '@aws-sdk/client-bedrock-runtime';
import type { Usage } from '../../../shared/contracts/chat.ts';
import type { AssistantMessage, Message, ToolCall } from '../../../shared/contracts/turns.ts';
import { argumentsOf } from '../tools/tool.ts';
import { modelFailure, unfinishedReply } from './model-failure.ts';
import { MAX_OUTPUT_TOKENS, type Provider } from './provider.ts';

export const BEDROCK = { id: 'bedrock', label: 'Amazon Bedrock' };

interface Reasoning {
  text: string;
  signature?: string;
  /** In base64, since messages are stored as JSON. */
  redacted?: string;
}

export function bedrockStep(modelId: string, config: { region?: string; endpoint?: string }): Provider['step'] {
  // Loaded only where it is used, since it takes longer than the rest of the service.
  const loading = import('@aws-sdk/client-bedrock-runtime').then((sdk) => ({
    sdk,
    client: new sdk.BedrockRuntimeClient(config),
  }));

  return async ({ system, messages, tools, signal, onText }) => {
    const { sdk, client } = await loading;
    const command = new sdk.ConverseStreamCommand({
      modelId,
      system: [{ text: system }],
      messages: toConverse(messages),
      // There is no way to forbid tools, and a history of calls is refused without them.
      toolConfig: {
        tools: tools.map(
          ({ parameters, ...tool }) => ({ toolSpec: { ...tool, inputSchema: { json: parameters } } }) as Tool,
        ),
      },
      // Left out, the model's maximum would be reserved from the quota.
      inferenceConfig: { maxTokens: MAX_OUTPUT_TOKENS },
    });
    const reply = new ConverseReply(onText);
    try {
      for await (const event of (await client.send(command, { abortSignal: signal })).stream ?? []) reply.add(event);
    } catch (cause) {
      signal.throwIfAborted();
      const error = cause as Error & { $metadata?: { httpStatusCode?: number } };
      throw modelFailure(
        BEDROCK.label,
        error.name === 'ThrottlingException' ? 429 : error.$metadata?.httpStatusCode,
        error.message,
      );
    }
    signal.throwIfAborted();
    const message = reply.message();
    if (message.toolCalls.length === 0 && (!reply.stopReason || reply.stopReason === 'max_tokens')) {
      throw unfinishedReply(BEDROCK.label, reply.stopReason !== undefined);
    }
    return { message, usage: reply.usage };
  };
}

/** Joins the events of a stream by the index of their block. */
class ConverseReply {
  readonly usage: Usage = { inputTokens: 0, outputTokens: 0 };
  stopReason: string | undefined;
  private text = '';
  private readonly calls = new Map<number | undefined, ToolCall>();
  private readonly reasoning = new Map<number | undefined, Reasoning>();
  private readonly onText: (delta: string) => void;

  constructor(onText: (delta: string) => void) {
    this.onText = onText;
  }

  add({ contentBlockStart, contentBlockDelta, messageStop, metadata }: ConverseStreamOutput): void {
    const started = contentBlockStart?.start?.toolUse;
    if (started)
      this.calls.set(contentBlockStart.contentBlockIndex, {
        id: started.toolUseId ?? '',
        name: started.name ?? '',
        arguments: '',
      });

    const { contentBlockIndex: index, delta } = contentBlockDelta ?? {};
    if (delta?.text) this.onText(delta.text);
    this.text += delta?.text ?? '';
    const call = this.calls.get(index);
    if (call) call.arguments += delta?.toolUse?.input ?? '';
    if (delta?.reasoningContent) {
      const { text = '', signature, redactedContent } = delta.reasoningContent;
      const known = this.reasoning.get(index);
      const redacted = redactedContent ? Buffer.from(redactedContent).toString('base64') : known?.redacted;
      this.reasoning.set(index, {
        text: (known?.text ?? '') + text,
        signature: signature ?? known?.signature,
        redacted,
      });
    }

    this.stopReason = messageStop?.stopReason ?? this.stopReason;
    this.usage.inputTokens += metadata?.usage?.inputTokens ?? 0;
    this.usage.outputTokens += metadata?.usage?.outputTokens ?? 0;
  }

  message(): AssistantMessage {
    const echo = { reasoning: [...this.reasoning.values()] };
    return { role: 'assistant', provider: BEDROCK.id, text: this.text, toolCalls: [...this.calls.values()], echo };
  }
}

/** Other providers' ids and a model's invented tool names may hold characters that Bedrock refuses. */
const plain = (name: string): string => name.replace(/[^\w-]/g, '_').slice(0, 64) || '_';

function blocksOf(message: Message): ContentBlock[] {
  if (message.role === 'user') return [{ text: message.text }];
  if (message.role === 'tool')
    return [{ toolResult: { toolUseId: plain(message.callId), content: [{ text: message.text }] } }];
  const reasoning = message.provider === BEDROCK.id ? ((message.echo?.reasoning ?? []) as Reasoning[]) : [];
  return [
    ...reasoning.map(
      ({ text, signature, redacted }): ContentBlock => ({
        reasoningContent: redacted
          ? { redactedContent: Buffer.from(redacted, 'base64') }
          : { reasoningText: { text, signature } },
      }),
    ),
    // Blank text is refused.
    ...(message.text.trim() ? [{ text: message.text }] : []),
    ...message.toolCalls.map(
      (call) =>
        ({
          toolUse: { toolUseId: plain(call.id), name: plain(call.name), input: argumentsOf(call) ?? {} },
        }) as ContentBlock,
    ),
  ];
}

/** Roles must alternate, so neighbours are merged, which also puts all the results of a step into one user turn. */
function toConverse(messages: readonly Message[]): ConverseMessage[] {
  const turns: { role: 'user' | 'assistant'; content: ContentBlock[] }[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...blocksOf(message));
    else turns.push({ role, content: blocksOf(message) });
  }
  return turns;
}
