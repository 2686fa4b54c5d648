import type { Caveat } from '../../../../shared/contracts/caveats.ts';
import type { Problem, Profile } from '../../../../shared/contracts/profile.ts';
import { isNumeric } from '../../../../shared/contracts/tables.ts';
import { say } from '../../../../shared/contracts/words/say.ts';
import type { Queryable } from '../../../../shared/db/pool.ts';
import { whyOutOfDate } from '../../../../shared/derived/warnings.ts';
import { listed } from '../../../../shared/sql/catalog.ts';
import type { QueryShape } from '../../../../shared/sql/query-shape.ts';
import { loadProfile } from '../../../../shared/tables/stored-profile.ts';
import type { TableRecord } from '../../../../shared/tables/table-record.ts';
import type { RanQuery } from '../../sql/run-query.ts';

const MAX_LINES_FOR_A_TABLE = 2;

/** Of the tables that a query read, by name. */
export async function profilesOf(db: Queryable, { shape, tables }: RanQuery): Promise<Map<string, Profile>> {
  const profiles = new Map<string, Profile>();
  for (const table of tables) if (shape.tables.has(table.name)) profiles.set(table.name, await loadProfile(db, table));
  return profiles;
}

/** What is wrong with the tables and columns that a query used, the worst first. */
export function dataCaveats({ shape, tables }: RanQuery, profiles: ReadonlyMap<string, Profile>): Caveat[] {
  return tables.flatMap((table) => {
    const profile = profiles.get(table.name);
    const all = profile ? tableCaveats(table, profile, shape) : [];
    if (all.length <= MAX_LINES_FOR_A_TABLE + 1) return all;
    const rest = all.slice(MAX_LINES_FOR_A_TABLE);
    const columns = [...new Set(rest.flatMap(({ column }) => column ?? []))];
    const merged = say('caveat.more', { table: table.name, count: rest.length, ...listed(columns) });
    return [...all.slice(0, MAX_LINES_FOR_A_TABLE), { kind: 'dirty', tableId: table.id, ...merged } as const];
  });
}

function tableCaveats({ id: tableId, name }: TableRecord, profile: Profile, used: QueryShape): Caveat[] {
  if (profile.stale) return [{ kind: 'stale', tableId, ...say('caveat.stale', { table: name }) }];
  const isUsed = (column: string): boolean => used.columns.has(column) || used.columns.has('*');

  const notNumbers = profile.columns.flatMap(({ name: column, apparentType, reading, nullMarkers }): Caveat[] => {
    const count = reading && isNumeric(apparentType) && isUsed(column) ? nullMarkers.count + reading.invalid.count : 0;
    const said = used.summed.has(column)
      ? say('caveat.leftOutOfSum', { count, column, table: name })
      : say('problem.invalid', { count, column, family: 'number' });
    return count > 0 ? [{ kind: 'dirty', tableId, column, ...said }] : [];
  });
  const isTold = ({ column, kind }: Problem): boolean =>
    kind !== 'mixedUnits' && notNumbers.some((caveat) => caveat.column === column);
  const others = profile.problems
    // Untidy spellings split a group in two, so they matter where the column is named, but not under a star.
    .filter(
      ({ kind, column, severity }) =>
        column === null || (severity === 'low' ? kind !== 'mostlyEmpty' && used.columns.has(column) : isUsed(column)),
    )
    .filter((problem) => !isTold(problem))
    .map(({ column, message, key, params }): Caveat => {
      const problem = { message, key, params };
      return {
        kind: 'dirty',
        tableId,
        ...(column ? { column, ...problem } : say('caveat.inTable', { table: name, problem })),
      };
    });
  return [...others.filter(({ column }) => !column), ...notNumbers, ...others.filter(({ column }) => column)];
}

/** What went into the derived tables that a query read. */
export function derivedCaveats({ shape, tables }: RanQuery): Caveat[] {
  return tables.flatMap(({ id: tableId, name, derived }): Caveat[] =>
    derived && shape.tables.has(name)
      ? [
          ...derived.flaws.map((flaw) => ({ kind: 'repeated' as const, tableId, ...flaw })),
          ...derived.notes.map((note) => ({ kind: 'dropped' as const, tableId, ...note })),
        ]
      : [],
  );
}

/** These get no id, since accepting one would hide it every month after. */
export function outOfDate({ shape, tables }: RanQuery): Caveat[] {
  return tables
    .flatMap((table) => (shape.tables.has(table.name) ? whyOutOfDate(table) : []))
    .map((said) => ({ kind: 'stale', ...said }));
}
