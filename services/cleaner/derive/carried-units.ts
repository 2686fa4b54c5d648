// What a derived table's rows no longer show of how its inputs' amounts were written and measured.

import type { DerivedReport, RowUnits } from '../../../shared/contracts/derived.ts';
import type { ColumnProfile, TableProfile } from '../../../shared/contracts/profile.ts';
import { isNumeric } from '../../../shared/contracts/tables.ts';
import type { Said } from '../../../shared/contracts/words/say.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Compiled } from '../../../shared/derived/sides.ts';
import { hasTwoReadings, markOf } from '../../../shared/derived/stacked-marks.ts';
import type { Placed } from '../../../shared/lineage/stored-faults.ts';
import { placeOf, rowUnitsOf } from '../../../shared/lineage/stored-faults.ts';
import { currenciesIn, currencyColumns, isOpenAmount } from '../../../shared/tables/currency-columns.ts';
import type { TableRecord } from '../../../shared/tables/table-record.ts';
import type { StoredColumn } from '../../../shared/tables/version.ts';

export interface Inputs {
  inputs: readonly TableRecord[];
  profiles: ReadonlyMap<string, TableProfile>;
}
type SavedUnits = NonNullable<DerivedReport['rowUnits']>;

function parentsOf({ madeFrom = [], copies }: StoredColumn, inputs: readonly TableRecord[]): Placed[] {
  return inputs.flatMap((table) =>
    table.version.columns
      .filter(({ id }) =>
        copies
          ? copies.endsWith(` ${table.id} ${id}`)
          : madeFrom.some((parent) => typeof parent !== 'number' && parent[0] === table.id && parent[1] === id),
      )
      .map((column) => ({ table, column })),
  );
}

const profileOf = ({ table, column }: Placed, { profiles }: Inputs): ColumnProfile | undefined =>
  profiles.get(table.name)?.columns.find(({ name }) => name === column.name);

/** Finds the column of the result that still says which unit a row is in. */
export function savedUnits(
  table: string,
  { units, by = '' }: RowUnits,
  columns: readonly StoredColumn[],
  inputs: readonly TableRecord[],
): SavedUnits[string] {
  const source = placeOf({ table, column: by }, inputs)?.column;
  const kept = columns.find(
    (one) => one.type === source?.type && parentsOf(one, inputs).some(({ column }) => column === source),
  );
  return { units, byId: kept?.id };
}

/** Of a lookup, a comparison or a stack, whose columns are copies. */
export function copiedUnits(columns: readonly StoredColumn[], { summed = [] }: Compiled, known: Inputs): SavedUnits {
  const saved: SavedUnits = {};
  for (const column of columns.filter(({ type }) => isNumeric(type))) {
    for (const parent of column === columns[summed[2] ?? -1] ? [] : parentsOf(column, known.inputs)) {
      const { name } = parent.table;
      const by = currencyColumns(known.profiles.get(name)).find(({ distinct }) => distinct > 1);
      const own = by && isOpenAmount(parent.column.name) ? { units: currenciesIn(by), by: by.name } : undefined;
      const mix = rowUnitsOf(parent) ?? own;
      if (mix) saved[column.id] = savedUnits(name, mix, columns, known.inputs);
    }
  }
  const [left, right, difference] = summed.map((place) => columns[place]?.id ?? 0);
  const either = saved[left ?? 0] ?? saved[right ?? 0];
  return difference && either ? { ...saved, [difference]: either } : saved;
}

/** A file's own evidence for its decimal mark does not come along, and the points of typed numbers are false evidence. */
function otherMark(own: ColumnProfile | undefined, parents: readonly Placed[], known: Inputs): Said | undefined {
  if (!own?.reading || !isNumeric(own.apparentType) || own.reading.ambiguous.count > 0) return undefined;
  const mark = own.reading.decimalMark;
  const misread = parents.find((parent) => {
    const { reading, apparentType = 'text', topValues = [] } = profileOf(parent, known) ?? {};
    if (!reading || !mark || !isNumeric(apparentType)) return false;
    if (reading.ambiguous.count > 0) return mark === '.';
    return (reading.decimalMark ?? mark) !== mark && topValues.some(({ value }) => hasTwoReadings(value));
  });
  return misread && say('derived.otherMark', { table: misread.table.name, column: misread.column.name });
}

/** A stack has respelled the numbers of its other tables. */
function openMark(own: ColumnProfile | undefined, parents: readonly Placed[], known: Inputs): Said | undefined {
  const open =
    own && isNumeric(own.apparentType) && parents.find((parent) => markOf(profileOf(parent, known)) === 'open');
  return open ? say('derived.otherMark', { table: open.table.name, column: open.column.name }) : undefined;
}

/** 10% was stored as 0.1, and another table has a bare 10. */
function otherScale(parents: readonly Placed[], known: Inputs): Said | undefined {
  const shares = parents.find(({ column }) => column.wasPercent);
  const wholes = parents.find((parent) => {
    const { range, type = 'text' } = profileOf(parent, known) ?? {};
    return !parent.column.wasPercent && isNumeric(type) && Number(range?.max) > 1;
  });
  return (
    shares &&
    wholes &&
    say('derived.otherScale', { column: shares.column.name, table: shares.table.name, other: wholes.table.name })
  );
}

/** By column id, why its numbers may be out by a hundred or a thousand. */
export function misreadings(
  columns: readonly StoredColumn[],
  profile: TableProfile,
  compiled: Compiled,
  known: Inputs,
): Record<string, Said> {
  const isStack = compiled.columns && !compiled.summed;
  return Object.fromEntries(
    columns.flatMap((column, place) => {
      const parents = parentsOf(column, known.inputs);
      const own = profile.columns[place];
      const said = isStack
        ? (openMark(own, parents, known) ?? otherScale(parents, known))
        : otherMark(own, parents, known);
      return said ? [[column.id, said]] : [];
    }),
  );
}
