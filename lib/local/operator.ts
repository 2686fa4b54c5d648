import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runCommand } from '../../services/maintenance/entry.ts';
import type { Command, Report } from '../../shared/contracts/commands.ts';
import { openDatabase } from '../../shared/db/pool.ts';
import { CleanupStack } from './cleanup-stack.ts';
import { openDataFolder } from './data-folder.ts';
import { FolderStore } from './files/folder-store.ts';
import { startPrivateDatabase } from './postgres/open-database.ts';

/** Both together name a host that was started with DATABASE_URL. */
export interface LocalTarget {
  databaseUrl: string | undefined;
  dataDir: string | undefined;
}

/** Runs a command on a database or a data folder, beside a running host or without one. */
export function runOnThisMachine(target: LocalTarget, command: Command): Promise<Report> {
  // Only a migration may start a new installation. For the rest, an empty folder is a slip of the keyboard.
  return withTarget(target, command.name === 'db:migrate', (edges) => runCommand(edges, command));
}

export async function withTarget<Result>(
  { databaseUrl, dataDir }: LocalTarget,
  mayBeNew: boolean,
  work: (edges: Parameters<typeof runCommand>[0]) => Promise<Result>,
): Promise<Result> {
  const folder = dataDir && resolve(dataDir);
  if (folder && !mayBeNew && !existsSync(join(folder, databaseUrl ? 'secret' : 'postgres'))) {
    throw new Error(`${folder} holds no Tablespeak ${databaseUrl ? 'data' : 'database'}.`);
  }
  const cleanup = new CleanupStack();
  try {
    const stageSecret = folder ? await openDataFolder(folder) : null;
    let url = databaseUrl;
    if (!url && folder && stageSecret) {
      const started = await startPrivateDatabase(
        { DATA_DIR: folder, POSTGRES_BIN: process.env.POSTGRES_BIN || undefined },
        stageSecret,
      );
      if (!started.cluster.wasRunning) cleanup.defer(() => started.cluster.stop());
      url = started.url;
    }
    if (!url)
      throw new Error(
        'Name the target with --database-url, --data-dir, or --tenant and --stage. DATABASE_URL and DATA_DIR are not used.',
      );
    const db = openDatabase(url, 2);
    cleanup.defer(() => db.end());
    const files =
      folder && stageSecret ? new FolderStore({ folder: join(folder, 'files'), origin: '', stageSecret }) : null;
    return await work({ db, stageSecret, files });
  } finally {
    await cleanup.run();
  }
}
