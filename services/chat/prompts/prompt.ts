import type { Briefing } from '../../../shared/contracts/turns.ts';

export interface PromptInput {
  briefing: Briefing;
  question: string;
  /** The questions just before it. */
  earlier: string[];
  /** The model's whole budget for a step. */
  tokens: number;
}

/** Once a run has been measured with one, it is never edited: a change gets a new version. */
export interface Prompt {
  /** `notes` are for this question alone. They come apart, so that `system` stays the same and can be cached. */
  write(input: PromptInput): { system: string; notes: string[]; hasWholeSchema: boolean };
  /** The model gets one query and no other tool. */
  isOneShot?: boolean;
}

/** It ends with the question, since a small model answers, or repeats, whatever it read last. */
export function answerNow(question: string): string {
  return `No more tools can be used. Answer from the results above, in the language of my question. If there are none, say what went wrong.\n\n${question}`;
}
