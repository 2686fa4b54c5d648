import type { Briefing } from '../../../shared/contracts/turns.ts';

export interface PromptInput {
  briefing: Briefing;
  /** This one and those just before it. */
  questions: string;
  /** The model's whole budget for a step. */
  tokens: number;
}

/** Once a run has been measured with one, it is never edited: a change gets a new version. */
export interface Prompt {
  system(input: PromptInput): { text: string; hasWholeSchema: boolean };
  /** The model gets one query and no other tool. */
  isOneShot?: boolean;
}

/** It ends with the question, since a small model answers, or repeats, whatever it read last. */
export function answerNow(question: string): string {
  return `No more tools can be used. Answer from the results above, in the language of my question. If there are none, say what went wrong.\n\n${question}`;
}
