import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Client } from '../../lib/client/client.ts';
import type { Source } from '../../shared/contracts/sources.ts';
import type { RowPage } from '../../shared/contracts/tables.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const HASHED_PAGES = 100;

export function hashOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

export function currentCommit(): string {
  try {
    return execFileSync('git', ['describe', '--always', '--dirty'], { cwd: ROOT, stdio: 'pipe' }).toString().trim();
  } catch {
    return 'unknown';
  }
}

/** Of the code that answers, as it is in this checkout. */
export function sourceHash(): string {
  const paths = ['lib/local', 'services', 'shared'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
  );
  const files = paths.filter((path) => path.endsWith('.ts')).sort();
  return hashOf(files.map((path) => [path, readFileSync(join(ROOT, path), 'utf8')]));
}

/** Of each table as the product holds it: its columns, its size and its first 100,000 rows. */
export async function dataHash(client: Client, sources: Iterable<Source>): Promise<string> {
  const parts: string[] = [];
  for (const { id, name, columns, rowCount } of [...sources].flatMap(({ tables }) => tables)) {
    parts.push(hashOf([name, columns, rowCount]));
    for (let page = 0, after: string | null = '0'; after !== null && page < HASHED_PAGES; page++) {
      const { rows, next }: RowPage = await client.get(`/api/tables/${id}/rows?limit=1000&after=${after}`);
      parts.push(hashOf(rows));
      after = next;
    }
  }
  return hashOf(parts);
}
