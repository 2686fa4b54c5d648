import type { Provider } from '../providers/provider.ts';
import type { Turn } from '../turn.ts';
import type { Prompt } from './prompt.ts';

/** The model on this machine reads again all that follows a change, so its notes come last, with the question. */
export function promptFor(
  { briefing, history, question }: Turn,
  { promptTokens, isConstrained }: Provider,
  prompt: Prompt,
): { system: string; asked: string; hasWholeSchema: boolean } {
  const earlier = history.slice(-2).map(([asked]) => asked?.text ?? '');
  const { system, notes, hasWholeSchema } = prompt.write({ briefing, question, earlier, tokens: promptTokens });
  if (notes.length === 0) return { system, asked: question, hasWholeSchema };
  const noted = ['Notes for this question, which may help:', ...notes.map((note) => `- ${note}`)].join('\n');
  return isConstrained
    ? { system, asked: `${noted}\n\nQuestion: ${question}`, hasWholeSchema }
    : { system: `${system}\n\n${noted}`, asked: question, hasWholeSchema };
}
