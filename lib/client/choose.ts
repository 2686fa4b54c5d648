import { z } from 'zod';
import { AppError } from '../../shared/contracts/errors.ts';
import type { SourceSummary } from '../../shared/contracts/sources.ts';
import type { Client } from './client.ts';

/** Finds a thing by its id or its name. A name that several share is refused, and so is an id that none has. */
export function choose<Item extends { id: string; name: string }>(
  what: string,
  items: readonly Item[],
  wanted: string,
): Item | undefined {
  const found = items.filter(({ id, name }) => wanted === id || wanted === name);
  if (found.length > 1) {
    const ids = found.map(({ id }) => id).join(', ');
    throw new AppError('BAD_REQUEST', `More than one ${what} is called ${wanted}. Give one of their ids: ${ids}`);
  }
  return found[0] ?? (z.guid().safeParse(wanted).success ? missing(what, items, wanted) : undefined);
}

export function missing(what: string, items: readonly { name: string }[], wanted: string): never {
  const names = items.map(({ name }) => name).join(', ') || 'none';
  throw new AppError('NOT_FOUND', `There is no ${what} ${wanted}. There are: ${names}`);
}

export async function listSources(client: Client): Promise<SourceSummary[]> {
  return (await client.get<{ sources: SourceSummary[] }>('/api/sources')).sources;
}
