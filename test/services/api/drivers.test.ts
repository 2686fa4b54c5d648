import Big from 'big.js';
import { beforeAll, describe, expect, test } from 'vitest';
import { findDrivers } from '../../../services/api/drivers/find-drivers.ts';
import { clumpingOf } from '../../../services/api/drivers/tallies.ts';
import { COLUMNS, salesStory } from '../../support/sales-story.ts';
import { call, say } from '../../support/scripted-model.ts';
import { useSharedAppWithModel } from '../../support/shared-app.ts';

const cheaper = (sale, factor) => ({ ...sale, cents: Math.round(factor * sale.cents) });

describe('over many seeded months', () => {
  const SEEDS = Array.from({ length: 40 * Number(process.env.PROPERTY_SCALE ?? 1) }, (_, seed) => seed);

  /** The groups that are named for the sum or the average, the most telling first. */
  function named(months, isAverage) {
    const countsBy = (sales, key) =>
      sales.reduce((counts, sale) => counts.set(sale[key], 1 + (counts.get(sale[key]) ?? 0)), new Map());
    const tally = (sales, of, clumping) => ({
      ...{ rows: sales.length, clumping, sum: new Big(sales.reduce((sum, sale) => sum + of(sale), 0)) },
      squares: sales.reduce((sum, sale) => sum + of(sale) ** 2, 0),
    });
    const columns = COLUMNS.map((column) => {
      const groups = [...countsBy(months.flat(), column).keys()].map((value) => ({
        value,
        own: months.map((sales) => sales.filter((sale) => sale[column] === value)),
      }));
      const clumpings = months.map((sales, month) => {
        const days = countsBy(sales, 'day');
        const crowdingOf = (own) =>
          [...countsBy(own, 'day')].reduce((sum, [day, rows]) => sum + rows ** 2 / days.get(day), 0);
        return clumpingOf(
          groups.map(({ own }) => ({ rows: own[month].length, crowding: crowdingOf(own[month]) })),
          days.size,
        );
      });
      return groups.map(({ value, own }) => {
        const pair = (of) => own.map((sales, month) => tally(sales, of, clumpings[month]));
        return { value, top: pair(({ cents }) => cents), bottom: isAverage ? pair(() => 1) : undefined };
      });
    });
    const figures = months.map(
      (sales) => tally(sales, ({ cents }) => cents).sum.toNumber() / (isAverage ? sales.length : 1),
    );
    return findDrivers(columns, ...figures)
      .flatMap((found, place) => [...found].map(([group, rank]) => ({ rank, value: columns[place][group].value })))
      .sort((a, b) => b.rank - a.rank)
      .map(({ value }) => value);
  }

  test.each([
    ['nothing changes', undefined, undefined],
    ['every group loses a third of its sales', undefined, (sale, luck) => luck > 0.33 && sale],
    ['every price falls by a fifth', undefined, (sale) => cheaper(sale, 0.8)],
    ['orders have five lines each', undefined, undefined, { orders: 300, lines: 5 }],
    ['there are few rows', undefined, undefined, { orders: 25 }],
    [
      'a small region loses two thirds of its sales',
      'East',
      (sale, luck) => (sale.region !== 'East' || luck > 0.67) && sale,
    ],
    ['the same beside a general fall', 'East', (sale, luck) => luck > (sale.region === 'East' ? 0.75 : 0.2) && sale],
    ['the largest region loses half', 'North', (sale, luck) => (sale.region !== 'North' || luck > 0.5) && sale],
    ['a product is withdrawn', 'P7', (sale) => sale.product !== 'P7' && sale],
    ['a channel cuts its prices', 'Web', (sale) => cheaper(sale, sale.channel === 'Web' ? 0.6 : 1)],
    [
      'a channel cuts its prices, for the average',
      'Web',
      (sale) => cheaper(sale, sale.channel === 'Web' ? 0.6 : 1),
      {},
      true,
    ],
    [
      'the dear channel shrinks, for the average',
      'Phone',
      (sale, luck) => (sale.channel !== 'Phone' || luck > 0.7) && sale,
      {},
      true,
    ],
    ['nothing changes, for the average', undefined, undefined, {}, true],
  ])('where %s, the first that is named is %s', (story, cause, plant, size, isAverage) => {
    const right = SEEDS.filter((seed) => named(salesStory(seed, plant, size), isAverage)[0] === cause).length;
    if (process.env.PROPERTY_SCALE) console.log(`Where ${story}: ${right} of ${SEEDS.length}`);
    expect(right / SEEDS.length).toBeGreaterThanOrEqual(0.9);
  });
});

describe('through the API', () => {
  const { app, model } = useSharedAppWithModel();
  const AMOUNT = { table: 'sales', aggregate: 'sum', column: 'amount' };
  const PERIODS = { date: { table: 'sales', column: 'day' }, from: '2025-01', to: '2025-02' };
  let user;
  beforeAll(async () => {
    user = await app.guest();
  });

  async function sourceOf(months) {
    const lines = months
      .flat()
      .map(
        ({ day, region, channel, shop, cents }) =>
          `${day},${day.slice(0, 7)} books,${region},${channel},${shop},${cents / 100}\n`,
      );
    const { sourceId } = await user.import(`Day,Ledger,Region,Channel,Shop ID,Amount\n${lines.join('')}`, {
      name: 'sales.csv',
    });
    await user.import('Shop ID,Manager\nS0,Ann\nS1,Ann\nS2,Bo\nS3,Bo\nS4,Cy\nS5,Cy\n', { name: 'shops.csv', sourceId });
    return {
      sourceId,
      why: (measure, more) => user.post(`/api/sources/${sourceId}/drivers`, { measure, ...PERIODS, ...more }),
    };
  }
  const total = (amounts) => amounts.reduce((sum, amount) => sum.plus(amount), new Big(0)).toFixed();
  const centsOf = (sales) => sales.reduce((sum, { cents }) => sum + cents, 0);
  const isBos = ({ shop }) => shop === 'S2' || shop === 'S3';

  test('a cause in a related table comes first, and the parts of every kind of measure add up exactly', async () => {
    const months = salesStory(1, (sale, luck) => (!isBos(sale) || luck > 0.6) && sale);
    const { why } = await sourceOf(months);
    const { before, after, drivers } = await why(AMOUNT);
    expect([before, after].map(Number)).toEqual(months.map((sales) => centsOf(sales) / 100));
    const [earlier, later] = months.map((sales) => centsOf(sales.filter(isBos)));
    expect({ ...drivers[0], change: Number(drivers[0].change) }).toMatchObject({
      table: 'shops',
      column: 'manager',
      value: 'Bo',
      change: (later - earlier) / 100,
    });
    expect(drivers.map(({ value }) => value)).not.toContain('North');

    const count = { table: 'sales', aggregate: 'count' };
    const web = { ...AMOUNT, where: [{ table: 'sales', column: 'channel', test: 'equals', value: 'Web' }] };
    const shops = { table: 'sales', aggregate: 'countDistinct', column: 'shop_id' };
    for (const measure of [
      AMOUNT,
      count,
      shops,
      { ...AMOUNT, aggregate: 'average' },
      { divide: [web, AMOUNT] },
      { subtract: [AMOUNT, web] },
    ]) {
      const { before, after, breakdowns } = await why(measure);
      expect(breakdowns.map(({ column }) => column)).toEqual(expect.arrayContaining(['manager']));
      expect(breakdowns.map(({ column }) => column)).not.toContain('ledger');
      for (const { groups, rest } of breakdowns) {
        expect(total([rest, ...groups].map(({ change }) => change))).toBe(new Big(after).minus(before).toFixed());
        for (const { mix, rate, change } of groups) if (mix) expect(total([mix, rate])).toBe(change);
      }
    }
  });

  const ledger = (...months) =>
    months.map((lines, month) =>
      lines.map(([region, amount]) => ({
        day: `2025-0${month + 1}-15`,
        region,
        channel: 'Shop',
        shop: 'S0',
        cents: 100 * amount,
      })),
    );

  test('a ledger of one line for each group is judged by its other lines', async () => {
    const first = [
      ['North', 600],
      ['South', 250],
      ['East', 100],
      ['West', 50],
    ];
    const even = await sourceOf(
      ledger(
        first,
        first.map(([region, amount]) => [region, 0.8 * amount]),
      ),
    );
    expect(await even.why(AMOUNT)).toMatchObject({ change: '-200', drivers: [], note: { key: 'drivers.none' } });
    const uneven = await sourceOf(ledger(first, first.with(2, ['East', 40])));
    expect((await uneven.why(AMOUNT)).drivers).toMatchObject([{ value: 'East', change: '-60' }]);
  });

  test.each([
    [[1000, 1200, 900, 1100], [1020, 1180, 200, 1130], 'R2'],
    [[100, 100], [100, 10], 'R1'],
    [[100], [100, 500], 'R1'],
    [[100, 200, 300], [120, 170, 350], undefined],
  ])('from the lines %j to %j, what stands out is %s', async (before, after, cause) => {
    const { why } = await sourceOf(
      ledger(...[before, after].map((amounts) => amounts.map((amount, place) => [`R${place}`, amount]))),
    );
    expect((await why(AMOUNT)).drivers[0]?.value).toBe(cause);
  });

  test('a column of one value and blanks can be the cause', async () => {
    const months = salesStory(4, (sale) => sale.region !== 'East' && sale).map((sales) =>
      sales.map((sale) => ({ ...sale, region: sale.region === 'East' ? 'Offer' : '' })),
    );
    expect((await (await sourceOf(months)).why(AMOUNT)).drivers[0].value).toBe('Offer');
  });

  test('an average that falls though no group got cheaper is all mix', async () => {
    const lines = (north, south) => [...Array(north).fill(['North', 100]), ...Array(south).fill(['South', 20])];
    const { why } = await sourceOf(ledger(lines(100, 100), lines(100, 300)));
    const { before, after, drivers, breakdowns } = await why({ ...AMOUNT, aggregate: 'average' });
    expect([before, after, drivers[0].value]).toEqual(['60', '40', 'South']);
    expect(breakdowns[0].groups.map(({ mix, rate }) => [mix, rate])).toEqual([
      ['-7.5', '0'],
      ['-12.5', '0'],
    ]);
  });

  test('orders of many lines are not taken for more evidence than they are', async () => {
    const { why } = await sourceOf(salesStory(5, undefined, { orders: 120, lines: 20 }));
    expect(await why(AMOUNT)).toMatchObject({ drivers: [], note: { key: 'drivers.none' } });
  });

  test('what cannot be explained says why', async () => {
    const { why } = await sourceOf(salesStory(2, undefined, { orders: 200 }));
    expect(await why(AMOUNT, { to: '2025-03' })).toMatchObject({
      after: null,
      drivers: [],
      note: { key: 'drivers.noRows' },
    });
    await expect(why({ ...AMOUNT, aggregate: 'median' })).rejects.toThrow(/do not add up/);
    await expect(why(AMOUNT, { to: '2025-Q1' })).rejects.toThrow(/overlap/);
    await expect(why(AMOUNT, { to: 'February' })).rejects.toMatchObject({ status: 422 });
  });

  test("a model and MCP have the tool, and the model's figures are checked against it", async () => {
    const first = [
      ['North', 600],
      ['South', 250],
      ['East', 100],
      ['West', 50],
    ];
    const { sourceId } = await sourceOf(ledger(first, first.with(2, ['East', 35])));
    const figuresOf = async (text) => {
      model.script(call('explainChange', { measure: AMOUNT, ...PERIODS }), say(text), say(text));
      return (await user.ask(await user.conversation(sourceId), 'Why did sales fall?'))
        .at(-1)
        .data.figures.map(({ verified }) => verified);
    };
    expect(await figuresOf('East fell by 65, from 100 to 35.')).toEqual([true, true, true]);
    expect(await figuresOf('East fell by 75.')).toEqual([false]);

    const params = { name: 'explain_change', arguments: { sourceId, measure: AMOUNT, ...PERIODS } };
    const reply = await (await user.withToken({ readOnly: true })).fetch(
      'POST',
      '/api/mcp',
      { jsonrpc: '2.0', id: 1, method: 'tools/call', params },
      { headers: { accept: 'application/json, text/event-stream' } },
    );
    expect(JSON.parse((await reply.json()).result.content[0].text).drivers).toMatchObject([{ value: 'East' }]);
  });
});
