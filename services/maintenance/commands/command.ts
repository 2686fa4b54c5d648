import type { Command, Report } from '../../../shared/contracts/commands.ts';
import type { Database } from '../../../shared/db/pool.ts';
import type { FileStore } from '../../../shared/storage/file-store.ts';

/** A bare database URL brings neither the secret nor the files. What needs them is left for the host to finish. */
export interface Target {
  db: Database;
  stageSecret: string | null;
  files: FileStore | null;
}

export type CommandHandler<Name extends Command['name']> = (
  target: Target,
  command: Command & { name: Name },
) => Promise<Report>;

export function done(...lines: string[]): Report {
  return { ok: true, lines };
}
