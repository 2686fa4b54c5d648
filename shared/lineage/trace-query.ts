import type { JoinExpr, Node, SelectStmt } from 'libpg-query';
import type { Catalog } from '../sql/catalog.ts';
import { constantOf, itemsOf, lastName, selectIn } from '../sql/nodes.ts';
import type { Reference } from '../sql/query-shape.ts';
import { namesOf, referenceOf } from '../sql/query-shape.ts';
import type { Output, Relation } from './relations.ts';
import { cutsOf, opaque, renamed, rowsMade, storedTable } from './relations.ts';
import { type Match, type Rows, type Term, Trace } from './trace.ts';
import type { Setting } from './trace-terms.ts';
import { conditionsOf, fixedBy, partsOfAnd, termOf } from './trace-terms.ts';

export interface TracedQuery extends Relation {
  trace: Trace;
}

interface Item {
  alias: string;
  outputs: Output[];
}

interface Scope {
  trace: Trace;
  catalog: Catalog;
  steps: ReadonlyMap<string, () => Relation>;
  /** The innermost first. */
  items: Item[][];
}

/** Null if it is too deep or too intricate to follow. */
export function traceQuery(statement: Node, catalog: Catalog): TracedQuery | null {
  const trace = new Trace();
  try {
    const relation = traceSelect(selectIn(statement) ?? {}, { trace, catalog, steps: new Map(), items: [] });
    trace.shown.push(...relation.outputs);
    return { ...relation, trace };
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function withSteps({ withClause }: SelectStmt, outer: Scope): Scope {
  let scope = outer;
  for (const node of withClause?.ctes ?? []) {
    const { ctename = '', ctequery, aliascolnames } = 'CommonTableExpr' in node ? node.CommonTableExpr : {};
    const seen = scope;
    const step = (): Relation => {
      const relation = traceSelect(selectIn(ctequery) ?? {}, seen);
      return { ...relation, outputs: renamed(relation.outputs, aliascolnames) };
    };
    scope = { ...scope, steps: new Map(scope.steps).set(ctename, step) };
  }
  return scope;
}

function traceSelect(select: SelectStmt, outer: Scope): Relation {
  const { trace } = outer;
  const scope = withSteps(select, outer);
  if (select.valuesLists) {
    const columns = itemsOf(select.valuesLists[0]).map((_, place) => ({ name: `column${place + 1}` }));
    const relation = opaque(trace, columns, true);
    // A list that is typed in is keyed by its first column.
    trace.settles(
      relation.outputs.slice(0, 1).map(({ id }) => id),
      relation.among.map(({ id }) => id),
    );
    return relation;
  }
  if (!select.larg) return traceRows(select, scope);
  const arms = [select.larg, select.rarg ?? {}].map((arm) => traceSelect(arm, scope));
  const columns = (arms[0]?.outputs ?? []).map(({ name, summary, factor, form, grain, counted, isGroup }, place) => {
    const { id, owners, ...both } = trace.termFrom(
      undefined,
      arms.flatMap(({ outputs }) => outputs[place] ?? []),
    );
    return { ...both, name, summary, factor, form, grain, counted, isGroup };
  });
  const stacked = opaque(trace, columns, !select.all);
  const cuts = [...arms.flatMap((arm) => arm.cuts), ...cutsOf(select, stacked.among)];
  return { ...stacked, cuts, isPartial: cuts.length > 0 || arms.some(({ isPartial }) => isPartial) };
}

function traceRows(select: SelectStmt, outer: Scope): Relation {
  const { trace } = outer;
  const items: Item[] = [];
  const scope = { ...outer, items: [items, ...outer.items] };
  const find = ({ qualifier, column }: Reference): Term | undefined =>
    scope.items
      .flat()
      .flatMap(({ alias, outputs }) => (alias === (qualifier ?? alias) ? outputs : []))
      .find(({ name }) => name === column);
  const setting: Setting = {
    trace,
    among: [],
    groups: [],
    steadyGroups: [],
    grouped: { id: trace.idOf() },
    hasAggregate: false,
    conditions: [],
    cuts: [],
    column: (reference) => find(reference) ?? trace.termFrom(undefined, []),
    subquery(inner) {
      const [first] = traceSelect(inner, scope).outputs;
      return trace.termFrom(undefined, [], first && { ...first, owners: [], bare: undefined, isGroup: false });
    },
  };
  let isPartial = false;
  const matches = new Map<string, Match>();

  function equate(left: Term, right: Term, type: JoinExpr['jointype']): void {
    trace.settles([left.id], [right.id]);
    trace.settles([right.id], [left.id]);
    const ends = [left.bare, right.bare].flatMap((end) => (end && setting.among.includes(end.rows) ? end : []));
    const [near, far] = ends.sort((a, b) => (a.rows.id - b.rows.id) * (type === 'JOIN_RIGHT' ? -1 : 1));
    if (!near || !far || near.rows === far.rows) return;
    const key = `${near.rows.id} ${far.rows.id}`;
    matches.set(key, { ends: [...(matches.get(key)?.ends ?? []), [near, far]], isOuter: type !== 'JOIN_INNER' });
  }

  function require(node: Node | undefined, type: JoinExpr['jointype']): void {
    for (const part of partsOfAnd(node)) {
      const { kind, name, lexpr, rexpr } = 'A_Expr' in part ? part.A_Expr : {};
      const isEquality = (kind === 'AEXPR_OP' || kind === 'AEXPR_NOT_DISTINCT') && lastName(name) === '=';
      if (isEquality && constantOf(lexpr) === undefined && constantOf(rexpr) === undefined) {
        const [left, right] = [termOf(lexpr, setting), termOf(rexpr, setting)];
        equate(left, right, type);
        if (left.owners.length > 0 && right.owners.length > 0) continue;
        trace.settles([], [left.id, right.id]);
      }
      const conditions = conditionsOf(part, setting);
      trace.settles([], conditions.flatMap(fixedBy));
      trace.conditions.push(...conditions);
      setting.conditions.push(...conditions);
      // A condition on a rank or a total keeps only some of the groups.
      isPartial ||= conditions.some(
        ({ term }) => term.summary !== undefined || (term.reads.length === 0 && !term.grain),
      );
    }
  }

  function join({ larg, rarg, quals, usingClause, isNatural, jointype }: JoinExpr): Output[] {
    const [left, right] = [read(larg), read(rarg)];
    const named = (side: Output[], name: string): Output | undefined => side.find((output) => output.name === name);
    for (const name of isNatural ? left.map((output) => output.name) : namesOf(usingClause)) {
      const [a, b] = [named(left, name), named(right, name)];
      if (a && b) equate(a, b, jointype);
    }
    require(quals, jointype);
    return [...left, ...right];
  }

  function read(node: Node | undefined): Output[] {
    if (node && 'JoinExpr' in node) return join(node.JoinExpr);
    const { alias, relation } = relationOf(node, scope, setting.among);
    items.push({ alias, outputs: relation.outputs });
    setting.among.push(...relation.among);
    setting.conditions.push(...relation.conditions);
    setting.cuts.push(...relation.cuts);
    isPartial ||= relation.isPartial;
    return relation.outputs;
  }

  for (const node of select.fromClause ?? []) read(node);
  require(select.whereClause, 'JOIN_INNER');
  trace.matches.push(...matches.values());

  const targets = (select.targetList ?? []).flatMap((target) => ('ResTarget' in target ? target.ResTarget : []));
  /** GROUP BY and ORDER BY may name a target by its place or its alias. */
  const targetAt = (node: Node | undefined): number => {
    const reference = referenceOf(node);
    if (node && 'A_Const' in node) return Number(constantOf(node)) - 1;
    return reference && !reference.qualifier ? targets.findIndex(({ name }) => name === reference.column) : -1;
  };
  const keyOf = (node: Node): Term[] => {
    if ('GroupingSet' in node) return (node.GroupingSet.content ?? []).flatMap(keyOf);
    const reference = referenceOf(node);
    return [(reference && find(reference)) ?? termOf(targets[targetAt(node)]?.val ?? node, setting)];
  };
  setting.groups.push(...(select.groupClause ?? []).flatMap(keyOf).map(({ id }) => id));
  const steadyIn = (node: Node): number[] => {
    if ('RowExpr' in node) return (node.RowExpr.args ?? []).flatMap(steadyIn);
    if (!('GroupingSet' in node)) return keyOf(node).map(({ id }) => id);
    const { kind, content = [] } = node.GroupingSet;
    const [first = [], ...others] = kind === 'GROUPING_SET_SETS' ? content.map(steadyIn) : [];
    return first.filter((id) => others.every((ids) => ids.includes(id)));
  };
  setting.steadyGroups.push(...(select.groupClause ?? []).flatMap(steadyIn));

  const outputs = targets.flatMap(({ name, val }): Output[] => {
    const reference = referenceOf(val);
    if (reference?.column === '*')
      return items.flatMap(({ alias, outputs }) => (alias === (reference.qualifier ?? alias) ? outputs : []));
    return [
      {
        ...termOf(val, setting),
        name: name ?? reference?.column ?? (val && 'FuncCall' in val ? lastName(val.FuncCall.funcname) : ''),
      },
    ];
  });
  const having = conditionsOf(select.havingClause, setting);
  trace.conditions.push(...having);

  const sortings = (select.sortClause ?? []).flatMap((node) => ('SortBy' in node ? node.SortBy : []));
  const [sorting] = sortings;
  const spelled = (node: Node | undefined): string =>
    JSON.stringify(node, (key, part) => (key === 'location' ? 0 : part));
  const sorted = Math.max(
    targetAt(sorting?.node),
    targets.findIndex(({ val }) => spelled(val) === spelled(sorting?.node)),
  );
  // A sum that only sorts the rows can be repeated too.
  for (const { node } of sortings)
    if (!targets.some(({ val }) => spelled(val) === spelled(node))) termOf(node, setting);
  const isOrdered = sorted >= 0 && !select.limitOffset && outputs.length === targets.length;
  const made = rowsMade(select, setting, outputs, keyOf);
  const cuts = [...setting.cuts, ...cutsOf(select, made.among)];
  return {
    ...made,
    cuts,
    isPartial: isPartial || cuts.length > 0 || having.length > 0,
    order: isOrdered ? { column: sorted, isDescending: sorting?.sortby_dir === 'SORTBY_DESC' } : undefined,
  };
}

function relationOf(
  node: Node | undefined,
  scope: Scope,
  beside: readonly Rows[],
): { alias: string; relation: Relation } {
  const { trace } = scope;
  const under = (alias: { aliasname?: string; colnames?: Node[] } | undefined, name: string, relation: Relation) => ({
    alias: alias?.aliasname ?? name,
    relation: { ...relation, outputs: renamed(relation.outputs, alias?.colnames) },
  });
  if (node && 'RangeSubselect' in node) {
    const { subquery, alias, lateral } = node.RangeSubselect;
    const relation = traceSelect(selectIn(subquery) ?? {}, lateral ? scope : { ...scope, items: scope.items.slice(1) });
    // It is run anew for each row beside it, so each row that it makes belongs to one of those.
    for (const { id, table } of lateral ? relation.among : [])
      if (!table)
        trace.settles(
          [id],
          beside.map((rows) => rows.id),
        );
    return under(alias, '', relation);
  }
  if (node && 'RangeVar' in node) {
    const { relname = '', alias } = node.RangeVar;
    return under(alias, relname, scope.steps.get(relname)?.() ?? storedTable(relname, trace, scope.catalog));
  }
  const alias = node && 'RangeFunction' in node ? node.RangeFunction.alias : undefined;
  const names = alias?.colnames ? namesOf(alias.colnames) : [alias?.aliasname ?? ''];
  const columns = names.map((name) => ({ name }));
  return under(alias, '', opaque(trace, columns, true));
}
