import Big from 'big.js';
import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { DriversRequest, Explanation } from '../../../shared/contracts/drivers.ts';
import { daysOf, overlap } from '../../../shared/contracts/periods.ts';
import type { Measure } from '../../../shared/contracts/plans.ts';
import type { ColumnHeading } from '../../../shared/contracts/queries.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Leaf, Output, ResolvedPlan, Value } from '../../../shared/plans/resolve-plan.ts';
import { leavesOf, resolvePlan } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { refusePlan } from '../../../shared/plans/source-model.ts';
import type { ApiContext } from '../context.ts';
import { headingsOf, inBoth } from '../plans/present-plan.ts';
import { planText, readPlan } from '../plans/read-plan.ts';
import { atOneRevision, examinedPlan } from '../plans/run-plan.ts';
import type { Compared } from './contributions.ts';
import { contributionsOf, PLACES, totalOf } from './contributions.ts';
import type { Dimension } from './dimensions.ts';
import { dimensionsOf } from './dimensions.ts';
import { countOf, findDrivers } from './find-drivers.ts';
import type { Tally } from './tallies.ts';
import { added, NO_ROWS, tallyGroups } from './tallies.ts';

const MAX_DRIVERS = 8;
const LISTED_GROUPS = 8;

type Signed = [sign: number, leaf: Leaf][];

function signedLeaves(value: Value, sign = 1): Signed {
  if (!('parts' in value))
    return ['sum', 'count', 'countDistinct'].includes(value.aggregate)
      ? [[sign, value]]
      : refusePlan(say('drivers.notAdding'));
  if (value.operation === 'divide') refusePlan(say('drivers.notAdding'));
  return [...signedLeaves(value.parts[0], sign), ...signedLeaves(value.parts[1], -sign)];
}

/** The sums that a measure is made of. An average's bottom is the number of its top's rows. */
function fractionOf(value: Value): { top: Signed; bottom?: Signed | 'rows' } {
  if (!('parts' in value) && value.aggregate === 'average') return { top: [[1, value]], bottom: 'rows' };
  if (!('parts' in value) || value.operation === 'subtract') return { top: signedLeaves(value) };
  return { top: signedLeaves(value.parts[0]), bottom: signedLeaves(value.parts[1]) };
}

export function explainChange(
  api: ApiContext,
  source: SourceRecord,
  request: DriversRequest,
  language: Language,
): Promise<Explanation> {
  return atOneRevision(api, [source.id], () => explain(api, source, request, language));
}

async function explain(
  api: ApiContext,
  source: SourceRecord,
  { measure: asked, date, from, to, where }: DriversRequest,
  language: Language,
): Promise<Explanation> {
  const { show, ...measure } = asked;
  const measures = [from, to].map(
    (value): Measure => ({ ...measure, where: [...(measure.where ?? []), { ...date, test: 'during', value }] }),
  );
  const { answer, ran } = await examinedPlan(api, source, { measures, where }, language);
  const { model, resolved } = ran;
  const [first, second] = [daysOf(from), daysOf(to)];
  if (first && second && overlap(first, second)) refusePlan(say('drivers.overlap'));
  const [{ value }] = resolved.outputs as [Output];
  const isQuotient = fractionOf(value).bottom !== undefined;
  const [before = null, after = null] = (answer.rows[0] ?? []).map((cell) =>
    cell && isQuotient ? new Big(cell).round(PLACES).toFixed() : cell,
  );

  const whole = resolvePlan({ measures: [measure], where }, model);
  const readings = inBoth(
    (t) => readPlan(whole, model, () => 0, t) + t(` ${to} is compared with ${from}.`, `比较 ${from} 与 ${to}。`),
  );
  const told = {
    ...{
      before,
      after,
      from,
      to,
      sql: answer.sql,
      readings,
      reading: readings[language],
      isReadingComplete: true,
      caveats: answer.caveats,
    },
    ...{ heading: headingsOf(whole, model)[0] as ColumnHeading, drivers: [], breakdowns: [] },
  };
  if (before === null || after === null)
    return { ...told, change: null, note: say('drivers.noRows', { period: before === null ? from : to }) };

  const change = new Big(after).minus(before);
  const by = await dimensionsOf(api.db, model, leavesOf(value));
  const all = by.length > 0 ? await compareGroups(api, source, model, resolvePlan({ measures, where, by }, model)) : [];
  const columns = all.flatMap((groups, place) =>
    isUsable(groups, [before, after]) ? { dimension: by[place] as Dimension, groups } : [],
  );
  const telling = findDrivers(
    columns.map(({ groups }) => groups),
    Number(before),
    Number(after),
  );

  const split = columns
    .map(({ dimension, groups }, place) => {
      const parts = contributionsOf(groups, change)
        .map((part, group) => ({ value: groups[group]?.value ?? null, ...part, rank: telling[place]?.get(group) ?? 0 }))
        .sort((a, b) => b.rank - a.rank || new Big(b.change).abs().cmp(new Big(a.change).abs()));
      return { dimension, parts, best: parts[0]?.rank ?? 0 };
    })
    .sort((a, b) => b.best - a.best);
  const drivers = split
    .flatMap(({ dimension, parts }) => parts.filter(({ rank }) => rank > 0).map((part) => ({ ...dimension, ...part })))
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_DRIVERS)
    .map(({ rank, ...driver }) => driver);
  const breakdowns = split.map(({ dimension, parts }) => {
    const rest = parts.slice(LISTED_GROUPS);
    return {
      ...dimension,
      labels: inBoth((t) => planText(whole, model, t).field(dimension)),
      groups: parts.slice(0, LISTED_GROUPS).map(({ rank, ...part }) => ({ ...part, standsOut: rank > 0 })),
      rest: { count: rest.length, change: totalOf(rest.map((part) => new Big(part.change))).toFixed() },
    };
  });
  const note =
    drivers.length > 0
      ? undefined
      : columns.length > 0
        ? say('drivers.none', { count: columns.length })
        : say('drivers.noColumns');
  return { ...told, change: change.toFixed(), drivers, breakdowns, note };
}

/** For each of the plan's columns, its groups under the plan's two measures. */
async function compareGroups(
  api: ApiContext,
  source: SourceRecord,
  model: SourceModel,
  { outputs, groups }: ResolvedPlan,
): Promise<Compared[][]> {
  async function tally(leaves: Signed): Promise<Map<Cell, Tally>[]> {
    const sums = groups.map(() => new Map<Cell, Tally>());
    for (const [sign, leaf] of leaves) {
      for (const [place, tallies] of (await tallyGroups(api, source, model, leaf)).entries())
        for (const [group, one] of tallies)
          sums[place]?.set(group, added(sums[place].get(group) ?? NO_ROWS, one, sign));
    }
    return sums;
  }
  const [tops, bottoms] = [[] as Map<Cell, Tally>[][], [] as Map<Cell, Tally>[][]];
  for (const { value } of outputs) {
    const { top, bottom } = fractionOf(value);
    const tallies = await tally(top);
    tops.push(tallies);
    if (bottom === 'rows')
      bottoms.push(tallies.map((column) => new Map([...column].map(([group, one]) => [group, countOf(one)]))));
    else if (bottom) bottoms.push(await tally(bottom));
  }
  return groups.map((_, place) =>
    [...new Set([...tops, ...bottoms].flatMap((period) => [...(period[place]?.keys() ?? [])]))].sort().map((value) => {
      const pairIn = (periods: Map<Cell, Tally>[][]): [Tally, Tally] => [
        periods[0]?.[place]?.get(value) ?? NO_ROWS,
        periods[1]?.[place]?.get(value) ?? NO_ROWS,
      ];
      return { value, top: pairIn(tops), bottom: bottoms.length > 0 ? pairIn(bottoms) : undefined };
    }),
  );
}

/** Its groups must give the figures back, which those of a distinct count may not, and must not just be the periods by other names. */
function isUsable(groups: readonly Compared[], figures: [string, string]): boolean {
  const addsUp = ([0, 1] as const).every((period) => {
    const top = totalOf(groups.map((group) => group.top[period].sum));
    const bottom = groups[0]?.bottom && totalOf(groups.flatMap((group) => group.bottom?.[period].sum ?? []));
    return bottom ? !bottom.eq(0) && top.div(bottom).minus(figures[period]).abs().lte(1e-8) : top.eq(figures[period]);
  });
  const rowsOf = (some: readonly Compared[]): number =>
    some.reduce((sum, { top }) => sum + top[0].rows + top[1].rows, 0);
  return (
    groups.length > 1 &&
    addsUp &&
    4 * rowsOf(groups.filter(({ top }) => top[0].rows > 0 && top[1].rows > 0)) >= rowsOf(groups)
  );
}
