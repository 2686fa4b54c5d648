import pLimit from 'p-limit';
import type { TileData } from '../../shared/contracts/boards.ts';
import type { Measure, PlanGroup } from '../../shared/contracts/plans.ts';
import type { Created } from '../../shared/contracts/sources.ts';
import { median, repeat, report, seconds } from './measure.ts';
import type { Product } from './product.ts';

const inTurn = pLimit(6);

/** 30 different tiles over a million rows, asked for six at a time, which is all that a browser would send. */
export async function boards({ client }: Product): Promise<void> {
  const { id: sourceId } = await client.post<Created>('/api/sources', { name: 'Boards' });
  const day = (n: number): string => new Date(Date.UTC(2024, 0, 1 + (n % 731))).toISOString().slice(0, 10);
  const rows = Array.from(
    { length: 1_000_000 },
    (_, n) =>
      `${day(n)},R${n % 7},C${(n * 13) % 5},P${(n * 31) % 40},${(n * 7919) % 50_021},${((n * 31) % 99_991) / 100}\n`,
  );
  await client.finish(
    await client.upload(
      sourceId,
      'sales.csv',
      new Blob([`day,region,channel,product,customer,amount\n${rows.join('')}`]),
    ),
  );

  const table = 'sales';
  const measures: Measure[] = [
    ...(['sum', 'average', 'median', 'max'] as const).map((aggregate) => ({ table, aggregate, column: 'amount' })),
    { table, aggregate: 'countDistinct', column: 'customer' },
    { table, aggregate: 'count' },
  ];
  const groups: PlanGroup[][] = [
    [],
    [{ grain: 'month' }],
    ...['region', 'channel', 'product'].map((column) => [{ table, column }]),
  ];
  const path = `/api/boards/${(await client.post<Created>('/api/boards', { name: 'Large' })).id}`;
  const tiles: Created[] = [];
  for (const measure of measures) {
    for (const by of groups)
      tiles.push(await client.post(`${path}/tiles`, { sourceId, title: 'Tile', plan: { measures: [measure], by } }));
  }

  let failures = 0;
  const open = (): Promise<number> =>
    seconds(async () => {
      const read = await Promise.all(tiles.map(({ id }) => inTurn(() => client.get<TileData>(`${path}/tiles/${id}`))));
      failures += read.filter(({ error }) => error).length;
    });
  const first = await open();
  const again = median(await repeat(3, open));
  report('A board of 30 tiles over 1,000,000 rows', first, 's');
  report('… tiles that timed out or failed', failures, '', 0);
  report('… opened again, against the first time', (100 * again) / first, '%', 5);
  const asked = { measure: measures[0], from: '2024', to: '2025' };
  report(
    'Why a sum changed between two years of those rows',
    await seconds(() => client.post(`/api/sources/${sourceId}/drivers`, asked)),
    's',
  );
  await client.send('DELETE', `/api/sources/${sourceId}`);
}
