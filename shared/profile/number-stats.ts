import Big from 'big.js';
import type { ColumnProfile, NumberSummary } from '../contracts/profile.ts';
import { ExactSum } from '../values/exact-sum.ts';

const SAMPLE_SIZE = 2048;
const BINS = 20;

interface Weighted {
  value: number;
  weight: number;
}

/** The sum, mean and range are exact. The spread is exact for tallied values, and sampled for the rest. */
export class NumberStats {
  private readonly sum = new ExactSum();
  private count = 0;
  private min = { text: '', value: Number.POSITIVE_INFINITY };
  private max = { text: '', value: Number.NEGATIVE_INFINITY };
  private readonly tallied: Weighted[] = [];
  private readonly sample: number[] = [];
  private untallied = 0;
  private seed = 1;

  addTallied(text: string, times: number): void {
    const value = Number(text);
    this.add(text, value, times);
    this.tallied.push({ value, weight: times });
  }

  /** Reservoir sampling from a fixed seed, so that the same table gives the same profile. */
  addUntallied(text: string, value: number): void {
    this.add(text, value, 1);
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    const slot = this.untallied < SAMPLE_SIZE ? this.untallied : Math.floor((this.seed / 2 ** 32) * this.untallied);
    if (slot < SAMPLE_SIZE) this.sample[slot] = value;
    this.untallied++;
  }

  private add(text: string, value: number, times: number): void {
    this.sum.add(text, times, value);
    this.count += times;
    // Past 15 digits, different numbers may share one float.
    const isLong = text.length > 15;
    if (value < this.min.value || (isLong && value === this.min.value && Big(text).lt(this.min.text))) {
      this.min = { text, value };
    }
    if (value > this.max.value || (isLong && value === this.max.value && Big(text).gt(this.max.text))) {
      this.max = { text, value };
    }
  }

  finish(): Pick<ColumnProfile, 'range' | 'numbers'> {
    if (this.count === 0) return { range: null, numbers: null };
    const weight = this.untallied / this.sample.length;
    const values = [...this.tallied, ...this.sample.map((value) => ({ value, weight }))];
    values.sort((a, b) => a.value - b.value);
    const [lower = 0, median = 0, upper = 0] = [0.25, 0.5, 0.75].map((share) => this.quantile(values, share));
    const reach = 1.5 * (upper - lower);
    const outliers = values.filter(({ value }) => value < lower - reach || value > upper + reach);
    const sum = this.sum.total();
    return {
      range: { min: this.min.text, max: this.max.text },
      numbers: {
        sum: sum.toFixed(),
        mean: sum.div(this.count).round(8).toFixed(),
        quartiles: [lower, median, upper],
        histogram: this.histogram(values),
        outliers: Math.round(outliers.reduce((total, outlier) => total + outlier.weight, 0)),
      },
    };
  }

  /** Interpolated, as percentile_cont does. */
  private quantile(sorted: Weighted[], share: number): number {
    const position = (this.count - 1) * share;
    const valueAt = (rank: number): number => {
      let passed = 0;
      for (const { value, weight } of sorted) {
        passed += weight;
        if (passed > rank) return value;
      }
      return this.max.value;
    };
    const below = valueAt(Math.floor(position));
    return Number((below + (valueAt(Math.ceil(position)) - below) * (position % 1)).toPrecision(15));
  }

  private histogram(values: Weighted[]): NumberSummary['histogram'] {
    const bins = this.min.value === this.max.value ? 1 : BINS;
    const width = (this.max.value - this.min.value) / bins;
    const weights = new Array<number>(bins).fill(0);
    for (const { value, weight } of values) {
      const bin = width > 0 ? Math.min(bins - 1, Math.floor((value - this.min.value) / width)) : 0;
      weights[bin] = (weights[bin] ?? 0) + weight;
    }
    const edge = (bin: number): number => Number((this.min.value + bin * width).toPrecision(12));
    return weights.map((weight, bin) => ({ from: edge(bin), to: edge(bin + 1), count: Math.round(weight) }));
  }
}
