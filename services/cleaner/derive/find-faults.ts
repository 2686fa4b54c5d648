import { parse } from 'libpg-query';
import type { DerivedReport } from '../../../shared/contracts/derived.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { Said } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Transaction } from '../../../shared/db/pool.ts';
import { firstRow } from '../../../shared/db/pool.ts';
import type { Compiled } from '../../../shared/derived/sides.ts';
import type { Checked } from '../../../shared/lineage/checked.ts';
import type { Fault } from '../../../shared/lineage/join-faults.ts';
import { isFlaw, queryFaults, unitsIn } from '../../../shared/lineage/query-faults.ts';
import { repeatOf } from '../../../shared/lineage/stored-faults.ts';
import type { Take } from '../../../shared/lineage/trace.ts';
import { traceQuery } from '../../../shared/lineage/trace-query.ts';
import { queryCaveats, withCounts } from '../../../shared/lineage/whole-query.ts';
import type { Login, Target } from '../../../shared/sql/as-source.ts';
import { catalogOf } from '../../../shared/sql/catalog.ts';
import { guard } from '../../../shared/sql/guard.ts';
import type { QueryShape } from '../../../shared/sql/query-shape.ts';
import { asSubquery } from '../../../shared/sql/whole-result.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';
import { physicalColumn, physicalTable } from '../../../shared/tables/version.ts';
import type { WrittenRows } from '../../../shared/tables/write-rows.ts';
import { savedUnits } from './carried-units.ts';

type Faults = Pick<DerivedReport, 'flaws' | 'repeats' | 'rowUnits' | 'notes'>;

const saidOf = ({ caveat: { message, key, params } }: Pick<Fault, 'caveat'>): Said => ({ message, key, params });

/** Checks a saved query as an answer's is checked. This is done at each refresh, since one new row can make a join repeat. */
export async function findFaults(
  login: Login,
  source: Target,
  sql: string,
  columns: readonly StoredColumn[],
  known: Omit<Checked, 'counts'>,
): Promise<Faults> {
  const checked = withCounts(login, source, known);
  const slips = (await queryCaveats(sql, await guard(sql, catalogOf(known.tables)), checked))
    .filter(({ kind }) => kind === 'slip')
    .map((caveat) => saidOf({ caveat }));

  // The rows are added up later, by queries that cannot see the join. So each column is tried here as if it were.
  const summed = columns.filter(({ type }) => isNumeric(type));
  const totals = ['count(*)', ...summed.map(({ id }) => `sum(c${id})`)];
  const whole = `SELECT ${totals} FROM ${asSubquery(sql)} AS result(${columns.map(({ id }) => `c${id}`)})`;
  const statement = (await parse(whole)).stmts?.[0]?.stmt;
  const traced = statement && traceQuery(statement, catalogOf(known.tables));
  if (!traced)
    return { flaws: known.profiles.size > 1 ? [say('caveat.untraced'), ...slips] : slips, repeats: {}, notes: [] };

  const faults = await queryFaults(traced.trace, checked);
  const [count, ...sums] = traced.trace.takes.slice(-totals.length);
  const own = faults.filter(({ take }) => take !== count && !sums.includes(take));
  const repeatsIn = (wanted: Take | undefined): Said[] =>
    faults
      .filter(
        ({ take, caveat, mix }) =>
          take === wanted && !mix && (caveat.kind === 'repeated' || caveat.key === 'caveat.units'),
      )
      .map(saidOf);
  return {
    flaws: [...own.filter(({ caveat }) => isFlaw(caveat)).map(saidOf), ...slips],
    repeats: Object.fromEntries(summed.flatMap(({ id }, place) => repeatsIn(sums[place]).map((said) => [id, said]))),
    rowUnits: Object.fromEntries(
      faults.flatMap(({ take, mix }) => {
        const column = summed[sums.indexOf(take)];
        return column && mix ? [[column.id, savedUnits(mix.rows.table ?? '', mix, columns, known.tables)]] : [];
      }),
    ),
    notes: [...repeatsIn(count), ...faults.filter(({ caveat }) => caveat.kind === 'dropped').map(saidOf)],
  };
}

/** A lookup, a comparison or a stack repeats no row, but keeps those that its inputs have repeated. */
export function carriedRepeats(columns: readonly StoredColumn[], inputs: readonly TableRecord[]): Faults['repeats'] {
  return Object.fromEntries(
    inputs.flatMap((table) =>
      table.version.columns.flatMap((column) => {
        const said = repeatOf({ table, column });
        const own = columns.find(({ name }) => [column.name, `${table.name}_${column.name}`].includes(name));
        return said && own ? [[own.id, said]] : [];
      }),
    ),
  );
}

/** An order's shipping, looked up for each of its lines, is there several times. */
export async function broughtRepeats(
  tx: Transaction,
  { id, columns }: WrittenRows,
  { brought }: Compiled,
): Promise<Faults['repeats']> {
  const [match] = columns;
  const amounts = columns.filter(({ type }, place) => brought?.places.includes(place) && isNumeric(type));
  if (!brought || !match || amounts.length === 0) return {};
  const { keys, table, other } = brought;
  const cells = keys.map((place) => `lower(btrim(${physicalColumn(columns[place] as StoredColumn)}::text))`);
  // One more match than there are rows to match is bound to hold a repeat.
  const matched = `SELECT * FROM ${physicalTable(id)} WHERE ${physicalColumn(match)} = $1 LIMIT ${table.version.rowCount + 1}`;
  if (
    !(await firstRow(tx, `SELECT FROM (${matched}) AS matched GROUP BY ${cells} HAVING count(*) > 1 LIMIT 1`, [
      brought.match,
    ]))
  )
    return {};
  return Object.fromEntries(
    amounts.map(({ id, name: column }) => [
      id,
      say('caveat.repeated', { summary: 'sum', column, table: table.name, other, isSure: true }),
    ]),
  );
}

/** Of each of a query's columns that is an amount of one unit, or a sum or the like of it. */
export function unitsOf({ statement }: QueryShape, tables: readonly TableRecord[]): (string | undefined)[] {
  return (traceQuery(statement, catalogOf(tables))?.outputs ?? []).map((term) => {
    const [unit, another] = unitsIn(term, tables);
    return another ||
      term.form ||
      term.factor !== 1 ||
      !(term.bare || (term.summary && !term.summary.startsWith('count')))
      ? undefined
      : unit;
  });
}
