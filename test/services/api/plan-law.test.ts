import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluate } from '../../support/naive-plans.ts';
import { useSharedApp } from '../../support/shared-app.ts';

const app = useSharedApp();

const maybe = (...values) => fc.constantFrom(null, ...values, ...values);
const KEYS = ['1', '2', '3', '4', '5'];
const DAYS = [
  '2024-01-31',
  '2024-02-29',
  '2024-03-04',
  '2024-12-30',
  '2025-01-05',
  '2025-01-06',
  '2025-02-28',
  '2025-03-03',
  '2025-03-04',
];
const NAMES = ['grouped', 'order_', '订单', 'parts', 'value'];

/** A tree of tables. Each link runs either way, and some keys repeat, which makes it many to many. */
const schema = fc
  .array(
    fc.record({
      parent: fc.nat(),
      isReferred: fc.boolean(),
      repeatsKeys: fc.constantFrom(false, false, true),
      hasTimes: fc.boolean(),
      hasOrphans: fc.boolean(),
    }),
    { minLength: 3, maxLength: 5 },
  )
  .chain((shapes) => {
    const row = (hasTimes, hasOrphans) =>
      fc.record({
        kind: maybe('a', "B'c", 'ab'),
        amount: maybe('0.1', '0.2', '7', '-7', '12345678901234.56'),
        day: maybe(...DAYS.map((day) => (hasTimes ? `${day} 23:30:00` : day))),
        ...Object.fromEntries(
          shapes.map((_, index) => [`link${index}`, maybe(...KEYS, ...(hasOrphans ? ['99'] : []))]),
        ),
      });
    const rows = shapes.map(({ hasTimes, hasOrphans }) =>
      fc.array(row(hasTimes, hasOrphans), { minLength: 5, maxLength: 12 }),
    );
    return fc.tuple(...rows).map((all) => ({
      tables: Object.fromEntries(
        all.map((own, index) => [
          NAMES[index],
          own.map((one, n) => ({ id: String(shapes[index].repeatsKeys ? 1 + (n % 4) : n + 1), ...one })),
        ]),
      ),
      links: shapes.slice(1).map(({ parent, isReferred }, n) => {
        const [child, referred] = isReferred ? [parent % (n + 1), n + 1] : [n + 1, parent % (n + 1)];
        return [
          { table: NAMES[child], column: `link${n + 1}` },
          { table: NAMES[referred], column: 'id' },
        ];
      }),
    }));
  });

function plansOver(names) {
  const table = fc.constantFrom(...names);
  const on = (column, rest) => fc.record({ table, column: fc.constant(column), ...rest });
  const tests = (...names) => fc.constantFrom(...names);
  const condition = fc.oneof(
    on('kind', { test: tests('equals', 'notEquals', 'contains', 'startsWith'), value: fc.constantFrom('a', "B'c") }),
    on('kind', { test: tests('empty', 'notEmpty', 'oneOf'), values: fc.constant(['ab', "B'c"]) }),
    on('amount', {
      test: tests('atLeast', 'atMost', 'lessThan', 'greaterThan', 'notEquals'),
      value: fc.constantFrom('0.2', '-7'),
    }),
    on('day', {
      test: tests('during'),
      value: fc.constantFrom('2025', '2024-H1', '2025-Q1', '2025-03', '2025-01-06/2025-03-03'),
    }),
    on('day', { test: tests('atLeast', 'atMost', 'greaterThan'), value: fc.constantFrom('2025-01-05', '2025-03-03') }),
  );
  const where = (most) => fc.array(condition, { maxLength: most });
  const additive = fc.oneof(
    fc.record({ table, aggregate: fc.constant('count'), where: where(1) }),
    on('amount', { aggregate: fc.constant('sum'), where: where(1) }),
  );
  const simple = fc.oneof(
    additive,
    on('amount', { aggregate: tests('average', 'median', 'min', 'max', 'countDistinct', 'count'), where: where(1) }),
  );
  const worked = fc
    .tuple(table, tests('times', 'minus'), tests('sum', 'average', 'max'))
    .map(([table, how, aggregate]) => ({ table, column: 'amount', aggregate, [how]: { table, column: 'id' } }));
  const related = fc
    .tuple(additive, condition, tests('some', 'none'), fc.boolean())
    .filter(([measure, own]) => measure.table !== own.table)
    .map(([measure, own, test, isBare]) => ({
      ...measure,
      where: [...measure.where, { table: own.table, test, where: isBare ? [] : [own] }],
    }));
  const paired = fc.oneof(
    fc.record({ divide: fc.tuple(simple, simple) }),
    fc.record({ subtract: fc.tuple(simple, simple) }),
  );
  const any = fc.oneof({ arbitrary: simple, weight: 4 }, { arbitrary: paired, weight: 2 }, worked);
  const showing = (measure, ...shows) => fc.tuple(measure, tests(...shows)).map(([one, show]) => ({ ...one, show }));
  const period = on('day', { grain: tests('day', 'week', 'month', 'quarter', 'year') });
  const kinds = fc.array(on('kind', {}), { maxLength: 2 });
  const having = fc.array(
    fc.record({ measure: fc.constant(0), test: tests('greaterThan', 'atMost'), value: fc.constant('1') }),
    { maxLength: 1 },
  );
  const measures = (...choices) => fc.array(fc.oneof(...choices), { minLength: 1, maxLength: 3 });
  return fc.oneof(
    fc.record(
      {
        measures: measures(any, any, related, showing(any, 'shareOfTotal'), showing(paired, 'percent')),
        by: kinds,
        where: where(2),
        having,
      },
      { requiredKeys: ['measures', 'by'] },
    ),
    fc.record(
      {
        measures: measures(
          any,
          showing(any, 'changeFromPrevious', 'changeFromLastYear', 'shareOfTotal'),
          showing(additive, 'runningTotal'),
        ),
        by: fc.tuple(kinds, period).map(([others, one]) => [...others.slice(1), one]),
        where: where(1),
        having,
      },
      { requiredKeys: ['measures', 'by', 'where'] },
    ),
  );
}

const SEED = Number(process.env.PROPERTY_SEED ?? 1);

test.each(fc.sample(schema, { seed: SEED, numRuns: 6 }).map((data, n) => [n, data]))(
  'plans over random tables agree with counting by hand (%i)',
  async (n, data) => {
    const user = await app.guest();
    const sourceId = await user.newSource({ timeZone: 'Asia/Shanghai' });
    for (const [name, rows] of Object.entries(data.tables)) {
      const csv = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join(',')}\n`).join('');
      const types = { kind: 'text', amount: 'decimal', day: csv.includes(':') ? 'timestamp' : 'date' };
      await user.import(csv, { sourceId, name: `${name}.csv`, options: { types, headerRows: 1 } });
    }
    for (const [from, to] of data.links)
      await user.send('PUT', `/api/sources/${sourceId}/relationships`, { from, to, status: 'confirmed' });

    let figures = 0;
    const property = fc.asyncProperty(plansOver(Object.keys(data.tables)), async (plan) => {
      const { rows, sql } = await user.post(`/api/sources/${sourceId}/explore`, { plan });
      const width = plan.by.length;
      const keyOf = (row) => JSON.stringify(row.slice(0, width));
      const expected = new Map(evaluate(data, plan).map((row) => [keyOf(row), row]));
      expect(rows.map(keyOf).sort(), sql).toEqual([...expected.keys()].sort());
      for (const row of rows) {
        for (const [index, { show, divide, subtract, aggregate }] of plan.measures.entries()) {
          const [cell, wanted] = [row[width + index], expected.get(keyOf(row))[width + index]];
          const isExact =
            !divide &&
            ![aggregate, ...(subtract ?? []).map((part) => part.aggregate)].includes('average') &&
            (!show || show === 'runningTotal');
          const isRight =
            cell && wanted
              ? wanted
                  .minus(cell)
                  .abs()
                  .lte(isExact ? 0 : wanted.abs().plus(1).times('1e-12'))
              : cell === wanted;
          expect(isRight, `${sql}\ngave ${cell} for ${wanted} in ${keyOf(row)}`).toBe(true);
          if (cell !== null) figures++;
        }
      }
      // The rows behind a plain count are as many as it says.
      const [{ aggregate, column, show }] = plan.measures;
      if (rows[0] && aggregate === 'count' && !column && !show) {
        const behind = await user.post(`/api/sources/${sourceId}/explore/rows`, {
          plan,
          group: rows[0].slice(0, width),
        });
        expect(String(behind.rows.length)).toBe(rows[0][width]);
      }
    });
    await fc.assert(property, {
      seed: SEED + n,
      numRuns: Number(process.env.PROPERTY_SCALE ?? 1) * 30,
      endOnFailure: true,
    });
    expect(figures).toBeGreaterThan(40);
  },
  300_000,
);
