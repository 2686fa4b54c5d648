import type { Condition, Origin, Term } from '../../../../shared/lineage/trace.ts';
import type { TracedQuery } from '../../../../shared/lineage/trace-query.ts';
import { isDate } from '../../../../shared/plans/resolve-condition.ts';
import { grainInName } from './cell-periods.ts';
import { daysUnder } from './days-under.ts';
import type { ColumnMeaning, Known, Meaning, RowScope, ValueFilter } from './meaning.ts';
import { meaningOfData, meaningOfNames, namesAt, storedColumn } from './meaning.ts';

export function meaningOfSql(traced: TracedQuery | null, known: Known): Meaning {
  const { result } = known;
  if (!traced || traced.outputs.length !== result.columns.length) return meaningOfNames(result, true);
  const { outputs, trace } = traced;
  const isOfTime = ({ reads }: Term): boolean =>
    reads.some(
      (place) => isDate(storedColumn(known, place) ?? { type: 'text' }) || grainInName(place.column) !== undefined,
    );
  const scopeOf = (conditions: readonly Condition[]): RowScope => {
    const timed = conditions.filter(({ term, values }) => isOfTime(term) && values.length > 0);
    const filters = conditions
      .filter((one) => !timed.includes(one))
      .map(
        ({ term, test, values }): ValueFilter => ({
          names: namesAt(known, term.reads),
          values: values.map((value) => value.replace(/^%|%$/g, '')),
          test: test === 'like' ? 'in' : test === 'in' || test === 'notIn' ? test : 'other',
          ...(test === 'like' &&
            term.bare && { like: { table: term.bare.table, column: term.bare.column, pattern: values[0] ?? '' } }),
        }),
      );
    return { ...daysUnder(timed, known), filters };
  };

  const columns = outputs.map((term): ColumnMeaning => {
    const { summary, factor, form, grain, origins, counted = [] } = term;
    const isCount = summary?.startsWith('count');
    const units = new Set(origins.flatMap((place) => storedColumn(known, place)?.unit ?? []));

    return {
      summary,
      factor,
      form,
      grain,
      isGroup: term.isGroup ?? false,
      names: [...namesAt(known, origins), ...counted],
      source: [summary, ...origins.map(({ table, column }) => `${table}.${column}`), ...counted].join(' '),
      unit: units.size === 1 && !isCount ? [...units][0] : undefined,
      scope: scopeOf(ownConditions(term)),
      sideScopes: inRuns(term.sideConditions).map(scopeOf),
    };
  });
  const used = [...outputs, ...trace.conditions.map(({ term }) => term)].filter(isOfTime).flatMap(({ reads }) => reads);
  const data = meaningOfData(known, used);
  return {
    ...data,
    columns,
    names: [
      ...data.names,
      ...namesAt(
        known,
        trace.conditions.flatMap(({ term }) => (term.summary ? term.reads : [])),
      ),
    ],
    isPartial: traced.isPartial || result.truncated,
    order: traced.order,
    constants: trace.conditions.flatMap(({ values }) => values.flatMap((value) => value.match(/^[\d.]+(?=$| )/) ?? [])),
  };
}

/** Where a table is read twice, as for this year and last, the conditions on one reading are not the other's. */
function ownConditions({ conditions, reads }: Term): Condition[] {
  const isOfTwin = ({ rows, table }: Origin): boolean =>
    reads.some((own) => own.table === table) && !reads.some((own) => own.rows === rows);
  const hasOwn = ({ table, column }: Origin): boolean =>
    conditions.some(({ term }) =>
      term.reads.some((read) => read.table === table && read.column === column && !isOfTwin(read)),
    );
  return conditions.filter(({ term }) => !term.reads.some((read) => isOfTwin(read) && hasOwn(read)));
}

/** A lower bound and the upper one after it belong together. */
function inRuns(conditions: readonly Condition[]): Condition[][] {
  const runs: Condition[][] = [];
  for (const condition of conditions) {
    const last = runs.at(-1);
    if (condition.test.startsWith('<') && last?.at(-1)?.test.startsWith('>')) last.push(condition);
    else runs.push([condition]);
  }
  return runs;
}
