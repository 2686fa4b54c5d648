import type { Node, SelectStmt } from 'libpg-query';
import type { Picker } from '../../../../shared/contracts/plan-text.ts';
import { capitalised, listText, paragraph } from '../../../../shared/contracts/plan-text.ts';
import { shorten } from '../../../../shared/contracts/text.ts';
import { constantOf, lastName, selectIn } from '../../../../shared/sql/nodes.ts';
import { namesOf, referenceOf } from '../../../../shared/sql/query-shape.ts';
import { readExpression } from './read-expression.ts';
import type { FromReader } from './read-from.ts';
import { readFrom } from './read-from.ts';
import { readSortings } from './read-functions.ts';
import type { Scope } from './reader.ts';
import { originOfColumn } from './reader.ts';

const QUOTED_LENGTH = 160;

interface Output {
  name: string;
  text: string;
  node?: Node;
}

/** Puts a parsed query into words. It names every condition, and marks whatever it has no words for. */
export function readSql(
  sql: string,
  statement: Node,
  tables: FromReader['tables'],
  t: Picker,
): { text: string; isComplete: boolean } {
  const steps: string[] = [];
  const asides = new Set<string>();
  let isComplete = true;
  const reader: FromReader = {
    t,
    tables,
    aside: (sentence) => asides.add(sentence),
    expression: (node, scope) => readExpression(reader, node, scope),
    subquery: (select, scope, isExistence) => readSelect(reader, select, scope, isExistence).text,
    unworded(part) {
      isComplete = false;
      return t(`[not put into words: ${quote(sql, part)}]`, `[未能用文字说明：${quote(sql, part)}]`);
    },
    step(select, scope, names) {
      const { text, outputs } = readSelect(reader, select, scope);
      const label = t(`step ${steps.length + 1}`, `第 ${steps.length + 1} 步`);
      steps.push(`${capitalised(label)}${t(': ', '：')}${text}`);
      const columns = outputs.map(({ name, text, node }, place): [string, string] => [
        names[place] ?? name,
        !node || referenceOf(node) ? text : t(`${label}'s ${text}`, `${label}的 ${text}`),
      ]);
      return { label, columns: new Map(columns), dates: new Set() };
    },
  };

  let last: string;
  try {
    last = readSelect(reader, selectIn(statement) ?? {}, { origins: [], outer: null, steps: new Map() }).text;
  } catch (error) {
    // A chain of thousands of additions is deeper than the stack.
    if (!(error instanceof RangeError)) throw error;
    last = reader.unworded({ location: 0 });
  }
  const sentences = [...steps, steps.length > 0 ? t('Then: ', '然后：') + last : last, ...asides];
  return { text: paragraph(sentences, t), isComplete };
}

/** The SQL of a part, from its first token to the bracket that closes its last. */
function quote(sql: string, part: unknown): string {
  const places: number[] = [];
  const pending = [part];
  for (const tree of pending) {
    for (const [key, child] of Object.entries(tree instanceof Object ? tree : {})) {
      if (key !== 'location') pending.push(child);
      else if (typeof child === 'number' && child >= 0) places.push(child);
    }
  }
  const bytes = Buffer.from(sql);
  const [first = 0, last = 0] = [places.sort((a, b) => a - b)[0], places.at(-1)];
  let text = bytes.toString('utf8', first, last);
  for (const [token] of bytes.toString('utf8', last).matchAll(/'(?:[^']|'')*'|[\p{L}\p{N}_.]+\(?|./gsu)) {
    text += token;
    const bare = text.replace(/'[^']*'/g, '');
    if (bare.split('(').length <= bare.split(')').length || text.length > QUOTED_LENGTH) break;
  }
  return shorten(text.replace(/\s+/g, ' '), QUOTED_LENGTH);
}

function withSteps(reader: FromReader, { withClause }: SelectStmt, outer: Scope): Scope {
  const steps = new Map(outer.steps);
  for (const node of withClause?.ctes ?? []) {
    const { ctename = '', ctequery, aliascolnames } = 'CommonTableExpr' in node ? node.CommonTableExpr : {};
    steps.set(ctename, reader.step(selectIn(ctequery) ?? {}, { ...outer, steps }, namesOf(aliascolnames)));
  }
  return { origins: [], outer: outer.origins.length > 0 ? outer : outer.outer, steps };
}

function readSelect(
  reader: FromReader,
  select: SelectStmt,
  outer: Scope,
  isExistence = false,
): { text: string; outputs: Output[] } {
  const { t } = reader;
  if (select.withClause?.recursive || select.valuesLists) return { text: reader.unworded(select), outputs: [] };
  const scope = withSteps(reader, select, outer);
  const { head, outputs } = select.larg
    ? readSetOperation(reader, select, scope)
    : readRows(reader, select, scope, isExistence);

  // A number is a place in the select list. A bare name is an output's, unless a column has it and it is not for sorting.
  const orOutput = (node: Node | undefined, isSorting: boolean): string => {
    const reference = referenceOf(node);
    const isName = reference && !reference.qualifier && (isSorting || !originOfColumn(scope, reference));
    const place = node && 'A_Const' in node && node.A_Const.ival ? Number(constantOf(node)) - 1 : -1;
    return (
      (isName ? outputs.find(({ name }) => name === reference.column) : outputs[place])?.text ??
      reader.expression(node, scope)
    );
  };
  const word = (node: Node | undefined): string => reader.expression(node, scope);
  const { whereClause, groupClause = [], havingClause, sortClause, limitCount, limitOffset, distinctClause } = select;
  const groups = groupClause.map((node) => orOutput(node, false));
  const distinctOn = (distinctClause ?? [])
    .filter((node) => Object.keys(node).length > 0)
    .map((node) => orOutput(node, true));
  const sorted = sortClause && readSortings(reader, sortClause, (node) => orOutput(node, true));
  const ties = select.limitOption === 'LIMIT_OPTION_WITH_TIES' ? t(' and any that tie with them', '（含并列）') : '';
  const parts = [
    head(groups),
    whereClause && t(`where ${word(whereClause)}`, `条件是 ${word(whereClause)}`),
    groups.length > 0 && t(`by ${listText(groups, t)}`, `按 ${listText(groups, t)} 分组`),
    havingClause && t(`only groups where ${word(havingClause)}`, `只保留 ${word(havingClause)} 的分组`),
    distinctOn.length > 0
      ? t(`only the first row for each ${listText(distinctOn, t)}`, `每个 ${listText(distinctOn, t)} 只取第一行`)
      : distinctClause && t('without repeats', '去掉重复'),
    sorted && t(`sorted by ${sorted}`, `按 ${sorted} 排序`),
    limitOffset && t(`skipping the first ${word(limitOffset)}`, `跳过前 ${word(limitOffset)} 行`),
    constantOf(limitCount) === undefined && limitCount && 'A_Const' in limitCount
      ? false
      : limitCount && t(`only the first ${word(limitCount)}${ties}`, `只取前 ${word(limitCount)} 行${ties}`),
  ];
  return { text: parts.filter(Boolean).join(t(', ', '，')), outputs };
}

interface Head {
  /** Given the words of the groups, which need not be said twice. */
  head(groups: readonly string[]): string;
  outputs: Output[];
}

function readSetOperation(reader: FromReader, { op, all, larg = {}, rarg = {} }: SelectStmt, scope: Scope): Head {
  const { t } = reader;
  const [left, right] = [readSelect(reader, larg, scope), readSelect(reader, rarg, scope)];
  const link =
    op === 'SETOP_UNION'
      ? t('together with', '加上')
      : op === 'SETOP_EXCEPT'
        ? t('except', '除去')
        : t('that are also in', '且同时属于');
  return {
    outputs: left.outputs,
    head: () => `(${left.text}) ${link} (${right.text})${all ? '' : t(', without repeats', '，去掉重复')}`,
  };
}

function readRows(
  reader: FromReader,
  { fromClause = [], targetList = [] }: SelectStmt,
  scope: Scope,
  isExistence: boolean,
): Head {
  const { t } = reader;
  const from = fromClause
    .map((node) => readFrom(reader, node, scope))
    .join(t(', each row paired with every row of ', ' 的每一行搭配 '));
  const targets = targetList.map((target): { text: string; outputs: Output[] } => {
    const { name, val: node } = 'ResTarget' in target ? target.ResTarget : {};
    const reference = referenceOf(node);
    if (reference?.column === '*') {
      const origins = scope.origins.filter(({ alias }) => alias === (reference.qualifier ?? alias));
      const of = origins.length < scope.origins.length ? (origins[0]?.label ?? '') : '';
      const outputs = origins.flatMap(({ columns }) => [...columns].map(([name, text]) => ({ name, text })));
      return { text: of ? t(`all columns of ${of}`, `${of} 的所有列`) : t('all columns', '所有列'), outputs };
    }
    const text = isExistence ? '' : reader.expression(node, scope);
    const own = name ?? reference?.column ?? (node && 'FuncCall' in node ? lastName(node.FuncCall.funcname) : '');
    return { text, outputs: [{ name: own, text, node }] };
  });

  const head = (groups: readonly string[]): string => {
    if (isExistence) return t(`row of ${from}`, `${from} 中的行`);
    const shown = targets.map(({ text }) => text).filter((text) => !groups.includes(text) && (text !== '1' || !from));
    const isIntricate = shown.some((text) => /[,，]| and /.test(text));
    const what =
      (isIntricate ? shown.join(t('; ', '；')) : listText(shown, t)) || t('one row for each group', '每组一行');
    return from ? t(`${what} in ${from}`, `从 ${from} 中取 ${what}`) : what;
  };
  return { head, outputs: targets.flatMap(({ outputs }) => outputs) };
}
