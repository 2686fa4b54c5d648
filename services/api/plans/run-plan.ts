import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import { chooseChart } from '../../../shared/contracts/choose-chart.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import { formatsOf } from '../../../shared/contracts/format.ts';
import { planTitle } from '../../../shared/contracts/plan-text.ts';
import type { Inquiry, Plan, PlanGroup, RowsBehind } from '../../../shared/contracts/plans.ts';
import type { Answer, Explored, Totals } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { oneRow } from '../../../shared/db/pool.ts';
import { compilePlan } from '../../../shared/plans/compile-plan.ts';
import type { LoadedModel } from '../../../shared/plans/load-model.ts';
import { loadModel } from '../../../shared/plans/load-model.ts';
import type { ResolvedPlan } from '../../../shared/plans/resolve-plan.ts';
import { resolvePlan } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import { answerOf } from '../answers/answer-of.ts';
import { chartIfItFits } from '../answers/build-chart.ts';
import { profilesOf } from '../answers/caveats/data-caveats.ts';
import { examine } from '../answers/caveats/examine.ts';
import type { Meaning } from '../answers/meaning/meaning.ts';
import type { ApiContext } from '../context.ts';
import type { RanQuery } from '../sql/run-query.ts';
import { runQuery } from '../sql/run-query.ts';
import { compileInquiry } from './compile-inquiry.ts';
import { compileRowsBehind } from './compile-rows-behind.ts';
import { headingsOf, inBoth } from './present-plan.ts';
import type { EmptyCells } from './read-plan.ts';
import { readPlan } from './read-plan.ts';

const MAX_TRIES = 3;

interface RanPlan extends RanQuery {
  resolved: ResolvedPlan;
  model: LoadedModel;
}

/** A plan's SQL rests on which keys are unique, so it is compiled again if a table changed before it had run. */
async function runCompiled(
  api: ApiContext,
  source: SourceRecord,
  plan: Plan,
  compile: (resolved: ResolvedPlan, model: SourceModel) => string,
): Promise<RanPlan> {
  for (let tries = 1; tries <= MAX_TRIES; tries++) {
    const model = await loadModel(api.db, source);
    const resolved = resolvePlan(plan, model);
    const ran = await runQuery(api, source, compile(resolved, model));
    const joined = model.records.filter(({ name }) => ran.shape.tables.has(name));
    const now = joined.length > 1 ? await listTables(api.db, source.id) : joined;
    if (joined.every(({ id, revision }) => now.some((table) => table.id === id && table.revision === revision)))
      return { ...ran, resolved, model };
  }
  throw new AppError('BUSY', say('table.changed'));
}

export async function explore(
  api: ApiContext,
  source: SourceRecord,
  plan: Plan,
  language: Language,
): Promise<Explored> {
  return (await examinedPlan(api, source, plan, language)).answer;
}

export async function examinedPlan(
  api: ApiContext,
  source: SourceRecord,
  plan: Plan,
  language: Language,
): Promise<{ answer: Explored; meaning: Meaning; ran: RanPlan }> {
  const ran = await runCompiled(api, source, plan, compilePlan);
  const { resolved, model, result, sql } = ran;
  const profiles = await profilesOf(api.db, ran);
  const empties: EmptyCells = (table, column) => {
    const profile = profiles.get(table);
    return profile && !profile.stale ? (profile.columns.find(({ name }) => name === column)?.nulls ?? 0) : 0;
  };
  const readings = inBoth((t) => readPlan(resolved, model, empties, t));
  const headings = headingsOf(resolved, model);
  const chosen = chooseChart(result, formatsOf(result.columns, headings), resolved.groups.length);
  const measures = plan.measures.filter((_, place) =>
    chosen?.y.includes(result.columns[resolved.groups.length + place]?.name ?? ''),
  );
  const chartSpec = chosen && {
    ...chosen,
    title: shorten(inBoth((t) => planTitle({ ...plan, measures }, model, t, true))[language], 199),
  };
  const chart = chartSpec && chartIfItFits(chartSpec, result);
  const { caveats, meaning } = await examine(api, source, ran, { profiles, plan: { resolved, headings } });
  const answer = {
    ...{ ...result, sql, plan, headings, chart, chartSpec: chart && chartSpec },
    ...{ reading: readings[language], readings, isReadingComplete: true, caveats },
  };
  return { answer, meaning, ran };
}

/** For work of several queries, whose results must all be of the same data. */
export async function atOneRevision<Result>(
  api: ApiContext,
  sourceIds: readonly string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const state = 'SELECT md5(string_agg(id || name || revision, $2 ORDER BY id)) FROM tables WHERE source_id = ANY ($1)';
  const now = async (): Promise<string> => (await oneRow<{ md5: string }>(api.db, state, [sourceIds, ' '])).md5;
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const [before, result] = [await now(), await work()];
    if (before === (await now())) return result;
  }
  throw new AppError('BUSY', say('table.changed'));
}

/** A pivot table's. Where rows are left out, or a figure depends on its neighbours, no total would be what it seemed. */
export async function totalsOf(api: ApiContext, source: SourceRecord, plan: Plan): Promise<Totals | undefined> {
  const { measures, by = [], where, having = [], limit } = plan;
  const isRelative = measures.some(({ show }) => show && show !== 'shareOfTotal' && show !== 'percent');
  if (by.length === 0 || by.length > 2 || having.length > 0 || limit !== undefined || isRelative) return undefined;
  const rowsBy = async (groups: PlanGroup[]): Promise<Cell[][]> =>
    (await runCompiled(api, source, { measures, where, by: groups }, compilePlan)).result.rows;
  const byGroup: Cell[][][] = [];
  for (const group of by.length === 2 ? by : []) byGroup.push(await rowsBy([group]));
  return { byGroup, all: (await rowsBy([]))[0] ?? [] };
}

export function exploreWithTotals(
  api: ApiContext,
  source: SourceRecord,
  plan: Plan,
  language: Language,
): Promise<Explored> {
  return atOneRevision(api, [source.id], async () => ({
    ...(await explore(api, source, plan, language)),
    totals: await totalsOf(api, source, plan),
  }));
}

export async function rowsBehind(
  api: ApiContext,
  source: SourceRecord,
  request: RowsBehind,
  language: Language,
): Promise<Answer & { sql: string }> {
  const ran = await runCompiled(api, source, request.plan, (resolved, model) =>
    compileRowsBehind(resolved, model, request),
  );
  return { ...(await answerOf(api, source, ran, language)), sql: ran.sql };
}

/** Whether the first row that the limit leaves out ranks as high as the last that it keeps. */
export async function isTiedAtLimit(api: ApiContext, source: SourceRecord, { plan, shape }: Inquiry): Promise<boolean> {
  const { limit, by = [], order: [sorting] = [] } = plan;
  if (!limit || !sorting || (shape && shape !== 'rows')) return false;
  const sql = compileInquiry({ plan: { ...plan, limit: limit + 1 }, shape }, await loadModel(api.db, source));
  const { rows } = (await runQuery(api, source, sql)).result;
  const place = sorting.by ?? by.length + Number(sorting.measure);
  return rows.length > limit && rows[limit]?.[place] === rows[limit - 1]?.[place];
}
