import { allRows, firstRow, oneRow, type Queryable, type Transaction } from '../db/pool.ts';
import type { WorkerEdges } from '../jobs/job.ts';

interface OfSource {
  id: string;
  sourceId: string;
}

/** Long enough for the next edit or file to share the refresh. */
const QUIET_SECONDS = 1;

export const derivationsOf = (sourceId: string): string => `derivations of ${sourceId}`;

/** All in one order, so that two changes cannot deadlock. */
export async function lockDerivations(tx: Transaction, sourceId: string): Promise<void> {
  await tx.query('SELECT FROM derivations WHERE source_id = $1 ORDER BY table_id FOR NO KEY UPDATE', [sourceId]);
}

/** The tables that are made from this one, however indirectly. */
export async function madeFrom(db: Queryable, { id, sourceId }: OfSource): Promise<string[]> {
  const sql = `WITH RECURSIVE made(id) AS (
      SELECT $1::uuid UNION SELECT table_id FROM derivations, made WHERE source_id = $2 AND made.id = ANY (inputs))
    SELECT array_remove(array_agg(id), $1)::text[] AS ids FROM made`;
  return (await firstRow<{ ids: string[] }>(db, sql, [id, sourceId]))?.ids ?? [];
}

async function markStale(tx: Transaction, sourceId: string, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await lockDerivations(tx, sourceId);
  await tx.query('UPDATE derivations SET is_stale = true WHERE table_id = ANY ($1)', [ids]);
}

export async function outdateDependents(tx: Transaction, table: OfSource): Promise<void> {
  await markStale(tx, table.sourceId, await madeFrom(tx, table));
}

export async function outdate(tx: Transaction, table: OfSource): Promise<void> {
  await markStale(tx, table.sourceId, [table.id, ...(await madeFrom(tx, table))]);
}

/** A new table may be the one that a query has been missing. */
export async function retryFailed(tx: Transaction, sourceId: string): Promise<void> {
  const sql = `SELECT array_agg(table_id)::text[] AS ids FROM derivations WHERE source_id = $1 AND error IS NOT NULL`;
  await markStale(tx, sourceId, (await firstRow<{ ids: string[] | null }>(tx, sql, [sourceId]))?.ids ?? []);
}

/**
 * To be called after a change has committed. It queues the source's next refresh, if one is due and none is waiting.
 * Whoever sees a stale table calls it too, so a message that is lost only delays it.
 */
export async function refreshSoon(
  { db, queue }: WorkerEdges,
  sourceId: string,
  afterSeconds = QUIET_SECONDS,
): Promise<void> {
  const job = await firstRow<{ id: string }>(
    db,
    `INSERT INTO jobs (kind, source_id, input, lane) SELECT 'refresh', $1, '{"isAutomatic": true}', $2
     WHERE EXISTS (SELECT FROM derivations d JOIN tables t ON t.id = d.table_id JOIN versions v ON v.id = t.version_id
                   WHERE d.source_id = $1 AND (is_stale OR profile_stale_after IS NOT NULL))
       AND NOT EXISTS (SELECT FROM jobs WHERE lane = $2 AND kind = 'refresh' AND status = 'waiting' AND due_at > now())
     RETURNING id`,
    [sourceId, derivationsOf(sourceId)],
  );
  if (job) await queue.send({ id: job.id, kind: 'refresh' }, afterSeconds);
}

export async function refreshIfDue(
  edges: WorkerEdges,
  tables: readonly { sourceId: string; derived?: { status: string } | null }[],
): Promise<void> {
  const stale = tables.find(({ derived }) => derived?.status === 'stale');
  if (stale) await refreshSoon(edges, stale.sourceId);
}

/** A plan rests on the source's metrics and relationships too. */
export async function outdatePlans(tx: Transaction, sourceId: string): Promise<void> {
  const sql = `SELECT table_id AS id FROM derivations WHERE source_id = $1 AND definition->'value' ? 'plan'`;
  for (const { id } of await allRows<{ id: string }>(tx, sql, [sourceId])) await outdate(tx, { id, sourceId });
}

/** A digest of what a refresh rests on that has no revision: metrics, chosen relationships, and descriptions, which state units. */
export async function taughtIn(db: Queryable, sourceId: string): Promise<string> {
  const sql = `SELECT md5(coalesce(string_agg(part, ' ' ORDER BY part), '')) FROM (
      SELECT definition::text FROM metrics WHERE source_id = $1
      UNION ALL SELECT id || description FROM tables WHERE source_id = $1
      UNION ALL SELECT concat_ws(' ', from_table, from_column, to_table, to_column, status)
        FROM relationships JOIN tables t ON t.id = from_table WHERE source_id = $1 AND status <> 'likely'
    ) AS taught(part)`;
  return (await oneRow<{ md5: string }>(db, sql, [sourceId])).md5;
}
