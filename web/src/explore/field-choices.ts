import { homeOf, PlanText, planTitle, tablesOf, tidied } from '../../../shared/contracts/plan-text.ts';
import type { Measure, Plan, PlanField } from '../../../shared/contracts/plans.ts';
import type { Source } from '../../../shared/contracts/sources.ts';
import type { Column, Table } from '../../../shared/contracts/tables.ts';
import { IS_CHINESE, t } from '../language/language.ts';

export interface FieldChoice {
  table: Table;
  column: Column;
  field: PlanField;
  label: string;
}

export const fieldKey = ({ table, column, via }: PlanField): string => JSON.stringify([table, column, via]);

export const isDateColumn = ({ type }: Column): boolean => type === 'date' || type === 'timestamp';

export const textFor = (source: Source, measures: readonly Measure[] = []): PlanText =>
  new PlanText(source.tables, t, homeOf(measures, source.metrics));

/** The columns that these measures can be grouped or filtered by, those of the nearest tables first. */
export function fieldChoices(source: Source, measures: readonly Measure[]): FieldChoice[] {
  const { relationships, tables, metrics } = source;
  const reached = new Set(measures.flatMap((measure) => tablesOf(measure, metrics)));
  for (const name of reached) {
    for (const { from, to } of relationships) {
      if (from.table === name || to.table === name) reached.add(from.table).add(to.table);
    }
  }
  const text = textFor(source, measures);
  return [...reached]
    .flatMap((name) => tables.find((table) => table.name === name) ?? [])
    .flatMap((table) => {
      // A flight has an airport at either end.
      const into = relationships.filter(({ from, to }) => to.table === table.name && from.table !== table.name);
      const twins = into.filter((one) => into.some((other) => other !== one && other.from.table === one.from.table));
      const ways =
        twins.length > 0 && homeOf(measures, metrics) !== table.name
          ? twins.map(({ from }) => from.column)
          : [undefined];
      return ways.flatMap((via) =>
        table.columns.map((column) => {
          const field = { table: table.name, column: column.name, via };
          return { table, column, field, label: text.field(field) };
        }),
      );
    });
}

export function titleOf(source: Source, plan: Plan): string {
  const title = planTitle(
    plan,
    source,
    t,
    source.tables.length === 1 || homeOf(plan.measures, source.metrics) !== undefined,
  );
  return IS_CHINESE ? tidied(title) : title;
}
