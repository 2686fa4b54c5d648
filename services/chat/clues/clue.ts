import type { PlacedValue } from '../../../shared/contracts/lookups.ts';
import type { Days } from '../../../shared/contracts/periods.ts';
import type { Comparison } from '../../../shared/contracts/plans.ts';
import type { Span } from '../../../shared/language/span.ts';
import type { Cue } from './cues.ts';
// What the server finds in a question before any model sees it.

/** A table, or one of its columns. */
export interface Place {
  table: string;
  column?: string;
}

export type Finding =
  | { kind: 'period'; days: Days }
  /** With `part`, it is a part of several values. One that is not sure may be an ordinary word. */
  | { kind: 'value'; values: PlacedValue[]; isSure: boolean; part?: string }
  | { kind: 'metric'; metric: string }
  | { kind: 'term'; meaning: string }
  /** One that is not whole is a word of the name, or another word for it. */
  | { kind: 'name'; places: Place[]; isWhole: boolean }
  | { kind: 'number'; value: string; test?: Comparison; isPercent?: boolean }
  | { kind: 'cue'; cue: Cue }
  | { kind: 'unknown' };

export type Clue<Kind extends Finding['kind'] = Finding['kind']> = Extract<Finding, { kind: Kind }> &
  Span & {
    text: string;
    /** Counted by punctuation. */
    clause: number;
    /** The word that rules it out. */
    negation?: Clue<'cue'>;
    /** "Cancelled orders included" asks for no condition. */
    isIncluded?: boolean;
    /** It is of the glossary's meaning of a word, and not of the question itself. */
    isTaught?: boolean;
    /** A model said that the word means this. */
    isGuess?: boolean;
  };

export const ofKind = <Kind extends Finding['kind']>(clues: readonly Clue[], kind: Kind): Clue<Kind>[] =>
  clues.filter((clue) => clue.kind === kind) as Clue<Kind>[];

export const isCue = <Wanted extends Cue>(
  clue: Clue | undefined,
  ...cues: Wanted[]
): clue is Clue<'cue'> & { cue: Wanted } => clue?.kind === 'cue' && cues.includes(clue.cue as Wanted);

export const findCue = (clues: readonly Clue[], ...cues: Cue[]): Clue<'cue'> | undefined =>
  clues.find((clue) => isCue(clue, ...cues));

/** The next clue in its clause, with only words of no account between. */
export const after = (clues: readonly Clue[], clue: Clue): Clue | undefined =>
  clues.find((other) => other.at >= clue.end && other.clause === clue.clause);

export const before = (clues: readonly Clue[], clue: Clue): Clue | undefined =>
  clues.findLast((other) => other.end <= clue.at && other.clause === clue.clause);

/** With no word between. */
export const touch = (a: Span | undefined, b: Span | undefined): boolean =>
  !!a && !!b && Math.max(a.at - b.end, b.at - a.end) <= 1;
