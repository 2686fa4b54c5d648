import { sql } from 'kysely';
import type { Inquiry } from '../../../shared/contracts/plans.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { compilePlan, nameAt, namesOf, planQuery } from '../../../shared/plans/compile-plan.ts';
import { joinedRows } from '../../../shared/plans/joined-rows.ts';
import type { Leaf, ResolvedPlan } from '../../../shared/plans/resolve-plan.ts';
import { leavesOf, resolvePlan } from '../../../shared/plans/resolve-plan.ts';
import type { Sorting } from '../../../shared/plans/sortings.ts';
import { directed, sortingsOf } from '../../../shared/plans/sortings.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { refusePlan } from '../../../shared/plans/source-model.ts';
import type { Query } from '../../../shared/plans/sql-builder.ts';
import { builder, printSql } from '../../../shared/plans/sql-builder.ts';
import { claimName } from '../../../shared/tables/names.ts';

/** The SQL of a question that is a plan and one step more. */
export function compileInquiry({ plan, shape }: Inquiry, model: SourceModel): string {
  const resolved = resolvePlan(plan, model);
  if (!shape) return compilePlan(resolved, model);
  if (resolved.groups.length === 0) refusePlan(say('plan.noPlace'));
  if (shape === 'rows') return printSql(listed(resolved, model));
  if (shape === 'bestOfEach') return printSql(bestOfEach(resolved, model));
  const last = namesOf(resolved).outputs.at(-1) as string;
  const cells = {
    count: sql`count(*)`,
    sum: sql`sum(${sql.id(last)})`,
    average: sql`trim_scale(avg(${sql.id(last)}))`,
  };
  const groups = builder.selectFrom(planQuery(resolved, model).as('each_group'));
  return printSql(groups.select(cells[shape].as(shape === 'count' ? 'groups' : shape)) as Query);
}

function listed(resolved: ResolvedPlan, model: SourceModel): Query {
  const { plan, outputs } = resolved;
  const [leaf] = outputs.flatMap(({ value }) => leavesOf(value)) as [Leaf];
  const { query, cells } = joinedRows(model, leaf.table, leaf.filters, leaf.groups);
  const names = namesOf(resolved).groups;
  const sorted = sortingsOf(resolved)
    .flatMap(({ by, ...sorting }) => (by === undefined ? [] : directed(sql.id(names[by] as string), sorting)))
    .reduce(
      (soFar: Query, key) => soFar.orderBy(key),
      query.select(leaf.groups.map((group, place) => sql`${cells.get(group)}`.as(names[place] as string))),
    );
  return plan.limit === undefined ? sorted : sorted.limit(sql.lit(plan.limit));
}

/** Rows that tie all stay. */
function bestOfEach(resolved: ResolvedPlan, model: SourceModel): Query {
  const { limit = 1, ...plan } = resolved.plan;
  const names = namesOf(resolved);
  const columns = [...names.groups, ...names.outputs];
  const [outer, place] = [sql.id(names.groups[0] as string), claimName('place', 'place', new Set(columns))];
  const [sorting] = sortingsOf(resolved) as [Sorting];
  const rank = sql`rank() OVER (PARTITION BY ${outer} ORDER BY ${directed(sql.id(nameAt(names, sorting)), sorting)})`;
  const ranked = builder
    .selectFrom(planQuery({ ...resolved, plan }, model).as('each_group'))
    .selectAll()
    .select(rank.as(place));
  return builder
    .selectFrom(ranked.as('ranked'))
    .select(columns)
    .where(sql<boolean>`${sql.id(place)} <= ${sql.lit(limit)}`)
    .orderBy(outer)
    .orderBy(sql.id(place)) as Query;
}
