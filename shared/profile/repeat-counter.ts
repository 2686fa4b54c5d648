/** Counts repeats among millions of hashes in eight bytes each, where a Set would take about forty. */
export class RepeatCounter {
  private hashes = new Float64Array(256);
  private length = 0;

  add(hash: number): void {
    if (this.length === this.hashes.length) {
      const grown = new Float64Array(Math.ceil(this.length * 1.5));
      grown.set(this.hashes);
      this.hashes = grown;
    }
    this.hashes[this.length++] = hash;
  }

  repeats(): number {
    const sorted = this.hashes.subarray(0, this.length).sort();
    let repeats = 0;
    for (let index = 1; index < sorted.length; index++) {
      if (sorted[index] === sorted[index - 1]) repeats++;
    }
    return repeats;
  }
}
