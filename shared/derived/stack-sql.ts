import pg from 'pg';
import type { TableProfile } from '../contracts/profile.ts';
import { isNumeric } from '../contracts/tables.ts';
import { say } from '../contracts/words/say.ts';
import { claimName } from '../tables/names.ts';
import { clashing, labelOf, unitOf } from '../tables/stated-units.ts';
import type { TableRecord } from '../tables/table-record.ts';
import { SQL_TYPES, type StoredColumn } from '../tables/version.ts';
import { FAMILY_BY_TYPE, isWideType } from '../values/families.ts';
import { type Compiled, carried } from './sides.ts';
import { markOf, respelledSql } from './stacked-marks.ts';

const MAX_NOTES = 5;

/** By table name. */
export type Profiles = ReadonlyMap<string, TableProfile>;

interface Stacked {
  column: StoredColumn;
  /** Those that clash. */
  units: string[];
  /** SQL for its cell in each table. */
  cells: string[];
}

function stackedColumn(name: string, tables: readonly TableRecord[], profiles: Profiles): Stacked {
  const owns = tables.map(({ version }) => version.columns.find((column) => column.name === name));
  const alike = owns.filter((own) => own !== undefined);
  const first = alike.find(({ type }) => isWideType(type)) ?? (alike[0] as StoredColumn);
  const stated = owns.map((own, place) =>
    own && (own.unit || isNumeric(own.type)) ? unitOf(own, tables[place]?.description) : {},
  );
  const units = clashing(stated);
  const isOneKind = units.length === 0 && new Set(alike.map(({ type }) => FAMILY_BY_TYPE[type])).size === 1;
  const type = isOneKind ? first.type : 'text';

  const marks = tables.map((table) => markOf(profiles.get(table.name)?.columns.find((column) => column.name === name)));
  const isRespelled = type === 'text' && (marks.includes(',') || marks.includes('open'));
  const cells = owns.map((own, place) => {
    const [mark, label] = [marks[place], units.length > 0 && labelOf(stated[place] ?? {})];
    const typed = own?.type === type ? name : `${own ? name : 'NULL'}::${SQL_TYPES[type]}`;
    const cell =
      isRespelled && mark && mark !== 'open' ? respelledSql(typed, mark, marks.includes('.') ? '.' : ',') : typed;
    const labelled = label ? `${cell} || ${pg.escapeLiteral(` ${label}`)}` : cell;
    return labelled === name ? name : `${labelled} AS ${name}`;
  });
  const column: StoredColumn = {
    ...first,
    type,
    unit: isOneKind ? first.unit : undefined,
    header: units.length > 0 ? name : first.header,
    mixedUnits: alike.find(({ mixedUnits }) => mixedUnits)?.mixedUnits,
    hasOpenMarks: marks.includes('open') || alike.some(({ hasOpenMarks }) => hasOpenMarks) || undefined,
  };
  return { column, units, cells };
}

/** Columns go by their names. One whose types or units differ becomes text, so that nothing is added up that should not be. */
export function stackSql(listed: readonly TableRecord[], profiles: Profiles): Compiled {
  const tables = [...new Set(listed)];
  const names = [...new Set(tables.flatMap(({ version }) => version.columns.map(({ name }) => name)))];
  const stacked = names.map((name) => stackedColumn(name, tables, profiles));
  const origin = claimName('from table', 'from_table', new Set(names));
  const selects = tables.map(
    ({ name }, place) =>
      `SELECT ${stacked.map(({ cells }) => cells[place]).join(', ')}, '${name}' AS ${origin} FROM ${name}`,
  );
  const lacking = tables.flatMap(({ name: table, version }) =>
    names.flatMap((name) =>
      version.columns.some((column) => column.name === name) ? [] : say('derived.stacked', { table, column: name }),
    ),
  );
  const unlike = stacked.flatMap(({ column, units }) =>
    units.length > 0 ? say('derived.stackedUnits', { column: column.name, units }) : [],
  );
  return {
    sql: selects.join('\nUNION ALL '),
    columns: [...stacked.map(({ column }) => carried(column)), { isOrigin: true }],
    notes: () => [...unlike, ...lacking].slice(0, MAX_NOTES),
  };
}
