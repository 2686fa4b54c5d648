import type { ChatEvent } from '../../../shared/contracts/chat.ts';
import type { TurnOutcome } from '../../../shared/contracts/turns.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { recordTokenUse } from '../accounts/token-use.ts';
import { latestResults } from '../conversations/results.ts';
import { checkFigures } from './check-figures.ts';
import type { LeasedTurn } from './lease.ts';

const CHECKED_RESULTS = 20;

/** Stores the turn, and returns the event that ends it. */
export async function closeTurn(db: Database, turn: LeasedTurn, outcome: TurnOutcome): Promise<ChatEvent> {
  const { events, messages, usage, error, promptVersion } = outcome;
  const answer = events.flatMap(({ event, data }) => (event === 'text' ? data.delta : [])).join('\n');
  const last: ChatEvent = error
    ? { event: 'error', data: error }
    : {
        event: 'done',
        data: {
          figures: checkFigures(answer, turn.question, await latestResults(db, turn.conversationId, CHECKED_RESULTS)),
          usage,
        },
      };
  await db.query(
    `UPDATE turns SET status = $2, events = $3, messages = $4, input_tokens = $5, output_tokens = $6, prompt_version = $7 WHERE id = $1`,
    [
      turn.id,
      error ? 'failed' : 'done',
      JSON.stringify([...events, last]),
      JSON.stringify(messages),
      usage.inputTokens,
      usage.outputTokens,
      promptVersion,
    ],
  );
  await recordTokenUse(db, turn.id, usage);
  return last;
}
