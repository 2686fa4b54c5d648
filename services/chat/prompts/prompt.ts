import type { Figure } from '../../../shared/contracts/figures.ts';
import type { Briefing } from '../../../shared/contracts/turns.ts';
import type { Clue } from '../clues/clue.ts';

export interface PromptInput {
  briefing: Briefing;
  question: string;
  /** The questions just before it. */
  earlier: string[];
  clues: readonly Clue[];
  /** The model's whole budget for a step. */
  tokens: number;
  canCite?: boolean;
}

/** Once a run has been measured with one, it is never edited: a change gets a new version. */
export interface Prompt {
  /** `notes` are for this question alone. They come apart, so that `system` stays the same and can be cached. */
  write(input: PromptInput): { system: string; notes: string[]; hasWholeSchema: boolean };
  /** The model gets one query and no other tool. */
  isOneShot?: boolean;
  /** SQL is only for what no plan can say. */
  plansFirst?: boolean;
}

/** It ends with the question, since a small model answers, or repeats, whatever it read last. */
export function answerNow(question: string): string {
  return `No more tools can be used. Answer from the results above, in the language of my question. If there are none, say what went wrong.\n\n${question}`;
}

export function correctNow(question: string, contradicted: readonly Figure[]): string {
  const faults = contradicted.map(({ text, reason }) => `- "${text}": ${reason}`).join('\n');
  return `The results contradict your answer:\n${faults}\n\nWrite the whole answer again with that put right, in the language of my question, and do not mention the mistake.\n\n${question}`;
}
