import { CATEGORIES, GIVEN_NAMES, MONTH_WEIGHTS, REGIONS, type Season, SURNAMES } from './catalogue.ts';
import { Random } from './random.ts';
import type { DemoRows } from './schema.ts';

const CUSTOMERS = 1500;
const DAY_MS = 86_400_000;
const FIRST_DAY = Date.UTC(2024, 0, 1) / DAY_MS;
const LAST_DAY = Date.UTC(2025, 11, 31) / DAY_MS;
const SEASON_MONTHS: Record<Season, number[]> = { summer: [4, 5, 6, 7], winter: [10, 11, 0, 1] };

const isoDate = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);
/** Money is counted in fen, so that totals agree with their lines exactly. */
const yuan = (fen: number): string => `${Math.floor(fen / 100)}.${String(fen % 100).padStart(2, '0')}`;

const PRODUCTS = CATEGORIES.flatMap(({ products }, category) =>
  products.map(([name, nameZh, price, season]) => ({
    name,
    nameZh,
    fen: price * 100,
    season,
    categoryId: category + 1,
  })),
).map((product, index) => ({ ...product, id: index + 1 }));

type Product = (typeof PRODUCTS)[number];

export function generateDemo(): DemoRows {
  const random = new Random(20240101);
  const customers = generateCustomers(random);
  const rows: DemoRows = {
    regions: REGIONS.map(({ name, nameZh }, index) => [index + 1, name, nameZh]),
    categories: CATEGORIES.map(({ name, nameZh }, index) => [index + 1, name, nameZh]),
    products: PRODUCTS.map(({ id, name, nameZh, categoryId, fen }) => {
      const cost = random.chance(6) ? null : yuan((fen / 100) * (45 + random.below(25)));
      return [id, name, nameZh, categoryId, yuan(fen), cost];
    }),
    customers: customers.map(({ row }) => row),
    orders: [],
    order_items: [],
  };
  for (let day = FIRST_DAY; day <= LAST_DAY; day++) {
    const signedUp = customers.filter(({ signupDay }) => signupDay <= day);
    for (let count = ordersOn(day, random); count > 0; count--) {
      // The lower of two draws, so that early customers become regulars and some late ones never order.
      const buyer = signedUp[Math.min(random.below(signedUp.length), random.below(signedUp.length))];
      addOrder(rows, random, day, buyer as Customer);
    }
  }
  return rows;
}

interface Customer {
  id: number;
  regionId: number;
  signupDay: number;
  row: DemoRows['customers'][number];
}

function generateCustomers(random: Random): Customer[] {
  const signupDays = Array.from({ length: CUSTOMERS }, () => LAST_DAY - random.below(1280)).sort((a, b) => a - b);
  return signupDays.map((signupDay, index) => {
    const id = index + 1;
    const region = random.weighted(REGIONS, ({ weight }) => weight);
    const regionId = REGIONS.indexOf(region) + 1;
    const [surname, given] = [random.pick(SURNAMES), random.pick(GIVEN_NAMES)];
    const email = random.chance(9) ? null : `${given}.${surname}${id}@example.com`.toLowerCase();
    const city = random.chance(3) ? null : random.pick<string>(region.cities);
    const segment = random.share({ consumer: 76, business: 17, education: 7 });
    return {
      id,
      regionId,
      signupDay,
      row: [id, `${surname} ${given}`, email, city, regionId, segment, isoDate(signupDay)],
    };
  });
}

function ordersOn(day: number, random: Random): number {
  const date = new Date(day * DAY_MS);
  const growth = date.getUTCFullYear() === 2025 ? 118 : 100;
  const weekend = date.getUTCDay() % 6 === 0 ? 120 : 92;
  const expected = (MONTH_WEIGHTS[date.getUTCMonth()] ?? 0) * growth * weekend;
  return Math.round((expected * (70 + random.below(61))) / 10_300_000);
}

function appeal({ fen, season }: Product, month: number): number {
  const base = fen > 100_000 ? 4 : fen > 30_000 ? 8 : 14;
  return season === undefined ? base * 2 : base * (SEASON_MONTHS[season].includes(month) ? 5 : 1);
}

function addOrder(rows: DemoRows, random: Random, day: number, customer: Customer): void {
  const id = rows.orders.length + 1;
  const month = new Date(day * DAY_MS).getUTCMonth();
  const draws = Number(random.share({ 1: 36, 2: 32, 3: 20, 4: 12 }));
  const basket = new Set(Array.from({ length: draws }, () => random.weighted(PRODUCTS, (item) => appeal(item, month))));
  let total = 0;
  for (const product of basket) {
    const quantity = product.fen > 50_000 ? 1 : Number(random.share({ 1: 68, 2: 22, 3: 7, 5: 3 }));
    const discount = random.chance(month === 5 || month === 10 ? 70 : 15) ? random.pick([5, 10, 15, 20]) : 0;
    const fen = (product.fen / 100) * quantity * (100 - discount);
    total += fen;
    rows.order_items.push([
      rows.order_items.length + 1,
      id,
      product.id,
      quantity,
      yuan(product.fen),
      yuan(discount),
      yuan(fen),
    ]);
  }
  const shipDay = day + 1 + random.below(4);
  const status = random.chance(6) ? 'cancelled' : shipDay > LAST_DAY ? 'pending' : 'completed';
  rows.orders.push([
    id,
    customer.id,
    customer.regionId,
    isoDate(day),
    status === 'completed' ? isoDate(shipDay) : null,
    status,
    random.share({ app: 52, web: 30, store: 18 }),
    status === 'cancelled' && random.chance(50) ? null : random.share({ alipay: 44, wechat_pay: 41, card: 15 }),
    yuan(total),
  ]);
}
