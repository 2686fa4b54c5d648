const REGISTERS = 2 ** 14;

/** HyperLogLog over hashes that the profile has anyway: 16 KB, with a standard error of 0.8%. */
export class DistinctEstimate {
  private readonly ranks = new Uint8Array(REGISTERS);

  add(low: number, high: number): void {
    const register = high & (REGISTERS - 1);
    const rank = Math.clz32(low) + 1;
    if (rank > (this.ranks[register] as number)) this.ranks[register] = rank;
  }

  count(): number {
    const unused = this.ranks.reduce((total, rank) => total + (rank === 0 ? 1 : 0), 0);
    const raw = (0.7213 * REGISTERS ** 2) / this.ranks.reduce((total, rank) => total + 2 ** -rank, 0);
    return Math.round(raw < 2.5 * REGISTERS && unused > 0 ? REGISTERS * Math.log(REGISTERS / unused) : raw);
  }
}
