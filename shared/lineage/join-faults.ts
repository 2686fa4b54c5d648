import type { Caveat } from '../contracts/caveats.ts';
import { say } from '../contracts/words/say.ts';
import type { TableCounts } from './table-counts.ts';
import type { Origin, Rows, Take, Trace } from './trace.ts';

/** What is wrong with one sum, count or average. */
export interface Fault {
  take: Take;
  caveat: Caveat;
}

export function follow({ rules }: Trace, start: Iterable<number>): Set<number> {
  const known = new Set(start);
  for (let size = -1; size < known.size; ) {
    size = known.size;
    for (const { given, gives } of rules) if (given.every((id) => known.has(id))) for (const id of gives) known.add(id);
  }
  return known;
}

export const knownColumns = (trace: Trace, rows: Rows, known: ReadonlySet<number>): string[] =>
  (trace.stored.get(rows) ?? []).filter(({ id }) => known.has(id)).map(({ column }) => column);

/** All that these values settle, by the query's own rules and by the columns that are unique. */
export async function settledBy(trace: Trace, counts: TableCounts, start: readonly number[]): Promise<Set<number>> {
  let known = follow(trace, start);
  for (let size = -1; size < known.size; ) {
    size = known.size;
    for (const rows of trace.stored.keys()) {
      const columns = known.has(rows.id) ? null : knownColumns(trace, rows, known);
      if (columns && (await counts.isUnique(rows.table ?? '', columns))) known = follow(trace, [...known, rows.id]);
    }
  }
  return known;
}

/** A row is taken once if, within a group, it settles the row of everything that it is joined to. */
export async function joinFaults(trace: Trace, counts: TableCounts): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const take of trace.takes) {
    if (take.among.length < 2) continue;
    const owners = take.value.owners.length > 0 ? take.value.owners : take.among;
    const tried = [];
    for (const owner of owners) {
      const known = await settledBy(trace, counts, [owner.id, ...take.fixed]);
      tried.push({ owner, known, loose: take.among.filter(({ id }) => !known.has(id)) });
    }
    const [best] = tried.sort((a, b) => a.loose.length - b.loose.length);
    if (!best) continue;
    const caveats =
      best.loose.length > 0
        ? [await repeated(trace, counts, take, best)]
        : await dropped(trace, counts, take, best.owner);
    faults.push(...caveats.map((caveat) => ({ take, caveat })));
  }
  return faults;
}

async function repeated(
  trace: Trace,
  counts: TableCounts,
  { summary, value }: Take,
  { owner, known, loose }: { owner: Rows; known: Set<number>; loose: Rows[] },
): Promise<Caveat> {
  const cause = loose.find((rows) => knownColumns(trace, rows, known).length > 0) ?? loose.find(({ table }) => table);
  const keys = cause ? knownColumns(trace, cause, known) : [];
  const isSure = keys.length > 0 && (await counts.isUnique(cause?.table ?? '', keys)) === false;
  const origin = value.origins.find(({ rows }) => rows === owner) ?? value.origins[0];
  const table = owner.table ?? origin?.table ?? null;
  const said = say('caveat.repeated', {
    summary,
    column: origin?.column ?? null,
    table,
    other: cause?.table ?? null,
    isSure,
  });
  return { kind: 'repeated', ...said };
}

/** A look-up that finds nothing loses its row. Where the query asks for only some of what is looked up, that is meant. */
async function dropped(trace: Trace, counts: TableCounts, { among }: Take, owner: Rows): Promise<Caveat[]> {
  const asked = new Set(trace.conditions.flatMap(({ term }) => term.reads.map(({ rows }) => rows)));
  const reached = new Set([owner]);
  const caveats: Caveat[] = [];
  for (const rows of reached) {
    for (const match of trace.matches.filter(({ isOuter }) => !isOuter)) {
      const ends = match.ends.map(([a, b]): [Origin, Origin] => (a.rows === rows ? [a, b] : [b, a]));
      const [near, far] = ends[0] ?? [];
      if (near?.rows !== rows || !far || reached.has(far.rows) || !among.includes(far.rows) || asked.has(far.rows))
        continue;
      reached.add(far.rows);
      const count = await counts.unmatched(ends);
      if (count)
        caveats.push({
          kind: 'dropped',
          ...say('caveat.dropped', { count, table: near.table, other: far.table, column: near.column }),
        });
    }
  }
  return caveats;
}
