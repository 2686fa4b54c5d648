import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import type { Leaf, ResolvedPlan, Value } from '../../../shared/plans/resolve-plan.ts';
import type { SourceModel } from '../../../shared/plans/source-model.ts';
import { refusePlan } from '../../../shared/plans/source-model.ts';
import type { ApiContext } from '../context.ts';
import type { Compared } from './contributions.ts';
import { totalOf } from './contributions.ts';
import { countOf } from './find-drivers.ts';
import type { Tally } from './tallies.ts';
import { added, NO_ROWS, tallyGroups } from './tallies.ts';

type Signed = [sign: number, leaf: Leaf][];

function signedLeaves(value: Value, sign = 1): Signed {
  if (!('parts' in value))
    return ['sum', 'count', 'countDistinct'].includes(value.aggregate)
      ? [[sign, value]]
      : refusePlan(say('drivers.notAdding'));
  if (value.operation === 'divide') refusePlan(say('drivers.notAdding'));
  return [...signedLeaves(value.parts[0], sign), ...signedLeaves(value.parts[1], -sign)];
}

/** The sums that a measure is made of. An average's bottom is the number of its top's rows. */
export function fractionOf(value: Value): { top: Signed; bottom?: Signed | 'rows' } {
  if (!('parts' in value) && value.aggregate === 'average') return { top: [[1, value]], bottom: 'rows' };
  if (!('parts' in value) || value.operation === 'subtract') return { top: signedLeaves(value) };
  return { top: signedLeaves(value.parts[0]), bottom: signedLeaves(value.parts[1]) };
}

/** For each of the plan's columns, its groups under the plan's two measures. */
export async function compareGroups(
  api: ApiContext,
  source: SourceRecord,
  model: SourceModel,
  { outputs, groups }: ResolvedPlan,
): Promise<Compared[][]> {
  async function tally(leaves: Signed): Promise<Map<Cell, Tally>[]> {
    const sums = groups.map(() => new Map<Cell, Tally>());
    for (const [sign, leaf] of leaves) {
      for (const [place, tallies] of (await tallyGroups(api, source, model, leaf)).entries())
        for (const [group, one] of tallies)
          sums[place]?.set(group, added(sums[place].get(group) ?? NO_ROWS, one, sign));
    }
    return sums;
  }
  const [tops, bottoms] = [[] as Map<Cell, Tally>[][], [] as Map<Cell, Tally>[][]];
  for (const { value } of outputs) {
    const { top, bottom } = fractionOf(value);
    const tallies = await tally(top);
    tops.push(tallies);
    if (bottom === 'rows')
      bottoms.push(tallies.map((column) => new Map([...column].map(([group, one]) => [group, countOf(one)]))));
    else if (bottom) bottoms.push(await tally(bottom));
  }
  return groups.map((_, place) =>
    [...new Set([...tops, ...bottoms].flatMap((period) => [...(period[place]?.keys() ?? [])]))].sort().map((value) => {
      const pairIn = (periods: Map<Cell, Tally>[][]): [Tally, Tally] => [
        periods[0]?.[place]?.get(value) ?? NO_ROWS,
        periods[1]?.[place]?.get(value) ?? NO_ROWS,
      ];
      return { value, top: pairIn(tops), bottom: bottoms.length > 0 ? pairIn(bottoms) : undefined };
    }),
  );
}

/** Its groups must give the figures back, which those of a distinct count may not, and must not just be the periods by other names. */
export function isUsable(groups: readonly Compared[], figures: [string, string]): boolean {
  const addsUp = ([0, 1] as const).every((period) => {
    const top = totalOf(groups.map((group) => group.top[period].sum));
    const bottom = groups[0]?.bottom && totalOf(groups.flatMap((group) => group.bottom?.[period].sum ?? []));
    return bottom ? !bottom.eq(0) && top.div(bottom).minus(figures[period]).abs().lte(1e-8) : top.eq(figures[period]);
  });
  const rowsOf = (some: readonly Compared[]): number =>
    some.reduce((sum, { top }) => sum + top[0].rows + top[1].rows, 0);
  return (
    groups.length > 1 &&
    addsUp &&
    4 * rowsOf(groups.filter(({ top }) => top[0].rows > 0 && top[1].rows > 0)) >= rowsOf(groups)
  );
}
