import type { Client } from '../../lib/client/client.ts';
import type { TileData } from '../../shared/contracts/boards.ts';
import type { Share } from '../../shared/contracts/shares.ts';
import type { Created } from '../../shared/contracts/sources.ts';
import { median, report, seconds } from './measure.ts';

const QUERIES = {
  'A sum that reads no masked column': 'SELECT region, sum(amount) FROM orders GROUP BY 1',
  'A distinct count of a masked column': 'SELECT count(DISTINCT email) FROM orders',
};

/** The same queries through a link, which is masked, and as the owner. Each is a new tile, so that no cache serves it. */
export async function masks(client: Client): Promise<void> {
  const { id: sourceId } = await client.post<Created>('/api/sources', { name: 'Masks' });
  const rows = Array.from(
    { length: 1_000_000 },
    (_, n) => `R${n % 7},c${(n * 7919) % 200_003}@example.com,${n % 991}\n`,
  );
  await client.finish(await client.upload(sourceId, 'orders.csv', new Blob([`region,email,amount\n${rows.join('')}`])));
  const { id: boardId } = await client.post<Created>('/api/boards', { name: 'Masks' });
  const link = `/api${new URL((await client.post<Share>('/api/shares', { boardId })).url).pathname}`;

  for (const [name, sql] of Object.entries(QUERIES)) {
    const [full, masked]: [number[], number[]] = [[], []];
    let timeouts = 0;
    for (let round = 0; round < 3; round++) {
      const tile = await client.post<Created>(`/api/boards/${boardId}/tiles`, { sourceId, title: name, sql });
      const run = async (board: string): Promise<void> => {
        const { error } = await client.get<TileData>(`${board}/tiles/${tile.id}`);
        if (error?.code === 'TIMEOUT') timeouts++;
        else if (error) throw new Error(error.message);
      };
      full.push(await seconds(() => run(`/api/boards/${boardId}`)));
      masked.push(await seconds(() => run(link)));
    }
    report(`${name}, 1,000,000 rows`, median(masked), 's');
    report('… against its owner’s', median(masked) / median(full), '×');
    report('… runs that were cut off at the time limit', timeouts, '', 0);
  }
  await client.send('DELETE', `/api/sources/${sourceId}`);
}
