// SQL that runs, and does not do what it seems to say. A plan's compiler makes none of these slips.
import type { A_Expr } from 'libpg-query';
import type { Caveat } from '../contracts/caveats.ts';
import type { ColumnProfile } from '../contracts/profile.ts';
import type { QueryResult } from '../contracts/queries.ts';
import { isNumeric } from '../contracts/tables.ts';
import { type Keyed, say } from '../contracts/words/say.ts';
import { type Column, columnOf, type ParsedQuery } from '../sql/column-of.ts';
import { constantOf, itemsOf, lastName } from '../sql/nodes.ts';
import { referenceOf } from '../sql/query-shape.ts';
import type { Checked } from './checked.ts';
import { isLedByEmpty } from './empty-first.ts';
import { cutsUnder } from './limited-rows.ts';
import type { TracedQuery } from './trace-query.ts';
import { wholeDivisions } from './whole-divisions.ts';

const IS_DAY = /^\d{4}-\d\d-\d\d$/;

type Profiles = Checked['profiles'];

const profileOf = (profiles: Profiles, { table, column }: Column): ColumnProfile | undefined =>
  profiles.get(table)?.columns.find(({ name }) => name === column);

function endsAtMidnight(query: ParsedQuery, { kind, name, lexpr, rexpr }: A_Expr): Keyed[] {
  const [left, sign] = [columnOf(query, referenceOf(lexpr)), lastName(name)];
  const end = constantOf(
    kind === 'AEXPR_BETWEEN' ? itemsOf(rexpr)[1] : sign === '<=' || sign === '=' ? rexpr : undefined,
  );
  const isNextStart = sign !== '=' && end?.endsWith('-01');
  return left?.type === 'timestamp' && end && IS_DAY.test(end) && !isNextStart
    ? [say('caveat.midnight', { column: left.column, day: end })]
    : [];
}

function emptyOperands(query: ParsedQuery, profiles: Profiles, operation: A_Expr): Keyed[] {
  const [left, right] = [operation.lexpr, operation.rexpr].map((side) => columnOf(query, referenceOf(side)));
  const isAddedUp = /^[+-]$/.test(lastName(operation.name)) && left && query.shape.summed.has(left.column);
  if (!isAddedUp || !right || !isNumeric(left.type)) return [];
  return [left, right].flatMap((side) => {
    const [{ column }, count] = [side, profileOf(profiles, side)?.nulls ?? 0];
    const isRuledOut = new RegExp(`${column}"? IS NOT NULL`, 'i').test(query.sql);
    return count > 0 && !isRuledOut ? say('caveat.emptyOperand', { column, count }) : [];
  });
}

/** As text, $99 is more than $100. */
function textOrders(query: ParsedQuery, profiles: Profiles): Keyed[] {
  const compared = query.shape.operations
    .filter(({ name }) => /^(?:[<>]=?|(?:NOT )?BETWEEN)$/.test(lastName(name)))
    .flatMap(({ lexpr, rexpr }) => [referenceOf(lexpr), referenceOf(rexpr)]);
  const ranked = query.shape.ranked.filter(({ qualifier, column }) => qualifier || !query.shape.targets.has(column));
  return [...compared, ...ranked].flatMap((reference) => {
    const found = columnOf(query, reference);
    const holdsNumbers = found?.type === 'text' && isNumeric(profileOf(profiles, found)?.apparentType ?? 'text');
    return holdsNumbers ? say('caveat.textOrder', { column: found.column }) : [];
  });
}

/** `result` spares a second run of the query, where the caller has it. */
export async function sqlSlips(
  query: ParsedQuery,
  traced: TracedQuery | null,
  checked: Checked,
  result?: QueryResult,
): Promise<Caveat[]> {
  if (checked.isPlan) return [];
  const { profiles } = checked;
  const cuts = traced ? await cutsUnder(traced.outputs, traced.trace, checked) : [];
  const slips = [
    ...(wholeDivisions(query).length > 0 ? [say('caveat.wholeDivision')] : []),
    ...(/\b(?:sum|avg)\s*\(\s*DISTINCT\b/i.test(query.sql) ? [say('caveat.distinctSum')] : []),
    ...query.shape.operations.flatMap((one) => [...endsAtMidnight(query, one), ...emptyOperands(query, profiles, one)]),
    ...textOrders(query, profiles),
    ...(cuts.some(({ isOrdered }) => !isOrdered) ? [say('caveat.anyRows')] : []),
    ...((await isLedByEmpty(query, traced, checked, result)) ? [say('caveat.emptyFirst')] : []),
  ];
  return [...new Map(slips.map((said) => [said.message, said])).values()].map((said) => ({ kind: 'slip', ...said }));
}
