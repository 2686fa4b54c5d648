import type { SourceRecord } from '../../../../shared/accounts/sources.ts';
import type { Caveat } from '../../../../shared/contracts/caveats.ts';
import { rankedCaveats } from '../../../../shared/contracts/caveats.ts';
import type { Profile } from '../../../../shared/contracts/profile.ts';
import type { ColumnHeading } from '../../../../shared/contracts/queries.ts';
import { say } from '../../../../shared/contracts/words/say.ts';
import { refreshIfDue } from '../../../../shared/derived/staleness.ts';
import { onlyCurrencyIn } from '../../../../shared/language/currencies.ts';
import type { Fault } from '../../../../shared/lineage/join-faults.ts';
import { isFlaw, queryFaults } from '../../../../shared/lineage/query-faults.ts';
import { sqlSlips } from '../../../../shared/lineage/sql-slips.ts';
import { TableCounts } from '../../../../shared/lineage/table-counts.ts';
import { traceQuery } from '../../../../shared/lineage/trace-query.ts';
import { misusedMasks } from '../../../../shared/masks/misused-masks.ts';
import { withRealValues } from '../../../../shared/masks/real-values.ts';
import type { ResolvedPlan } from '../../../../shared/plans/resolve-plan.ts';
import { unworkedColumns } from '../../../../shared/tables/later-edits.ts';
import type { TableRecord } from '../../../../shared/tables/loaded-table.ts';
import { unitIn } from '../../../../shared/tables/stated-units.ts';
import type { ApiContext } from '../../context.ts';
import { execute } from '../../sql/execute.ts';
import type { RanQuery } from '../../sql/run-query.ts';
import { boundsOf } from '../meaning/bounds.ts';
import type { Meaning } from '../meaning/meaning.ts';
import { meaningOfPlan } from '../meaning/meaning-of-plan.ts';
import { meaningOfSql } from '../meaning/meaning-of-sql.ts';
import { provisosOf } from '../meaning/provisos.ts';
import { acceptable } from './caveat-id.ts';
import { currenciesElsewhere } from './currencies-elsewhere.ts';
import { dataCaveats, derivedCaveats, outOfDate } from './data-caveats.ts';
import { daysBeneath, daysBeside } from './days-beneath.ts';
import { partialPeriods } from './partial-periods.ts';

export interface Examined {
  caveats: Caveat[];
  meaning: Meaning;
}

/** A derived table has no title of its own, and counts as its one input does. */
function scaleOf({ description, derived }: TableRecord, tables: readonly TableRecord[]): number | undefined {
  const [input, another] = tables.filter(({ id }) => derived?.inputIds.includes(id));
  return unitIn(description).scale ?? (input && !another ? scaleOf(input, tables) : undefined);
}

/** What a result means, and what its reader should know whatever the model goes on to say. */
export async function examine(
  api: ApiContext,
  source: SourceRecord,
  ran: RanQuery,
  {
    profiles,
    plan,
  }: { profiles: ReadonlyMap<string, Profile>; plan?: { resolved: ResolvedPlan; headings: ColumnHeading[] } },
): Promise<Examined> {
  const { result, sql, tables } = ran;
  const traced = traceQuery(ran.shape.statement, ran.catalog);
  const counts = new TableCounts(
    async (probe) => execute(api, source, await withRealValues(api.db, source, probe)),
    tables,
    profiles,
  );
  const checked = { counts, tables, profiles, isPlan: !!plan };
  const read = tables.filter(({ name }) => profiles.has(name));
  const currencies = onlyCurrencyIn([...read, source].map(({ description }) => description).join('\n'));
  const faults: Fault[] = traced ? await queryFaults(traced.trace, checked) : [];
  if (traced && !currencies) faults.push(...(await currenciesElsewhere(api.db, traced.trace, checked)));
  const columns = misusedMasks(ran.shape.statement, tables, !!plan);
  const misuse: Caveat[] = columns.length > 0 ? [{ kind: 'masked', ...say('mask.misused', { columns }) }] : [];
  const slips = await sqlSlips(ran, traced, checked, result);
  const unworked: Caveat[] = [];
  for (const table of read) {
    for (const { column, said } of await unworkedColumns(api.db, table))
      if (ran.shape.columns.has(column) || ran.shape.columns.has('*')) unworked.push({ kind: 'stale', ...said });
  }
  const [inherited] = [...read.flatMap(({ derived }) => derived?.flaws ?? []), ...unworked];
  await refreshIfDue(api, tables);
  const known = { tables, profiles, result };
  const meaning = plan ? meaningOfPlan(plan.resolved, plan.headings, known) : meaningOfSql(traced, known);
  meaning.currencies = currencies;
  meaning.bounds = traced ? boundsOf(traced) : [];
  const scales = read.map((table) => scaleOf(table, tables));
  const flaws = faults.filter(({ caveat }) => isFlaw(caveat));
  const shown = new Set(traced?.outputs.flatMap(({ takes }) => takes));
  for (const [place, column] of meaning.columns.entries()) {
    // A flawed sum that is not shown has still chosen or sorted the rows.
    const flaw = flaws.find(({ take }) => plan || !shown.has(take) || traced?.outputs[place]?.takes.includes(take));
    column.moneyScale = new Set(scales).size === 1 ? scales[0] : undefined;
    column.flaw = misuse[0] ?? slips[0] ?? (traced ? (flaw?.caveat ?? inherited) : say('caveat.untraced'));
    column.provisos = await provisosOf(place, meaning, traced, checked);
  }

  const ofQuery: Caveat[] = [
    ...faults.map(({ caveat }) => caveat),
    ...slips,
    ...(traced || ran.shape.tables.size < 2 ? [] : [{ kind: 'repeated', ...say('caveat.untraced') } as const]),
    ...partialPeriods(result, {
      ...meaning,
      ...daysBeside(result, meaning, profiles),
      ...(await daysBeneath(api.db, ran)),
    }),
    ...(result.truncated ? [{ kind: 'cut', ...say('caveat.cut', { rows: result.rows.length }) } as const] : []),
  ];
  const found = [...ofQuery, ...dataCaveats(ran, profiles), ...derivedCaveats(ran)];
  const named = acceptable(found, source, sql, read);
  return {
    meaning,
    caveats: rankedCaveats([...misuse, ...named, ...unworked, ...outOfDate(ran)], source.acceptedCaveats),
  };
}
