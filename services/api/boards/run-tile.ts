import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { Tile, TileData } from '../../../shared/contracts/boards.ts';
import { NO_DATA } from '../../../shared/contracts/boards.ts';
import type { Caveat } from '../../../shared/contracts/caveats.ts';
import { rankedCaveats } from '../../../shared/contracts/caveats.ts';
import type { ChartSpec } from '../../../shared/contracts/charts.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import { daysOf, overlap } from '../../../shared/contracts/periods.ts';
import { PlanText } from '../../../shared/contracts/plan-text.ts';
import type { Plan } from '../../../shared/contracts/plans.ts';
import type { Answer, Explored } from '../../../shared/contracts/queries.ts';
import type { Language, Said } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { oneRow } from '../../../shared/db/pool.ts';
import { refuseMisuse } from '../../../shared/masks/misused-masks.ts';
import type { LoadedModel } from '../../../shared/plans/load-model.ts';
import { loadModel } from '../../../shared/plans/load-model.ts';
import { resolveValues } from '../../../shared/plans/resolve-condition.ts';
import { catalogOf } from '../../../shared/sql/catalog.ts';
import { guard } from '../../../shared/sql/guard.ts';
import { readsClock } from '../../../shared/sql/query-shape.ts';
import { examinedAnswer } from '../answers/answer-of.ts';
import { nearestChart } from '../answers/build-chart.ts';
import { acceptable } from '../answers/caveats/caveat-id.ts';
import { dataCaveats, derivedCaveats, outOfDate, profilesOf } from '../answers/caveats/data-caveats.ts';
import { partialPeriods } from '../answers/caveats/partial-periods.ts';
import { chartForPlan } from '../answers/saved-query.ts';
import type { ApiContext } from '../context.ts';
import { inBoth } from '../plans/present-plan.ts';
import { atOneRevision, examinedPlan, totalsOf } from '../plans/run-plan.ts';
import type { RanQuery } from '../sql/run-query.ts';
import { runQuery } from '../sql/run-query.ts';
import type { OfferedCondition } from './filter-query.ts';
import { columnOf, narrowPlan, narrowSql } from './filter-query.ts';
import { looksBeyond } from './looks-beyond.ts';

export interface RanTile {
  data: TileData;
  /** Those that it read. Null if the same data could give another result. */
  tableIds: string[] | null;
}

/** That the data has changed under a tile is news for its reader, and no failure of the request. */
export async function runTile(
  api: ApiContext,
  source: SourceRecord,
  tile: Tile,
  conditions: readonly OfferedCondition[],
  language: Language,
): Promise<RanTile> {
  const model = await loadModel(api.db, source);
  // A value that does not fit its column is the request's fault.
  for (const condition of conditions) {
    const own = condition.sourceId === source.id && columnOf(model, condition);
    if (own) resolveValues(own, condition, source.timeZone);
  }

  try {
    const { told, ran, unreached, spec } = await (tile.plan ? runAsPlan : runAsSql)({
      api,
      source,
      model,
      tile,
      conditions,
      language,
    });
    refuseMisuse(ran.shape.statement, ran.tables, !!tile.plan);
    const { columns, rows, truncated, caveats, reading, readings, isReadingComplete } = told;
    const tableIds = ran.tables.filter(({ name }) => ran.shape.tables.has(name)).map(({ id }) => id);
    const { at } = await oneRow<{ at: Date | null }>(
      api.db,
      'SELECT CASE WHEN count(changed_at) = count(*) THEN max(changed_at) END AS at FROM tables WHERE id = ANY ($1)',
      [tableIds],
    );
    const notes: Said[] = [...new Set(unreached.map((one) => one.column))].map((name) =>
      say('board.unreached', { column: name }),
    );
    const narrowing = conditions.find((one) => !unreached.includes(one) && looksBeyond(tile, model, one));
    if (narrowing) notes.push(say('board.narrowed', { column: narrowing.column }));
    const { plan, headings, totals } = 'headings' in told ? told : ({} as Partial<Explored>);
    const { chart = null, note } = spec ? nearestChart(spec, told) : {};
    if (note) notes.push(note);
    const data: TileData = {
      ...{ result: { columns, rows, truncated }, chart, caveats, error: null, reading, readings, isReadingComplete },
      ...{ plan, headings, totals, notes, dataAt: at?.toISOString() },
    };
    return { data, tableIds: readsClock(ran.shape) ? null : tableIds };
  } catch (error) {
    if (!(error instanceof AppError) || error.status !== 422) throw error;
    return { data: { ...NO_DATA, error: error.toJSON() }, tableIds: null };
  }
}

interface Running {
  api: ApiContext;
  source: SourceRecord;
  model: LoadedModel;
  tile: Tile;
  conditions: readonly OfferedCondition[];
  language: Language;
}

interface Ran {
  told: Answer | Explored;
  ran: RanQuery;
  unreached: OfferedCondition[];
  spec: ChartSpec | null;
}

async function runAsPlan({ api, source, model, tile, conditions, language }: Running): Promise<Ran> {
  const { query, unreached } = narrowPlan(tile.plan as Plan, model, source.id, conditions);
  const run = async (): Promise<Ran> => {
    const { answer, ran } = await examinedPlan(api, source, query, language);
    const totals = tile.chart?.type === 'pivot' ? await totalsOf(api, source, query) : undefined;
    return { told: { ...answer, totals }, ran, unreached, spec: tile.chart && chartForPlan(tile.chart, answer) };
  };
  return tile.chart?.type === 'pivot' ? atOneRevision(api, [source.id], run) : run();
}

/** A second spelling of North leaves rows out of a tile that is narrowed to North. */
async function filterCaveats(
  api: ApiContext,
  source: SourceRecord,
  ran: RanQuery,
  applied: readonly OfferedCondition[],
): Promise<Caveat[]> {
  const [tables, columns] = [new Set(applied.map(({ table }) => table)), new Set(applied.map(({ column }) => column))];
  const filters = { ...ran, shape: { ...ran.shape, tables, columns } };
  const found = [...dataCaveats(filters, await profilesOf(api.db, filters)), ...derivedCaveats(filters)];
  return acceptable(found, source, ran.sql, ran.tables);
}

async function runAsSql({ api, source, model, tile: { sql, chart }, conditions, language }: Running): Promise<Ran> {
  const shape = conditions.length > 0 ? await guard(sql, catalogOf(model.records)) : undefined;
  const {
    query = sql,
    applied = [],
    unreached = [],
  } = shape ? narrowSql(sql, shape, model, source.id, conditions) : {};
  const ran = await runQuery(api, source, query);
  const { answer: told, meaning } = await examinedAnswer(
    api,
    source,
    { ...ran, sql, shape: shape ?? ran.shape },
    language,
  );
  // The query that was examined knows nothing of the filters' own tables, nor of the period that its rows were cut to.
  const ofFilters = await filterCaveats(
    api,
    source,
    ran,
    conditions.filter((one) => !unreached.includes(one)),
  );
  told.caveats = rankedCaveats([...outOfDate(ran), ...told.caveats, ...ofFilters], source.acceptedCaveats);
  const period = daysOf(applied.find(({ test }) => test === 'during')?.value ?? '');
  const dataDays = period && meaning.dataDays && overlap(period, meaning.dataDays);
  if (dataDays)
    told.caveats = rankedCaveats([
      ...partialPeriods(told, { ...meaning, dataDays }),
      ...told.caveats.filter(({ kind }) => kind !== 'partial'),
    ]);
  const only = inBoth((t) => {
    const words = new PlanText(model.tables, t).conditions(applied);
    return applied.length > 0 ? t(` Only where ${words}.`, `仅限 ${words}。`) : '';
  });
  const readings = { en: told.readings.en + only.en, zh: told.readings.zh + only.zh };
  return { told: { ...told, readings, reading: readings[language] }, ran, unreached, spec: chart };
}
