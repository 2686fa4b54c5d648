import { AppError } from '../../shared/contracts/errors.ts';
import type { ToolOutput } from '../../shared/contracts/tools.ts';
import type { AssistantMessage, Message, ToolCall } from '../../shared/contracts/turns.ts';
import { say, textOf } from '../../shared/contracts/words/say.ts';
import { logger, toAppError } from '../../shared/hosting/logger.ts';
import { textWriter } from './citations.ts';
import { gatherClues, needsOf } from './clues/gather-clues.ts';
import { languageOfQuestion } from './clues/words.ts';
import { correctAnswer } from './correct-answer.ts';
import { periodOf, previousInquiry } from './planner/follow-up.ts';
import type { ModelPolicy } from './policies/policy.ts';
import type { Prompt } from './prompts/prompt.ts';
import { answerNow } from './prompts/prompt.ts';
import { promptFor } from './prompts/prompt-for.ts';
import { stepMessages } from './prompts/step-messages.ts';
import { estimateTokens } from './prompts/tokens.ts';
import { withOwnIds } from './providers/call-ids.ts';
import type { Provider, StepRequest } from './providers/provider.ts';
import { takeStep } from './providers/take-step.ts';
import { toolSpecs } from './tools/index.ts';
import { newToolContext } from './tools/tool.ts';
import type { Turn } from './turn.ts';
import { mended, runInTurn } from './turn.ts';

const MAX_CALLS_PER_STEP = 6;

export interface LoopLimits {
  maxSteps: number;
  maxFailuresInARow: number;
}

/** Lets the model use tools until it answers. Its last step has none, so it must. */
export async function runAgentLoop(turn: Turn, provider: Provider, prompt: Prompt, limits: LoopLimits): Promise<void> {
  const { briefing, messages, usage, signal } = turn;
  const { promptTokens, policy } = provider;
  const { clues } = prompt.isOneShot
    ? { clues: [] }
    : await gatherClues(turn, turn.question, { previous: periodOf(previousInquiry(turn.history)) });
  turn.needs = needsOf(clues);
  const { system, asked, hasWholeSchema } = promptFor(turn, clues, provider, prompt);
  const context = newToolContext({ promptTokens, tables: briefing.tables, hasSeenSchema: hasWholeSchema });
  const messagesFor = stepMessages(turn.history, promptTokens - estimateTokens(system));
  const [maxSteps, maxCalls, mends] = prompt.isOneShot
    ? [2, 1, 0]
    : [limits.maxSteps, MAX_CALLS_PER_STEP, policy.mends];
  const failure = (key: 'turn.noQuery' | 'turn.noAnswer' | 'turn.outOfSteps'): AppError =>
    new AppError('MODEL_ERROR', say(key, { provider: provider.label }));

  function ask(
    toolUse: StepRequest['toolUse'],
    request: string | null,
    onText: StepRequest['onText'],
  ): Promise<AssistantMessage> {
    const current: Message[] = [{ role: 'user', text: asked }, ...messages.slice(1)];
    if (request) current.push({ role: 'user', text: request });
    turn.steps++;
    const tools = toolSpecs(context, policy).filter(({ name }) => !prompt.isOneShot || name === 'runSql');
    return takeStep(provider, { system, messages: messagesFor(current), tools, toolUse, signal, usage, onText });
  }
  async function finish(): Promise<void> {
    if (prompt.isOneShot) return;
    // The answer is whole already, so a correction that fails or is stopped must not fail the turn.
    await correctAnswer(turn, (request) => ask('forbidden', request, () => {})).catch((error) =>
      logger.warn('An answer was not corrected', { code: toAppError(error).code }),
    );
  }

  messages.push({ role: 'user', text: turn.question });

  let failuresInARow = 0;
  let isGoingInCircles = false;
  let hasAnswered = false;
  const succeeded = new Set<string>();
  for (let step = 1; ; step++) {
    const mustAnswer: boolean = step >= maxSteps || failuresInARow >= limits.maxFailuresInARow || isGoingInCircles;
    if (mustAnswer && !policy.mayAnswerUnaided && context.results.length === 0) throw failure('turn.noQuery');
    const toolUse = mustAnswer ? 'forbidden' : policy.mustCall(context) ? 'required' : 'allowed';
    const writer = textWriter(turn);
    const reply = await ask(toolUse, mustAnswer ? answerNow(turn.question) : null, writer.write).finally(writer.end);

    const hasText = reply.text.trim() !== '';
    if (reply.toolCalls.length === 0 && hasText) {
      messages.push(reply);
      return finish();
    }
    if (reply.toolCalls.length === 0 || mustAnswer) {
      if (hasAnswered && !hasText) return finish();
      // Not every provider can be kept from calling a tool, and the words before a call are no answer.
      throw failure(reply.toolCalls.length === 0 ? 'turn.noAnswer' : 'turn.outOfSteps');
    }

    const toolCalls = withOwnIds(callsToRun(reply.toolCalls, maxCalls), [...turn.history.flat(), ...messages]);
    messages.push({ ...reply, toolCalls });
    // Many models write their answer beside the call that draws it, and then have nothing to add.
    hasAnswered =
      toolCalls.every(({ name }) => name === 'renderChart') && (hasAnswered || (hasText && context.results.length > 0));
    for (const call of toolCalls) {
      const result = await mended(
        turn,
        await runInTurn(turn, call, context),
        { provider: provider.id, mends },
        context,
      );
      const { kind } = result;
      const text = lastWords(result, policy, turn.question);
      if (text) {
        turn.emit({ event: 'text', data: { delta: text } });
        return void messages.push({ role: 'assistant', provider: provider.id, text, toolCalls: [] });
      }
      // Looking at the schema between two bad queries is no success.
      if (kind === 'failure') failuresInARow++;
      else if (kind === 'rows') failuresInARow = 0;
      const spelled = call.name + call.arguments;
      isGoingInCircles ||= policy.stopsRepeats && succeeded.has(spelled);
      if (kind !== 'failure') succeeded.add(spelled);
    }
  }
}

/** What ends the turn, if this result does. */
function lastWords({ kind, output }: ToolOutput, policy: ModelPolicy, question: string): string | null {
  if (kind === 'missing') return textOf(say('turn.cannotSay', output), languageOfQuestion(question));
  return kind === 'question' ? output.question : kind === 'rows' ? policy.answerFrom(output, question) : null;
}

/** No call after one that ends the turn would get its result. */
function callsToRun(calls: readonly ToolCall[], maxCalls: number): ToolCall[] {
  return calls.slice(
    0,
    Math.min(maxCalls, calls.findIndex(({ name }) => name === 'askUser' || name === 'cannotSay') + 1 || maxCalls),
  );
}
