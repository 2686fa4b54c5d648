import { setTimeout as sleep } from 'node:timers/promises';
import type { ColumnPair, Definition } from '../../shared/contracts/derived.ts';
import type { StartedJob } from '../../shared/contracts/jobs.ts';
import type { Created, ImportResult } from '../../shared/contracts/sources.ts';
import type { Table } from '../../shared/contracts/tables.ts';
import type { Baselines } from './baselines.ts';
import { median, report, seconds } from './measure.ts';
import type { Product } from './product.ts';

const [LINES, PRODUCTS, ROUNDS] = [1_000_000, 20_000, 3];
const QUERY = 'SELECT *, qty * 2 AS twice FROM lines WHERE qty > 0';
const code = (table: string): ColumnPair['left'] => ({ table, column: 'code' });

const CASES: [name: string, definition: Definition, sql: string][] = [
  ['A derived table', { sql: QUERY }, QUERY],
  [
    'A lookup',
    {
      lookup: {
        keys: [{ left: code('lines'), right: code('prices') }],
        columns: [{ table: 'prices', column: 'price' }],
        language: 'en',
      },
    },
    'SELECT lines.*, price FROM lines LEFT JOIN prices USING (code)',
  ],
];

/** Each is timed until it can be queried, in turns with the same rows made in the database itself. */
export async function derived(product: Product, baselines: Baselines, smallFile: string): Promise<void> {
  const { client } = product;
  const { id } = await client.post<Created>('/api/sources', { name: 'Derived' });
  const path = `/api/sources/${id}`;
  const files: [name: string, header: string, rows: number, row: (n: number) => unknown[]][] = [
    ['prices', 'code,price', PRODUCTS, (n) => [`P-${n}`, ((n * 31) % 9991) / 100]],
    [
      'lines',
      'ref,day,region,code,qty,note',
      LINES,
      (n) => [
        `SO-${n}`,
        `2025-03-${10 + (n % 20)}`,
        `Region ${n % 23}`,
        `P-${(n * 7919) % (PRODUCTS + 50)}`,
        1 + (n % 9),
        `Packed by hand ${n % 977}`,
      ],
    ],
  ];
  for (const [name, header, rows, row] of files) {
    const text = `${header}\n${Array.from({ length: rows }, (_, n) => `${row(n)}\n`).join('')}`;
    await client.finish(await client.upload(id, `${name}.csv`, new Blob([text])));
  }
  for (const [name, definition, sql] of CASES) {
    const [made, plain, peaks] = [[] as number[], [] as number[], [] as number[]];
    while (made.length < ROUNDS) {
      plain.push(await baselines.createTable('lines', sql));
      await product.renewWorker(smallFile);
      let tableId: string | undefined;
      made.push(
        await seconds(async () => {
          const { jobId } = await client.post<StartedJob>(`${path}/tables`, { name: 'made', ...definition });
          [tableId] = (await client.finish<ImportResult>(jobId)).tableIds;
        }),
      );
      let table: Table;
      do table = await sleep(200).then(() => client.get<Table>(`/api/tables/${tableId}`));
      while (table.profileStatus !== 'fresh');
      if (table.rowCount !== LINES) throw new Error(`${name} has ${table.rowCount} rows`);
      peaks.push(product.workerPeak());
      await client.send('DELETE', `/api/tables/${tableId}`);
    }
    report(`${name} of 1,000,000 rows`, median(made), 's');
    report('… against `CREATE TABLE AS`', median(made) / median(plain), '×', 2);
    report('… worker peak, with its profile', Math.max(...peaks), 'MB', 400);
  }

  await client.send('DELETE', path);
}
