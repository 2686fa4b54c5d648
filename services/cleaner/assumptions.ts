import { isDeepStrictEqual } from 'node:util';

/**
 * Some steps need to know the whole table before they touch its first row: a mean, a day order, a final type.
 * Each pass acts on what the one before it learned, and a pass that learns nothing new is the right one.
 * A step only learns from those before it, so this always ends.
 */
export class Assumptions {
  private readonly known: ReadonlyMap<string, unknown>;
  private readonly open = new Map<string, { assumed: unknown; learn: () => unknown }>();

  constructor(known: ReadonlyMap<string, unknown> = new Map()) {
    this.known = known;
  }

  /** `learn` is asked once every row has been seen. */
  assume<Value>(key: string, atFirst: Value, learn: () => Value): Value {
    const assumed = this.known.has(key) ? (this.known.get(key) as Value) : atFirst;
    this.open.set(key, { assumed, learn });
    return assumed;
  }

  /** Null if all held. */
  revised(): Assumptions | null {
    const learned = new Map([...this.open].map(([key, { learn }]) => [key, learn()]));
    const held = [...this.open].every(([key, { assumed }]) => isDeepStrictEqual(assumed, learned.get(key)));
    return held ? null : new Assumptions(learned);
  }
}
