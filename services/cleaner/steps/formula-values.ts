// VALUE sees one cell at a time, but how a cell is to be read shows only in its whole column.

import type { DecimalMark } from '../../../shared/contracts/recipes.ts';
import { amountReadings } from '../../../shared/values/amounts.ts';
import { isReadable } from '../../../shared/values/convention-survey.ts';
import { DECIMAL_MARKS } from '../../../shared/values/numbers.ts';
import { Evidence } from '../evidence.ts';
import type { Expression } from '../formula/parse.ts';
import { cellOf, type StepContext, type WorkColumn, type WorkRow } from '../work.ts';

type Named = Extract<Expression, { value: string }>;

/** The columns that a formula hands to VALUE as they are. */
export function valuedColumns(expression: Expression): Named[] {
  if (expression.kind !== 'call') return [];
  return expression.args.flatMap((arg) =>
    expression.name === 'VALUE' && arg.kind === 'column' ? arg : valuedColumns(arg),
  );
}

export interface ValuedCells {
  /** The one that the cells prove, if any of them depends on it. */
  decimalMark: DecimalMark | null;
  /** By column name, those that its cells are written with. */
  units: ReadonlyMap<string, string[]>;
  see(row: WorkRow): void;
}

export function surveyValued(context: StepContext, columns: readonly WorkColumn[]): ValuedCells {
  const texts = columns.filter(({ family }) => family === null);
  if (texts.length === 0) return { decimalMark: null, units: new Map(), see() {} };
  const evidence = context.remember('marks', new Evidence(DECIMAL_MARKS));
  const seen = texts.map((column, place) => ({
    column,
    name: column.name,
    units: context.remember(`units ${place}`, { units: new Set<string>() }).units,
  }));
  return {
    decimalMark: context.assume('mark', null, () => (evidence.disputed === null ? null : (evidence.proven ?? null))),
    units: context.assumeForNow(
      'units',
      new Map<string, string[]>(),
      () => new Map(seen.flatMap(({ name, units }) => (units.size > 0 ? [[name, [...units].sort()]] : []))),
    ),
    see(row) {
      for (const { column, units } of seen) {
        const text = cellOf(row, column)?.trim() ?? '';
        const { values, unit } = amountReadings(text);
        if (isReadable(values)) evidence.add(text, values);
        if (unit) units.add(unit);
      }
    },
  };
}
