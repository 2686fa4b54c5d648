/**
 * Learns which convention, a decimal mark or a day order, a column is written in.
 * Each value rules out those that cannot read it: 13/04/2025 rules out month first.
 */
export class ConventionSurvey<Convention> {
  private readonly conventions: readonly Convention[];
  private possible: number;

  constructor(conventions: readonly Convention[]) {
    this.conventions = conventions;
    this.possible = (1 << conventions.length) - 1;
  }

  /** `readings` holds the value under each convention, in order. One that none can read says nothing. */
  add(readings: readonly (string | null)[]): void {
    let readable = 0;
    for (let index = 0; index < readings.length; index++) {
      if (readings[index] !== null) readable |= 1 << index;
    }
    if (readable !== 0) this.possible &= readable;
  }

  /** Undefined while several remain, unless `likely` is among them, and when the values contradict each other. */
  settled(likely?: Convention): Convention | undefined {
    const remaining = this.conventions.filter((_, index) => this.possible & (1 << index));
    return remaining.length === 1 ? remaining[0] : remaining.find((convention) => convention === likely);
  }
}

export function isReadable(readings: readonly (string | null)[]): boolean {
  return readings.some((value) => value !== null);
}

/** The value that every convention able to read a text agrees on; null if none can, or two differ. */
export function unambiguous(readings: readonly (string | null)[]): string | null {
  let agreed: string | null = null;
  for (const value of readings) {
    if (value !== null && agreed !== null && value !== agreed) return null;
    agreed ??= value;
  }
  return agreed;
}
