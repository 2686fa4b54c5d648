import { AppError } from '../../shared/contracts/errors.ts';
import type { Message, ToolCall } from '../../shared/contracts/turns.ts';
import { fitMessages } from './prompts/fit-messages.ts';
import { answerNow, type Prompt } from './prompts/prompt.ts';
import { promptFor } from './prompts/prompt-for.ts';
import { estimateTokens } from './prompts/tokens.ts';
import type { Provider } from './providers/provider.ts';
import { toolSpecs } from './tools/index.ts';
import type { ToolContext } from './tools/tool.ts';
import { runInTurn, runOwnCall, type Turn } from './turn.ts';

const MAX_CALLS_PER_STEP = 6;
const MAX_MENDS = 2;

export interface LoopLimits {
  maxSteps: number;
  maxFailuresInARow: number;
}

/** Lets the model use tools until it answers. Its last step has none, so it must. */
export async function runAgentLoop(turn: Turn, provider: Provider, prompt: Prompt, limits: LoopLimits): Promise<void> {
  const { briefing, messages, usage, signal } = turn;
  const { promptTokens } = provider;
  const { system, asked, hasWholeSchema } = promptFor(turn, provider, prompt);
  const context: ToolContext = {
    client: turn.client,
    promptTokens,
    tables: briefing.tables,
    results: [],
    calls: [],
    hasSeenSchema: hasWholeSchema,
  };
  const [maxSteps, maxCalls] = prompt.isOneShot ? [2, 1] : [limits.maxSteps, MAX_CALLS_PER_STEP];
  messages.push({ role: 'user', text: turn.question });

  let failuresInARow = 0;
  let isGoingInCircles = false;
  const succeeded = new Set<string>();
  for (let step = 1; ; step++) {
    const mustAnswer: boolean = step >= maxSteps || failuresInARow >= limits.maxFailuresInARow || isGoingInCircles;
    // With no result to go by, a small model makes an answer up from the samples in the schema.
    if (mustAnswer && provider.isConstrained && context.results.length === 0) {
      throw new AppError(
        'MODEL_ERROR',
        `${provider.label} could not write a query that works. Ask in other words, or edit the SQL.`,
      );
    }
    const current: Message[] = [{ role: 'user', text: asked }, ...messages.slice(1)];
    if (mustAnswer) current.push({ role: 'user', text: answerNow(turn.question) });
    turn.steps = step;
    const reply = await provider.step({
      system,
      messages: fitMessages(turn.history, current, promptTokens - estimateTokens(system)),
      tools: toolSpecs(context, provider.isConstrained ?? false).filter(
        ({ name }) => !prompt.isOneShot || name === 'runSql',
      ),
      toolUse: mustAnswer ? 'forbidden' : provider.isConstrained && needsQuery(context) ? 'required' : 'allowed',
      signal,
      onText: (delta) => turn.emit({ event: 'text', data: { delta } }),
    });
    usage.inputTokens += reply.usage.inputTokens;
    usage.outputTokens += reply.usage.outputTokens;

    // A question to the user ends the turn, so no call after it would get its result.
    const calls: ToolCall[] = mustAnswer ? [] : reply.message.toolCalls.slice(0, maxCalls);
    const toolCalls = calls.slice(0, calls.findIndex(({ name }) => name === 'askUser') + 1 || undefined);
    messages.push({ ...reply.message, toolCalls });
    if (toolCalls.length === 0) {
      if (reply.message.text.trim() !== '') return;
      throw new AppError(
        'MODEL_ERROR',
        `${provider.label} ended without an answer. Ask again, perhaps in other words.`,
      );
    }
    for (const call of toolCalls) {
      const { error, lastWords } = await (provider.isConstrained && !prompt.isOneShot
        ? runAndMend(turn, call, context, provider.id)
        : runInTurn(turn, call, context));
      if (lastWords) {
        turn.emit({ event: 'text', data: { delta: lastWords } });
        messages.push({ role: 'assistant', provider: provider.id, text: lastWords, toolCalls: [] });
        return;
      }
      // Looking at the schema between two bad queries is no success.
      if (error) failuresInARow++;
      else if (call.name === 'runSql') failuresInARow = 0;
      // A small model that has made a good call twice goes on making it until its steps run out.
      const spelled = call.name + call.arguments;
      isGoingInCircles ||= provider.isConstrained === true && succeeded.has(spelled);
      if (!error) succeeded.add(spelled);
    }
  }
}

/** Shown the mended query, a small model still copies its own. So it is run for it, as a call of its own. */
async function runAndMend(
  turn: Turn,
  call: ToolCall,
  context: ToolContext,
  provider: string,
): ReturnType<typeof runInTurn> {
  let outcome = await runInTurn(turn, call, context);
  for (let mends = 0; mends < MAX_MENDS && outcome.mendedSql; mends++) {
    outcome = await runOwnCall(turn, { provider, name: 'runSql', input: { sql: outcome.mendedSql } }, context);
  }
  return outcome;
}

/** A small model would rather make an answer up than look, and rather keep a doubtful result than mend it once. */
function needsQuery({ results }: ToolContext): boolean {
  return results.length === 0 || (results.length === 1 && results[0]?.doubts !== undefined);
}
