import type { A_Expr, BoolExpr, Node, SubLink, TypeCast } from 'libpg-query';
import { comparisonText, listText } from '../../../../shared/contracts/plan-text.ts';
import type { Comparison } from '../../../../shared/contracts/plans.ts';
import { constantOf, itemsOf, lastName, selectIn } from '../../../../shared/sql/nodes.ts';
import type { Reference } from '../../../../shared/sql/query-shape.ts';
import { referenceOf } from '../../../../shared/sql/query-shape.ts';
import { readCall, readOperand } from './read-functions.ts';
import type { Reader, Scope } from './reader.ts';
import { originOfColumn } from './reader.ts';

export const COMPARISONS: Record<string, Comparison> = {
  '=': 'equals',
  '<>': 'notEquals',
  '<': 'lessThan',
  '>': 'greaterThan',
  '>=': 'atLeast',
  '<=': 'atMost',
};
const SIGNS: Record<string, string> = { '+': '+', '-': '−', '*': '×', '/': '÷' };

export function readExpression(reader: Reader, node: Node | undefined, scope: Scope): string {
  const { t } = reader;
  const word = (part: Node | undefined): string => reader.expression(part, scope);
  if (!node) return '';
  const reference = referenceOf(node);
  if (reference) return readColumn(reader, reference, scope) ?? reader.unworded(node);
  if ('A_Const' in node) return node.A_Const.isnull ? t('empty', '空') : constantOf(node) || '""';
  if ('TypeCast' in node) return readCast(reader, node.TypeCast, scope);
  if ('FuncCall' in node) return readCall(reader, node.FuncCall, scope);
  if ('A_Expr' in node) return readOperation(reader, node.A_Expr, scope) ?? reader.unworded(node);
  if ('BoolExpr' in node) return readLogic(reader, node.BoolExpr, scope);
  if ('SubLink' in node) return readSubLink(reader, node.SubLink, scope, false) ?? reader.unworded(node);
  if ('NullTest' in node) {
    const isEmpty = node.NullTest.nulltesttype === 'IS_NULL';
    return `${readOperand(reader, node.NullTest.arg, scope)} ${isEmpty ? t('is empty', '为空') : t('is not empty', '不为空')}`;
  }
  if ('CoalesceExpr' in node)
    return `(${(node.CoalesceExpr.args ?? []).map(word).join(t(', or if empty ', '，为空则取 '))})`;
  if ('MinMaxExpr' in node) {
    const list = listText((node.MinMaxExpr.args ?? []).map(word), t);
    return node.MinMaxExpr.op === 'IS_GREATEST'
      ? t(`the greater of ${list}`, `${list} 中较大者`)
      : t(`the lesser of ${list}`, `${list} 中较小者`);
  }
  if ('SQLValueFunction' in node)
    return node.SQLValueFunction.op === 'SVFOP_CURRENT_DATE' ? t('today', '今天') : t('the present time', '当前时间');
  if ('CaseExpr' in node) {
    const { arg, args = [], defresult } = node.CaseExpr;
    const cases = args.flatMap((one) => {
      if (!('CaseWhen' in one)) return [];
      const test = arg
        ? `${word(arg)} ${comparisonText('equals', false, t)} ${word(one.CaseWhen.expr)}`
        : word(one.CaseWhen.expr);
      return t(`${word(one.CaseWhen.result)} if ${test}`, `若 ${test} 则取 ${word(one.CaseWhen.result)}`);
    });
    return [...cases, t('otherwise ', '否则取 ') + (defresult ? word(defresult) : t('empty', '空'))].join(
      t('; ', '；'),
    );
  }
  return reader.unworded(node);
}

function readColumn({ t }: Reader, reference: Reference, scope: Scope): string | undefined {
  const found = originOfColumn(scope, reference);
  const header = found?.origin.columns.get(reference.column);
  if (!found || header === undefined) return undefined;
  const { label } = found.origin;
  if (found.scope !== scope) return t(`${header} of the ${label} row in hand`, `当前 ${label} 行的 ${header}`);
  const isShared = scope.origins.filter(({ columns }) => [...columns.values()].includes(header)).length > 1;
  return isShared && reference.qualifier ? t(`${header} of ${label}`, `${label} 的 ${header}`) : header;
}

function readCast(reader: Reader, { arg, typeName }: TypeCast, scope: Scope): string {
  const { t } = reader;
  const text = reader.expression(arg, scope);
  const type = lastName(typeName?.names);
  const places = constantOf(typeName?.typmods?.[1]);
  if (constantOf(arg) !== undefined) return text;
  if (/^int/.test(type)) return t(`${text}, as a whole number`, `${text}（取整）`);
  if (type === 'numeric' && typeName?.typmods)
    return t(`${text}, rounded to ${places ?? 0} places`, `${text}（保留 ${places ?? 0} 位小数）`);
  const isPeriod = arg && 'FuncCall' in arg && lastName(arg.FuncCall.funcname) === 'date_trunc';
  return type === 'date' && !isPeriod ? t(`day of ${text}`, `${text} 的日期`) : text;
}

function readLogic(reader: Reader, { boolop, args = [] }: BoolExpr, scope: Scope): string {
  const { t } = reader;
  const [first] = args;
  if (boolop === 'NOT_EXPR') {
    const negated = first && 'SubLink' in first ? readSubLink(reader, first.SubLink, scope, true) : null;
    return (
      negated ??
      t(`it is not so that (${reader.expression(first, scope)})`, `不满足（${reader.expression(first, scope)}）`)
    );
  }
  const parts = args.map((part) => {
    const text = reader.expression(part, scope);
    return 'BoolExpr' in part && part.BoolExpr.boolop !== 'NOT_EXPR' && part.BoolExpr.boolop !== boolop
      ? `(${text})`
      : text;
  });
  return parts.join(boolop === 'AND_EXPR' ? t(' and ', '，且 ') : t(' or ', '，或 '));
}

function readSubLink(
  reader: Reader,
  { subLinkType, subselect, testexpr, operName }: SubLink,
  scope: Scope,
  isNegated: boolean,
): string | null {
  const { t } = reader;
  const select = selectIn(subselect);
  if (!select) return null;
  if (subLinkType === 'EXISTS_SUBLINK') {
    const rows = reader.subquery(select, scope, true);
    return isNegated
      ? t(`there is no (${rows})`, `不存在（${rows}）`)
      : t(`there is some (${rows})`, `存在（${rows}）`);
  }
  if (subLinkType === 'EXPR_SUBLINK') return isNegated ? null : `(${reader.subquery(select, scope)})`;
  if (subLinkType !== 'ANY_SUBLINK' || (operName && lastName(operName) !== '=')) return null;
  const [subject, list] = [reader.expression(testexpr, scope), reader.subquery(select, scope)];
  return isNegated
    ? t(`${subject} is not among (${list})`, `${subject} 不在（${list}）之中`)
    : t(`${subject} is among (${list})`, `${subject} 在（${list}）之中`);
}

function readOperation(reader: Reader, operation: A_Expr, scope: Scope): string | null {
  const { t } = reader;
  const { kind, name, lexpr, rexpr } = operation;
  const sign = lastName(name);
  const word = (node: Node | undefined): string => readOperand(reader, node, scope);
  const isOperator = kind === 'AEXPR_OP';
  if (isOperator && !Object.hasOwn(COMPARISONS, sign) && !Object.hasOwn(SIGNS, sign) && sign !== '||') return null;
  const left = word(lexpr);

  if (isOperator && Object.hasOwn(COMPARISONS, sign)) {
    const isDate = [lexpr, rexpr].some((side) => {
      const reference = referenceOf(side);
      return reference && originOfColumn(scope, reference)?.origin.dates.has(reference.column);
    });
    return `${left} ${comparisonText(COMPARISONS[sign] as Comparison, isDate, t)} ${word(rexpr)}`;
  }
  if (isOperator) return `${left} ${SIGNS[sign] ?? t('followed by', '接上')} ${word(rexpr)}`.trim();
  if (kind === 'AEXPR_NULLIF') return t(`${left}, unless it is ${word(rexpr)}`, `${left}，等于 ${word(rexpr)} 时为空`);
  if (kind === 'AEXPR_DISTINCT')
    return t(`${left} is not ${word(rexpr)} (an empty one counts)`, `${left} 不等于 ${word(rexpr)}（含空值）`);
  if (kind === 'AEXPR_NOT_DISTINCT') return `${left} ${comparisonText('equals', false, t)} ${word(rexpr)}`;

  const items = itemsOf(rexpr).map(word);
  const [from, to] = items;
  if (kind === 'AEXPR_BETWEEN') return t(`${left} is from ${from} to ${to}`, `${left} 在 ${from} 至 ${to} 之间`);
  if (kind === 'AEXPR_NOT_BETWEEN')
    return t(`${left} is not from ${from} to ${to}`, `${left} 不在 ${from} 至 ${to} 之间`);
  const choices = listText(items, t, t(' or ', ' 或 '));
  if (kind === 'AEXPR_IN') return `${left} ${sign === '=' ? t('is', '是') : t('is not', '不是')} ${choices}`;

  const [, before, text, after] = /^(%?)([^%_\\]+)(%?)$/.exec(constantOf(rexpr) ?? '') ?? [];
  if ((kind !== 'AEXPR_LIKE' && kind !== 'AEXPR_ILIKE') || text === undefined) return null;
  const test =
    before && after
      ? t(`contains ${text}`, `包含 ${text}`)
      : after
        ? t(`starts with ${text}`, `以 ${text} 开头`)
        : before
          ? t(`ends with ${text}`, `以 ${text} 结尾`)
          : t(`is ${text}`, `等于 ${text}`);
  const whole = `${left} ${test}${kind === 'AEXPR_ILIKE' ? t(', in any case', '（不分大小写）') : ''}`;
  return sign.startsWith('!') ? t(`it is not so that (${whole})`, `不满足（${whole}）`) : whole;
}
