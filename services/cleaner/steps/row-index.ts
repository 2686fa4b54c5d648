import { hash } from 'node:crypto';

/** Three words of a digest and a row id. */
const ENTRY = 4;
const MAX_LOAD = 0.75;

function wordOf(bytes: string, at: number): number {
  return (
    ((bytes.charCodeAt(at) << 24) |
      (bytes.charCodeAt(at + 1) << 16) |
      (bytes.charCodeAt(at + 2) << 8) |
      bytes.charCodeAt(at + 3)) >>>
    0
  );
}

/**
 * Remembers a row id for each of millions of keys, in about 21 bytes apiece. Keys are told apart by 96 bits of
 * SHA-256, so the chance that two of five million different rows are taken for one is below 1 in 10^15.
 */
export class RowIndex {
  private entries: Uint32Array;
  private size = 0;

  constructor(expectedKeys: number) {
    this.entries = new Uint32Array(ENTRY * (Math.ceil(expectedKeys / MAX_LOAD) + 16));
  }

  /** Returns the row that was remembered for `key`, or 0. `keep` says which of the two is remembered from now on. */
  swap(key: string, rowId: number, keep: 'first' | 'last'): number {
    if (this.size >= (MAX_LOAD * this.entries.length) / ENTRY) this.grow();
    // As a string, since making a Buffer for each row takes longer than the digest itself.
    const digest = hash('sha256', key, 'binary');
    const at = this.claim(wordOf(digest, 0), wordOf(digest, 4), wordOf(digest, 8));
    const earlier = this.entries[at + 3] as number;
    if (earlier === 0) this.size++;
    if (earlier === 0 || keep === 'last') this.entries[at + 3] = rowId;
    return earlier;
  }

  private claim(a: number, b: number, c: number): number {
    const { entries } = this;
    let at = (a % (entries.length / ENTRY)) * ENTRY;
    while (entries[at + 3] !== 0 && (entries[at] !== a || entries[at + 1] !== b || entries[at + 2] !== c)) {
      at = (at + ENTRY) % entries.length;
    }
    entries[at] = a;
    entries[at + 1] = b;
    entries[at + 2] = c;
    return at;
  }

  private grow(): void {
    const old = this.entries;
    this.entries = new Uint32Array(old.length * 2);
    for (let at = 0; at < old.length; at += ENTRY) {
      const [a = 0, b = 0, c = 0, rowId = 0] = old.subarray(at, at + ENTRY);
      if (rowId !== 0) this.entries[this.claim(a, b, c) + 3] = rowId;
    }
  }
}
