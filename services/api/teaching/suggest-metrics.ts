import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { MetricSuggestions, NewMetric } from '../../../shared/contracts/metrics.ts';
import { daysOf } from '../../../shared/contracts/periods.ts';
import { capitalised, homeOf, PlanText } from '../../../shared/contracts/plan-text.ts';
import type { Measure } from '../../../shared/contracts/plans.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import type { Database } from '../../../shared/db/pool.ts';
import { loadModel } from '../../../shared/plans/load-model.ts';
import { catalogOf } from '../../../shared/sql/catalog.ts';
import { guard } from '../../../shared/sql/guard.ts';
import { loadProfile } from '../../../shared/tables/stored-profile.ts';
import { nearestPlan } from '../plans/nearest-plan.ts';
import { inBoth } from '../plans/present-plan.ts';
import { sketchTable } from '../plans/starters.ts';
import { listVerifiedQuestions } from './verified-questions.ts';

const MAX_SUGGESTIONS = 12;
const SUGGESTED_TABLES = 10;

/** Measures that verified questions have used, with their standing conditions, and then those that the profiles suggest. */
export async function suggestMetrics(
  db: Database,
  source: SourceRecord,
  language: Language,
): Promise<MetricSuggestions> {
  const model = await loadModel(db, source);
  const catalog = catalogOf(model.records);
  const measures: Measure[] = [];
  for (const { plan: own, sql } of await listVerifiedQuestions(db, source, model.records)) {
    const plan =
      own ??
      (await guard(sql, catalog).then(
        ({ statement }) => nearestPlan(statement, model),
        () => undefined,
      ));
    // A period belongs to one question, and not to the metric.
    const standing = plan?.where?.filter(({ test, value = '' }) => test !== 'during' && !daysOf(value)) ?? [];
    for (const { show, where = [], ...measure } of plan?.measures ?? []) {
      const all = [...where, ...standing];
      if (measure.metric === undefined) measures.push({ ...measure, ...(all.length > 0 && { where: all }) });
    }
  }

  const dates = new Map<string | undefined, NewMetric['date']>();
  for (const table of model.records
    .toSorted((a, b) => b.version.rowCount - a.version.rowCount)
    .slice(0, SUGGESTED_TABLES)) {
    const { measures: found, date } = sketchTable(table, await loadProfile(db, table));
    if (date) dates.set(table.name, { table: table.name, column: date.name });
    measures.push(...found.filter(({ aggregate }) => aggregate === 'sum').slice(0, 2));
  }

  const wordsOf = (measure: Measure, isBrief = false): string =>
    inBoth((t) => capitalised(new PlanText(model.tables, t).measure(measure, isBrief)))[language];
  const known = new Set(model.metrics.map(({ measure }) => wordsOf(measure)));
  const fresh = [...new Map(measures.map((measure) => [wordsOf(measure), measure]))].filter(
    ([words]) => !known.has(words),
  );
  const metrics = fresh.slice(0, MAX_SUGGESTIONS).map(([, measure]) => ({
    name: shorten(wordsOf(measure, true), 199),
    synonyms: [],
    measure,
    date: dates.get(homeOf([measure], model.metrics)),
  }));
  return { metrics };
}
