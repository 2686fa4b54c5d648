/** Seeded. */
function randomFrom(seed) {
  let state = seed * 2654435761 + 12345;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), 1 | state);
    const more = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((more ^ (more >>> 14)) >>> 0) / 2 ** 32;
  };
}

const SHARES = {
  region: { North: 60, South: 18, East: 12, West: 10 },
  channel: { Shop: 50, Web: 35, Phone: 15 },
  product: Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`P${n}`, 20 - n])),
  shop: { S0: 1, S1: 1, S2: 1, S3: 1, S4: 1, S5: 1 },
};
export const COLUMNS = Object.keys(SHARES);

/** Two months of sales. `plant` is given each of the second's, and returns what becomes of it. */
export function salesStory(seed, plant = (sale) => sale, { orders = 1500, lines = 1 } = {}) {
  const random = randomFrom(seed);
  function pick(shares) {
    let left = random() * Object.values(shares).reduce((a, b) => a + b);
    return Object.keys(shares).find((name) => {
      left -= shares[name];
      return left < 0;
    });
  }
  return [1, 2].map((month) =>
    Array.from({ length: orders }, () => {
      const order = Object.fromEntries(COLUMNS.map((column) => [column, pick(SHARES[column])]));
      const day = `2025-0${month}-${String(1 + Math.floor(28 * random())).padStart(2, '0')}`;
      const sales = Array.from({ length: lines }, () => {
        const product = pick(SHARES.product);
        const price = (10 + 4 * Number(product.slice(1))) * (order.channel === 'Phone' ? 3 : 1);
        return { ...order, day, product, cents: Math.round(100 * price * Math.exp(2 * random() - 1)) };
      });
      const luck = random();
      return month === 1 ? sales : sales.flatMap((sale) => plant(sale, luck) || []);
    }).flat(),
  );
}
