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

export const ANSWER_NOW =
  'No more tools can be used. Answer my question now, in its language, from the results above. If there are none, say what went wrong.';
