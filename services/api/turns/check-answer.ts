import { loadSource } from '../../../shared/accounts/sources.ts';
import type { Caveat } from '../../../shared/contracts/caveats.ts';
import { isAboutData, rankedCaveats } from '../../../shared/contracts/caveats.ts';
import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import { answerText, previewsOf } from '../../../shared/contracts/chat.ts';
import type { Figure } from '../../../shared/contracts/figures.ts';
import { pseudonymsIn } from '../../../shared/contracts/masks.ts';
import type { Draft, Need, TurnOutcome } from '../../../shared/contracts/turns.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { allRows, prepared } from '../../../shared/db/pool.ts';
import { logger } from '../../../shared/hosting/logger.ts';
import { numbersIn } from '../../../shared/language/find-numbers.ts';
import { personalIn, withoutPersonal } from '../../../shared/masks/personal-values.ts';
import { checkFigures, uncheckedFigures } from '../answers/claims/check-figures.ts';
import { misstatedBound } from '../answers/meaning/bounds.ts';
import { latestResults } from '../answers/results.ts';
import type { LeasedTurn } from './lease.ts';
import { namesItsPeriods, unmetNeeds } from './unmet-needs.ts';
import type { StoredEvent } from './upgrade-events.ts';
import { upgradeEvents } from './upgrade-events.ts';

const CHECKED_RESULTS = 20;
const EARLIER_QUESTIONS = 2;

export async function figuresOf(
  db: Database,
  turn: LeasedTurn,
  { events, citations }: Draft,
  isCut = false,
): Promise<Figure[]> {
  const answer = answerText(events);
  if (answer.trim() === '') return [];
  const own = previewsOf(events).map(({ resultId }) => resultId);
  const results = await latestResults(db, turn.conversationId, CHECKED_RESULTS);
  const evidence = results.map(({ result, meaning, isOutdated }) => {
    const isOwn = own.includes(result.resultId);
    const columns = meaning.columns.map((column) =>
      isOutdated && !isOwn ? { ...column, flaw: say('caveat.earlierData') } : column,
    );
    return { result, meaning: { ...meaning, columns }, isOwn: isOwn || own.length === 0 };
  });
  const earlier = results.length > own.length ? await questionsBefore(db, turn) : [];
  try {
    return checkFigures(answer, evidence, { questions: [...earlier, turn.question], citations, isCut });
  } catch (error) {
    // A sentence that trips the check must not cost its reader the answer.
    logger.error('An answer could not be checked', error as Error);
    return uncheckedFigures(answer);
  }
}

/** The chat service finds values by the briefing, which has none of a masked column. */
async function maskedNeeds(db: Database, { question, sourceId }: LeasedTurn): Promise<Need[]> {
  const typed = personalIn(question).filter((value) => !/^\d+$/.test(value));
  const isMasked = typed.length > 0 && (await loadSource(db, sourceId, 'masked')).isGuarded;
  return [...pseudonymsIn(question), ...(isMasked ? typed : [])].map((value) => ({
    kind: 'value',
    text: withoutPersonal(value),
    values: [value],
    columns: [],
  }));
}

/** Says so if the turn's queries left out a period or a value of its question, or turned its threshold round. */
export async function ignoredIn(
  db: Database,
  turn: LeasedTurn,
  { events, needs: found }: TurnOutcome,
  figures: readonly Figure[],
): Promise<Caveat | null> {
  const needs = [...found, ...(await maskedNeeds(db, turn))];
  const own = previewsOf(events).map(({ resultId }) => resultId);
  // An answer with no query of its own is held to the earlier results that it quotes.
  const used = own.length > 0 ? own : citedIn(figures);
  if (used.length === 0 || (needs.length === 0 && !numbersIn(turn.question).some(({ test }) => test))) return null;
  const results = (await latestResults(db, turn.conversationId, own.length || CHECKED_RESULTS)).filter(({ result }) =>
    used.includes(result.resultId),
  );
  const unmet = unmetNeeds(needs, results);
  if (unmet.length === 0) {
    const misstated = misstatedBound(
      turn.question,
      results.flatMap(({ meaning }) => meaning.bounds ?? []),
    );
    return misstated ? { kind: misstated.isReversed ? 'ignored' : 'unsure', ...misstated.said } : null;
  }
  const isPlainToSee = unmet.every(({ kind }) => kind === 'period') && results.every(namesItsPeriods);
  return {
    kind: isPlainToSee ? 'unsure' : 'ignored',
    ...say('caveat.ignored', { words: [...new Set(unmet.map(({ text }) => text))] }),
  };
}

/** A figure that answers another question gets no tick, however true it is to its result. */
export function withoutTicks(figures: readonly Figure[], { kind, ...reason }: Caveat): Figure[] {
  return figures.map((figure) =>
    figure.verified
      ? { ...figure, verified: false, state: 'unchecked', reason: reason.message, keyedReason: reason }
      : figure,
  );
}

async function questionsBefore(db: Database, { conversationId }: LeasedTurn): Promise<string[]> {
  const turns = await allRows<{ question: string }>(
    db,
    prepared(
      `SELECT coalesce(masked_question, question) AS question FROM turns WHERE conversation_id = $1 AND status = 'done' ORDER BY position DESC LIMIT ${EARLIER_QUESTIONS}`,
    ),
    [conversationId],
  );
  return turns.map(({ question }) => question).reverse();
}

const citedIn = (figures: readonly Figure[]): string[] => figures.flatMap(({ cell }) => cell?.resultId ?? []);

/** A figure that is quoted from an earlier turn brings its caveats along. */
export async function earlierCaveats(
  db: Database,
  { conversationId }: LeasedTurn,
  events: readonly ChatEvent[],
  figures: readonly Figure[],
): Promise<Caveat[]> {
  const own = previewsOf(events).map(({ resultId }) => resultId);
  const cited = citedIn(figures).filter((resultId) => !own.includes(resultId));
  if (cited.length === 0) return [];
  const sql = `SELECT events FROM turns WHERE conversation_id = $1 ORDER BY position DESC LIMIT ${CHECKED_RESULTS}`;
  return (await allRows<{ events: StoredEvent[] }>(db, sql, [conversationId]))
    .flatMap((turn) => previewsOf(upgradeEvents(turn.events)))
    .flatMap(({ resultId, caveats }) => (cited.includes(resultId) ? caveats : []));
}

/** A query that the model went on to mend, and that the answer does not use, has nothing more to warn of. */
export function caveatsOf(events: readonly ChatEvent[], figures: readonly Figure[]): Caveat[] {
  const previews = previewsOf(events);
  const used = new Set([
    ...citedIn(figures),
    ...events.flatMap(({ event, data }) => (event === 'chart' ? data.resultId : [])),
    previews.at(-1)?.resultId,
  ]);
  const isInDoubt = figures.some(({ state }) => state === 'unchecked');
  return rankedCaveats(
    previews.flatMap(({ resultId, caveats }) =>
      isInDoubt || used.has(resultId) ? caveats : caveats.filter(isAboutData),
    ),
  );
}
