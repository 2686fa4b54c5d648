const LANE = 2 ** 32;

function scramble(lane: number): number {
  const mixed = Math.imul(lane ^ (lane >>> 16), 0x85ebca6b);
  const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

/** Two 32-bit lanes cut to the 53 bits that a number holds. Good for counting, not for deciding what to delete. */
function join(low: number, high: number): number {
  return (scramble(high + low) >>> 11) * LANE + (scramble(low) >>> 0);
}

export function hashText(text: string): number {
  let low = 0x811c9dc5 | 0;
  let high = text.length;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high << 13) | (high >>> 19), 0x9e3779b1) + code;
  }
  return join(low, high);
}

export function hashAll(hashes: Float64Array): number {
  let low = 0;
  let high = 0;
  for (let index = 0; index < hashes.length; index++) {
    const hash = hashes[index] as number;
    low = scramble(low + (hash | 0) + 1);
    high = scramble(high + ((hash / LANE) | 0) + 1);
  }
  return join(low, high);
}
