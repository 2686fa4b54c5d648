import type { JoinExpr, Node, SelectStmt } from 'libpg-query';
import type { NamedTable } from '../../../../shared/contracts/plan-text.ts';
import { headerOf, listText, tableText } from '../../../../shared/contracts/plan-text.ts';
import type { Column } from '../../../../shared/contracts/tables.ts';
import { isDate } from '../../../../shared/plans/resolve-condition.ts';
import { selectIn } from '../../../../shared/sql/nodes.ts';
import { namesOf } from '../../../../shared/sql/query-shape.ts';
import type { Origin, Reader, Scope } from './reader.ts';

export interface FromReader extends Reader {
  tables: readonly (NamedTable & { columns: readonly Column[] })[];
  /** Keeps a sentence for after the main one, which it would otherwise bury. */
  aside(sentence: string): void;
  /** Words a subquery as a step of its own. */
  step(select: SelectStmt, scope: Scope, names: string[]): Omit<Origin, 'alias'>;
}

/** Adds what an item of FROM brings to `scope`, and returns the words for it. */
export function readFrom(reader: FromReader, node: Node | undefined, scope: Scope): string {
  if (node && 'JoinExpr' in node && !node.JoinExpr.alias) return readJoin(reader, node.JoinExpr, scope);
  const origin = node && originIn(reader, node, scope);
  if (!origin) return reader.unworded(node);
  // A table that is there twice needs two names.
  const isTwin = scope.origins.some(({ label }) => label === origin.label);
  const label = isTwin ? `${origin.label} (${origin.alias})` : origin.label;
  scope.origins.push({ ...origin, label });
  return label;
}

function originIn(reader: FromReader, node: Node, scope: Scope): Origin | undefined {
  if ('RangeSubselect' in node) {
    const { subquery, alias, lateral } = node.RangeSubselect;
    const select = selectIn(subquery);
    const seen = lateral ? scope : { ...scope, origins: [] };
    return select && { ...reader.step(select, seen, namesOf(alias?.colnames)), alias: alias?.aliasname ?? '' };
  }
  if (!('RangeVar' in node) || node.RangeVar.alias?.colnames) return undefined;
  const { relname: name = '', alias: { aliasname: alias = name } = {} } = node.RangeVar;
  const step = scope.steps.get(name);
  if (step) return { ...step, alias };
  const columns = reader.tables.find((table) => table.name === name)?.columns as readonly Column[] | undefined;
  return (
    columns && {
      alias,
      label: tableText(name),
      columns: new Map(columns.map((column) => [column.name, headerOf(column)])),
      dates: new Set(columns.filter(isDate).map((column) => column.name)),
    }
  );
}

function readJoin(
  reader: FromReader,
  { jointype, isNatural, larg, rarg, usingClause, quals }: JoinExpr,
  scope: Scope,
): string {
  const { t } = reader;
  const [left, right] = [readFrom(reader, larg, scope), readFrom(reader, rarg, scope)];
  const isChain = larg && 'JoinExpr' in larg;
  const shared = namesOf(usingClause).map((name) => scope.origins.at(-1)?.columns.get(name) ?? name);
  if (!isNatural && shared.length === 0 && !quals)
    return t(`${left}, each row paired with every row of ${right}`, `${left} 与 ${right} 的所有行两两组合`);

  const on = isNatural
    ? t('on their columns of the same name', '按同名的列')
    : quals
      ? t(`where ${reader.expression(quals, scope)}`, `按 ${reader.expression(quals, scope)}`)
      : t(`by ${listText(shared, t)}`, `按 ${listText(shared, t)}`);
  const unmatched =
    jointype === 'JOIN_INNER'
      ? t('rows with no match are left out', '没有对应的行不计入')
      : jointype === 'JOIN_LEFT'
        ? t(`rows with no match in ${right} are kept`, `在 ${right} 中没有对应的行也保留`)
        : jointype === 'JOIN_RIGHT'
          ? t(`only ${right} keeps its rows that have no match`, `只有 ${right} 中没有对应的行会保留`)
          : t('rows with no match are kept on both sides', '两边没有对应的行都保留');
  reader.aside(t(`the table ${right} is matched ${on}, and ${unmatched}`, `${right} ${on} 关联，${unmatched}`));
  return isChain ? t(`${left} and ${right}`, `${left}、${right}`) : t(`${left} with ${right}`, `${left} 关联 ${right}`);
}
