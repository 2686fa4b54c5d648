import Big from 'big.js';
import { ExactSum } from '../../../shared/values/exact-sum.ts';
import { detach } from '../../../shared/values/text.ts';

export interface Average {
  /** False if there are too many values to tell apart. */
  add(value: string): boolean;
  /** Null if there were no values. */
  result(): string | null;
}

const MEAN_PLACES = 6;
const MAX_MODE_VALUES = 500_000;

export function mean(): Average {
  const sum = new ExactSum();
  let count = 0;
  return {
    add(value) {
      sum.add(value, 1);
      return ++count > 0;
    },
    result: () => (count === 0 ? null : sum.total().div(count).round(MEAN_PLACES).toFixed()),
  };
}

/** Floats only order the values. One of up to 15 digits prints back exactly, and longer ones keep their text. */
export function median(): Average {
  const floats: number[] = [];
  const long = new Map<number, string[]>();
  return {
    add(value) {
      const float = Number(value);
      if (value.length > 15 && !long.get(float)?.push(detach(value))) long.set(float, [detach(value)]);
      return floats.push(float) > 0;
    },
    result() {
      if (floats.length === 0) return null;
      const sorted = Float64Array.from(floats).sort();
      const exactAt = (rank: number): Big => {
        const float = sorted[rank] as number;
        const first = sorted.indexOf(float);
        const texts = long.get(float) ?? [];
        const short = new Array<string>(texts.length === 0 ? 0 : sorted.lastIndexOf(float) - first + 1 - texts.length);
        const tied = [...texts, ...short.fill(String(float))].map((text) => new Big(text)).sort((a, b) => a.cmp(b));
        return tied[rank - first] ?? new Big(float);
      };
      const middle = (sorted.length - 1) / 2;
      return exactAt(Math.floor(middle))
        .plus(exactAt(Math.ceil(middle)))
        .times('0.5')
        .toFixed();
    },
  };
}

/** Of values that are equally common, the one that comes first in the table. */
export function mode(): Average {
  const counts = new Map<string, number>();
  return {
    add(value) {
      const count = counts.get(value);
      return counts.set(count ? value : detach(value), (count ?? 0) + 1).size <= MAX_MODE_VALUES;
    },
    result: () =>
      [...counts].reduce<[string | null, number]>((best, next) => (next[1] > best[1] ? next : best), [null, 0])[0],
  };
}
