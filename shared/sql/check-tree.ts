import type {
  A_Indirection,
  ColumnRef,
  FuncCall,
  Node,
  RangeFunction,
  RangeVar,
  SelectStmt,
  SQLValueFunction,
  TypeName,
} from 'libpg-query';
import { AppError } from '../contracts/errors.ts';
import type { Keyed } from '../contracts/words/say.ts';
import { say } from '../contracts/words/say.ts';
import { CLOCK_KEYWORD, FUNCTIONS, NODES, ROW_FUNCTIONS, TYPES } from './allowlists.ts';
import { type Catalog, tableList } from './catalog.ts';
import { typeNamedBy } from './named-type.ts';
import { otherDialectHint } from './other-dialects.ts';
import { namesOf } from './query-shape.ts';

interface Scope {
  catalog: Catalog;
  ctes: ReadonlySet<string>;
  /** Functions in FROM, here or in an enclosing query, with the columns that each is known to have. */
  functions: readonly { alias: string; columns: string[] }[];
}

type Pending = [tree: unknown, scope: Scope];

export function refuse(said: Keyed): never {
  throw new AppError('VALIDATION_ERROR', said);
}

/** Walks with its own stack, since a long chain of additions is deeper than the call stack. */
export function checkTree(statement: Node, catalog: Catalog): void {
  const pending: Pending[] = [[statement, { catalog, ctes: new Set(), functions: [] }]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [tree, scope] = next;
    if (typeof tree !== 'object' || tree === null) continue;
    for (const [key, child] of Object.entries(tree)) {
      // Node types are capitalised, and fields are not.
      if (/^[A-Z]/.test(key) && !NODES.has(key)) refuse(whyNot(key));
      CHECKS.get(key)?.(child as never, scope);
      if (key === 'SelectStmt') pending.push(...partsOfSelect(child, scope));
      else pending.push([child, scope]);
    }
  }
}

function whyNot(nodeType: string): Keyed {
  if (nodeType.endsWith('Stmt')) return say('guard.readOnly');
  if (nodeType === 'ParamRef') return say('guard.parameter');
  if (nodeType === 'RangeTableSample') return say('guard.tableSample');
  return say('guard.syntax', { node: nodeType });
}

function partsOfSelect(select: SelectStmt, outer: Scope): Pending[] {
  const { withClause, larg, rarg, intoClause, lockingClause, ...clauses } = select;
  if (intoClause) refuse(say('guard.selectInto'));
  if (lockingClause) refuse(say('guard.locking'));

  const ctes = withClause?.ctes ?? [];
  const cteNames = ctes.map((cte) => ('CommonTableExpr' in cte ? (cte.CommonTableExpr.ctename ?? '') : ''));
  const seeing = (count: number): Scope => ({
    ...outer,
    ctes: count === 0 ? outer.ctes : new Set([...outer.ctes, ...cteNames.slice(0, count)]),
  });
  const body = seeing(ctes.length);
  const inner = { ...body, functions: [...outer.functions, ...functionsIn(select.fromClause ?? [])] };
  return [
    // Without RECURSIVE, a CTE sees only those before it: its own name still means the table.
    ...ctes.map((cte, index): Pending => [cte, withClause?.recursive ? body : seeing(index)]),
    ...[larg, rarg].flatMap((arm): Pending[] => (arm ? [[{ SelectStmt: arm }, body]] : [])),
    [clauses, inner],
  ];
}

function functionsIn(from: readonly (Node | undefined)[]): Scope['functions'] {
  const items = [...from];
  for (const item of items) {
    if (item && 'JoinExpr' in item) items.push(item.JoinExpr.larg, item.JoinExpr.rarg);
  }
  return items.flatMap((item) => (item && 'RangeFunction' in item ? [describeFunction(item.RangeFunction)] : []));
}

function describeFunction({ alias, functions = [], coldeflist = [] }: RangeFunction): Scope['functions'][number] {
  const [first] = functions;
  const call = first && 'List' in first ? first.List.items?.[0] : undefined;
  const called = call && 'FuncCall' in call ? namesOf(call.FuncCall.funcname).at(-1) : undefined;
  const name = alias?.aliasname ?? called ?? refuse(say('guard.noAlias'));
  const declared = [
    ...namesOf(alias?.colnames),
    ...coldeflist.map((def) => ('ColumnDef' in def ? (def.ColumnDef.colname ?? '') : '')),
  ];
  // A lone column is named after the alias, except by the JSON functions, which name their own.
  const isNamedByAlias =
    declared.length === 0 && functions.length === 1 && !/^jsonb?_(?:each|array_elements)/.test(called ?? '');
  return { alias: name, columns: [...declared, ...(isNamedByAlias ? [name] : []), 'key', 'value', 'ordinality'] };
}

function builtIn(parts: string[], allowed: ReadonlySet<string>): boolean {
  const [name = '', schema = 'pg_catalog', database] = parts.toReversed();
  return allowed.has(name) && schema === 'pg_catalog' && database === undefined;
}

function checkUnqualified(nodes: Node[] | undefined): void {
  const parts = namesOf(nodes);
  if (parts.length > 1 && parts[0] !== 'pg_catalog') refuse(say('guard.schema', { name: parts.join('.') }));
}

const CHECKS = new Map<string, (node: never, scope: Scope) => void>(
  Object.entries({
    RangeVar({ schemaname, relname = '' }: RangeVar, { ctes, catalog }: Scope) {
      if (!schemaname && (ctes.has(relname) || catalog.has(relname))) return;
      if (schemaname === 'information_schema' || (schemaname ?? relname).startsWith('pg_')) {
        refuse(say('guard.systemCatalog', { tables: tableList(catalog) }));
      }
      const table = schemaname ? `${schemaname}.${relname}` : relname;
      throw new AppError(
        'UNKNOWN_TABLE',
        say(schemaname ? 'guard.tableInSchema' : 'guard.noTable', { table, tables: tableList(catalog) }),
      );
    },

    FuncCall({ funcname, args }: FuncCall) {
      // With 'regclass' or 'regrole' it would tell which names the catalog holds.
      if (namesOf(funcname).at(-1) === 'pg_input_is_valid' && !builtIn(namesOf(typeNamedBy(args?.[1])?.names), TYPES)) {
        refuse(say('guard.inputType'));
      }
      if (builtIn(namesOf(funcname), FUNCTIONS)) return;
      const name = namesOf(funcname).join('.');
      refuse(otherDialectHint(name) ?? say('guard.function', { name }));
    },

    typeName(type: TypeName) {
      if (builtIn(namesOf(type.names), TYPES)) return;
      refuse(say('guard.cast', { type: namesOf(type.names).join('.') }));
    },

    ColumnRef({ fields }: ColumnRef, { functions, catalog }: Scope) {
      const [qualifier = '', name, more] = namesOf(fields);
      if (more !== undefined) refuse(say('guard.columnInSchema'));
      if (name === undefined || name === '*') return;
      if (functions.some(({ alias, columns }) => alias === qualifier && !columns.includes(name))) {
        refuse(say('guard.undeclaredColumn', { alias: qualifier, column: name }));
      }
      if (ROW_FUNCTIONS.has(name) && !catalog.get(qualifier)?.includes(name)) {
        refuse(say('guard.rowFunction', { alias: qualifier, name }));
      }
    },

    A_Indirection({ indirection = [] }: A_Indirection) {
      if (indirection.some((part) => 'String' in part)) refuse(say('guard.field'));
    },

    SQLValueFunction({ op = 'SVFOP_USER' }: SQLValueFunction) {
      if (!CLOCK_KEYWORD.test(op)) refuse(say('guard.keyword', { keyword: op.replace('SVFOP_', '') }));
    },

    A_Expr: ({ name }: { name?: Node[] }) => checkUnqualified(name),
    operName: checkUnqualified,
    useOp: checkUnqualified,
    collname: checkUnqualified,
  }),
);
