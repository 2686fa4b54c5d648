import { randomUUID } from 'node:crypto';
import { AppError } from '../../shared/contracts/errors.ts';
import { VERIFIED_PROVIDER } from '../../shared/contracts/providers.ts';
import type { VerifiedQuestion } from '../../shared/contracts/teaching.ts';
import type { ToolContext } from './tools/tool.ts';
import { runInTurn, type Turn } from './turn.ts';

/** Runs a saved query and its chart with no model. They are stored as calls, so that a model can follow up on them. */
export async function runVerifiedQuestion(turn: Turn, { question, sql, chart }: VerifiedQuestion): Promise<void> {
  const context: ToolContext = { client: turn.client, promptTokens: 0, results: [], calls: [], hasSeenSchema: true };
  const said = { role: 'assistant', provider: VERIFIED_PROVIDER, text: '' } as const;
  const run = (name: string, input: object): ReturnType<typeof runInTurn> => {
    const call = { id: `call_${randomUUID().slice(0, 8)}`, name, arguments: JSON.stringify(input) };
    turn.messages.push({ ...said, toolCalls: [call] });
    return runInTurn(turn, call, context);
  };

  turn.messages.push({ role: 'user', text: question });
  const { error } = await run('runSql', { sql });
  if (error) throw new AppError(error.code, `This verified question no longer fits the data. ${error.message}`);
  if (chart) await run('renderChart', { ...chart, resultId: context.results[0]?.resultId });
  turn.messages.push({ ...said, text: 'The result above answers it.', toolCalls: [] });
}
