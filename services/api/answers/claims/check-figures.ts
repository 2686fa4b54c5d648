import type { Citation, Figure } from '../../../../shared/contracts/figures.ts';
import type { StoredResult } from '../../../../shared/contracts/queries.ts';
import { say } from '../../../../shared/contracts/words/say.ts';
import { misstatedBound } from '../meaning/bounds.ts';
import type { Meaning } from '../meaning/meaning.ts';
import { meaningOfNames } from '../meaning/meaning.ts';
import { factsOf } from './facts/facts-of-result.ts';
import type { Judged } from './judging/across-results.ts';
import { acrossResults } from './judging/across-results.ts';
import { judgeAnswer } from './judging/judge-answer.ts';
import type { Verdict } from './judging/verdict.ts';
import { bestVerdict, doubted, isDoubted } from './judging/verdict.ts';
import type { Claim } from './reading/claim.ts';
import { questionOf } from './reading/read-question.ts';
import { scanAnswer } from './reading/scan-answer.ts';
import { findFigures } from './words/find-figures.ts';
import type { Quantity } from './working/quantities.ts';
import { textOfQuantity } from './working/quantities.ts';

// An answer is cut into words/, and each result is turned into facts/. Then reading/ makes claims of the words,
// working/ does the arithmetic that a claim calls for, and judging/ sets that against what was written.

/** Of a longer answer, only so much is checked. */
const MAX_LENGTH = 30_000;

const MAX_CELLS = 50;

export interface Evidence {
  result: StoredResult;
  meaning: Meaning;
  /** It is of this turn, and not of an earlier one. */
  isOwn: boolean;
}

interface Asked {
  /** With the questions just before it, which a follow-up leans on. */
  questions: readonly string[];
  citations?: readonly Citation[];
  /** The answer broke off. */
  isCut?: boolean;
}

/** With no result, an answer is still read, so that its figures are marked. */
function noEvidence(): Evidence {
  const result = { resultId: '', sql: '', columns: [], rows: [], truncated: false };
  return { result, meaning: meaningOfNames(result), isOwn: true };
}

/** An answer that gives its query's threshold in another way speaks of other rows. */
function asStated(answer: string, meaning: Meaning): Meaning {
  const flaw = misstatedBound(answer, meaning.bounds ?? [])?.said;
  return { ...meaning, columns: meaning.columns.map((column) => ({ ...column, flaw: column.flaw ?? flaw })) };
}

function traceOf(quantity: Quantity, isFigure: boolean): Pick<Figure, 'cell' | 'cells' | 'working'> {
  const cells = [...new Set(quantity.cells)].slice(0, MAX_CELLS);
  if (!quantity.formula || !isFigure) return { cell: cells[0] };
  return { cell: cells[0], cells, working: `${quantity.formula} = ${textOfQuantity(quantity)}` };
}

function figureOf({ at, text }: { at: number; text: string }, verdict: Verdict, isFigure: boolean): Figure {
  const quantity = verdict.state === 'unchecked' ? undefined : verdict.quantity;
  const trace = quantity && traceOf(quantity, isFigure);
  const own = { text, at, verified: verdict.state === 'checked', state: verdict.state, ...trace };
  if (verdict.state === 'checked') return verdict.note ? { ...own, note: verdict.note } : own;
  const { message, key, params } = verdict.reason;
  const flagged = { ...own, reason: message, keyedReason: { message, key, params } };
  return quantity && key === 'claim.wrongValue' ? { ...flagged, expected: textOfQuantity(quantity) } : flagged;
}

/** What the page marks for a claim, if anything. `given` are the numbers of the question and the queries. */
function marksOf({ token }: Claim, verdict: Verdict, given: ReadonlySet<number>): Figure[] {
  const { figure } = token;
  const isUnknown = verdict.state === 'unchecked' && !isDoubted(verdict);
  if (!figure) return isUnknown ? [] : [figureOf(token, verdict, false)];
  // A threshold that the question or the query set is no finding.
  const isEcho = given.has(figure.value.toNumber()) && (isUnknown || (figure.bound && !isDoubted(verdict)));
  return isEcho ? [] : [figureOf(figure, verdict, true)];
}

/** Each figure that an answer has, with no tick, for when it could not be read. */
export function uncheckedFigures(answer: string): Figure[] {
  const { figures } = scanAnswer(answer.slice(0, MAX_LENGTH), [], '');
  return figures.map((figure) => figureOf(figure, bestVerdict([]), true));
}

/** Checks what an answer says of each figure, and each ranking that it makes, against results that come newest first. */
export function checkFigures(
  whole: string,
  evidence: readonly Evidence[],
  { questions, citations = [], isCut }: Asked,
): Figure[] {
  const text = whole.slice(0, MAX_LENGTH);
  const sources = evidence.length > 0 ? evidence : [noEvidence()];
  const witnesses = sources.map(({ result, meaning, isOwn }) => ({
    facts: factsOf(result, asStated(text, meaning)),
    isOwn,
  }));
  const all = witnesses.map(({ facts }) => facts);
  const found = scanAnswer(text, all, questions.join(' '));
  const judged = judgeAnswer({ text, found, citations }, witnesses, questionOf(questions));
  const given = new Set([
    ...findFigures(questions.join('\n')).map(({ value }) => value.toNumber()),
    ...sources.flatMap(({ meaning }) => meaning.constants.map(Number)),
  ]);
  const finalVerdict = ({ claim, verdict }: Judged): Verdict => {
    const isAtTheBreak = isCut && /^[\d.,\s*]*$/.test(whole.slice(claim.token.end));
    if (isAtTheBreak) return doubted(say('claim.cut'));
    return verdict.state === 'unchecked' ? bestVerdict([verdict, ...acrossResults(claim, judged)]) : verdict;
  };
  return judged
    .flatMap((one) => marksOf(one.claim, finalVerdict(one), given))
    .sort((a, b) => (a.at ?? 0) - (b.at ?? 0));
}
