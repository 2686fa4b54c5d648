import type { Caveat } from '../../../shared/contracts/caveats.ts';
import type { Days } from '../../../shared/contracts/periods.ts';
import { daysOf } from '../../../shared/contracts/periods.ts';
import type { Inquiry } from '../../../shared/contracts/plans.ts';
import { inquirySchema } from '../../../shared/contracts/plans.ts';
import type { Message } from '../../../shared/contracts/turns.ts';
import type { Clue } from '../clues/clue.ts';
import { isCue, ofKind, touch } from '../clues/clue.ts';
import { argumentsOf } from '../tools/tool.ts';
import { isAlike } from './alike.ts';
import { countedNouns, measureOfNoun } from './measures.ts';
import type { Question } from './question.ts';
import { isSamePlace } from './source-map.ts';
// A follow-up changes the plan before it.

/** What the last turn answered, whoever made its plan. */
export function previousInquiry(history: readonly Message[][]): Inquiry | undefined {
  const replies = (history.at(-1) ?? []).filter((message) => message.role === 'assistant');
  const explored = replies
    .flatMap(({ toolCalls }) => toolCalls)
    .findLast(({ name }) => name === 'explore' || name === 'runSql');
  return replies.at(-1)?.inquiry ?? inquirySchema.safeParse(explored && argumentsOf(explored)).data;
}

/** A guess in a plan is still one after a follow-up has narrowed it. Which groups are lost depends on the new plan alone. */
export const previousCaveats = (history: readonly Message[][]): Caveat[] =>
  history
    .at(-1)
    ?.findLast((message) => message.role === 'assistant')
    ?.caveats?.filter(({ key }) => key !== 'caveat.lostGroups') ?? [];

/** A column of years is held equal to one. "Over 2000" is an amount. */
export function periodOf(inquiry: Inquiry | undefined): Days | undefined {
  const { test, value = '' } =
    inquiry?.plan.where?.find(
      (one) => one.test === 'during' || (one.test === 'equals' && /^(?:19|20)\d\d$/.test(one.value ?? '')),
    ) ?? {};
  return (test && daysOf(value)) || undefined;
}

/** Whether it names something to measure or list, and does not only narrow or split. */
export function hasSubject(question: Question, previous: Inquiry): boolean {
  const { map } = question;
  const [measure] = previous.plan.measures;
  const isNew = (name: Clue<'name'>): boolean => {
    const thing = question.thingOf(name, map.homeOf(measure) ?? '');
    return (
      map.isAmount(thing) &&
      !name.negation &&
      !isSamePlace(thing, measure ?? {}) &&
      question.after(name)?.kind !== 'number' &&
      !ofKind(question.clues, 'number').some((number) => number.test && touch(number, name))
    );
  };
  const isCounting = measure?.aggregate === 'count' && !previous.shape;
  return (
    ofKind(question.clues, 'metric').length > 0 ||
    question.names.some(isNew) ||
    countedNouns(question).some(
      (noun) => !isAlike(measureOfNoun(noun, map.homeOf(measure) ?? '', question), measure),
    ) ||
    question.cue('average', 'median', 'list') !== undefined ||
    (!isCounting && /how many|多少[笔个位条家]/i.test(question.text))
  );
}

const LEANING =
  /^\s*(?:and|but|also|now|then|ok|so|(?:what|how) about|only|just|same|那|再|只|换|改)|\b(?:instead|of (?:them|those|these|that|which)|those|these|ones|that down|it (?:down|by|up))\b|呢\W*$|其中|这些|[它他]们|拆开/iu;

export const leansOnLast = ({ text }: Question): boolean => LEANING.test(text);

export function isFollowUp(question: Question, previous: Inquiry): boolean {
  const isWhole =
    question.cue('count', 'sum', 'which', 'list') ||
    question.names.some(
      (name) => question.meant(name).some(({ column }) => !column) && !isCue(question.before(name), 'each', 'per'),
    );
  return (
    leansOnLast(question) ||
    (!isWhole &&
      !hasSubject(question, previous) &&
      question.clues.some((clue) => clue.kind !== 'unknown' && !isCue(clue, 'be', 'and', 'to')))
  );
}
