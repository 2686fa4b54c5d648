import { kindOf } from '../../../../../shared/language/concepts.ts';
import { isHan } from '../../../../../shared/language/stems.ts';
import { nounOf } from '../reading/claim.ts';
import { COMPARING } from '../words/cues.ts';
import { CLASSIFIER } from '../words/plain-words.ts';
import type { Token } from '../words/tokens.ts';
import { hasCue, hasText, isNaming, matches } from '../words/tokens.ts';
import type { Inquiry } from '../working/inquiry.ts';

const DETERMINER = /^(?:the|an?|our|its|their)$/i;
const FILLER = /^(?:的|了|an?|about|just|only)$/;
const LINKING = /^(?:is|are|was|were|of|total\w*|came|stood|reached|为|是|达|约为?|共|有|在|出现)$/;
const BEFORE_OBJECT = /^(?:via|through|with|to|at|as|is|are|was|were)$/;
const BEFORE_HAN_OBJECT = /^(?:在|来自|通过|按)$/;
const HAN_RANKING = /[最第首末冠]/;

/** It leads up to the figure or to the measure's name, or is all that says what the figure counts. */
function isOfFigure(token: Token, { claim, measure }: Inquiry): boolean {
  const namesMeasure = (word: Token): boolean =>
    !word.isPlain && (matches(word, measure.terms) || kindOf(word.concept) === 'money');
  const next = claim.words.slice(claim.words.indexOf(token) + 1).find(({ text }) => !FILLER.test(text));
  if (next && (next === claim.token || LINKING.test(next.text) || namesMeasure(next))) return true;
  const noun = nounOf(claim);
  return noun.includes(token) && !noun.some(namesMeasure) && !hasText(noun, CLASSIFIER);
}

/** Whether a word that the data has no name for stands where it would narrow the figure, name its row, or say what it measures. */
export function isTelling(token: Token, inquiry: Inquiry): boolean {
  const { claim } = inquiry;
  const { text, isOpening } = token;
  const lead = claim.words.slice(0, claim.words.indexOf(token));
  const before = lead.filter((word) => !DETERMINER.test(word.text)).slice(-1);
  // Which way "most punctual" ranks is not known.
  if (token.isNarrowing || hasText(before, /^(?:most|least)$/)) return true;
  if (text.endsWith('ly')) return false;
  // "Beyond North" is not North.
  if (!isOpening && !isHan(text) && isNaming(claim.words[lead.length + 1])) return true;
  const isSubject = isOpening && !claim.isNamed && token.at < claim.token.at;
  if (isSubject || isOfFigure(token, inquiry) || hasCue(before, ...COMPARING)) return true;
  if (isHan(text)) return HAN_RANKING.test(text) || hasText(before, BEFORE_HAN_OBJECT);
  const isObject = hasCue(before, 'in', 'from', 'of', 'by', 'per') || hasText(before, BEFORE_OBJECT);
  const isOwned = hasText(lead.slice(-1), /^(?:its|their)$/);
  const isName = !isOpening && /^\p{Lu}/u.test(text);
  return isObject || isOwned || isName || text.endsWith('est');
}
