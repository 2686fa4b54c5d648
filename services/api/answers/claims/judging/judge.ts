import type { CellPlace } from '../../../../../shared/contracts/figures.ts';
import { say } from '../../../../../shared/contracts/words/say.ts';
import { NO_SCOPE } from '../../meaning/meaning.ts';
import type { Facts, Measure } from '../facts/facts.ts';
import { originOf } from '../facts/facts.ts';
import type { Claim } from '../reading/claim.ts';
import { nounOf } from '../reading/claim.ts';
import type { Question } from '../reading/read-question.ts';
import type { Role } from '../reading/roles.ts';
import type { Selection } from '../reading/selection.ts';
import { isEmpty } from '../reading/selection.ts';
import { fits } from '../words/find-figures.ts';
import { matches } from '../words/tokens.ts';
import { measuresFor } from '../working/choose-measures.ts';
import { countOf } from '../working/counts.ts';
import { citedRow, subjectFor } from '../working/find-subject.ts';
import type { Inquiry } from '../working/inquiry.ts';
import { attempt, ifSure, Unsure } from '../working/unsure.ts';
import { converted, valuesFor } from '../working/values.ts';
import { compareFigure } from './compare-figure.ts';
import { strangeWord } from './strange-words.ts';
import type { Verdict } from './verdict.ts';
import { bestVerdict, unchecked, WEIGHT } from './verdict.ts';
import { judgeWords } from './word-faults.ts';

interface Trial {
  inquiry: Inquiry;
  /** Another of the measures that the words may mean is not just a form of this one. */
  hasRival: boolean;
  cited?: CellPlace;
}

function judgeReading(
  { inquiry, hasRival, cited }: Trial,
  given: Selection,
  role: Role,
  isLikeliest: boolean,
): Verdict[] {
  const { claim, measure } = inquiry;
  const { figure } = claim.token;
  if (!figure) return [judgeWords(inquiry, given)];
  const subject = citedRow(inquiry, subjectFor(inquiry, given, figure), cited);
  const isRowClear = claim.isNamed || isEmpty(subject) || measure.facts.length === 1;
  const isColumnClear = !hasRival || measure.facts.some(({ value }) => fits(figure, value));
  const isSure = isLikeliest && isRowClear && isColumnClear;
  return valuesFor(inquiry, subject, role, figure).map((value) =>
    compareFigure(inquiry, { figure, subject, role, quantity: converted(inquiry, value), isSure }),
  );
}

/** A verdict for each subject and each role that the claim may have. */
function judgeByMeasure(trial: Trial): Verdict[] {
  const { subjects, roles } = trial.inquiry.claim;
  const strange = strangeWord(trial.inquiry);
  if (strange) {
    const weight = strange.kind === 'name' ? WEIGHT.unknownName : WEIGHT.unknownWord;
    return [unchecked(say('claim.unknownWord', { word: strange.text }), weight)];
  }
  return subjects.flatMap((subject, nth) => {
    let isLikeliest = nth === 0;
    return roles.flatMap((role) => {
      const verdicts = attempt(() => judgeReading(trial, subject, role, isLikeliest));
      if (!(verdicts instanceof Unsure)) return verdicts;
      isLikeliest = false;
      return [unchecked(verdicts.said)];
    });
  });
}

/** Stands in for a measure where a result has only labels. */
function rowsAsMeasure({ meaning }: Facts): Measure {
  const scope = meaning.columns[0]?.scope ?? NO_SCOPE;
  return {
    name: '',
    names: [],
    source: '',
    kind: 'count',
    terms: new Set(),
    qualifiers: [],
    apart: [],
    facts: [],
    factor: 1,
    isGroup: false,
    isAdditive: true,
    scope,
    sideScopes: [],
  };
}

/** A figure that no column counts may be the number of the rows themselves. */
function judgeCount(claim: Claim, facts: Facts, question: Question): Verdict[] {
  const { figure } = claim.token;
  const isMeasured = facts.measures.some(
    ({ kind, terms }) => kind === 'count' && nounOf(claim).some((word) => matches(word, terms)),
  );
  if (!figure || isMeasured || facts.meaning.columns.every(({ flaw }) => flaw)) return [];
  const [measure = rowsAsMeasure(facts)] = facts.measures;
  if (strangeWord({ claim: { ...claim, hints: [] }, measure, facts, question })) return [];
  return claim.subjects.flatMap((subject): Verdict[] => {
    const quantity = ifSure(() => countOf(claim, facts, subject));
    return quantity && fits(figure, quantity.value) ? [{ state: 'checked', quantity }] : [];
  });
}

/** What one result says of one claim. */
export function judge(claim: Claim, facts: Facts, question: Question, cited?: CellPlace): Verdict {
  const named = measuresFor(claim, facts, question);
  const ofCitation = named.filter((one) => one.facts.some(({ cell }) => cell.column === cited?.column));
  const candidates = ofCitation.length > 0 ? ofCitation : named;
  const verdicts = candidates.flatMap((measure) => {
    const hasRival = candidates.some(
      (other) => other !== measure && (other.kind === measure.kind || originOf(other) !== originOf(measure)),
    );
    return judgeByMeasure({ inquiry: { claim, facts, measure, question }, hasRival, cited });
  });
  return bestVerdict([...verdicts, ...judgeCount(claim, facts, question)]);
}
