import {
  type ColumnRef,
  type CommonTableExpr,
  type Node,
  parse,
  type RangeVar,
  type ResTarget,
  type SelectStmt,
  scan,
} from 'libpg-query';
import type { Catalog } from './catalog.ts';
import { namesOf, referenceOf } from './query-shape.ts';

/** A table's new name, or those of some of its columns. All of them need no quotes. */
export interface Rename {
  table: string;
  to: string;
  columns: ReadonlyMap<string, string>;
}

/** One SELECT: the things in its FROM by their aliases, with their tables where they are plain ones. */
interface Scope {
  from: Map<string, string | undefined>;
  outer: Scope | undefined;
  select: SelectStmt;
}

interface Uses {
  tables: RangeVar[];
  references: { ref: ColumnRef; scope: Scope }[];
  targets: ResTarget[];
  ctes: CommonTableExpr[];
  cteUses: RangeVar[];
  /** Its aliases, and the tables that it reads. */
  names: string[];
  /** It joins by the names of columns, or names them by their places. */
  goesByNames: boolean;
}

function usesIn(statement: Node, table: string): Uses {
  const uses: Uses = { tables: [], references: [], targets: [], ctes: [], cteUses: [], names: [], goesByNames: false };
  const pending: [tree: unknown, scope: Scope | undefined, ctes: string[]][] = [[statement, undefined, []]];
  for (const [tree, scope, ctes] of pending) {
    if (typeof tree !== 'object' || tree === null) continue;
    const node = tree as Node;
    if ('SelectStmt' in node) {
      const { withClause, larg, rarg, ...clauses } = node.SelectStmt;
      const defined = (withClause?.ctes ?? []).flatMap((cte) => ('CommonTableExpr' in cte ? cte.CommonTableExpr : []));
      const own = defined.map(({ ctename = '' }) => ctename);
      const all = [...ctes, ...own];
      uses.ctes.push(...defined);
      for (const [index, cte] of withClause?.ctes?.entries() ?? [])
        pending.push([cte, scope, withClause?.recursive ? all : [...ctes, ...own.slice(0, index)]]);
      for (const arm of [larg, rarg]) if (arm) pending.push([{ SelectStmt: arm }, scope, all]);
      pending.push([clauses, { from: new Map(), outer: scope, select: node.SelectStmt }, all]);
      continue;
    }
    if ('RangeVar' in node) {
      const { relname = '', alias } = node.RangeVar;
      const isTable = !ctes.includes(relname);
      scope?.from.set(alias?.aliasname ?? relname, isTable ? relname : undefined);
      uses.names.push(relname, alias?.aliasname ?? '');
      if (isTable && relname === table) uses.tables.push(node.RangeVar);
      if (!isTable) uses.cteUses.push(node.RangeVar);
      uses.goesByNames ||= !!alias?.colnames;
    }
    const other =
      'RangeSubselect' in node ? node.RangeSubselect : 'RangeFunction' in node ? node.RangeFunction : undefined;
    if (other) scope?.from.set(other.alias?.aliasname ?? '', undefined);
    if (other) uses.names.push(other.alias?.aliasname ?? '');
    if ('JoinExpr' in node)
      uses.goesByNames ||= !!(node.JoinExpr.usingClause ?? node.JoinExpr.isNatural ?? node.JoinExpr.alias);
    if ('ColumnRef' in node && scope) uses.references.push({ ref: node.ColumnRef, scope });
    if ('ResTarget' in node) uses.targets.push(node.ResTarget);
    for (const child of Object.values(tree)) pending.push([child, scope, ctes]);
  }
  return uses;
}

/** In ORDER BY, a bare name is the result's column before it is a table's. */
function sortsByOutput(ref: ColumnRef, { select }: Scope): boolean {
  const [name, more] = namesOf(ref.fields);
  const isOutput = (target: Node): boolean =>
    'ResTarget' in target && (target.ResTarget.name ?? referenceOf(target.ResTarget.val)?.column) === name;
  const isKey = (sort: Node): boolean =>
    'SortBy' in sort && !!sort.SortBy.node && 'ColumnRef' in sort.SortBy.node && sort.SortBy.node.ColumnRef === ref;
  return more === undefined && [...(select.sortClause ?? [])].some(isKey) && (select.targetList ?? []).some(isOutput);
}

/** Whether a reference is to `table`. Undefined where it could be to a subquery's column of that name. */
function isOfTable(ref: ColumnRef, scope: Scope | undefined, table: string, catalog: Catalog): boolean | undefined {
  if (!scope) return false;
  const [column = '', qualifier] = namesOf(ref.fields).reverse();
  if (qualifier !== undefined)
    return scope.from.has(qualifier)
      ? scope.from.get(qualifier) === table
      : isOfTable(ref, scope.outer, table, catalog);
  const tables = [...scope.from.values()];
  if (tables.includes(table)) return true;
  if (column === '*' || tables.some((other) => other && catalog.get(other)?.includes(column))) return false;
  const isOuter = isOfTable(ref, scope.outer, table, catalog);
  return tables.includes(undefined) && isOuter !== false ? undefined : isOuter;
}

/**
 * The same query under the new names, with its result's names unchanged. Where changing a name could change the meaning,
 * the table is read through a subquery that gives the old names back. `catalog` is as it was before.
 */
export async function renamedSql(
  sql: string,
  catalog: Catalog,
  { table, to, columns }: Rename,
  keepsStars = false,
): Promise<string> {
  const statement = (await parse(sql)).stmts?.[0]?.stmt;
  const uses = statement && usesIn(statement, table);
  if (!uses?.tables.length) return sql;
  const top = statement && 'SelectStmt' in statement ? statement.SelectStmt : undefined;
  const { tokens } = await scan(sql);
  const edits: { token: number; text: string }[] = [];
  const tokenAt = (location = 0): number => tokens.findIndex(({ start }) => start === location);

  const newNames = new Set(columns.values());
  const others = uses.names.filter((name) => name !== table).flatMap((name) => catalog.get(name) ?? []);
  const isRenamed = (target: ResTarget): boolean => columns.get(referenceOf(target.val)?.column ?? '') === target.name;
  let isWrapped =
    uses.goesByNames ||
    others.some((name) => newNames.has(name)) ||
    uses.targets.some((one) => newNames.has(one.name ?? '') && !isRenamed(one));
  for (const { ref, scope } of uses.references) {
    const fields = namesOf(ref.fields);
    const name = fields.at(-1) as string;
    if (sortsByOutput(ref, scope)) continue;
    const isOwn = isOfTable(ref, scope, table, catalog);
    const isWholeRow = fields.length === 1 && scope.from.get(name) === table && !catalog.get(table)?.includes(name);
    isWrapped ||=
      newNames.has(name) || isWholeRow || (name === '*' && isOwn !== false && (keepsStars || scope.select !== top));
    if (!columns.has(name) || isOwn === false) continue;
    // A cast is named after its column too, and so is a CASE after its ELSE.
    const target = uses.targets.find(
      ({ name: alias, val }) =>
        !alias && val && !('FuncCall' in val || 'A_Expr' in val) && JSON.stringify(val).includes(JSON.stringify(ref)),
    );
    const isBare = !!target?.val && 'ColumnRef' in target.val;
    const token = tokenAt(ref.location) + 2 * (fields.length - 1);
    isWrapped ||= isOwn === undefined || (!!target && (!isBare || target.location !== ref.location));
    edits.push({ token, text: `${columns.get(name)}${isBare ? ` AS ${name}` : ''}` });
  }
  isWrapped &&= columns.size > 0;
  if (isWrapped) edits.length = 0;

  const asBefore = (catalog.get(table) ?? []).map((name) =>
    columns.has(name) ? `${columns.get(name)} AS ${name}` : name,
  );
  const needsAlias =
    isWrapped ||
    (to !== table && (uses.names.includes(to) || uses.references.some(({ ref }) => namesOf(ref.fields)[0] === table)));
  for (const { location, alias } of uses.tables) {
    edits.push({
      token: tokenAt(location),
      text:
        (isWrapped ? `(SELECT ${asBefore.join(', ')} FROM ${to})` : to) + (needsAlias && !alias ? ` AS ${table}` : ''),
    });
  }

  if (to !== table) {
    // A CTE of the new name would take the table's place. No table's name has a space in it.
    const aside = `"${to.slice(0, 15)} step"`;
    for (const { ctename, location } of uses.ctes)
      if (ctename === to) edits.push({ token: tokenAt(location), text: aside });
    for (const { relname, location, alias } of uses.cteUses)
      if (relname === to) edits.push({ token: tokenAt(location), text: alias ? aside : `${aside} AS ${to}` });
  }

  const bytes = Buffer.from(sql);
  let [text, at] = ['', 0];
  for (const edit of edits.sort((a, b) => a.token - b.token)) {
    const { start = 0, end = 0 } = tokens[edit.token] ?? {};
    text += bytes.toString('utf8', at, start) + edit.text;
    at = end;
  }
  return text + bytes.toString('utf8', at);
}
