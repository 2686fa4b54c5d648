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
import { AppError } from '../../../shared/contracts/errors.ts';
import { CLOCK_KEYWORD, FUNCTIONS, NODES, ROW_FUNCTIONS, TYPES } from './allowlists.ts';
import { type Catalog, tableList } from './catalog.ts';
import { otherDialectHint } from './other-dialects.ts';
import { namesOf } from './query-shape.ts';

interface Scope {
  catalog: Catalog;
  ctes: ReadonlySet<string>;
  /** Functions in FROM, here or in an enclosing query, with the columns that each is known to have. */
  functions: readonly { alias: string; columns: string[] }[];
}

type Pending = [tree: unknown, scope: Scope];

export function refuse(message: string): never {
  throw new AppError('VALIDATION_ERROR', message);
}

export const READ_ONLY = 'Only a SELECT can run here: data and settings cannot be changed. Write one SELECT statement.';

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

function whyNot(nodeType: string): string {
  if (nodeType.endsWith('Stmt')) return READ_ONLY;
  if (nodeType === 'ParamRef') return 'Parameters such as $1 cannot be used. Write the value itself.';
  if (nodeType === 'RangeTableSample') return 'TABLESAMPLE cannot be used. Use ORDER BY random() with LIMIT.';
  return `This syntax (${nodeType}) is not allowed. Rewrite the query with ordinary expressions.`;
}

function partsOfSelect(select: SelectStmt, outer: Scope): Pending[] {
  const { withClause, larg, rarg, intoClause, lockingClause, ...clauses } = select;
  if (intoClause) refuse('SELECT INTO creates a table. Remove the INTO clause.');
  if (lockingClause) refuse('Rows cannot be locked. Remove the FOR UPDATE or FOR SHARE clause.');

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
  const name = alias?.aliasname ?? called ?? refuse('Give the expression in FROM an alias, as in AS t(value).');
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
  if (parts.length > 1 && parts[0] !== 'pg_catalog') refuse(`${parts.join('.')} is not allowed. Leave out the schema.`);
}

const CHECKS = new Map<string, (node: never, scope: Scope) => void>(
  Object.entries({
    RangeVar({ schemaname, relname = '' }: RangeVar, { ctes, catalog }: Scope) {
      if (!schemaname && (ctes.has(relname) || catalog.has(relname))) return;
      if (schemaname === 'information_schema' || (schemaname ?? relname).startsWith('pg_')) {
        refuse(`System catalogs cannot be read. ${tableList(catalog)}`);
      }
      const missing = schemaname ? `${schemaname}.${relname}; leave out the schema` : relname;
      throw new AppError('UNKNOWN_TABLE', `There is no table named ${missing}. ${tableList(catalog)}`);
    },

    FuncCall({ funcname }: FuncCall) {
      if (builtIn(namesOf(funcname), FUNCTIONS)) return;
      const habit = otherDialectHint(namesOf(funcname).join('.'));
      if (habit) refuse(habit);
      refuse(
        `The function ${namesOf(funcname).join('.')}() is not available. Use PostgreSQL's own aggregate, window, maths, date, text, array or JSON functions.`,
      );
    },

    typeName(type: TypeName) {
      if (builtIn(namesOf(type.names), TYPES)) return;
      refuse(
        `A cast to ${namesOf(type.names).join('.')} is not allowed. Use text, integer, numeric, boolean, date, timestamp, interval or json.`,
      );
    },

    ColumnRef({ fields }: ColumnRef, { functions, catalog }: Scope) {
      const [qualifier, name, more] = namesOf(fields);
      if (more !== undefined) refuse('Write a column as table.column, without a schema.');
      if (name === undefined || name === '*') return;
      if (functions.some(({ alias, columns }) => alias === qualifier && !columns.includes(name))) {
        refuse(`${qualifier} has no column named ${name}. Name its columns, as in AS ${qualifier}(${name}).`);
      }
      if (ROW_FUNCTIONS.has(name) && !catalog.get(qualifier ?? '')?.includes(name)) {
        refuse(`${qualifier}.${name} could call a function that is not available. Leave out "${qualifier}.".`);
      }
    },

    A_Indirection({ indirection = [] }: A_Indirection) {
      if (indirection.some((part) => 'String' in part))
        refuse('(value).name may call a function. Select the column by its table, or use -> for JSON.');
    },

    SQLValueFunction({ op = 'SVFOP_USER' }: SQLValueFunction) {
      if (!CLOCK_KEYWORD.test(op))
        refuse(`${op.replace('SVFOP_', '')} is not available. If you mean a column, use its name from the schema.`);
    },

    A_Expr: ({ name }: { name?: Node[] }) => checkUnqualified(name),
    operName: checkUnqualified,
    useOp: checkUnqualified,
    collname: checkUnqualified,
  }),
);
