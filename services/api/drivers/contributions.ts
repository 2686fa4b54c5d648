// Splits a change among the groups of one column, in exact decimals.

import Big from 'big.js';
import type { Contribution } from '../../../shared/contracts/drivers.ts';
import type { Cell } from '../../../shared/contracts/tables.ts';
import type { Tally } from './tallies.ts';

/** A group in the first period and in the second. Only a quotient has a `bottom`. */
export interface Compared {
  value: Cell;
  top: [Tally, Tally];
  bottom?: [Tally, Tally];
}

/** Of a quotient's figures. */
export const PLACES = 12;
const ZERO = new Big(0);

export const totalOf = (amounts: readonly Big[]): Big => amounts.reduce((sum, amount) => sum.plus(amount), ZERO);

/**
 * They add up to `change`. For a quotient, a group's mix is its gain in weight, times how far its figure is from the whole's.
 * Its rate is the change in that figure, times its weight. Each is taken at the mean of the two periods.
 */
export function contributionsOf(groups: readonly Compared[], change: Big): Contribution[] {
  if (!groups[0]?.bottom)
    return groups.map(({ top: [{ sum: before }, { sum: after }] }) => ({
      before: before.toFixed(),
      after: after.toFixed(),
      change: after.minus(before).toFixed(),
    }));

  const inEach = <Figure>(of: (period: 0 | 1) => Figure): [Figure, Figure] => [of(0), of(1)];
  const bottomOf = ({ bottom }: Compared, period: 0 | 1): Big => bottom?.[period].sum ?? ZERO;
  const bottoms = inEach((period) => totalOf(groups.map((group) => bottomOf(group, period))));
  const middle = totalOf(
    inEach((period) => totalOf(groups.map(({ top }) => top[period].sum)).div(bottoms[period])),
  ).div(2);
  const parts = groups.map((group) => {
    const [before, after] = inEach((period) =>
      bottomOf(group, period).eq(0) ? null : group.top[period].sum.div(bottomOf(group, period)),
    );
    const [weight, later] = inEach((period) => bottomOf(group, period).div(bottoms[period]));
    const [held, holds] = inEach((period) => group.top[period].sum.div(bottoms[period]));
    const gain = later.minus(weight);
    const mix = gain
      .times(
        (before ?? after ?? middle)
          .plus(after ?? before ?? middle)
          .div(2)
          .minus(middle),
      )
      .round(PLACES);
    return { before, after, mix, change: holds.minus(held).minus(middle.times(gain)).round(PLACES) };
  });
  // What rounding leaves over goes to the largest.
  const largest = parts.reduce((a, b) => (b.change.abs().gt(a.change.abs()) ? b : a));
  largest.change = largest.change.plus(change.minus(totalOf(parts.map((part) => part.change))));
  return parts.map(({ before, after, mix, change }) => ({
    ...{ before: before?.round(PLACES).toFixed() ?? null, after: after?.round(PLACES).toFixed() ?? null },
    ...{ change: change.toFixed(), mix: mix.toFixed(), rate: change.minus(mix).toFixed() },
  }));
}
