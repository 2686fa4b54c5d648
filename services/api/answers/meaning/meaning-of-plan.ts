import { findMetric } from '../../../../shared/contracts/metrics.ts';
import { overlap } from '../../../../shared/contracts/periods.ts';
import type { ColumnHeading } from '../../../../shared/contracts/queries.ts';
import type { Field, Filter } from '../../../../shared/plans/resolve-condition.ts';
import { isDate } from '../../../../shared/plans/resolve-condition.ts';
import type { Leaf, Output, ResolvedPlan } from '../../../../shared/plans/resolve-plan.ts';
import { leavesOf } from '../../../../shared/plans/resolve-plan.ts';
import { sortingsOf } from '../../../../shared/plans/sortings.ts';
import type { ColumnMeaning, Known, Meaning, Place, RowScope } from './meaning.ts';
import { daysAllowed, meaningOfData, NO_SCOPE, namesAt } from './meaning.ts';

const SIGNS: Partial<Record<Filter['test'], string>> = {
  during: 'in',
  equals: 'in',
  atLeast: '>=',
  greaterThan: '>',
  atMost: '<=',
  lessThan: '<',
};
const FORMS = {
  shareOfTotal: 'share',
  changeFromPrevious: 'change',
  changeFromLastYear: 'change',
  runningTotal: 'running',
} as const;

function formOf({ measure: { show }, value }: Output): ColumnMeaning['form'] {
  if (show && show !== 'percent') return FORMS[show];
  if (!('parts' in value)) return undefined;
  return value.operation === 'divide' ? 'quotient' : show ? 'change' : 'difference';
}

const placeOf = ({ table, column }: Field): Place => ({ table, column: column.name });

function scopeOf(filters: readonly Filter[], known: Known): RowScope {
  const scope: RowScope = { days: null, hasOtherDates: false, filters: [] };
  for (const { field, test, values, minus } of filters.flatMap((one) => (one.test === 'some' && one.within) || one)) {
    const [first, last = first] = values.map((value) => value.slice(0, 10));
    if (isDate(field.column) && !minus && first && last) {
      const allowed = daysAllowed(SIGNS[test] ?? '', [first, last]);
      if (allowed) scope.days = overlap(scope.days ?? allowed, allowed) ?? allowed;
      else scope.hasOtherDates = true;
    } else {
      const kind = ['equals', 'oneOf', 'contains', 'startsWith'].includes(test)
        ? 'in'
        : test === 'notEquals'
          ? 'notIn'
          : 'other';
      const pattern = `${test === 'contains' ? '%' : ''}${values[0]?.replace(/[\\%_]/g, '\\$&')}%`;
      const like = test === 'contains' || test === 'startsWith' ? { ...placeOf(field), pattern } : undefined;
      scope.filters.push({ names: namesAt(known, [placeOf(field)]), values, test: kind, like });
    }
  }
  return scope;
}

export function meaningOfPlan(resolved: ResolvedPlan, headings: readonly ColumnHeading[], known: Known): Meaning {
  const { plan, groups, outputs, metrics } = resolved;
  const measures = outputs.map(({ measure, value }, place): ColumnMeaning => {
    const leaves = leavesOf(value);
    const [first] = leaves as [Leaf];
    const keyOf = ({ field, test, values }: Filter): string => JSON.stringify([placeOf(field), test, values]);
    const isShared = (one: Filter): boolean =>
      leaves.every(({ filters }) => filters.some((other) => keyOf(other) === keyOf(one)));
    const metric = measure.metric === undefined ? undefined : findMetric(metrics, measure.metric);
    const { style, unit } = headings[groups.length + place] ?? {};
    const sources = leaves.map(({ table, column, operand }) =>
      column ? namesAt(known, [{ table, column: column.name }, ...(operand ? [placeOf(operand.field)] : [])]) : [table],
    );
    return {
      names: metric ? [metric.name, ...metric.synonyms] : sources.flat(),
      source: [
        first.aggregate,
        ...leaves.map(({ table, column }) => (column ? `${table}.${column.name}` : table)),
      ].join(' '),
      isGroup: false,
      summary: 'parts' in value ? undefined : first.aggregate,
      form: formOf({ measure, value }),
      factor: style === 'points' ? 100 : 1,
      unit,
      scope: scopeOf(first.filters.filter(isShared), known),
      sideScopes:
        leaves.length > 1
          ? leaves.map(({ filters }) =>
              scopeOf(
                filters.filter((one) => !isShared(one)),
                known,
              ),
            )
          : [],
    };
  });
  const labels = groups.map(
    (group): ColumnMeaning => ({
      names: namesAt(known, [placeOf(group)]),
      source: `${group.table}.${group.column.name}`,
      isGroup: true,
      factor: 1,
      grain: group.grain,
      scope: NO_SCOPE,
      sideScopes: [],
    }),
  );
  const filters = outputs.flatMap(({ value }) => leavesOf(value)).flatMap((leaf) => leaf.filters);
  const dates = [...groups, ...filters.map(({ field }) => field)].filter(({ column }) => isDate(column));
  const [sorting] = sortingsOf(resolved);
  const isCut = plan.limit !== undefined && known.result.rows.length >= plan.limit;
  return {
    ...meaningOfData(known, dates.map(placeOf)),
    columns: [...labels, ...measures],
    isPartial: isCut || known.result.truncated || (plan.having ?? []).length > 0,
    order:
      sorting?.measure === undefined
        ? undefined
        : { column: groups.length + sorting.measure, isDescending: sorting.isDescending },
    constants: [
      ...filters.flatMap(({ values }) => values),
      ...(plan.having ?? []).flatMap(({ value }) => value ?? []),
    ].filter((value) => /^[\d.]+$/.test(value)),
  };
}
