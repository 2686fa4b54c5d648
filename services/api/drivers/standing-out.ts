// Finds the groups that moved otherwise than the rest, by more than chance would. Floats will do: no figure comes from here.

/** The chance of naming a group when there is none to name, over all the tests together. */
const FALSE_ALARMS = 0.01;
const MAX_PER_COLUMN = 5;
/** With fewer other groups, their spread says little. */
const ENOUGH_GROUPS = 8;
/** The median of a squared standard normal variable. */
const MEDIAN_SQUARE = 0.455;

/** One group's figure in the two periods, scaled so that those of several groups can be added, and their variances. */
export interface Reading {
  group: number;
  before: number;
  after: number;
  variances: [number, number];
  /** Turns a surprise in this figure into its effect on the whole. */
  effect: number;
}

export interface Finding {
  group: number;
  /** How much of the change it is to blame for, beyond moving as the rest did. */
  excess: number;
}

const sumOf = (readings: readonly Reading[], of: (reading: Reading) => number): number =>
  readings.reduce((sum, one) => sum + of(one), 0);

function growthOf(readings: readonly Reading[]): number {
  const growth = sumOf(readings, ({ after }) => after) / sumOf(readings, ({ before }) => before);
  return Number.isFinite(growth) && growth >= 0 ? growth : 1;
}

/** Holds each against all the others. `z` is its surprise in standard errors. */
function surprises(readings: readonly Reading[]): { reading: Reading; excess: number; z: number }[] {
  const [before, after] = [sumOf(readings, (one) => one.before), sumOf(readings, (one) => one.after)];
  const [early, late] = [
    sumOf(readings, ({ variances }) => variances[0]),
    sumOf(readings, ({ variances }) => variances[1]),
  ];
  // The second is right if the group's rows fall in either period as the others' do, and keeps small groups modest.
  const noise = (growth: number, first: number, second: number): number =>
    Math.max(second + growth ** 2 * first, growth * (first + second));
  return readings.map((reading) => {
    const [first, second] = reading.variances;
    const rest = { ...reading, before: before - reading.before, after: after - reading.after };
    const growth = growthOf([rest]);
    const share = Math.abs(rest.before) > 1e-9 * Math.abs(before) ? reading.before / rest.before : 0;
    const variance = noise(growth, first, second) + share ** 2 * noise(growth, early - first, late - second);
    const excess = reading.after - growth * reading.before;
    return {
      reading,
      excess,
      z:
        Math.abs(excess) / Math.sqrt(variance + (1e-4 * (Math.abs(reading.before) + Math.abs(reading.after))) ** 2) ||
        0,
    };
  });
}

/** Student's t as the normal score that is as rare, by Wallace's approximation. */
const asNormal = (t: number, freedom: number): number =>
  Math.sqrt(freedom * Math.log1p(t ** 2 / freedom)) * ((8 * freedom + 1) / (8 * freedom + 3));

/** A ledger with the same lines each month is quieter than chance would be. How little the other groups strayed shows that. */
function rarityAmong(z: number, columns: readonly number[][]): number {
  const squares = columns
    .flat()
    .map((other) => other ** 2)
    .sort((a, b) => a - b);
  const freedom = columns.reduce((sum, { length }) => sum + length - Number(length > 2), 0);
  if (freedom === 0) return 0;
  // A median passes over other groups that stand out too, and is worth fewer values.
  return squares.length >= ENOUGH_GROUPS
    ? asNormal(z / Math.sqrt((squares[squares.length >> 1] ?? 0) / MEDIAN_SQUARE + 1e-14), 0.37 * freedom)
    : asNormal(z / Math.sqrt(squares.reduce((a, b) => a + b) / squares.length + 1e-14), freedom);
}
/** `columns` holds one way of reading each column's groups. A finding's effect must be `least` or more. */
export function standingOut(columns: readonly Reading[][], tests: number, least: number): Finding[][] {
  const odds = 2 * Math.log(tests / FALSE_ALARMS);
  const threshold = Math.sqrt(odds - Math.log(odds) - 0.45);
  const scores = (readings: readonly Reading[]): number[] =>
    // Two groups are one comparison.
    readings.length < 2
      ? []
      : surprises(readings)
          .map(({ z }) => z)
          .slice(readings.length === 2 ? 1 : 0);
  const all = columns.map(scores);

  return columns.map((readings, place) => {
    const elsewhere = all.toSpliced(place, 1);
    let [rest, named] = [readings, [] as Reading[]];
    while (rest.length > 1 && named.length < MAX_PER_COLUMN) {
      const [best] = surprises(rest)
        .filter(({ reading, excess }) => Math.abs(excess * reading.effect) >= least)
        .sort((a, b) => b.z - a.z);
      const without = rest.filter((one) => one !== best?.reading);
      const own = scores(without);
      if (!best || Math.max(best.z, rarityAmong(best.z, [own]), rarityAmong(best.z, [own, ...elsewhere])) < threshold)
        break;
      [rest, named] = [without, [...named, best.reading]];
    }
    // Of two camps, the one that stood still is the yardstick.
    const moved = (some: readonly Reading[]): number =>
      Math.abs(sumOf(some, ({ after, before }) => after - before)) /
      sumOf(some, ({ after, before }) => Math.abs(after) + Math.abs(before));
    if (named.length > 0 && rest.length <= 2 && moved(named) < moved(rest) / (rest.length === 1 ? 1 : 3))
      [rest, named] = [named, rest];
    return named.map(({ group, before, after, effect }) => ({
      group,
      excess: effect * (after - growthOf(rest) * before),
    }));
  });
}
