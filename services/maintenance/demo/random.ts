/** Integer arithmetic only, so that every machine draws the same demo. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed;
  }

  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number {
    this.state = (this.state * 48271) % 2147483647;
    return Math.floor((this.state * limit) / 2147483647);
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  /** `weightOf` gives whole numbers. */
  weighted<Item>(items: readonly Item[], weightOf: (item: Item) => number): Item {
    let remaining = this.below(items.reduce((total, item) => total + weightOf(item), 0));
    return items.find((item) => {
      remaining -= weightOf(item);
      return remaining < 0;
    }) as Item;
  }

  /** One of the keys, each as likely as its value. */
  share(shares: Record<string, number>): string {
    return this.weighted(Object.entries(shares), ([, weight]) => weight)[0];
  }
}
