import { daysOf, periodFrom } from '../../../shared/contracts/periods.ts';
import type { Measure, Plan, PlanCondition, PlanField, PlanGroup } from '../../../shared/contracts/plans.ts';
import { grainSchema, planSchema } from '../../../shared/contracts/plans.ts';
import type { Relationship } from '../../../shared/contracts/sources.ts';
import { leavesOf, resolveIfItFits } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { constantOf, itemsOf, lastName, selectIn } from '../../../shared/sql/nodes.ts';
import { namesOf, referenceOf } from '../../../shared/sql/query-shape.ts';
import { COMPARISONS } from '../answers/reading/read-expression.ts';
import { AGGREGATES, PERIOD_FORMATS } from '../answers/reading/read-functions.ts';
// The plan that a plain query amounts to, so that its conditions and groups can be changed without SQL.

import type { FuncCall, Node, SelectStmt } from 'libpg-query';

class NoPlan extends Error {}

function none(): never {
  throw new NoPlan();
}

type Named = Required<Pick<PlanField, 'table' | 'column'>>;

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Undefined if any part of the query has no counterpart. The plan keeps unmatched rows and repeats none, as the query may. */
export function nearestPlan(statement: Node, model: SourceModel): Plan | undefined {
  try {
    const plan = planSchema.safeParse(new Translation(model).planOf(selectIn(statement) ?? none())).data;
    return plan && resolveIfItFits(plan, model) ? plan : undefined;
  } catch (error) {
    if (error instanceof NoPlan || error instanceof RangeError) return undefined;
    throw error;
  }
}

class Translation {
  private readonly model: SourceModel;
  private readonly tables = new Map<string, string>();
  private readonly joins: Relationship[] = [];

  constructor(model: SourceModel) {
    this.model = model;
  }

  planOf(select: SelectStmt): Plan {
    const {
      targetList = [],
      fromClause: [from, second] = [],
      whereClause,
      groupClause = [],
      havingClause,
      sortClause = [],
      limitCount,
    } = select;
    if (second || select.withClause || select.larg || select.distinctClause || select.limitOffset) none();
    this.from(from);
    const targets = targetList.map((target) => ('ResTarget' in target ? target.ResTarget : none()));
    const target = (node: Node | undefined): Node | undefined => {
      const name = referenceOf(node);
      const place =
        node && 'A_Const' in node
          ? Number(constantOf(node)) - 1
          : targets.findIndex((one) => name && !name.qualifier && one.name === name.column);
      return targets[place]?.val ?? node;
    };
    const by = groupClause.map((node) => this.group(target(node)));
    const measures = targets.flatMap(
      ({ val }) => this.measure(val) ?? (by.some((group) => same(group, this.group(val))) ? [] : none()),
    );
    const placeOf = (node: Node | undefined): { measure: number } | { by: number } => {
      const measure = this.measure(node);
      const place = measure
        ? measures.findIndex((one) => same(one, measure))
        : by.findIndex((one) => same(one, this.group(node)));
      return place < 0 ? none() : measure ? { measure: place } : { by: place };
    };

    const where = this.conditions(whereClause);
    const having = conjunctsOf(havingClause).map((node) => {
      const { name, lexpr, rexpr, kind } = 'A_Expr' in node ? node.A_Expr : none();
      const place = placeOf(lexpr);
      const test = kind === 'AEXPR_OP' ? COMPARISONS[lastName(name)] : undefined;
      return 'measure' in place && test ? { ...place, test, value: constantOf(rexpr) ?? none() } : none();
    });
    const order = sortClause.map((node) => {
      const sorting = 'SortBy' in node ? node.SortBy : none();
      return {
        ...placeOf(target(sorting.node)),
        direction: sorting.sortby_dir === 'SORTBY_DESC' ? ('desc' as const) : ('asc' as const),
      };
    });
    const plan = { measures, by, where, having, order, limit: limitCount && Number(constantOf(limitCount)) };
    this.checkJoins(plan);
    return plan;
  }

  private from(node: Node | undefined): void {
    if (node && 'RangeVar' in node) {
      const { relname = '', alias } = node.RangeVar;
      if ([...this.tables.values()].includes(relname) || alias?.colnames) none();
      this.tables.set(alias?.aliasname ?? relname, relname);
      return;
    }
    const { jointype, larg, rarg, quals, usingClause } = node && 'JoinExpr' in node ? node.JoinExpr : none();
    this.from(larg);
    this.from(rarg);
    const [shared, another] = namesOf(usingClause);
    const { name, lexpr, rexpr, kind } = quals && 'A_Expr' in quals ? quals.A_Expr : {};
    const ends =
      shared && !another
        ? this.having(shared)
        : kind === 'AEXPR_OP' && lastName(name) === '='
          ? [this.field(lexpr), this.field(rexpr)]
          : none();
    const joined = this.model.relationships.find(({ from, to }) =>
      [from, to].every((end) => ends.some((other) => same(end, other))),
    );
    this.joins.push(jointype === 'JOIN_INNER' && joined ? joined : none());
  }

  /** The compiler must go the query's own ways, and by all of them: a join that only removes rows has no counterpart. */
  private checkJoins(plan: Plan): void {
    const leaves = (resolveIfItFits(plan, this.model) ?? none()).outputs.flatMap(({ value }) => leavesOf(value));
    const paths = leaves
      .flatMap(({ filters, groups }) => [...filters.map(({ field }) => field), ...groups])
      .flatMap(({ path }) => path);
    const used = new Set(paths.map(({ relationship }) => relationship));
    if (used.size !== this.joins.length || !this.joins.every((join) => used.has(join))) none();
  }

  private having(column: string, qualifier?: string): Named[] {
    return [...this.tables]
      .filter(
        ([alias, table]) =>
          alias === (qualifier ?? alias) &&
          this.model.tables.some(({ name, columns }) => name === table && columns.some(({ name }) => name === column)),
      )
      .map(([, table]) => ({ table, column }));
  }

  private field(node: Node | undefined): Named {
    const { column, qualifier } = referenceOf(node) ?? none();
    return this.having(column, qualifier)[0] ?? none();
  }

  private group(node: Node | undefined): PlanGroup {
    const inner =
      node && 'TypeCast' in node && node.TypeCast.arg && 'FuncCall' in node.TypeCast.arg ? node.TypeCast.arg : node;
    if (!inner || !('FuncCall' in inner)) return this.field(inner);
    const [name, [first, second] = []] = [lastName(inner.FuncCall.funcname), inner.FuncCall.args];
    const setting = constantOf(name === 'to_char' ? second : first) ?? '';
    const isYear = (name === 'extract' || name === 'date_part') && setting.toLowerCase() === 'year';
    const grain = grainSchema.safeParse(
      name === 'to_char' ? PERIOD_FORMATS[setting] : isYear || name === 'date_trunc' ? setting.toLowerCase() : null,
    );
    return { ...this.field(name === 'to_char' ? first : second), grain: grain.data ?? none() };
  }

  /** Undefined for what is no aggregate. */
  private measure(node: Node | undefined): Measure | undefined {
    const call: FuncCall = node && 'FuncCall' in node ? node.FuncCall : {};
    const [name, [first] = []] = [lastName(call.funcname), call.args];
    if (name === 'round') return this.measure(first);
    if (!Object.hasOwn(AGGREGATES, name)) return undefined;
    if (call.over || (call.agg_distinct && name !== 'count')) none();
    const where = call.agg_filter && this.conditions(call.agg_filter);
    if (!call.agg_star)
      return { ...this.field(first), aggregate: call.agg_distinct ? 'countDistinct' : AGGREGATES[name], where };
    // The rows of a join are those of the table that nothing in it refers to.
    const [table, another] = [...this.tables.values()].filter(
      (name) => !this.joins.some(({ to }) => to.table === name),
    );
    return another ? none() : { table, aggregate: 'count', where };
  }

  private conditions(tree: Node | undefined): PlanCondition[] {
    return conjunctsOf(tree).flatMap((node): PlanCondition[] => {
      if ('NullTest' in node)
        return [
          { ...this.field(node.NullTest.arg), test: node.NullTest.nulltesttype === 'IS_NULL' ? 'empty' : 'notEmpty' },
        ];
      const { kind, name, lexpr, rexpr } = 'A_Expr' in node ? node.A_Expr : none();
      const { grain, ...field } = this.group(lexpr);
      const [sign, values] = [lastName(name), itemsOf(rexpr).map((item) => constantOf(item) ?? none())];
      const [from = '', to = ''] = values;
      if (grain) {
        const value = constantOf(rexpr) ?? '';
        const days = daysOf(value);
        return kind === 'AEXPR_OP' && sign === '=' && days && periodFrom(days[0], grain) === value
          ? [{ ...field, test: 'during', value }]
          : none();
      }
      if (kind === 'AEXPR_IN' && sign === '=') return [{ ...field, test: 'oneOf', values }];
      if (kind === 'AEXPR_BETWEEN') {
        const period = `${from}/${to}`;
        return daysOf(period)
          ? [{ ...field, test: 'during', value: period }]
          : [
              { ...field, test: 'atLeast', value: from },
              { ...field, test: 'atMost', value: to },
            ];
      }
      const test = kind === 'AEXPR_DISTINCT' ? 'notEquals' : kind === 'AEXPR_OP' ? COMPARISONS[sign] : undefined;
      return [{ ...field, test: test ?? none(), value: constantOf(rexpr) ?? none() }];
    });
  }
}

function conjunctsOf(node: Node | undefined): Node[] {
  if (!node) return [];
  return 'BoolExpr' in node && node.BoolExpr.boolop === 'AND_EXPR'
    ? (node.BoolExpr.args ?? []).flatMap(conjunctsOf)
    : [node];
}
