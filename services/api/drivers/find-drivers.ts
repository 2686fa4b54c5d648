import Big from 'big.js';
import type { Compared } from './contributions.ts';
import { totalOf } from './contributions.ts';
import type { Finding, Reading } from './standing-out.ts';
import { standingOut } from './standing-out.ts';
import type { Tally } from './tallies.ts';

/** A smaller part of the change, or of the figure, is not worth naming. */
const [OF_CHANGE, OF_FIGURE] = [0.1, 0.002];
/** A mean of fewer rows has no spread to be judged by. */
const FEW_ROWS = 5;
const [LONE_SIZE, LONE_TIMES] = [0.2, 5];

type Pair = [Tally, Tally];
type Read = (group: Compared) => Omit<Reading, 'group'> | null;

const amounts = ([first, second]: Pair, effect: number): Omit<Reading, 'group'> => ({
  before: first.sum.toNumber(),
  after: second.sum.toNumber(),
  variances: [first.clumping * first.squares, second.clumping * second.squares],
  effect,
});
export const countOf = ({ rows, clumping }: Tally): Tally => ({ rows, clumping, sum: new Big(rows), squares: rows });
const countsOf = (pair: Pair): Pair => [countOf(pair[0]), countOf(pair[1])];

/** A group's own quotient. It is a mean if its bottom counts the rows of its top. `weight` is its part of the whole. */
function quotients(top: Pair, bottom: Pair, weight: number): Omit<Reading, 'group'> | null {
  const [[a, b], [m, n]] = [top, bottom].map((pair) => pair.map(({ sum }) => sum.toNumber())) as [
    [number, number],
    [number, number],
  ];
  if (m <= 0 || n <= 0) return null;
  const [rate, squares, rows] = [(a + b) / (m + n), top[0].squares + top[1].squares, top[0].rows + top[1].rows];
  const isMean = Math.min(m, n) >= FEW_ROWS && rows <= m + n && bottom[0].squares + bottom[1].squares === m + n;
  const spread =
    (isMean ? Math.max(0, squares - rate * (a + b)) : squares + rate ** 2 * (bottom[0].squares + bottom[1].squares)) /
    (m + n);
  const scale = (2 * m * n) / (m + n);
  return {
    before: (scale * a) / m,
    after: (scale * b) / n,
    variances: [(top[0].clumping * scale ** 2 * spread) / m, (top[1].clumping * scale ** 2 * spread) / n],
    effect: weight / scale,
  };
}

/** A sum can move by its number of rows or by their size, and each shows best alone. A quotient moves by rate or by mix. */
function waysToRead(groups: readonly Compared[], middle: number): Read[] {
  if (!groups[0]?.bottom) {
    const mean = ({ top: [a, b] }: Compared): number => a.sum.plus(b.sum).toNumber() / (a.rows + b.rows) || 0;
    return [
      ({ top }) => amounts(top, 1),
      (group) => amounts(countsOf(group.top), mean(group)),
      ({ top }) => (Math.min(top[0].rows, top[1].rows) < FEW_ROWS ? null : quotients(top, countsOf(top), top[1].rows)),
    ];
  }
  const both = (pair: Pair | undefined): number => pair?.[0].sum.plus(pair[1].sum).toNumber() ?? 0;
  const [all, later] = [
    groups.reduce((sum, { bottom }) => sum + both(bottom), 0),
    totalOf(groups.flatMap(({ bottom }) => bottom?.[1].sum ?? [])).toNumber(),
  ];
  return [
    ({ top, bottom = top }) => quotients(top, bottom, both(bottom) / all),
    ({ top, bottom = top }) => amounts(bottom, (both(top) / both(bottom) - middle) / later || 0),
  ];
}

/** In a ledger of too few lines to judge by chance: the one that moved far, while the others kept their lines and hardly moved. */
function loneMover(groups: readonly Compared[]): Finding[] {
  const moves = groups.map(({ top: [first, second] }, group) => {
    const [before, after] = [first, second].map(({ sum }) => sum.toNumber()) as [number, number];
    const size = Math.abs(after - before) / Math.max(Math.abs(before), Math.abs(after)) || 0;
    return { group, excess: after - before, size, isSteady: first.rows === second.rows };
  });
  const [most, ...others] = moves.sort((a, b) => Math.abs(b.excess) - Math.abs(a.excess));
  if (!most || groups[0]?.bottom || most.size < LONE_SIZE) return [];
  const isAlone = others.every(({ isSteady, size }) => isSteady && LONE_TIMES * size <= most.size);
  return isAlone && LONE_TIMES * others.reduce((sum, { excess }) => sum + Math.abs(excess), 0) <= Math.abs(most.excess)
    ? [most]
    : [];
}

/** By column, then by group: how telling each one is that stands out. A small group that does as much as a large one tells more. */
export function findDrivers(columns: readonly Compared[][], before: number, after: number): Map<number, number>[] {
  const ways = columns.map((groups) => waysToRead(groups, (before + after) / 2));
  const tests = columns.flat().length * (ways[0]?.length ?? 0);
  const least = Math.max(OF_CHANGE * Math.abs(after - before), OF_FIGURE * Math.abs(before));
  const found = columns.map(() => new Map<number, number>());
  for (const way of ways[0]?.keys() ?? []) {
    const readings = columns.map((groups, place) =>
      groups.flatMap((compared, group): Reading | [] => {
        const reading = ways[place]?.[way]?.(compared);
        return reading ? { ...reading, group } : [];
      }),
    );
    for (const [place, findings] of standingOut(readings, tests, least).entries()) {
      const rows = (columns[place] ?? []).map(({ top, bottom = top }) => bottom[0].rows + bottom[1].rows);
      for (const { group, excess } of way === 0 && findings.length === 0 ? loneMover(columns[place] ?? []) : findings) {
        const share = (rows[group] ?? 0) / rows.reduce((a, b) => a + b);
        found[place]?.set(group, found[place].get(group) ?? Math.abs(excess) / Math.sqrt(share));
      }
    }
  }
  return found;
}
