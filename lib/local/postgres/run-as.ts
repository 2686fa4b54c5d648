import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename } from 'node:path';
import { text } from 'node:stream/consumers';

export interface Account {
  uid: number;
  gid: number;
}

/** PostgreSQL refuses to run as root, so root runs it as another user. Null for anyone else. */
export function serverAccount(): Account | null {
  if (process.getuid?.() !== 0) return null;
  for (const name of ['postgres', 'nobody']) {
    try {
      const id = (flag: string): number => Number(execFileSync('id', [flag, name], { stdio: 'pipe' }));
      return { uid: id('-u'), gid: id('-g') };
    } catch {}
  }
  throw new Error('PostgreSQL cannot run as root, and there is no postgres or nobody user to run it as.');
}

/** Returns what the program printed. `folder`, if given, is open as its descriptor 3. */
export async function runAs(
  account: Account | null,
  program: string,
  args: string[],
  folder?: number,
): Promise<string> {
  const child = spawn(program, args, {
    ...account,
    cwd: '/',
    // Its own process group, so that Ctrl-C cannot cut an initdb in half.
    detached: true,
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
    stdio: ['ignore', 'pipe', 'pipe', folder ?? 'ignore'],
  });
  const printed = Promise.all(
    [child.stdout, child.stderr].map((stream) => (stream ? text(stream).catch(() => '') : '')),
  );
  const [code] = await once(child, 'exit');
  const output = (await printed).join('');
  if (code !== 0) throw new Error(`${basename(program)} failed: ${output.trim()}`);
  return output;
}
