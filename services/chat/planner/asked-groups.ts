// What a question's own words ask for a row for each of, whatever the model wrote.
import type { PlanGroup } from '../../../shared/contracts/plans.ts';
import { stem } from '../../../shared/language/stems.ts';
import type { Clue } from '../clues/clue.ts';
import { isCue, touch } from '../clues/clue.ts';
import type { Question } from './question.ts';

export interface AskedGroup {
  noun: Clue<'name'>;
  /** The word that asks for it. */
  lead: Clue;
  /** If not, it is a group only where the model writes it. */
  isSure: boolean;
}

const PLURAL = /(?:[^su]s|staff|people|personnel|children|men)$/i;
const PASSIVE =
  /(?:(?<!group|sort|rank|summari[sz]|aggregat|list)ed|en|made|sold|bought|paid|sent|spent|done|run|held|won|led|built) $/i;
/** What follows a whole noun, and not the "client" of "client type". */
const PHRASE_END =
  /^(?: (?:name|id)s?)?(?:\s*(?:$|\p{P})| (?:in|for|and|during|with|from|since|on|over|between|before|after|last|this|where|excluding|except|only|sorted|ordered|please)\b)/iu;

export const isNamedAfter = ({ column = '' }: PlanGroup, table: string): boolean =>
  stem(column.replace(/_name$|名称$/, '')) === stem(table);

/** After "by", a table may be the groups, who did it, as in "placed by clients", or what a ranking counts. */
function roleAfterBy(by: Clue, noun: Clue<'name'>, question: Question): 'group' | 'open' | 'other' {
  const [earlier, later] = [question.text.slice(0, by.at), question.text.slice(noun.end)];
  const next = question.after(noun);
  const isRanked = question.cue('most', 'least', 'sort') !== undefined;
  // "By VIP clients" and "by client 7" narrow the rows.
  if (!touch(by, noun) || (touch(noun, next) && (next?.kind === 'value' || next?.kind === 'number'))) return 'other';
  if (PLURAL.test(noun.text))
    return isRanked || PASSIVE.test(earlier) ? 'other' : /^[\s\p{P}]*$/u.test(later) ? 'group' : 'open';
  if (PHRASE_END.test(later) || (next?.kind === 'period' && touch(noun, next))) return 'group';
  return isRanked ? 'other' : 'open';
}

/** The clients of "clients with a total under 1,000". Rows of `table` itself have no total of their own. */
export function heldToTotal(question: Question, table: string): Clue<'name'> | undefined {
  const { text, clues, map } = question;
  if (!question.asksForSum || !clues.some((clue) => clue.kind === 'number' && clue.test)) return undefined;
  return question.names.find((name) => {
    const [thing, lead] = [question.thingOf(name, table), question.before(name)];
    const isAskedFor =
      question.language === 'zh'
        ? lead?.kind === 'number' &&
          text.slice(lead.end, name.at).trim() === '的' &&
          /^\s*(?:有哪些|是哪些|是谁)?\p{P}*$/u.test(text.slice(name.end))
        : /^ (?:with|whose|having|(?:that|who) ha[sdve]+) /i.test(text.slice(name.end)) &&
          isCue(question.after(name), 'sum', 'be') &&
          clues.every((clue) => clue.at >= name.at || clue.kind === 'value' || isCue(clue, 'which', 'list', 'be'));
    return isAskedFor && !map.isAmount(thing) && (thing.column !== undefined || thing.table !== table);
  });
}

export function askedGroups(question: Question): AskedGroup[] {
  return question.clues.flatMap((lead) => {
    const isTop = lead.kind === 'number' && !lead.test && question.cue('most', 'least') !== undefined;
    // "The dearest product" asks for a product, and "the most products" for a count of them.
    const isSuperlative =
      isCue(lead, 'most', 'least') &&
      (question.language === 'zh' ||
        (!/^(?:most|least|fewest)$/i.test(lead.text) && !/\b(?:which|who)\b/i.test(question.text)));
    const isLeading = isCue(lead, 'each', 'per', 'which', 'list') || isSuperlative;
    const noun = isTop || isLeading ? question.nounAfter(lead) : undefined;
    const isLoose = /^what$/i.test(lead.text)
      ? !touch(lead, noun)
      : /^who$/i.test(lead.text) || isCue(question.before(lead), 'sort');
    if (!noun || noun.negation || isLoose) return [];
    const nouns = [noun];
    const next = question.after(noun);
    const second = isCue(next, 'and') && isCue(lead, 'each', 'per') ? question.after(next) : undefined;
    if (second?.kind === 'name' && touch(next, second)) nouns.push(second);
    const isSure =
      !isCue(lead, 'per') && (!isTableAfterBy(lead, noun, question) || roleAfterBy(lead, noun, question) === 'group');
    return nouns.map((one) => ({ noun: one, lead, isSure }));
  });
}

const isTableAfterBy = (lead: Clue, noun: Clue<'name'>, question: Question): boolean =>
  /^by$/i.test(lead.text) && question.meant(noun).some(({ column }) => !column);

/** "By" and "per" that a plan must account for, since a total over everything would pass for the answer. */
export const isBinding = ({ lead, noun }: AskedGroup, question: Question): boolean =>
  isTableAfterBy(lead, noun, question)
    ? roleAfterBy(lead, noun, question) !== 'other'
    : /^(?:by|per)$/i.test(lead.text);
