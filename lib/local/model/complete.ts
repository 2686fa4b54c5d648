import { randomUUID } from 'node:crypto';
import { REPLY_TOKENS } from './choice.ts';
import type { CompletionRequest } from './completion-request.ts';
import { replyGrammar } from './grammar.ts';
import { isLooping } from './is-looping.ts';
import type { Chat, Llama } from './runtime.ts';
import { parseCall, toTranscript } from './transcript.ts';

/** Asked to mend a call, a model that always takes the likeliest word writes the same call again. */
const REPAIR_TEMPERATURE = 0.7;

export interface LoadedModel {
  llama: Llama;
  chat: Chat;
}

/** Generates one reply as Chat Completions chunks. An answer streams; a call is sent once it is whole. */
export async function complete(
  { llama, chat }: LoadedModel,
  request: CompletionRequest,
  signal: AbortSignal,
  send: (chunk: object) => void,
): Promise<void> {
  let text = '';
  const looping = new AbortController();
  const last = request.messages.at(-1);
  const outputBefore = chat.sequence.tokenMeter.usedOutputTokens;
  const { metadata } = await chat.generateResponse(toTranscript(request), {
    grammar: await llama.createGrammar({ grammar: request.grammar ?? replyGrammar(request) }),
    maxTokens: REPLY_TOKENS,
    temperature: last?.role === 'tool' && last.content?.startsWith('{"error"') ? REPAIR_TEMPERATURE : 0,
    seed: request.messages.length,
    // SQL must repeat names exactly, which the default penalty discourages.
    repeatPenalty: false,
    signal: AbortSignal.any([signal, looping.signal]),
    stopOnAbortSignal: true,
    onTextChunk(content: string) {
      text += content;
      if (isLooping(text)) looping.abort();
      if (!text.startsWith('<')) send({ choices: [{ index: 0, delta: { content } }] });
    },
  });

  signal.throwIfAborted();
  const wasCut = metadata.stopReason === 'maxTokens' || looping.signal.aborted;
  const isCall = text.startsWith('<');
  const delta = isCall
    ? {
        tool_calls: [{ index: 0, id: `call_${randomUUID().slice(0, 8)}`, type: 'function', function: parseCall(text) }],
      }
    : {};
  const outputTokens = chat.sequence.tokenMeter.usedOutputTokens - outputBefore;
  send({
    choices: [
      {
        index: 0,
        delta,
        finish_reason: isCall ? 'tool_calls' : wasCut ? 'length' : 'stop',
      },
    ],
    usage: { prompt_tokens: Math.max(0, chat.sequence.nextTokenIndex - outputTokens), completion_tokens: outputTokens },
  });
}
