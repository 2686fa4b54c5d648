import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import type { Command, Report } from '../../shared/contracts/commands.ts';
import { loadStage, type StageName } from './tenant.ts';

/** The database has no way in from outside, so the stage's maintenance function runs the command. */
export async function runOnStage(name: StageName, command: Command): Promise<Report> {
  const { account, region, prefix } = loadStage(name);
  // One attempt, because a command whose reply was lost may well have run.
  const { FunctionError, Payload } = await new LambdaClient({ region, maxAttempts: 1 }).send(
    new InvokeCommand({
      // In full, so that another account's credentials cannot reach a stage of the same name there.
      FunctionName: `arn:aws:lambda:${region}:${account}:function:${prefix}-maintenance`,
      Payload: JSON.stringify({ command }),
    }),
  );
  const reply = JSON.parse(Payload?.transformToString() ?? '{}');
  return FunctionError ? { ok: false, lines: [String(reply.errorMessage)] } : reply;
}
