// Tool calls as plain text, in the form that Qwen and most open models are trained on.
import type { CompletionRequest } from './completion-request.ts';
import type { ChatTurn } from './runtime.ts';

export const CALL_START = '<tool_call>\n{"name": "';
export const CALL_MIDDLE = '", "arguments": ';
export const CALL_END = '}\n</tool_call>';

/** Without the tools' schemas, which narrow from step to step: any change here makes the model read the prompt again. */
function toolGuide({ tools }: CompletionRequest): string {
  // The usual tool comes last and is the example, since a small model reaches for what it read last.
  const list = tools.toReversed().map(({ name, description }) => `- ${name}: ${description}`);
  const example = `${CALL_START}runSql${CALL_MIDDLE}{"sql": "SELECT ..."}${CALL_END}`;
  return `\n\nTools\n${list.join('\n')}\nTo call one, reply with only the call, like this:\n${example}`;
}

export function toTranscript(request: CompletionRequest): ChatTurn[] {
  const turns: ChatTurn[] = [];
  for (const { role, content, tool_calls } of request.messages) {
    const text = role === 'tool' ? `<tool_response>\n${content}\n</tool_response>` : (content ?? '');
    const last = turns.at(-1);
    if (role === 'system')
      turns.push({ type: 'system', text: request.tools.length > 0 ? text + toolGuide(request) : text });
    else if (role === 'assistant') {
      const calls = tool_calls.map(
        (call) => CALL_START + call.function.name + CALL_MIDDLE + call.function.arguments + CALL_END,
      );
      turns.push({ type: 'model', response: [text + calls.join('\n')] });
    } else if (last?.type === 'user') last.text += `\n${text}`;
    else turns.push({ type: 'user', text });
  }
  return [...turns, { type: 'model', response: [] }];
}

/** A call that ran out of tokens keeps its broken arguments, so that the model is told of them. */
export function parseCall(text: string): { name: string; arguments: string } {
  const [name = '', ...rest] = text.slice(CALL_START.length).split(CALL_MIDDLE);
  const written = rest.join(CALL_MIDDLE).trimEnd();
  return { name, arguments: written.endsWith(CALL_END) ? written.slice(0, -CALL_END.length) : written };
}
