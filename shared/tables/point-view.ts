import pg from 'pg';
import { AppError } from '../contracts/errors.ts';
import { say } from '../contracts/words/say.ts';
import type { Transaction } from '../db/pool.ts';
import { hasSqlState, SQLSTATE } from '../db/sqlstate.ts';
import { physicalColumn, physicalTable, type Version } from './version.ts';

/** Together longer than any query may run. Each wait is short because new queries queue behind it. */
const LOCK_TIMEOUT_MS = 400;
const ATTEMPTS = 20;

interface ViewName {
  namespace: string;
  name: string;
}

export function viewStatements({ namespace, name }: ViewName, version: Version): string {
  const view = `${namespace}.${pg.escapeIdentifier(name)}`;
  const columns = version.columns.map((column) => `${physicalColumn(column)} AS ${pg.escapeIdentifier(column.name)}`);
  return `
    DROP VIEW IF EXISTS ${view};
    CREATE VIEW ${view} AS SELECT ${columns.join(', ')} FROM ${physicalTable(version.id)};
    GRANT SELECT ON ${view} TO ${namespace}`;
}

/** Shows a version to the source's role under the table's name. Best done last in a transaction. */
export function pointView(tx: Transaction, view: ViewName, version: Version): Promise<void> {
  return changeView(tx, view.namespace, viewStatements(view, version));
}

export function dropView(tx: Transaction, { namespace, name }: ViewName): Promise<void> {
  return changeView(tx, namespace, `DROP VIEW ${namespace}.${pg.escapeIdentifier(name)}`);
}

/** A refresh may read a view for minutes, and would be out of date anyway. It goes by this name, so that it can be ended. */
export const yieldingName = (namespace: string): string => `refresh in ${namespace}`;

async function changeView(tx: Transaction, namespace: string, statements: string): Promise<void> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    try {
      await tx.query(`
        SAVEPOINT point_view;
        SET LOCAL lock_timeout = ${LOCK_TIMEOUT_MS};
        ${statements};
        SET LOCAL lock_timeout TO DEFAULT;
        RELEASE point_view`);
      return;
    } catch (error) {
      if (!hasSqlState(error, SQLSTATE.lockNotAvailable)) throw error;
      await tx.query('ROLLBACK TO point_view; SELECT pg_stat_clear_snapshot()');
      await tx.query('SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1', [
        yieldingName(namespace),
      ]);
    }
  }
  throw new AppError('BUSY', say('table.busy'));
}
