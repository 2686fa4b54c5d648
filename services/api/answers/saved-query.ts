import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { ChartSpec } from '../../../shared/contracts/charts.ts';
import type { Pinned, Plan } from '../../../shared/contracts/plans.ts';
import type { Explored } from '../../../shared/contracts/queries.ts';
import { followNames, pinNames } from '../../../shared/plans/follow-names.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import { listTables } from '../../../shared/tables/table-record.ts';
import type { ApiContext } from '../context.ts';
import { explore } from '../plans/run-plan.ts';
import { runQuery } from '../sql/run-query.ts';
import { chartOf } from './build-chart.ts';

// A tile and a verified question each keep a query: as SQL, or as a plan.

interface Saving {
  sql?: string;
  plan?: Plan;
  chart: ChartSpec | null;
}

/** Runs it first, so that only what works is kept. */
export async function checkSaved(
  api: ApiContext,
  source: SourceRecord,
  { sql = '', plan, chart }: Saving,
): Promise<{ sql: string; plan: Pinned<Plan> | null }> {
  const explored = plan && (await explore(api, source, plan, 'en'));
  const result = explored ?? (await runQuery(api, source, sql)).result;
  if (chart && result.rows.length > 0) chartOf(chart, result);
  return { sql: explored?.sql ?? sql, plan: plan ? pinNames(plan, await listTables(api.db, source.id)) : null };
}

export type Kept<Saved extends Saving> = Omit<Saved, 'plan'> & { plan: Pinned<Plan> | null };

export function withTodaysNames<Saved extends Saving>(
  { plan, ...rest }: Kept<Saved>,
  tables: readonly TableRecord[],
): Saved {
  return { ...rest, ...(plan && { plan: followNames(plan, tables) }) } as unknown as Saved;
}

/** A renamed column renames the result's too, so a chart that no longer fits is chosen again, in its own type. */
export function chartForPlan(kept: ChartSpec, { columns, chartSpec }: Explored): ChartSpec {
  const fits = [kept.x, ...kept.y, kept.series ?? kept.x].every((name) =>
    columns.some((column) => column.name === name),
  );
  return fits || !chartSpec ? kept : { ...chartSpec, type: kept.type, title: kept.title };
}
