import Big from 'big.js';
import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { DriversRequest, Explanation } from '../../../shared/contracts/drivers.ts';
import { daysOf, overlap } from '../../../shared/contracts/periods.ts';
import type { Measure } from '../../../shared/contracts/plans.ts';
import type { ColumnHeading } from '../../../shared/contracts/queries.ts';
import type { Language } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Output } from '../../../shared/plans/resolve-plan.ts';
import { leavesOf, resolvePlan } from '../../../shared/plans/resolve-plan.ts';
import { refusePlan } from '../../../shared/plans/source-model.ts';
import type { ApiContext } from '../context.ts';
import { headingsOf, inBoth } from '../plans/present-plan.ts';
import { planText, readPlan } from '../plans/read-plan.ts';
import { atOneRevision, examinedPlan } from '../plans/run-plan.ts';
import { compareGroups, fractionOf, isUsable } from './compare-groups.ts';
import { contributionsOf, PLACES, totalOf } from './contributions.ts';
import type { Dimension } from './dimensions.ts';
import { dimensionsOf } from './dimensions.ts';
import { findDrivers } from './find-drivers.ts';

const MAX_DRIVERS = 8;
const LISTED_GROUPS = 8;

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
