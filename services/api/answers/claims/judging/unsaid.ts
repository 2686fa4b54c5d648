import type { Said } from '../../../../../shared/contracts/words/say.ts';
import { CONCEPTS, kindOf } from '../../../../../shared/language/concepts.ts';
import { stem } from '../../../../../shared/language/stems.ts';
import type { Proviso } from '../../meaning/meaning.ts';
import { nounOf } from '../reading/claim.ts';
import { EXTREMES } from '../words/cues.ts';
import { CLASSIFIER } from '../words/plain-words.ts';
import { hasCue, hasText, isText, type Token } from '../words/tokens.ts';
import type { Inquiry } from '../working/inquiry.ts';

const OF_SOME =
  /^(?:first|last|latest|earliest|newest|oldest|recent|past|trailing|these|those|sample|前|后|最近|最新|最早|最后|过去|近|这些?)$/i;
const OF_PATTERN = /^(?:(?:start|begin|end|contain|mention|match)\w*|like|prefix|开头|结尾|包含|含有?|带有?)$/i;

/** The word for what is counted: "how many customers", "the number of customers", "customer count", 客户数, 多少位客户. */
function countedIn(words: readonly Token[]): Token | undefined {
  return words.find((word, at) => {
    const [before, next] = [
      words
        .slice(Math.max(0, at - 2), at)
        .map(({ text }) => text)
        .join(' '),
      words[at + 1],
    ];
    const isLast = !next || next.isPlain || next.kind !== 'word' || !kindOf(next.concept);
    const isCounted =
      /(?:many|number of|count of|(?:多少|几)(?: ?.)?)$/i.test(before) || isText(next, /^(?:count|数量?|人数|总数)$/i);
    return !word.isPlain && isCounted && isLast;
  });
}

/** What the figure is said to count, by the nearest words that say. Of "customer orders", it is the orders. */
function nounCounted({ claim, question }: Inquiry): Token | undefined {
  const noun = nounOf(claim).filter(({ text }) => !CLASSIFIER.test(text));
  const after = noun.findLast(({ concept }) => kindOf(concept)) ?? noun[0];
  const heading = claim.words.filter(({ concept }) => kindOf(concept) === 'count');
  return after ?? countedIn(claim.words) ?? (heading.length === 1 ? heading[0] : countedIn(question.tokens));
}

function isAllowedFor(proviso: Proviso, inquiry: Inquiry): boolean {
  const { claim, question } = inquiry;
  if (proviso.kind === 'rows') {
    const [noun, thing] = [nounCounted(inquiry), stem(proviso.repeating)];
    return !noun || !(noun.terms[0] === thing || (noun.concept && noun.concept === CONCEPTS.get(thing)));
  }
  const words = [...claim.words, ...claim.hints.flat(2), ...question.tokens];
  return proviso.kind === 'pattern'
    ? hasText(words, OF_PATTERN)
    : hasCue(words, ...EXTREMES) || hasText(words, OF_SOME);
}

/** Why the column cannot vouch for this claim, however well its cells fit. */
export function doubtAbout(inquiry: Inquiry): Said | undefined {
  const { flaw, provisos = [] } = inquiry.measure;
  return flaw ?? provisos.find((proviso) => !isAllowedFor(proviso, inquiry))?.said;
}
