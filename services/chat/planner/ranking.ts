import type { Inquiry, Plan, PlanGroup } from '../../../shared/contracts/plans.ts';
import type { Clue } from '../clues/clue.ts';
import { isCue, ofKind } from '../clues/clue.ts';
import { sortedGroup } from './groups.ts';
import type { Question } from './question.ts';
import type { Sketch } from './sketch.ts';
export interface Ranking {
  /** Left out where the question does not say. */
  isDescending?: boolean;
  limit?: number;
  /** The number that set the limit. */
  clue?: Clue;
  isExtreme: boolean;
}

const FALLING = /fell|fall|drop|declin|decreas|下降|减少|下滑|跌/;

/** Whether it asks for several of something, without saying how many. */
function asksForSeveral(question: Question): boolean {
  if (question.language === 'zh') return /哪些|排名|排行/.test(question.text);
  const lead = question.cue('which', 'list');
  const noun = lead && /^which$/i.test(lead.text) ? question.after(lead) : undefined;
  return noun
    ? /[^s]s$/.test(noun.text)
    : /^(?:what|who) (?:are|were)\b|^(?:list|show|name|give)\b.*\b(?:top|best|\w+est) \w+s\b/i.test(question.text);
}

export function rankingOf(
  question: Question,
  sketch: Pick<Sketch, 'order' | 'limit'>,
  taken: readonly { clue: Clue }[],
): Ranking {
  const { clues } = question;
  const extremes = clues.filter((clue) => isCue(clue, 'most', 'least'));
  // "Largest first" and "from best to worst" only sort.
  const isSorting = (clue: Clue): boolean =>
    isCue(question.after(clue), 'first') ||
    (extremes.some((one) => one.cue !== (clue as Clue<'cue'>).cue) &&
      clues.some(
        (to) => isCue(to, 'to', 'and') && to.at > Number(extremes[0]?.at) && to.at < Number(extremes.at(-1)?.at),
      ));
  const leading = extremes.find(({ text }) => !/^(?:top|前)$/i.test(text)) ?? extremes[0];
  const stated = question.cue('descending', 'ascending', 'alphabetical');
  const end = question.cue('last', 'first');
  // The fastest delivery has the fewest days, and the fastest growth the most per cent.
  const isSpeed = /fast|quick|slow|[快慢]/i.test(leading?.text ?? '') && question.cue('change') !== undefined;
  const isDown = leading && ((leading.cue === 'most') !== isSpeed) !== FALLING.test(question.cue('change')?.text ?? '');
  const isDescending = stated
    ? stated.cue === 'descending'
    : (isDown ?? (end ? end.cue === 'last' : question.cue('sort') ? sketch.order?.isDescending : undefined));
  const isExtreme = extremes.some((clue) => !isSorting(clue));
  const clue = ofKind(clues, 'number').find(
    (one) => !one.test && !taken.some((other) => other.clue === one) && /^[1-9]\d{0,5}$/.test(one.value),
  );
  if (clue && (extremes.length > 0 || question.cue('first', 'last')))
    return { isDescending, limit: Number(clue.value), clue, isExtreme: true };
  const isOne = isExtreme && !asksForSeveral(question) && !question.cue('sort');
  return { isDescending, limit: isOne ? 1 : undefined, isExtreme };
}

export function ranked(
  plan: Plan,
  key: number,
  { isDescending, limit, isExtreme }: Ranking,
  question: Question,
): Inquiry {
  const { by = [], measures } = plan;
  const isInTime = !isExtreme && by[0]?.grain && (question.cue('inTime') || !question.cue('descending', 'most'));
  if (by.length === 0 || (isDescending === undefined && sortedGroup(by, question) < 0) || isInTime) return { plan };
  const named = isExtreme ? -1 : question.cue('alphabetical') ? 0 : sortedGroup(by, question);
  const direction = isDescending ? 'desc' : 'asc';
  const order: Plan['order'] = [named >= 0 ? { by: named, direction } : { measure: key, direction }];
  const each = limit && question.cue('each');
  const outer =
    each &&
    by.findIndex((group) =>
      group.grain
        ? question.before(question.grain?.clue as Clue) === each
        : question.names.some(
            (name) =>
              name === question.nounAfter(each) &&
              question
                .meant(name)
                .some(({ table, column }) => table === group.table && (!column || column === group.column)),
          ),
    );
  if (typeof outer === 'number' && outer >= 0) {
    const sorted = [by[outer] as PlanGroup, ...by.toSpliced(outer, 1)];
    return by.length > 1 ? { shape: 'bestOfEach', plan: { ...plan, by: sorted, order, limit } } : { plan };
  }
  const isTogether = (limit ?? 1) > 1 && measures[key]?.show === 'shareOfTotal' && !question.cue('each');
  return { plan: { ...plan, order, limit }, ...(isTogether && { shape: 'sum' }) };
}
