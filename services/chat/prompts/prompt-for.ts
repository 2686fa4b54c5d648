import type { Clue } from '../clues/clue.ts';
import type { Provider } from '../providers/provider.ts';
import type { Turn } from '../turn.ts';
import type { Prompt } from './prompt.ts';
/** The notes come with the question, so that all before it stays the same from turn to turn and can be cached. */
export function promptFor(
  { briefing, history, question }: Turn,
  clues: readonly Clue[],
  { promptTokens, policy }: Provider,
  prompt: Prompt,
): { system: string; asked: string; hasWholeSchema: boolean } {
  const earlier = history.slice(-2).map(([asked]) => asked?.text ?? '');
  const { system, notes, hasWholeSchema } = prompt.write({
    briefing,
    question,
    earlier,
    clues,
    tokens: promptTokens,
    canCite: policy.canCite,
  });
  const noted = ['Notes for this question, which may help:', ...notes.map((note) => `- ${note}`)].join('\n');
  return { system, asked: notes.length > 0 ? `${noted}\n\nQuestion: ${question}` : question, hasWholeSchema };
}
