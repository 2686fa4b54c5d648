import { appendEvent, type ChatEvent } from '../../shared/contracts/chat.ts';
import { AppError, type CodedError } from '../../shared/contracts/errors.ts';
import { toAppError } from '../../shared/lambda/logger.ts';
import { type LoopLimits, runAgentLoop, type Turn } from './agent-loop.ts';
import { version as promptVersion } from './prompts/analyst-v1.ts';

const PULSE_MS = 1000;

/** Runs a turn to its `done` or `error` event and stores it, whether or not anyone is still listening. */
export async function runTurn(
  opened: Omit<Turn, 'signal' | 'emit' | 'messages' | 'usage'>,
  limits: LoopLimits,
  send: (event: ChatEvent) => void,
): Promise<void> {
  const { client, provider } = opened;
  const ending = new AbortController();
  const deadline = setTimeout(
    () => ending.abort(new AppError('TIMEOUT', `${provider.label} took too long to answer.`)),
    provider.turnSeconds * 1000,
  );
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
  const error: CodedError | null = await runAgentLoop(turn, limits).then(
    () => null,
    (cause) => toAppError(cause).toJSON(),
  );
  clearTimeout(deadline);
  clearInterval(pulse);

  try {
    send(await client.close({ events, messages: turn.messages, usage: turn.usage, promptVersion, error }));
  } catch (cause) {
    send({ event: 'error', data: error ?? toAppError(cause).toJSON() });
  }
}
