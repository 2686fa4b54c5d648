import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Creates the folder if need be, and returns the secret from which its passwords and keys are derived. */
export async function openDataFolder(path: string): Promise<string> {
  await mkdir(path, { recursive: true, mode: 0o700 });
  const file = join(path, 'secret');
  if (!existsSync(file)) {
    if (existsSync(join(path, 'postgres', 'data')))
      throw new Error(`${file} is missing, and the database beside it cannot be opened without it.`);
    await writeFile(`${file}.new`, randomBytes(32).toString('hex'), { mode: 0o600, flush: true });
    await rename(`${file}.new`, file);
  }
  return (await readFile(file, 'utf8')).trim();
}
