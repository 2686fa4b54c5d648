#!/usr/bin/env node
import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { z } from 'zod';

const USAGE = `Usage:
  tablespeak                    serve the site and the API on this machine
  tablespeak COMMAND TARGET     run an operator command

TARGET is --data-dir FOLDER, or --database-url URL, or both for a host that uses DATABASE_URL.

  db:migrate                    bring the database up to this release
  db:seed                       add the demo
  db:harden                     repair roles, views and grants
  db:check                      name each drift, and fail if there is one
  guest:cleanup [--days 30]     list expired guests; delete them with --execute --confirm PHRASE
  user:create --email E         prints a new password, unless given --password-stdin
  user:reset-password --email E likewise
  user:disable --email E        and user:enable
  user:transfer --from E --to E hand over sources, conversations and recipes`;

const [value, flag] = [{ type: 'string' }, { type: 'boolean' }] as const;
const OPTIONS = {
  ...{ 'database-url': value, 'data-dir': value, email: value, from: value, to: value, days: value, confirm: value },
  ...{ execute: flag, 'password-stdin': flag, help: { ...flag, short: 'h' } },
};

async function serve(): Promise<boolean> {
  // Heard from the first moment and every time: npm passes on a Ctrl-C that this process has had already.
  const interrupted = new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, resolve);
  });
  const { startHost } = await import('../lib/local/host.ts');
  const host = await startHost(process.env);
  console.log(`Tablespeak is ready at ${host.url}`);
  await interrupted;
  await host.stop();
  return true;
}

async function main(): Promise<boolean> {
  if (process.argv.length === 2) return serve();
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const {
    'database-url': databaseUrl,
    'data-dir': dataDir,
    'password-stdin': readsPassword,
    help,
    ...options
  } = values;
  if (help) console.log(USAGE);
  if (help) return true;
  if (positionals.length !== 1) throw new Error(USAGE);

  const { commandSchema } = await import('../services/maintenance/entry.ts');
  const { runOnThisMachine } = await import('../lib/local/operator.ts');
  const password = readsPassword && { password: (await text(process.stdin)).replace(/\r?\n$/, '') };
  const command = commandSchema.safeParse({ name: positionals[0], ...options, ...password });
  if (!command.success) throw new Error(`${z.prettifyError(command.error)}\n\n${USAGE}`);
  const { ok, lines } = await runOnThisMachine({ databaseUrl, dataDir }, command.data);
  console.log(lines.join('\n'));
  return ok;
}

const ok = await main().catch((error: Error) => {
  console.error(
    error instanceof z.ZodError ? `A setting is not valid:\n${z.prettifyError(error)}` : error.message || String(error),
  );
  return false;
});
// Once all that was printed has gone out, since exiting drops whatever a pipe has not taken yet.
process.stdout.write('', () => process.exit(ok ? 0 : 1));
