import { randomUUID } from 'node:crypto';
import type { SourceRecord } from '../../../shared/accounts/sources.ts';
import type { Definition, ResultExport } from '../../../shared/contracts/derived.ts';
import { AppError } from '../../../shared/contracts/errors.ts';
import type { StartedJob } from '../../../shared/contracts/jobs.ts';
import type { Pinned } from '../../../shared/contracts/plans.ts';
import { say } from '../../../shared/contracts/words/say.ts';
import { oneRow } from '../../../shared/db/pool.ts';
import { inTransaction } from '../../../shared/db/transaction.ts';
import { compileDefinition } from '../../../shared/derived/compile-definition.ts';
import { derivationsOf, madeFrom, outdate, refreshSoon } from '../../../shared/derived/staleness.ts';
import { refuseMisuse } from '../../../shared/masks/misused-masks.ts';
import { followNames, pinNames } from '../../../shared/plans/follow-names.ts';
import { loadModel } from '../../../shared/plans/load-model.ts';
import { catalogOf } from '../../../shared/sql/catalog.ts';
import { guard } from '../../../shared/sql/guard.ts';
import { asSubquery } from '../../../shared/sql/whole-result.ts';
import { claimTableName } from '../../../shared/tables/names.ts';
import { checkFree, listTables, type TableRecord } from '../../../shared/tables/table-record.ts';
import { holderOf, quotaOf, roomAfter } from '../accounts/quotas.ts';
import type { ApiContext } from '../context.ts';
import { createJob, over } from '../sources/create-job.ts';
import { runQuery } from '../sql/run-query.ts';
import { startJob } from '../tables/start-jobs.ts';

/** Runs it for no rows, so that a slip is refused at once and not by a job. */
async function tryOut(
  api: ApiContext,
  source: SourceRecord,
  definition: Definition,
): Promise<{ sql: string; tables: TableRecord[]; inputs: TableRecord[]; isLarge: boolean }> {
  const model = await loadModel(api.db, source);
  const { sql } = compileDefinition(definition, model);
  const shape = await guard(sql, catalogOf(model.records));
  refuseMisuse(shape.statement, model.records, !!definition.plan);
  const ran = await runQuery(api, source, `SELECT * FROM ${asSubquery(sql)} AS result LIMIT 0`);
  const inputs = ran.tables.filter(({ name }) => shape.tables.has(name));
  return { sql, tables: ran.tables, inputs, isLarge: inputs.some((input) => over(input).isLarge) };
}

/** `target` is a new table's name, or the table whose definition changes. */
export async function startDerived(
  api: ApiContext,
  source: SourceRecord,
  target: string | TableRecord,
  definition: Definition,
): Promise<StartedJob> {
  const { sql, tables, inputs, isLarge } = await tryOut(api, source, definition);
  if (typeof target === 'string') checkFree(tables, claimTableName(target, new Set()));
  else {
    const below = [target.id, ...(await madeFrom(api.db, target))];
    if (inputs.some(({ id }) => below.includes(id)))
      throw new AppError('INVALID_VALUE', say('derived.cycle', { table: target.name }));
  }
  const holder = await holderOf(api.db, source.id);
  await roomAfter(api.db, api.policy, holder, 0);
  const making = {
    ...(typeof target === 'string' ? { tableId: randomUUID(), name: target } : { tableId: target.id }),
    sql,
    definition: definition.sql === undefined ? pinNames(definition, tables) : null,
    quota: quotaOf(api.policy, holder)?.bytes ?? null,
  };
  const sourceId = source.id;
  return startJob(api, sourceId, (tx) =>
    createJob(tx, { kind: 'derive', sourceId, isLarge, lane: derivationsOf(sourceId), input: { making } }),
  );
}

export async function readDefinition({ db }: ApiContext, table: TableRecord): Promise<Definition> {
  const { definition, sql } = await oneRow<{ definition: Pinned<Definition> | null; sql: string }>(
    db,
    'SELECT definition, sql FROM derivations WHERE table_id = $1',
    [table.id],
  );
  return definition ? followNames(definition, await listTables(db, table.sourceId)) : { sql };
}

export async function refreshNow(api: ApiContext, table: TableRecord): Promise<void> {
  await inTransaction(api.db, async (tx) => {
    await outdate(tx, table);
    await tx.query('UPDATE derivations SET quota = $2 WHERE source_id = $1', [
      table.sourceId,
      quotaOf(api.policy, await holderOf(tx, table.sourceId))?.bytes,
    ]);
  });
  await refreshSoon(api, table.sourceId, 0);
}

export async function startResultExport(
  api: ApiContext,
  by: string,
  source: SourceRecord,
  { format, ...query }: ResultExport,
): Promise<StartedJob> {
  const { isLarge } = await tryOut(api, source, query);
  return startJob(api, source.id, (tx) =>
    createJob(tx, {
      kind: 'export',
      sourceId: source.id,
      isLarge,
      input: { format, query, by, audience: source.audience },
    }),
  );
}
