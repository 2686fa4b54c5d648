import type { Explanation } from '../../../shared/contracts/drivers.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { Figure } from '../../../shared/contracts/figures.ts';
import { picking } from '../../../shared/contracts/plan-text.ts';
import type { Inquiry } from '../../../shared/contracts/plans.ts';
import type { ResultPreview } from '../../../shared/contracts/result-previews.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { ToolOutput } from '../../../shared/contracts/tools.ts';
import { say, textOf } from '../../../shared/contracts/words/say.ts';
import { gatherClues, MAX_READ_LENGTH, needsOf } from '../clues/gather-clues.ts';
import { languageOfQuestion, wordsOf } from '../clues/words.ts';
import type { Provider } from '../providers/provider.ts';
import type { ToolContext } from '../tools/tool.ts';
import { newToolContext } from '../tools/tool.ts';
import type { Turn } from '../turn.ts';
import { runOwnCall } from '../turn.ts';
import { changedPlan, inherited } from './change-plan.ts';
import { clarification, overview, withItsQuestion } from './clarify.ts';
import type { Composed } from './compose.ts';
import { compose } from './compose.ts';
import { caveatsAbout } from './doubts.ts';
import { hasSubject, isFollowUp, leansOnLast, periodOf, previousCaveats, previousInquiry } from './follow-up.ts';
import { missingFrom, periodMissing } from './missing.ts';
import type { Option } from './options.ts';
import { optionsOf } from './options.ts';
import { runOwnSql } from './own-sql.ts';
import { Question } from './question.ts';
import { asText, sentenceFor, sentenceOfCells } from './sentence.ts';
import { SmallModel } from './small-model.ts';
import { SourceMap } from './source-map.ts';
import { asksWhy, changeIn, noReasons, whyText } from './why.ts';

/** Case and punctuation aside. A sign is kept, since "> 100" is not "< 100". */
function keyOf(question: string): string {
  const signs = question.normalize('NFKC').match(/[\p{Sm}\p{Sc}]|!(?==)|(?<![\p{L}\d])-(?=\d)/gu) ?? [];
  return [...wordsOf(question).map(({ text }) => text), ...signs].join(' ');
}

/** The calls and the last words of one turn. */
class Steps {
  readonly context: ToolContext;
  private readonly turn: Turn;
  private readonly provider: string;

  constructor(turn: Turn, { id, promptTokens }: Provider) {
    this.turn = turn;
    this.provider = id;
    this.context = newToolContext({ promptTokens, tables: turn.briefing.tables, hasSeenSchema: true });
  }

  run(name: string, input: object): Promise<ToolOutput> {
    return runOwnCall(this.turn, { provider: this.provider, name, input }, this.context);
  }

  /** Its failure is no model's to mend. */
  async query(name: 'explore' | 'runSql' | 'explainChange', input: object): Promise<ResultPreview> {
    const result = await this.run(name, input);
    if (result.kind === 'failure') throw AppError.from(result.output.error);
    const preview = this.context.results.at(-1) as ResultPreview;
    const chart = this.context.suggestedChart;
    if (chart && preview.rowCount > 1) await this.run('renderChart', { ...chart, resultId: preview.resultId });
    return preview;
  }

  finish(
    { text, figures = [] }: { text: string; figures?: Figure[] },
    inquiry?: Inquiry,
    caveats = this.turn.caveats,
  ): void {
    const { turn, provider } = this;
    turn.figures = figures;
    turn.emit({ event: 'text', data: { delta: text } });
    turn.messages.push({ role: 'assistant', provider, text, toolCalls: [], inquiry, caveats });
  }
}

/**
 * A small model's turn. The server finds what it can in the question, the model chooses the rest, and the server builds
 * the plan, runs it and words the answer. Only where no plan can say the question does the model write SQL.
 */
export async function runPlanner(turn: Turn, provider: Provider): Promise<void> {
  const { briefing, history, client } = turn;
  if (turn.question.length > MAX_READ_LENGTH)
    throw new AppError('BAD_REQUEST', say('turn.tooLong', { limit: MAX_READ_LENGTH }));
  const [steps, model, map] = [new Steps(turn, provider), new SmallModel(turn, provider), new SourceMap(briefing)];
  const [previous, language] = [previousInquiry(history), languageOfQuestion(turn.question)];
  turn.messages.push({ role: 'user', text: turn.question });

  const verified = briefing.verifiedQuestions.find(({ question }) => keyOf(question) === keyOf(turn.question));
  if (verified) {
    const { plan, sql } = verified;
    if (!plan) return steps.finish(sentenceOfCells(await steps.query('runSql', { sql }), language));
    return steps.finish(sentenceFor({ plan }, await steps.query('explore', { plan }), map, language), { plan });
  }

  const asked = withItsQuestion(turn.question, history);
  const { text, clues } = await gatherClues(turn, asked, {
    previous: periodOf(previous),
    gloss: model.gloss.bind(model),
  });
  const question = new Question(text, languageOfQuestion(asked), clues, map);
  const options = optionsOf(question);
  turn.needs = needsOf(question.clues);
  const earlier =
    previous && isFollowUp(question, previous)
      ? { inquiry: previous, text: history.at(-1)?.[0]?.text ?? '' }
      : undefined;
  /** A follow-up still has the last plan to go by, and what was guessed for it. */
  const finishWithNoPlan = (words: string): void =>
    steps.finish({ text: asText(words) }, previous, previousCaveats(history));
  async function refuse(missing: string): Promise<void> {
    await steps.run('cannotSay', { missing: shorten(missing, 299) });
    finishWithNoPlan(textOf(say('turn.cannotSay', { missing }), language));
  }

  const lacking = missingFrom(question, options);
  if (lacking) return refuse(lacking);
  // With no plan to change, what is left of a question would be answered as if it were the whole.
  if (!previous && history.length > 0 && leansOnLast(question) && !question.asksForFigure)
    return steps.finish({ text: textOf(say('turn.askWhole'), language) });
  const help = !earlier && overview(question);
  if (help) return finishWithNoPlan(help);
  const choice = !earlier && clarification(question);
  if (choice) {
    await steps.run('askUser', choice);
    return steps.finish({ text: choice.question });
  }
  const composed = await planFor(question, options, model, earlier);
  const outOfRange = composed && periodMissing(composed.inquiry.plan, question);
  if (outOfRange) return refuse(outOfRange);

  if (asksWhy(question)) {
    const change = composed && changeIn(composed.inquiry.plan);
    if (!change) return refuse(noReasons(picking(language)));
    const { explanation } = await steps.query('explainChange', change);
    turn.caveats = caveatsAbout(composed, question, options, false);
    return steps.finish({ text: whyText(explanation as Explanation, language) }, composed.inquiry);
  }

  // A plan that does not compile, as for tables that nothing relates, is no step for the reader to see.
  const compiled = composed && (await client.compile(composed.inquiry).catch(asMisfit));
  if (!composed || !compiled) {
    const found = await runOwnSql(turn, provider, model, question, steps.context, earlier?.text);
    if (!found) throw new AppError('MODEL_ERROR', say('turn.noQuery', { provider: provider.label }));
    turn.caveats = [{ kind: 'unsure', ...say('caveat.unaided') }];
    return steps.finish(sentenceOfCells(found, language));
  }
  const { inquiry } = composed;
  const result = await (inquiry.shape
    ? steps.query('runSql', compiled)
    : steps.query('explore', { plan: inquiry.plan }));
  const sentence = sentenceFor(inquiry, result, map, language);
  if (result.rowCount === inquiry.plan.limit && (await client.tie(inquiry)).isTied)
    sentence.add(picking(language)(' ', '') + textOf(say('turn.tied'), language));
  const isChanged = earlier !== undefined && !hasSubject(question, earlier.inquiry);
  turn.caveats = [
    ...(isChanged ? previousCaveats(history) : []),
    ...caveatsAbout(composed, question, options, isChanged),
  ];
  steps.finish(sentence, inquiry);
}

function asMisfit(error: unknown): null {
  if (error instanceof AppError && (error.status === 422 || error.status === 400)) return null;
  throw error;
}

async function planFor(
  question: Question,
  options: readonly Option[],
  model: SmallModel,
  earlier?: { inquiry: Inquiry; text: string },
): Promise<Composed | null> {
  if (earlier && !hasSubject(question, earlier.inquiry)) return changedPlan(earlier.inquiry, question, options);
  const sketch = await model.sketch(question, options, earlier?.text);
  const composed = sketch ? compose(sketch, question, options) : null;
  if (!composed || !earlier) return composed;
  const [{ plan, shape }, before] = [composed.inquiry, earlier.inquiry];
  const own = [...(plan.where ?? []), ...plan.measures.flatMap(({ where = [] }) => where)];
  const where = [...inherited(before.plan.where ?? [], own), ...(plan.where ?? [])];
  // "And the average?" keeps the groups too.
  const keepsGroups =
    !shape &&
    !before.shape &&
    !plan.by?.length &&
    !/\b(?:them|those|these|total|overall)\b|其中|这些|[总一]共/i.test(question.text);
  return { ...composed, inquiry: { shape, plan: { ...plan, where, ...(keepsGroups && { by: before.plan.by }) } } };
}
