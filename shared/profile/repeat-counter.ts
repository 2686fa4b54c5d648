const CHUNK = 4096;
const BUCKET_BITS = 8;

/** Counts repeats among millions of 53-bit hashes in eight bytes each, where a Set would take about forty. */
export class RepeatCounter {
  private readonly chunks: Float64Array[] = [];
  private current = new Float64Array(CHUNK);
  private used = 0;

  add(hash: number): void {
    if (this.used === CHUNK) {
      this.chunks.push(this.current);
      this.current = new Float64Array(CHUNK);
      this.used = 0;
    }
    this.current[this.used++] = hash;
  }

  /** Groups the hashes by their low bits first, so that each group is counted within the processor's cache. */
  repeats(): number {
    const chunks = [...this.chunks, this.current.subarray(0, this.used)];
    const mask = (1 << BUCKET_BITS) - 1;
    const sizes = new Int32Array(mask + 1);
    for (const chunk of chunks) for (const hash of chunk) (sizes[hash & mask] as number)++;
    const buckets = Array.from(sizes, (size) => new Float64Array(size));
    for (const chunk of chunks) {
      for (const hash of chunk) (buckets[hash & mask] as Float64Array)[--(sizes[hash & mask] as number)] = hash;
    }
    return buckets.reduce((total, bucket) => total + repeatsIn(bucket), 0);
  }
}

function repeatsIn(bucket: Float64Array): number {
  const seen = new Float64Array(2 ** Math.ceil(Math.log2(2 * bucket.length + 1))).fill(-1);
  const mask = seen.length - 1;
  let repeats = 0;
  for (const hash of bucket) {
    let slot = (hash >>> BUCKET_BITS) & mask;
    while (seen[slot] !== -1 && seen[slot] !== hash) slot = (slot + 1) & mask;
    if (seen[slot] === hash) repeats++;
    seen[slot] = hash;
  }
  return repeats;
}
