import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import { AppError, notFound } from '../../../shared/contracts/errors.ts';
import type { Metric, NewMetric } from '../../../shared/contracts/metrics.ts';
import { findMetric } from '../../../shared/contracts/metrics.ts';
import { PlanText, picking } from '../../../shared/contracts/plan-text.ts';
import type { Measure } from '../../../shared/contracts/plans.ts';
import { partsOf } from '../../../shared/contracts/plans.ts';
import type { Created } from '../../../shared/contracts/sources.ts';
import { shorten } from '../../../shared/contracts/text.ts';
import type { Briefing } from '../../../shared/contracts/turns.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Database, Transaction } from '../../../shared/db/pool.ts';
import { allRows, firstRow, oneRow } from '../../../shared/db/pool.ts';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { outdatePlans } from '../../../shared/derived/staleness.ts';
import { compilePlan } from '../../../shared/plans/compile-plan.ts';
import { pinNames } from '../../../shared/plans/follow-names.ts';
import type { LoadedModel } from '../../../shared/plans/load-model.ts';
import { listMetrics, loadModel } from '../../../shared/plans/load-model.ts';
import { resolveIfItFits, resolvePlan } from '../../../shared/plans/resolve-plan.ts';

const MAX_METRICS = 200;

/** Runs `change` with the source's metrics held still, since each may be defined by the others. */
async function withMetrics<Result>(
  db: Database,
  source: SourceRecord,
  change: (tx: Transaction, model: LoadedModel) => Promise<Result>,
): Promise<Result> {
  const model = await loadModel(db, source);
  return inTransaction(db, async (tx) => {
    if (!(await firstRow(tx, 'SELECT FROM sources WHERE id = $1 FOR NO KEY UPDATE', [source.id])))
      throw notFound('source');
    const result = await change(tx, { ...model, metrics: await listMetrics(tx, source, model.records) });
    await outdatePlans(tx, source.id);
    return result;
  });
}

/** Replaces the metric with that id or, without one, any of the same name. */
export function saveMetric(db: Database, source: SourceRecord, metric: NewMetric, id?: string): Promise<Created> {
  return withMetrics(db, source, async (tx, model) => {
    const old = model.metrics.find((one) =>
      id === undefined ? one.name.toLowerCase() === metric.name.toLowerCase() : one.id === id,
    );
    if (id !== undefined && !old) throw notFound('metric');
    const others = model.metrics.filter((one) => one !== old);
    if (others.length >= MAX_METRICS)
      throw new AppError('QUOTA_EXCEEDED', say('metric.tooMany', { limit: MAX_METRICS }));
    for (const name of [metric.name, ...metric.synonyms]) {
      const taken = findMetric(others, name);
      if (taken) throw new AppError('INVALID_VALUE', say('metric.nameTaken', { name, metric: taken.name }));
    }
    const plan = { measures: [{ metric: metric.name }], by: metric.date && [{ grain: 'month' as const }] };
    resolvePlan(plan, { ...model, metrics: [...others, metric] });
    if (old)
      await checkUnused(
        tx,
        source,
        old,
        others,
        [old.name, ...old.synonyms].filter((name) => !findMetric([metric], name)),
      );

    const definition = pinNames(metric, model.records);
    return old
      ? oneRow<Created>(tx, 'UPDATE metrics SET definition = $2 WHERE id = $1 RETURNING id', [old.id, definition])
      : oneRow<Created>(tx, 'INSERT INTO metrics (source_id, definition) VALUES ($1, $2) RETURNING id', [
          source.id,
          definition,
        ]);
  });
}

export function deleteMetric(db: Database, source: SourceRecord, id: string | undefined): Promise<void> {
  return withMetrics(db, source, async (tx, { metrics }) => {
    const old = metrics.find((one) => one.id === id);
    if (!old) throw notFound('metric');
    await checkUnused(
      tx,
      source,
      old,
      metrics.filter((one) => one !== old),
      [old.name, ...old.synonyms],
    );
    await tx.query('DELETE FROM metrics WHERE id = $1', [old.id]);
  });
}

/** Refuses to take away names that a tile, a verified question or another metric goes by. */
async function checkUnused(
  tx: Transaction,
  source: SourceRecord,
  old: Metric,
  others: readonly Metric[],
  names: string[],
): Promise<void> {
  const [name, ...synonyms] = names;
  if (name === undefined) return;
  const kept = await allRows<{ name: string; measures: Measure[] }>(
    tx,
    `SELECT title AS name, plan#>'{value,measures}' AS measures FROM tiles WHERE source_id = $1 AND plan IS NOT NULL
     UNION ALL SELECT question, plan#>'{value,measures}' FROM verified_questions WHERE source_id = $1 AND plan IS NOT NULL`,
    [source.id],
  );
  const uses = ({ metric, ...measure }: Measure): boolean =>
    (metric !== undefined && !!findMetric([{ ...old, name, synonyms }], metric)) || partsOf(measure).some(uses);
  const users = [...kept, ...others.map(({ name, measure }) => ({ name, measures: [measure] }))].filter(
    ({ measures }) => measures.some(uses),
  );
  if (users.length === 0) return;
  throw new AppError(
    'NOT_READY',
    say('metric.inUse', { metric: name, users: shorten(users.map((user) => user.name).join(', '), 500) }),
  );
}

/** For a model: each metric with what it means, and the SQL that gives it. */
export function explainMetrics(model: LoadedModel): NonNullable<Briefing['metrics']> {
  return model.metrics.map((metric) => {
    const resolved = resolveIfItFits({ measures: [{ metric: metric.name }] }, model);
    const reading = new PlanText(model.tables, picking('en')).measure(metric.measure);
    return { ...metric, reading, sql: resolved && compilePlan(resolved, model).replace(/\n */g, ' ') };
  });
}
