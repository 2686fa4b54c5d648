import { z } from 'zod';
import type { Database } from '../../../shared/db/pool.ts';
import type { FileStore } from '../../../shared/storage/file-store.ts';

const email = z.email().toLowerCase();
const password = z.string().min(8).max(128).optional();
const named = <Name extends string>(name: Name) => z.strictObject({ name: z.literal(name) });

export const commandSchema = z.discriminatedUnion('name', [
  named('db:migrate'),
  named('db:seed'),
  named('db:harden'),
  named('db:check'),
  named('guest:cleanup').extend({
    days: z.coerce.number().min(0).default(30),
    execute: z.boolean().default(false),
    confirm: z.string().optional(),
  }),
  named('user:create').extend({ email, password }),
  named('user:disable').extend({ email }),
  named('user:enable').extend({ email }),
  named('user:reset-password').extend({ email, password }),
  named('user:transfer').extend({ from: email, to: email }),
]);
export type Command = z.infer<typeof commandSchema>;

/** A bare database URL brings neither the secret nor the files. What needs them is left for the host to finish. */
export interface Target {
  db: Database;
  stageSecret: string | null;
  files: FileStore | null;
}

export interface Report {
  ok: boolean;
  lines: string[];
}

export type CommandHandler<Name extends Command['name']> = (
  target: Target,
  command: Command & { name: Name },
) => Promise<Report>;

export function done(...lines: string[]): Report {
  return { ok: true, lines };
}
