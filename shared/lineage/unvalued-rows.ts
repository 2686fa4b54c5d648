// Quantity times price is empty where the price is, and a sum passes over that row without a word.
import type { Caveat } from '../contracts/caveats.ts';
import { say } from '../contracts/words/say.ts';
import type { Checked } from './checked.ts';
import type { Fault } from './join-faults.ts';
import type { Match, Origin, Trace } from './trace.ts';

/** How many rows have the rest of what a value needs, and lack this. `table` is whose rows they are. */
async function lacking(
  need: Origin,
  others: readonly Origin[],
  { matches }: Trace,
  { counts, profiles }: Checked,
): Promise<{ table: string; count?: number } | undefined> {
  const profile = profiles.get(need.table);
  const hasEmptyCells = profile?.stale || profile?.columns.some(({ name, nulls }) => name === need.column && nulls > 0);
  const isLookedUp = ([near, far]: [Origin, Origin]): boolean =>
    far.rows === need.rows && others.some(({ rows }) => rows === near.rows);
  const turned = matches.flatMap(({ ends, isOuter }): Match | [] =>
    isOuter ? [] : { isOuter, ends: ends.map(([a, b]) => [b, a]) },
  );
  const lookup = [...matches, ...turned].find(({ ends }) => ends.some(isLookedUp));
  const near = lookup?.ends[0]?.[0];
  if (
    lookup &&
    near &&
    (await counts.isUnique(
      need.table,
      lookup.ends.map(([, far]) => far.column),
    ))
  ) {
    if (!lookup.isOuter && !hasEmptyCells) return undefined;
    const count = await counts.unmatched(lookup.ends, need.column);
    // What an inner join loses has its own caveat.
    const lost = lookup.isOuter ? 0 : await counts.unmatched(lookup.ends);
    return { table: near.table, count: count && count - (lost ?? 0) };
  }
  const beside = others.filter(({ rows }) => rows === need.rows).map(({ column }) => column);
  return hasEmptyCells ? { table: need.table, count: await counts.empty(need.table, need.column, beside) } : undefined;
}

export async function unvaluedRows(trace: Trace, checked: Checked): Promise<Fault[]> {
  const asked = trace.conditions.flatMap(({ term }) => term.reads);
  const faults: Fault[] = [];
  for (const take of trace.takes) {
    const { needs, isScaled } = take.value;
    if (take.summary === 'count' || !isScaled || needs.length < 2) continue;
    for (const need of needs.filter((one) => !asked.includes(one))) {
      const others = needs.filter((other) => other !== need);
      const { table, count } = (await lacking(need, others, trace, checked)) ?? {};
      if (!table || !count) continue;
      const caveat: Caveat = { kind: 'dropped', ...say('caveat.unvalued', { count, table, column: need.column }) };
      faults.push({ take, caveat });
    }
  }
  return faults;
}
