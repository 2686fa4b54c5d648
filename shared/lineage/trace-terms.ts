import type { A_Expr, CaseExpr, FuncCall, Node, SelectStmt } from 'libpg-query';
import type { Grain } from '../contracts/plans.ts';
import { grainSchema } from '../contracts/plans.ts';
import { constantOf, itemsOf, lastName, selectIn } from '../sql/nodes.ts';
import type { Reference } from '../sql/query-shape.ts';
import { referenceOf } from '../sql/query-shape.ts';
import type { Condition, Cut, Rows, Summary, Term, Trace } from './trace.ts';

/** What an expression sees of the SELECT that holds it. */
export interface Setting {
  trace: Trace;
  among: Rows[];
  /** The ids of its GROUP BY. */
  groups: number[];
  /** Those of them that no ROLLUP or the like leaves out of a total's row. */
  steadyGroups: number[];
  /** One row for each group. */
  grouped: Rows;
  hasAggregate: boolean;
  conditions: Condition[];
  cuts: Cut[];
  column(reference: Reference): Term;
  subquery(select: SelectStmt): Term;
}

const SUMMARIES: Record<string, Summary> = {
  sum: 'sum',
  count: 'count',
  avg: 'average',
  min: 'min',
  max: 'max',
  percentile_cont: 'median',
  percentile_disc: 'median',
};
const OTHER_AGGREGATE = /_agg$|^(?:stddev|var_|variance|corr|covar_|regr_|bool_|bit_(?:and|x?or)|every|mode|any_value)/;
/** They leave a value what it was, for all that is asked of it here. */
const KEEPS = new Set(
  'round trunc trim_scale abs lower upper btrim trim text date nullif replace to_number'.split(' '),
);
const GRAINS = new Set<string>(grainSchema.options);

function childrenOf(tree: unknown): Node[] {
  return Object.values(tree instanceof Object ? tree : {}).flatMap((child) =>
    child instanceof Object && /^[A-Z]/.test(Object.keys(child)[0] ?? '') ? [child as Node] : childrenOf(child),
  );
}

export function termOf(node: Node | undefined, setting: Setting): Term {
  const { trace } = setting;
  const of = (child: Node | undefined): Term => termOf(child, setting);
  const constant = constantOf(node);
  if (!node || 'A_Const' in node || constant !== undefined)
    return trace.termFrom(`'${constant}`, [], { constant: constant ?? '' });
  const reference = referenceOf(node);
  if (reference) return setting.column(reference);
  if ('TypeCast' in node) return of(node.TypeCast.arg);
  if ('FuncCall' in node) return callOf(node.FuncCall, setting);
  if ('CaseExpr' in node) return caseOf(node.CaseExpr, setting);
  if ('SubLink' in node) {
    const { subselect, testexpr, subLinkType } = node.SubLink;
    const inner = setting.subquery(selectIn(subselect) ?? {});
    return subLinkType === 'EXPR_SUBLINK' ? inner : trace.termFrom(undefined, [of(testexpr), inner]);
  }
  if ('A_Expr' in node) return operationOf(node.A_Expr, setting);
  const [kind = '', body] = Object.entries(node)[0] ?? [];
  const parts = childrenOf(body).map(of);
  const [only, another] = parts.filter((part) => part.constant === undefined);
  return { ...(kind === 'CoalesceExpr' && only && !another ? only : trace.termFrom(kind, parts)), needs: [] };
}

function operationOf({ kind, name, lexpr, rexpr }: A_Expr, setting: Setting): Term {
  const [left, right] = [termOf(lexpr, setting), termOf(rexpr, setting)];
  if (kind === 'AEXPR_NULLIF') return left;
  const sign = lastName(name);
  const term = setting.trace.termFrom(sign, [left, right]);
  term.isScaled ||= sign === '*' || sign === '/';
  if (sign === '+' || sign === '-') setting.trace.additions.push([left, right]);
  const [varying, fixed] = right.constant === undefined ? [right, left] : [left, right];
  const number = Number(fixed.constant);
  const like = (more: Partial<Term>): Term => ({
    ...varying,
    id: term.id,
    isScaled: term.isScaled,
    bare: undefined,
    ...more,
  });
  if (sign === '*' && number) return like({ factor: varying.factor * number });
  if (sign === '/' && number && fixed === right) return like({ factor: left.factor / number });
  if (sign === '-' && number && fixed === right && left.form === 'quotient') return like({ form: 'change' });
  if (sign === '/') {
    const form = left.form === 'difference' && isAlike(left, right) ? 'change' : 'quotient';
    return { ...term, form, factor: left.factor / right.factor };
  }
  const summary = left.summary === right.summary ? left.summary : undefined;
  if (sign === '-' && isAlike(left, right)) return { ...term, summary, form: 'difference', factor: left.factor };
  return { ...term, summary, factor: sign === '*' ? left.factor * right.factor : 1 };
}

/** Two takings of one thing, as this year's and last year's are. Price less cost is no change. */
function isAlike(left: Term, right: Term): boolean {
  const names = ({ origins }: Term): string =>
    [...new Set(origins.map(({ table, column }) => `${table}.${column}`))].join();
  return left.constant === undefined && right.constant === undefined && names(left) === names(right);
}

function caseOf({ arg, args = [], defresult }: CaseExpr, setting: Setting): Term {
  const whens = args.flatMap((when) => ('CaseWhen' in when ? when.CaseWhen : []));
  const asked = [arg, ...whens.map(({ expr }) => expr)].map((node) => termOf(node, setting));
  const results = [...whens.map(({ result }) => result), defresult].map((node) => termOf(node, setting));
  const whole = setting.trace.termFrom('case', [...asked, ...results], { needs: [] });
  const { owners, origins } = setting.trace.termFrom(undefined, results);
  const [first, otherwise] = results as [Term, Term];
  // With one branch and nothing otherwise, it is a filter.
  if (arg || whens.length > 1 || !['', '0'].includes(otherwise.constant ?? 'none'))
    return { ...whole, owners, origins };
  const conditions = [...first.conditions, ...conditionsOf(whens[0]?.expr, setting)];
  const counted = first.constant === '1' ? [] : undefined;
  return { ...first, id: whole.id, reads: whole.reads, bare: undefined, constant: undefined, conditions, counted };
}

function callOf(call: FuncCall, setting: Setting): Term {
  const name = lastName(call.funcname);
  const args = (call.args ?? []).map((node) => termOf(node, setting));
  const [first, second] = args;
  if (SUMMARIES[name] || OTHER_AGGREGATE.test(name)) return aggregateOf(name, call, args, setting);
  if (first && (name === 'lag' || name === 'lead')) return { ...first, id: setting.trace.idOf(), bare: undefined };
  if (call.over) {
    const term = setting.trace.termFrom(undefined, args);
    const partition = (call.over.partitionClause ?? []).map((node) => termOf(node, setting).id);
    if (name === 'row_number')
      setting.trace.settles(
        [term.id, ...partition],
        [setting.grouped, ...setting.among].map(({ id }) => id),
      );
    return term;
  }
  if (first && KEEPS.has(name)) return first;
  const term = setting.trace.termFrom(name, args);
  const unit = first?.constant?.toLowerCase() ?? '';
  if (['date_trunc', 'extract', 'date_part'].includes(name) && GRAINS.has(unit))
    return { ...term, grain: unit as Grain };
  if (name === 'to_char') return { ...term, grain: grainOfPattern(second?.constant ?? '') };
  return term;
}

function grainOfPattern(pattern: string): Grain | undefined {
  const bare = pattern.replace(/"[^"]*"/g, '');
  const grains = [
    ['day', /DD/i],
    ['week', /[IW]W/i],
    ['month', /MM|Mon/i],
    ['quarter', /Q/i],
    ['year', /YY/i],
  ] as const;
  return grains.find(([, sign]) => sign.test(bare))?.[0];
}

function aggregateOf(name: string, call: FuncCall, args: Term[], setting: Setting): Term {
  const { trace, among, grouped } = setting;
  const [sorted] = call.agg_within_group
    ? childrenOf(call.agg_order).flatMap((one) => ('SortBy' in one ? [one.SortBy.node] : []))
    : [];
  const value = sorted ? termOf(sorted, setting) : (args[0] ?? trace.termFrom('*', []));
  const isMiddle = !sorted || Number(args[0]?.constant) === 0.5;
  const known = name === 'count' && call.agg_distinct ? 'countDistinct' : isMiddle ? SUMMARIES[name] : undefined;
  const summary = known === 'sum' && !value.summary && value.counted ? 'count' : known;
  const filter = conditionsOf(call.agg_filter, setting);
  trace.conditions.push(...filter, ...value.conditions);

  const isOverGroups = call.over !== undefined && (setting.groups.length > 0 || value.owners.includes(grouped));
  const partition = (call.over?.partitionClause ?? []).map((node) => termOf(node, setting).id);
  const fixed = [
    ...(call.over ? partition : setting.steadyGroups),
    ...[...filter, ...value.conditions].flatMap(fixedBy),
  ];
  const isTaking = !call.agg_distinct && (summary === 'sum' || summary === 'count' || summary === 'average');
  const takes = isTaking ? [{ summary, value, among, fixed }] : [];
  // What a named window is partitioned by is not known here.
  if (!isOverGroups) trace.takes.push(...takes);
  else if (!call.over?.name && !call.over?.refname) trace.totals.push(...takes);
  setting.hasAggregate ||= !call.over;

  const id = trace.idOf();
  trace.settles(call.over ? (call.over.orderClause ? among.map((rows) => rows.id) : partition) : [grouped.id], [id]);
  const counted = value.origins.length === 0 ? among.flatMap(({ table }) => table ?? []) : undefined;
  return {
    ...value,
    id,
    bare: undefined,
    constant: undefined,
    isGroup: false,
    counted: value.summary ? value.counted : counted,
    // A sum of counts is still a count.
    summary: summary === 'sum' && value.summary === 'count' ? 'count' : summary,
    form: call.over?.orderClause ? 'running' : summary?.startsWith('count') ? undefined : value.form,
    owners: call.over ? value.owners : [grouped],
    conditions: [...setting.conditions, ...value.conditions, ...filter],
    takes: [...value.takes, ...takes],
    needs: [],
    overCuts: [...value.overCuts, ...setting.cuts.map((cut) => ({ cut, among, fixed }))],
  };
}

export const fixedBy = ({ term, test, values }: Condition): number[] =>
  test === 'in' && values.length === 1 ? [term.id] : [];

export function partsOfAnd(node: Node | undefined): Node[] {
  if (!node) return [];
  return 'BoolExpr' in node && node.BoolExpr.boolop === 'AND_EXPR'
    ? (node.BoolExpr.args ?? []).flatMap(partsOfAnd)
    : [node];
}

const TESTS: Record<string, Condition['test']> = {
  '=': 'in',
  '<>': 'notIn',
  '~~': 'like',
  '~~*': 'like',
  '!~~': 'notIn',
  '!~~*': 'notIn',
  '<': '<',
  '<=': '<=',
  '>': '>',
  '>=': '>=',
};
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

export function conditionsOf(node: Node | undefined, setting: Setting): Condition[] {
  return partsOfAnd(node).flatMap((part): Condition[] => {
    const plain = plainConditions(part, setting);
    return plain ?? [{ term: termOf(part, setting), test: 'other', values: constantsIn(part) }];
  });
}

const constantsIn = (node: Node): string[] => {
  const own = constantOf(node);
  return own === undefined ? childrenOf(Object.values(node)[0]).flatMap(constantsIn) : [own];
};

function plainConditions(node: Node, setting: Setting): Condition[] | undefined {
  if ('BoolExpr' in node && node.BoolExpr.boolop === 'OR_EXPR') {
    const choices = (node.BoolExpr.args ?? []).map((one) => plainConditions(one, setting)?.[0]);
    const [first] = choices;
    const areOne = first && choices.every((one) => one?.test === 'in' && one.term.id === first.term.id);
    return areOne ? [{ ...first, values: choices.flatMap((one) => one?.values ?? []) }] : undefined;
  }
  if (!('A_Expr' in node)) return undefined;
  const { kind, name, lexpr, rexpr } = node.A_Expr;
  const isMirrored = constantOf(lexpr) !== undefined;
  const [varying, fixed] = isMirrored ? [rexpr, lexpr] : [lexpr, rexpr];
  const given = (fixed && 'List' in fixed ? itemsOf(fixed) : [fixed]).map(constantOf);
  const values = given.flatMap((value) => value ?? []);
  if (values.length < given.length) return undefined;
  const sign = kind === 'AEXPR_DISTINCT' ? '<>' : lastName(name);
  const test = TESTS[(isMirrored && MIRRORED[sign]) || sign];
  if (kind !== 'AEXPR_BETWEEN') return test && [{ term: termOf(varying, setting), test, values }];
  const term = termOf(varying, setting);
  return [
    { term, test: '>=', values: values.slice(0, 1) },
    { term, test: '<=', values: values.slice(1) },
  ];
}
