import { randomUUID } from 'node:crypto';
import type { ChatRequest } from '../../shared/contracts/chat.ts';
import { AppError } from '../../shared/contracts/errors.ts';
import { OWN_SQL_PROVIDER, VERIFIED_PROVIDER } from '../../shared/contracts/providers.ts';
import type { ToolContext } from './tools/tool.ts';
import { runInTurn, type Turn } from './turn.ts';

/** A verified question's, or one that the user wrote. */
export type ReadyQuery = NonNullable<ChatRequest['query']> & { isVerified: boolean };

/** Runs a query and its chart with no model. They are stored as calls, so that a model can follow up on them. */
export async function runReadyQuery(turn: Turn, { sql, chart, isVerified }: ReadyQuery): Promise<void> {
  const context: ToolContext = {
    client: turn.client,
    promptTokens: 0,
    tables: [],
    results: [],
    calls: [],
    hasSeenSchema: true,
  };
  const said = { role: 'assistant', provider: isVerified ? VERIFIED_PROVIDER : OWN_SQL_PROVIDER, text: '' } as const;
  const run = (name: string, input: object): ReturnType<typeof runInTurn> => {
    const call = { id: `call_${randomUUID().slice(0, 8)}`, name, arguments: JSON.stringify(input) };
    turn.messages.push({ ...said, toolCalls: [call] });
    return runInTurn(turn, call, context);
  };

  turn.messages.push({ role: 'user', text: turn.question });
  const { error } = await run('runSql', { sql });
  if (error)
    throw new AppError(
      error.code,
      isVerified ? `This verified question no longer fits the data. ${error.message}` : error.message,
    );
  if (chart) await run('renderChart', { ...chart, resultId: context.results[0]?.resultId });
  turn.messages.push({ ...said, text: 'The result above answers it.', toolCalls: [] });
}
