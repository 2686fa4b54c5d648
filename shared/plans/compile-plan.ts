import type { Show } from '../contracts/plans.ts';
import { claimName } from '../tables/names.ts';
import type { Block } from './aggregate-blocks.ts';
import { blocksOf, groupedQuery, leafKey, nameOfLeaf } from './aggregate-blocks.ts';
import { allOf, testSql, typeOfLeaf, valueSql } from './expressions.ts';
import { resolveValues } from './resolve-condition.ts';
import type { Leaf, Output, ResolvedPlan, Value } from './resolve-plan.ts';
import { isAdditive, isInSeveralGroups, leavesOf } from './resolve-plan.ts';
import { runningOrder, shownSql } from './shown-values.ts';
import type { Sorting } from './sortings.ts';
import { directed, isRanked, sortingsOf } from './sortings.ts';
import type { SourceModel } from './source-model.ts';
import type { Query, Sql } from './sql-builder.ts';
import { builder, printSql } from './sql-builder.ts';
// The last stage of the compiler: the aggregated groups become the result's columns and rows.

import { sql } from 'kysely';

const SUFFIXES: Record<Show, string> = {
  shareOfTotal: 'pct_of_total',
  changeFromPrevious: 'pct_change',
  changeFromLastYear: 'pct_change_on_year',
  runningTotal: 'running',
  percent: 'pct',
};

interface Names {
  groups: string[];
  outputs: string[];
}

/** A pure function of a plan and a description of its source. */
export const compilePlan = (resolved: ResolvedPlan, model: SourceModel): string => printSql(planQuery(resolved, model));

export function planQuery(resolved: ResolvedPlan, model: SourceModel): Query {
  const { plan, outputs } = resolved;
  const names = namesOf(resolved);
  const [block, another] = blocksOf(
    model,
    outputs.flatMap(({ value }) => leavesOf(value)),
  );
  const isPlain = block && !another && outputs.every(({ measure }) => !measure.show);
  const query = isPlain ? plainQuery(resolved, model, block, names) : layeredQuery(resolved, model, names);

  const sorted = isRanked(resolved)
    ? query
    : sortingsOf(resolved).reduce(
        (soFar, sorting) => soFar.orderBy(directed(sql.id(nameAt(names, sorting)), sorting)),
        query,
      );
  return plan.limit === undefined ? sorted : sorted.limit(sql.lit(plan.limit));
}

export function namesOf({ plan, groups, outputs }: ResolvedPlan): Names {
  const taken = new Set<string>();
  const nameOfValue = (value: Value): string =>
    'parts' in value
      ? value.parts.map(nameOfValue).join(value.operation === 'divide' ? '_per_' : '_minus_')
      : nameOfLeaf(value);
  return {
    groups: groups.map(({ table, column, grain }, place) => {
      const name = grain ? (plan.by?.[place]?.column ? `${column.name}_${grain}` : grain) : column.name;
      return claimName(taken.has(name) ? `${table}_${name}` : name, 'value', taken);
    }),
    outputs: outputs.map(({ measure: { metric, show }, value }) =>
      claimName([metric ?? nameOfValue(value), ...(show ? [SUFFIXES[show]] : [])].join('_'), 'value', taken),
    ),
  };
}

export const nameAt = (names: Names, { measure, by = 0 }: Omit<Sorting, 'isDescending'>): string =>
  (measure === undefined ? names.groups[by] : names.outputs[measure]) as string;

function havingTests(
  { plan, outputs }: ResolvedPlan,
  { timeZone }: SourceModel,
  names: Names,
  cellAt: (measure: number) => Sql,
): Sql<boolean>[] {
  return (plan.having ?? []).map((having) => {
    const { value } = outputs[having.measure] as Output;
    const type = 'parts' in value ? 'decimal' : typeOfLeaf(value);
    const values = resolveValues({ name: nameAt(names, having), header: null, type }, having, timeZone);
    return testSql(cellAt(having.measure), type, { test: having.test, values });
  });
}

/** What a person would write, where one SELECT will do. */
function plainQuery(resolved: ResolvedPlan, model: SourceModel, block: Block, names: Names): Query {
  const cells = resolved.outputs.map(({ value }) => valueSql(value, (leaf) => block.cells.get(leafKey(leaf)) as Sql));
  const query = block.query.select([
    ...block.groups.map((cell, place) => sql`${cell}`.as(names.groups[place] as string)),
    ...cells.map((cell, place) => sql`${cell}`.as(names.outputs[place] as string)),
  ]);
  return havingTests(resolved, model, names, (measure) => cells[measure] as Sql).reduce(
    (soFar: Query, test) => soFar.having(test),
    query,
  );
}

function layeredQuery(resolved: ResolvedPlan, model: SourceModel, names: Names): Query {
  const { outputs } = resolved;
  const taken = new Set(model.tables.map(({ name }) => name));
  const [groupsName, totalsName, shownName] = ['grouped', 'totals', 'shown'].map((name) =>
    claimName(name, name, taken),
  ) as [string, string, string];
  const shown = outputs.flatMap(({ value }) => leavesOf(value));
  const grouped = groupedQuery(
    model,
    shown,
    outputs.flatMap(({ earlier }) => (earlier ? leavesOf(earlier.value) : [])),
    names.groups,
  );

  // Where a row can be in several groups, or values do not add up, the groups' sum is not the total.
  const addsUp = (value: Value): boolean => isAdditive(value) && !leavesOf(value).some(isInSeveralGroups);
  const ungrouped = (leaf: Leaf): Leaf => ({ ...leaf, groups: [] });
  const needTotals = outputs.flatMap(({ measure, value }) =>
    measure.show === 'shareOfTotal' && !addsUp(value) ? leavesOf(value) : [],
  );
  const totals = needTotals.length > 0 ? groupedQuery(model, needTotals.map(ungrouped), [], []) : null;

  const cellOf = (value: Value): Sql => valueSql(value, (leaf) => sql.id(groupsName, grouped.nameOf(leaf)));
  const totalOf = (value: Value): Sql =>
    totals && !addsUp(value)
      ? valueSql(value, (leaf) => sql.id(totalsName, totals.nameOf(ungrouped(leaf))))
      : sql`sum(${cellOf(value)}) OVER ()`;
  const groups = names.groups.map((name) => sql.id(groupsName, name));
  const cells = outputs.map((output) => shownSql(output, resolved, { groups, cellOf, totalOf }));

  let steps = builder.with(groupsName, () => grouped.query);
  if (totals) steps = steps.with(totalsName, () => totals.query);
  const columns = [
    ...groups.map((cell, place) => cell.as(names.groups[place] as string)),
    ...cells.map((cell, place) => sql`${cell}`.as(names.outputs[place] as string)),
  ];
  const from = totals ? [groupsName, totalsName] : [groupsName];
  const tests = havingTests(resolved, model, names, (measure) => sql.id(nameAt(names, { measure })));
  if (tests.length === 0 && !grouped.rowsName && !isRanked(resolved))
    return steps.selectFrom(from).select(columns) as Query;

  // Shares and changes look at groups that are not shown, so those are only left out afterwards.
  const used = new Set([...names.groups, ...names.outputs]);
  const [rowsName, placeName] = [claimName('rows_asked_for', 'rows', used), claimName('place', 'place', used)];
  if (grouped.rowsName) {
    columns.push(sql.id(groupsName, grouped.rowsName).as(rowsName));
    tests.push(sql<boolean>`${sql.id(rowsName)} > 0`);
  }
  if (isRanked(resolved))
    columns.push(sql`row_number() OVER (ORDER BY ${runningOrder(resolved, { groups, cellOf })})`.as(placeName));
  const all = steps
    .with(shownName, () => builder.selectFrom(from).select(columns))
    .selectFrom(shownName)
    .select([...names.groups, ...names.outputs]) as Query;
  const kept = tests.length > 0 ? all.where(allOf(tests)) : all;
  return isRanked(resolved) ? kept.orderBy(sql.id(placeName)) : kept;
}
