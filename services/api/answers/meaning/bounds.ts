// "Over 500" has to be what the query asks for too.
import type { Comparison } from '../../../../shared/contracts/plans.ts';
import { type Keyed, say } from '../../../../shared/contracts/words/say.ts';
import { numbersIn } from '../../../../shared/language/find-numbers.ts';
import type { TracedQuery } from '../../../../shared/lineage/trace-query.ts';
import type { Bound } from './meaning.ts';

const TESTS: Partial<Record<Comparison, Bound['test']>> = {
  greaterThan: '>',
  atLeast: '>=',
  lessThan: '<',
  atMost: '<=',
};
const SIGNS = { '<': '<', '<=': '≤', '>': '>', '>=': '≥' };
/** "Leaving out those over 500" asks for the others. */
const DENIES =
  /\b(?:no|not|non|none|never|without|except|exclud\w*|ignor\w*|remov\w*|drop\w*|out|rest|other\w*)\b|n['’]t|[不没无未非除]|去掉|以外|其[余他]/;
/** A range, 以上 and 以下 leave open whether the number itself is in. */
const IS_EXACT = /[a-z]{4}|\bor\b|[<>≤≥至于超不满或及]/;
const CLAUSE_END = /[.;!?](?:\s|$)|[。；！？\n]/;

export function boundsOf({ outputs, trace }: TracedQuery): Bound[] {
  return trace.conditions.flatMap((condition) => {
    const {
      term,
      test,
      values: [value = ''],
    } = condition;
    const isOfResult = term.summary !== undefined || outputs.some(({ conditions }) => conditions.includes(condition));
    return test in SIGNS && /^[\d.]+$/.test(value) ? { test: test as Bound['test'], value, isOfResult } : [];
  });
}

export interface Misstated {
  said: Keyed;
  /** Otherwise the two differ only in the rows that have just that number. */
  isReversed: boolean;
}

/** The first threshold in a text that the conditions have in another way, and in that way only. */
export function misstatedBound(text: string, bounds: readonly Bound[]): Misstated | undefined {
  if (bounds.length === 0) return undefined;
  const thresholds = numbersIn(text).flatMap(({ at, end, test: named, value, isPercent }) => {
    const [test, words] = [named && TESTS[named], text.slice(at, end).trim()];
    if (!test) return [];
    const own = bounds.filter((one) =>
      [1, ...(isPercent ? [100] : [])].some((scale) => Number(one.value) === Number(value) / scale),
    );
    const around = `${text
      .slice(Math.max(0, at - 80), at)
      .split(CLAUSE_END)
      .at(-1)} ${text.slice(end, end + 30).split(CLAUSE_END)[0]}`;
    const isMet = own.some((one) => (IS_EXACT.test(words) ? one.test === test : one.test[0] === test[0]));
    return { test, words, value, own, isMet, isDenied: DENIES.test(around.toLowerCase()) };
  });
  for (const { test, words, value, own, isDenied } of thresholds) {
    const other = own.find(({ isOfResult }) => isOfResult);
    // Where one mention fits, another may speak of the rest.
    if (!other || isDenied || thresholds.some((one) => one.value === value && one.isMet)) continue;
    const said = say('caveat.otherBound', { words, condition: `${SIGNS[other.test]} ${other.value}` });
    return { said, isReversed: !own.some((one) => one.test[0] === test[0]) };
  }
  return undefined;
}
