// A hash is two 32-bit lanes in a caller's array, since a returned float would be allocated for every cell.

/** Cells come in so many of V8's kinds of string that `text.charCodeAt` would be looked up anew for each character. */
const { charCodeAt } = String.prototype;

function scramble(lane: number): number {
  const mixed = Math.imul(lane ^ (lane >>> 16), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

/** Writes two lanes at `at`. Good for counting, not for deciding what to delete. */
export function hashText(text: string, lanes: Int32Array, at: number): void {
  let low = 0x811c9dc5 | 0;
  const { length } = text;
  let high = length;
  for (let index = 0; index < length; index++) {
    const code = charCodeAt.call(text, index);
    low = Math.imul(low ^ code, 0x01000193);
    high = (Math.imul((high << 13) | (high >>> 19), 0x9e3779b1) + code) | 0;
  }
  lanes[at] = scramble(low);
  lanes[at + 1] = scramble((high + low) | 0);
}

/** One number of 53 bits for the hashes from `start` up to `end`. */
export function foldHashes(lanes: Int32Array, start: number, end: number): number {
  let low = 0;
  let high = 0;
  for (let at = start; at < end; at += 2) {
    low = scramble((low + (lanes[at] as number) + 1) | 0);
    high = scramble((high + (lanes[at + 1] as number) + 1) | 0);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
