import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Starts a module of this folder, named without its extension: it is TypeScript in the tests and JavaScript once built. */
export function forkModule(name: string, nodeFlags: string[] = []): ChildProcess {
  const extension = extname(import.meta.url);
  const loader = extension === '.ts' ? ['--import', new URL('./load-typescript.js', import.meta.url).href] : [];
  return fork(fileURLToPath(new URL(`./${name}${extension}`, import.meta.url)), {
    cwd: fileURLToPath(new URL('.', import.meta.url)),
    execArgv: [...loader, ...nodeFlags],
  });
}

/** Children keep nothing that is not committed, so there is nothing for them to finish. */
export async function endChild(child: ChildProcess | undefined): Promise<void> {
  if (!child || child.exitCode !== null || child.signalCode !== null) return;
  const exit = once(child, 'exit');
  child.kill('SIGKILL');
  await exit;
}

/** Called by a child, so that it lives exactly as long as the host, even one that is killed. */
export function followHost(): void {
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  if (!process.connected) process.exit();
  // Ctrl-C reaches the whole process group, but the host decides the order of stopping.
  process.on('SIGINT', () => {});
}
