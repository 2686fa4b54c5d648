import { appendEvent, type ChatEvent } from '../../shared/contracts/chat.ts';
import { AppError, type CodedError } from '../../shared/contracts/errors.ts';
import type { VerifiedQuestion } from '../../shared/contracts/teaching.ts';
import { toAppError } from '../../shared/lambda/logger.ts';
import { type LoopLimits, runAgentLoop } from './agent-loop.ts';
import { version } from './prompts/analyst-v1.ts';
import type { Provider } from './providers/provider.ts';
import type { Turn } from './turn.ts';
import { runVerifiedQuestion } from './verified-answer.ts';

const PULSE_MS = 1000;

export type Answerer = { provider: Provider; limits: LoopLimits } | { verified: VerifiedQuestion };

/** Runs a turn to its `done` or `error` event and stores it, whether or not anyone is still listening. */
export async function runTurn(
  opened: Omit<Turn, 'signal' | 'emit' | 'messages' | 'usage'>,
  answerer: Answerer,
  send: (event: ChatEvent) => void,
): Promise<void> {
  const { client } = opened;
  const hasModel = 'provider' in answerer;
  const ending = new AbortController();
  const deadline = hasModel
    ? setTimeout(
        () => ending.abort(new AppError('TIMEOUT', `${answerer.provider.label} took too long to answer.`)),
        answerer.provider.turnSeconds * 1000,
      )
    : undefined;
  const pulse = setInterval(async () => {
    // One missed pulse is no reason to end the turn, but a turn that the API no longer knows is.
    const { stop } = await client
      .pulse()
      .catch((error) => ({ stop: error instanceof AppError && error.status === 401 }));
    if (stop) ending.abort(new AppError('STOPPED', 'Stopped.'));
  }, PULSE_MS);

  let events: ChatEvent[] = [];
  const turn: Turn = {
    ...opened,
    signal: ending.signal,
    messages: [],
    usage: { inputTokens: 0, outputTokens: 0 },
    emit(event) {
      events = appendEvent(events, event);
      send(event);
    },
  };
  const answering = hasModel
    ? runAgentLoop(turn, answerer.provider, answerer.limits)
    : runVerifiedQuestion(turn, answerer.verified);
  const error: CodedError | null = await answering.then(
    () => null,
    (cause) => toAppError(cause).toJSON(),
  );
  clearTimeout(deadline);
  clearInterval(pulse);

  try {
    send(
      await client.close({
        events,
        messages: turn.messages,
        usage: turn.usage,
        promptVersion: hasModel ? version : null,
        error,
      }),
    );
  } catch (cause) {
    send({ event: 'error', data: error ?? toAppError(cause).toJSON() });
  }
}
