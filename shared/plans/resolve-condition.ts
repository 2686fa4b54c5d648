import { isPseudonym } from '../contracts/masks.ts';
import { addDays, daysOf, periodFrom } from '../contracts/periods.ts';
import type { Grain, PlanCondition, PlanField } from '../contracts/plans.ts';
import { isOfRelatedRows } from '../contracts/plans.ts';
import type { Column } from '../contracts/tables.ts';
import { shorten } from '../contracts/text.ts';
import { say } from '../contracts/words/say.ts';
import type { Family } from '../values/families.ts';
import { FAMILY_BY_TYPE, typeOf } from '../values/families.ts';
import { readTypedValue } from '../values/typed-value.ts';
import type { JoinStep } from './join-paths.ts';
import { joinSteps, pathKey } from './join-paths.ts';
import type { SourceModel } from './source-model.ts';
import { columnIn, refusePlan, tableIn } from './source-model.ts';
/** A column, and the way to it from a measure's table. */
export interface Field {
  table: string;
  column: Column;
  path: JoinStep[];
}

/** `values` are as PostgreSQL prints them. `during` has its first and last day. */
export interface Filter {
  field: Field;
  test: PlanCondition['test'];
  values: string[];
  /** The test is of the difference from this column. */
  minus?: Column;
  /** For `some` and `none`, whose field is the related table's key. */
  within?: Filter[];
  /** It only spares the reading of rows that no figure needs. */
  isLoose?: true;
}

/** With its sign, separators and unit. A date or a code, such as 2025-03 or A100, sorts rightly as text. */
const IS_AMOUNT = /^[-(]?(?:\p{Sc}|[A-Z]{3} )? ?-?[\d.][\d.,' ]*(?:\p{Sc}|%|\p{L}{1,3})?\)?$/u;

export const isDate = ({ type }: Pick<Column, 'type'>): boolean => FAMILY_BY_TYPE[type] === 'date';

export function needs(column: Column, family: Family): void {
  if (column.isMasked) refusePlan(say('mask.onlyEqual', { column: column.name }));
  if (FAMILY_BY_TYPE[column.type] !== family)
    refusePlan(say('plan.wrongType', { column: column.name, type: column.type, needed: family }));
}

export function resolveFilter(
  condition: PlanCondition,
  home: string,
  fieldOf: (named: PlanField, isPeriod: boolean) => Field,
  model: SourceModel,
): Filter {
  const { table = home, test, minus, via, where } = condition;
  if (isOfRelatedRows(test)) {
    const path = joinSteps(model.relationships, home, tableIn(model, table).name, via);
    const within = (where ?? []).map((inner) => resolveFilter({ via, ...inner }, home, fieldOf, model));
    const [last, start] = [path.at(-1), pathKey(path.slice(0, 1))];
    if (!last || within.some(({ field }) => pathKey(field.path.slice(0, 1)) !== start))
      refusePlan(say('plan.relatedRows'));
    return { field: { table, column: columnIn(model, table, last.enters.column), path }, test, values: [], within };
  }
  if (where) refusePlan(say('plan.relatedRows'));
  const field = fieldOf(condition, test === 'during');
  if (!minus) return { field, test, values: resolveValues(field.column, condition, model.timeZone) };
  if (minus.table !== field.table) refusePlan(say('plan.operand'));
  const other = columnIn(model, minus.table, minus.column);
  for (const one of [field.column, other]) needs(one, isDate(other) ? 'date' : 'number');
  const values = resolveValues({ ...other, type: 'decimal' }, condition, model.timeZone);
  return { field, test, values, minus: other };
}

export function resolveValues(
  column: Column,
  { test, value, values }: Pick<PlanCondition, 'test' | 'value' | 'values'>,
  timeZone: string,
): string[] {
  if (test === 'empty' || test === 'notEmpty') return [];
  const given = test === 'oneOf' ? (values ?? []) : value === undefined ? [] : [value];
  const [first] = given;
  if (first === undefined || given.includes('')) refusePlan(say('plan.needsValue', { column: column.name }));
  if (column.isMasked && !(given.every(isPseudonym) && ['equals', 'notEquals', 'oneOf'].includes(test)))
    refusePlan(say('mask.onlyEqual', { column: column.name }));
  if (test === 'contains' || test === 'startsWith') return given;
  if (test === 'during') {
    needs(column, 'date');
    return daysOf(first) ?? refusePlan(say('plan.badPeriod', { value: shorten(first, 80) }));
  }
  const family = FAMILY_BY_TYPE[column.type];
  // As text, 9 is more than 10.
  if (!family && !['equals', 'notEquals', 'oneOf'].includes(test) && IS_AMOUNT.test(first)) needs(column, 'number');
  return given.map((text) => {
    const read = (isWide: boolean): string | null =>
      family && (family === 'date' || !isPseudonym(text))
        ? readTypedValue(text, typeOf(family, isWide), timeZone)
        : text;
    const type = family ? typeOf(family, family === 'number') : 'text';
    return (
      read(false) ??
      read(true) ??
      refusePlan(say('table.wrongValue', { column: column.name, type, value: shorten(text, 80) }))
    );
  });
}

const LONGEST_DAYS: Record<Grain, number> = { day: 1, week: 7, month: 31, quarter: 92, year: 366 };

/** In place of a condition on the period: bounds that let in the whole of every period that one is compared with. */
export function widened({ field, test, values: [first = '', last] }: Filter, grain: Grain, back: Grain): Filter[] {
  const hasStart = ['during', 'equals', 'atLeast', 'greaterThan'].includes(test);
  const start: Filter[] = hasStart
    ? [{ field, test: 'atLeast', values: [addDays(first, -LONGEST_DAYS[grain] - LONGEST_DAYS[back])], isLoose: true }]
    : [];
  return test === 'during' && last ? [...start, { field, test: 'atMost', values: [last], isLoose: true }] : start;
}

/** Whether a condition takes every period of this grain either whole or not at all. */
export function takesWholePeriods({ test, values: [first = '', last = ''] }: Filter, grain: Grain): boolean {
  if (test !== 'during' || grain === 'week') return false;
  return daysOf(periodFrom(first, grain))?.[0] === first && daysOf(periodFrom(last, grain))?.[1] === last;
}
