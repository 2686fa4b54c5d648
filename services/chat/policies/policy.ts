import type { z } from 'zod';
import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import type { ToolContext } from '../tools/tool.ts';

/** All that a turn does differently for one kind of model. */
export interface ModelPolicy {
  /** Where the prompt puts plans first, it gets no tools, and chooses under a grammar. The rest is for other prompts. */
  onlyChooses: boolean;

  /** Tools that it is never told of. */
  withholds: readonly string[];
  /** A tighter schema than a tool's own; null while it may not be called. */
  narrow: Partial<Record<string, (context: ToolContext) => z.ZodType | null>>;
  /** Whether the next step has to call a tool. */
  mustCall(context: ToolContext): boolean;
  /** How many times in a row a query with a sure correction is run again for the model. */
  mends: number;
  /** Whether a good call that is made twice ends the use of tools. */
  stopsRepeats: boolean;
  /** The answer, if this result says all that there is to say and the model is not to word it. */
  answerFrom(result: ResultPreview, question: string): string | null;
  /** Whether it may write an answer when no query has worked. */
  mayAnswerUnaided: boolean;
  /** Whether it is asked to name the cell of each figure. */
  canCite: boolean;
}

/** A hosted model is left to itself. */
export const LARGE_MODEL: ModelPolicy = {
  onlyChooses: false,
  withholds: [],
  narrow: {},
  mustCall: () => false,
  mends: 0,
  stopsRepeats: false,
  answerFrom: () => null,
  mayAnswerUnaided: true,
  canCite: true,
};
